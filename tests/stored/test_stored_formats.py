"""The folders beside this file were written by 0.1.0. Never write them again: later releases must read them."""

import csv
import errno
import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZipFile

from classroom import in_process
from web.harness import Server, Visitor

from grader import files
from grader.course.assignment import load_assignment
from grader.issuing.record import IssuedRecord, issued_record


def restored(name, tmp_path):
    course = shutil.copytree(Path(__file__).with_name(name), tmp_path / "course")
    (course / ".betahat").mkdir()
    (course / ".betahat/secret").write_text("a secret for tests only\n")
    if (course / "web.sqlite3").exists():
        (course / "web.sqlite3").rename(course / ".betahat/web.sqlite3")
    return course


def marks(course, assignment):
    students = json.loads((course / "results" / assignment / "results.json").read_text())["students"]
    return {
        id: (each["status"], each["score"], {label: part["score"] for label, part in each["parts"].items()})
        for id, each in students.items()
    }


def typed_marks(course, assignment):
    students = json.loads((course / "results" / assignment / "results.json").read_text())["students"]
    parts = {(id, label): part for id, each in students.items() for label, part in each["parts"].items()}
    return {place: part["score"] for place, part in parts.items() if part["answer"]}


def test_each_kind_of_part_still_opens(tmp_path):
    course = restored("format-1", tmp_path)
    # The sheet said: take 87, 0.9, some cats and √2·t; the options were six, two and four.
    (course / "answers.txt").write_text("student: ada\nsheet: 9b18f6\n1a: 87.9 kg\n1b: 87, 4\n1c: sqrt(8) t\n1d: C\n")
    assert "Read as C (four)" in in_process("precheck", cwd=course).stdout

    (course / "out").mkdir()
    (course / "results.json").rename(course / "out/results.json")
    graded = in_process("grade", "hw", "answers.txt", "--out", "out", cwd=course, env={"BETAHAT_SECRET": "any"})
    assert "ada: 0 → 4" in graded.stdout
    assert json.loads((course / "out/results.json").read_text())["students"]["ada"]["score"] == 4


def test_a_record_of_every_exercise_gives_the_marks_that_it_gave(tmp_path):
    course = restored("bank-0.1.0", tmp_path)
    before = marks(course, "all")
    typed = typed_marks(course, "all")
    assert len(typed) > 300
    # The run that migrates the record leaves out the code, which takes most of the time.
    with ZipFile(course / "work.zip") as work:
        work.extractall(course / "typed", [name for name in work.namelist() if name.endswith(".txt")])
    in_process("grade", "all", "typed", "--drop", cwd=course)
    assert typed_marks(course, "all") == typed
    in_process("grade", "all", "work.zip", cwd=course)
    assert marks(course, "all") == before


def test_an_authors_roots_noise_and_empty_cells_give_the_marks_that_they_gave(tmp_path):
    course = restored("own-0.1.0", tmp_path)
    before = marks(course, "hw")
    assert before["ada"][1] == 7
    for _ in "as it was stored", "after the migration":
        in_process("grade", "hw", "answers.txt", cwd=course)
        assert marks(course, "hw") == before
    assert "<msqrt>" in (course / "results/hw/feedback/ada.html").read_text("utf-8")


def test_a_web_database_keeps_its_attempts_drafts_and_links(tmp_path):
    course = restored("web-0.1.0", tmp_path)
    for assignment in "hw", "quiz":
        before = marks(course, assignment)
        in_process("grade", assignment, cwd=course)
        assert marks(course, assignment) == before

    with (course / "links.csv").open(encoding="utf-8-sig") as file:
        links = {row["id"]: row["link"] for row in csv.DictReader(file)}
    with Server(course) as server:

        def page(link, path):
            visitor = Visitor(server.address)
            assert visitor.get(urlsplit(link).path).status == 200
            return visitor.when_ready(path)

        assert page(links["ben"], "/work/hw/").page.select_one('[name="1a"]')["value"] == "12345"
        assert "return None" in page(links["cleo"], "/work/hw/").page.select_one('textarea[name="2"]').text
        assert "Ada Sample" in page((course / "staff-link.txt").read_text().strip(), "/staff/work/hw/").text


def test_code_results_in_a_web_database_give_way_to_a_new_run(tmp_path):
    course = restored("web-0.1.0", tmp_path)
    before = marks(course, "hw")
    with closing(sqlite3.connect(course / ".betahat/web.sqlite3")) as database, database:
        # The one stored result is for right code. Were it used after this, its student would lose four points.
        spoil = "UPDATE code_results SET result = json_set(result, '$.verdict', 'incorrect', '$.share', '0')"
        assert database.execute(spoil).rowcount == 1

    with Server(course) as server:
        staff = Visitor(server.address)
        staff.get(urlsplit((course / "staff-link.txt").read_text().strip()).path)
        rows = csv.DictReader(staff.when_ready("/staff/work/hw/grades.csv").body.lstrip("\ufeff").splitlines())
        assert next(float(row["score"]) for row in rows if row["id"] == "ada") == before["ada"][1] == 6


ANSWERS = "student: ada\nsheet: 9b18f6\n1a: 87.9 kg\n1b: 87, 4\n1c: sqrt(8) t\n1d: C\n"


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_the_migration_matches_reworded_options_once_and_lists_them(tmp_path, caplog):
    course = restored("format-1", tmp_path)
    spec, record = course / "exercises/kinds.yaml", course / "issued/hw.jsonl"
    (course / "answers.txt").write_text(ANSWERS)
    stored = record.read_bytes()
    edit(spec, "<< whole >>", "<< whole + 1 >>")
    assert "no longer fits" in in_process("grade", "hw", "answers.txt", cwd=course, status=2).stderr
    assert record.read_bytes() == stored

    edit(spec, "whole + 1", "whole")
    edit(spec, ", six]", "]")
    edit(spec, "[{text: two", "[six, {text: two")
    edit(spec, "text: four", "text: fourr")
    for _ in range(2):
        in_process("grade", "hw", "answers.txt", cwd=course)
        assert marks(course, "hw")["ada"][1] == 4
    assert caplog.text.count("kinds/legs: “four” is taken to be “fourr”") == 1
    assert json.loads(record.read_text())["format"] == 2
    assert "fourr" not in (course / "results/hw/feedback/ada.html").read_text("utf-8")
    assert not IssuedRecord(record).first_on_paper

    edit(spec, "Double the term., key: 2", "Treble the term., key: 3")
    assert "accept_edits: [kinds/twice]" in in_process("grade", "hw", "answers.txt", cwd=course, status=2).stderr


def test_migrations_at_once_agree_with_each_other_and_with_another_clone(tmp_path):
    def migrated(course):
        return [issued.line for (issued,) in issued_record(load_assignment(course / "hw")).sheets.values()]

    course, clone = (restored("web-0.1.0", tmp_path / name) for name in ("first", "clone"))
    for path in (*clone.glob("issued/*"), *clone.glob("exercises/*.yaml")):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    with ThreadPoolExecutor() as pool:
        found = list(pool.map(migrated, [course, course, course, clone]))
    assert found == [(course / "issued/hw.jsonl").read_text().splitlines()] * 4


def test_a_course_that_cannot_be_written_to_is_still_graded(tmp_path, monkeypatch):
    course = restored("format-1", tmp_path)
    (course / "answers.txt").write_text(ANSWERS)
    lock, stored = files.lock, (course / "issued/hw.jsonl").read_bytes()

    def refusing(path):
        """Permissions would not stop a test that runs as root."""
        if path.parent.name == "issued":
            raise OSError(errno.EROFS, "Read-only file system")
        return lock(path)

    monkeypatch.setattr(files, "lock", refusing)
    in_process("grade", "hw", "answers.txt", cwd=course)
    assert marks(course, "hw")["ada"][1] == 4
    assert [path.read_bytes() for path in (course / "issued").iterdir()] == [stored]
