import csv
import re
import zipfile
from urllib.parse import unquote

import pytest
from classroom import Classroom

from grader.course.assignment import load_assignment
from grader.errors import UserError
from grader.workflows.generate import issue
from grader.workflows.grade import grade_into
from grader.workflows.publish import PublishFolders, publish

STUDENTS = ("adalovelace", "benjamin", "cleopatra")


@pytest.fixture
def room(tmp_path):
    room = Classroom(tmp_path, students=STUDENTS)
    issue(load_assignment(tmp_path / "hw.yaml"), tmp_path / "out")
    return room


def graded(room):
    room.hand_in("adalovelace")
    grade_into(load_assignment(room.folder / "hw.yaml"), [room.folder / "in"], room.folder / "res")


def published(room, site="site", links="links.csv", **options):
    places = PublishFolders(*(room.folder / name for name in ("out", "res", site, links)))
    return publish(load_assignment(room.folder / "hw.yaml"), places, **options)


def links(room, name="links.csv"):
    return {row["id"]: row["link"] for row in csv.DictReader(room.read(name).splitlines())}


def home(room, student):
    return (room.folder / "site" / links(room)[student]).parent


def test_each_student_has_a_private_folder_whose_links_work(room):
    graded(room)
    options = ("--out", "site", "--sheets", "out", "--results", "res", "--base-url", "https://example.edu/x/")
    assert "3 students, 3 with feedback" in room.run("publish", "hw", *options).stdout
    site, found = room.folder / "site", links(room, "out/staff/links.csv")
    names = {id: re.fullmatch(r"https://example.edu/x/([0-9a-f]{32})/index.html", found[id])[1] for id in STUDENTS}
    assert {path.name for path in site.iterdir()} == {"index.html", *names.values()}
    for student, name in names.items():
        folder, others = site / name, [word for id in STUDENTS if id != student for word in (id, names[id])]
        linked = set(map(unquote, re.findall(r'href="([^"]+)"', (folder / "index.html").read_text("utf-8"))))
        assert linked == {"sheet.html", "sheet.json", "answers.txt", "feedback.html", "hw.zip"}
        assert {path.name for path in folder.iterdir()} == {"index.html", *linked}
        assert (folder / "feedback.html").read_bytes() == (room.folder / f"res/feedback/{student}.html").read_bytes()
        with zipfile.ZipFile(folder / "hw.zip") as bundle:
            assert f"student: {student}" in bundle.read("answers.txt").decode()
        for path in site / "index.html", *folder.iterdir():
            assert not [word for word in (*others, "secret working") if word.encode() in path.read_bytes()]


def test_links_survive_a_new_roster_and_new_sheets_but_depend_on_the_secret(room):
    published(room)
    before, leavers = links(room), home(room, "benjamin")
    room.enrol(["dev", "cleopatra", "adalovelace"])
    issue(load_assignment(room.folder / "hw.yaml"), room.folder / "out", reissue=["cleopatra"])
    published(room)
    assert links(room).items() & before.items() == {(id, before[id]) for id in ("adalovelace", "cleopatra")}
    assert not leavers.exists()
    assert (home(room, "cleopatra") / "sheet.html").read_text("utf-8") == room.read("out/students/cleopatra/sheet.html")
    room.write(".betahat/secret", "another")
    published(room)
    assert not set(links(room).values()) & set(before.values())


def test_files_that_somebody_added_or_edited_are_not_published(room):
    published(room)
    room.write("out/students/benjamin/class-list.txt", "everyone")
    room.write("out/students/benjamin/answers.txt", "1a: staff tried the key here")
    done = published(room)
    assert done.edited == [room.folder / "out/students/benjamin/answers.txt"]
    assert {path.name for path in home(room, "benjamin").iterdir()} == {
        "index.html",
        "hw.zip",
        "sheet.html",
        "sheet.json",
    }
    with zipfile.ZipFile(home(room, "benjamin") / "hw.zip") as bundle:
        assert bundle.namelist() == ["sheet.html", "sheet.json"]


@pytest.mark.parametrize(
    ("terms", "release", "waiting"),
    [
        ("due: 2020-01-01", False, ["benjamin"]),
        ("due: 2020-01-01", True, []),
        ("due: 2090-01-01\nfeedback: at-once", False, []),
        ("due: 2099-01-01\nlate: {per_day: 10%}", False, list(STUDENTS)),
        ("feedback: on-release", False, list(STUDENTS)),
    ],
)
def test_feedback_waits_for_a_student_who_can_still_submit(room, terms, release, waiting):
    room.write("hw.yaml", f"{terms}\nexercises: [sum]")
    room.write("hw.policy.yaml", "extensions: {benjamin: 2091-01-01}")
    graded(room)
    assert published(room, release=release).waiting == waiting
    assert [id for id in STUDENTS if not (home(room, id) / "feedback.html").exists()] == waiting


@pytest.mark.parametrize("places", [{"site": "."}, {"site": "out"}, {"site": "out/students"}, {"links": "site/a.csv"}])
def test_nothing_private_may_lie_in_the_uploaded_folder(room, places):
    with pytest.raises(UserError, match="a folder of its own"):
        published(room, **places)


def test_an_outdated_sheet_is_refused(room):
    issue(load_assignment(room.folder / "hw.yaml"), room.folder / "elsewhere", reissue=["benjamin"])
    with pytest.raises(UserError, match="benjamin's present sheet"):
        published(room)
    assert not (room.folder / "site").exists()
