"""Decisions by button, attention items and uploads. `Office.marks` checks that `grade` agrees with the pages."""

import io
import json
import zipfile

from rulebook.world import FUTURE, PAST
from staff.office import HW, INES, MAX, zipped

DECISIONS, ATTENTION, UPLOADS = f"{HW}decisions", f"{HW}attention", f"{HW}uploads"


def upload(office, name, content):
    return office.page(INES, UPLOADS).press("Upload", file=(io.BytesIO(content), name))


def test_each_decision_changes_the_mark_and_its_undo_brings_it_back(make_office):
    office = make_office(f"due: {PAST}\nlate: {{per_day: 25%, most: 25%}}")
    office.answer("ada", q1b="1")
    twice = office.keys()["ada"]["1b"]
    for words, within, fields, expected in [
        ("Give the extension", "body", {"due": f"{FUTURE}T12:00"}, 3),
        ("Excuse", "body", {}, None),
        ("Set the total", "body", {"score": "7", "bonus": "on"}, 7),
        ("Set the mark", "#part-1b", {"score": "1/3", "comment": "Nearly."}, 2.5),
        ("Correct it", "#part-1b", {"text": twice}, 3),
    ]:
        assert office.marks()["ada"] == 2.25
        page = office.about("ada").press(words, within, why="Agreed in class", **fields)
        assert "by Ines Sample (ines): Agreed in class" in page.text
        assert (office.marks()["ada"], office.attention()) == (expected, [])
        assert "Ines Sample (ines): A slip" in page.press("Undo this", why="A slip").text
    office.page(INES, DECISIONS).press("Void it", part="1a")
    assert office.marks()["ada"] == 0
    office.page(INES, DECISIONS).press("Undo this").press("Release")
    assert "secret working" in office.text("ada")
    office.page(INES, DECISIONS).press("Take it back")
    assert "secret working" not in office.text("ben")
    assert office.marks()["ada"] == 2.25


def test_bad_input_is_refused_and_nothing_is_recorded(make_office):
    office = make_office(
        f"due: {FUTURE}\ntime_limit: 10", exercises="[{pick: 1, from: [sum, normal-equations]}]", students="abcdefgh"
    )
    page = office.about("a")
    for words, fields, cause in [
        ("Give the extension", {"due": "2027-01-01T10:00"}, "before everyone's due date"),
        ("Give the extension", {"due": "soon"}, "cannot be read as a date"),
        ("Give the minutes", {"minutes": "-5"}, "whole number"),
        ("Set the total", {"score": "99", "why": "x"}, "tick Bonus"),
        ("Set the total", {"score": "1"}, "Say why"),
        ("Set the total", {"score": "1", "why": "x", "part": "7z"}, "no part '7z'"),
        ("Excuse", {"why": "x" * 5001}, "the most is 5,000"),
    ]:
        refusal = page.press(words, **fields)
        assert (refusal.status, cause in refusal.text) == (400, True), cause
    assert "not the same question" in office.page(INES, DECISIONS).press("Void it", part="1a").text
    assert not (office.folder / "hw.decisions.jsonl").exists()
    assert page.press("Give the minutes", minutes="5", back="//example.org/").path == f"{HW}?"
    assert "15 minutes" in office.text("a")


def test_a_stale_form_announces_the_newer_decision(make_office):
    office = make_office(f"due: {FUTURE}")
    stale = office.about("ada", "")
    office.about("ada").press("Give the extension", due="2099-03-01T10:00", why="Second note")
    refusal = stale.press("Give the extension", due="2099-02-01T10:00")
    assert (refusal.status, "1 Mar 2099" in refusal.text, "Second note" in refusal.text) == (409, True, True)
    assert "1 Mar 2099" in office.text("ada")
    assert stale.press("Excuse").status == 200
    stale_undo = office.about("ada")
    refusal.press("Save mine")
    assert "1 Feb 2099" in office.text("ada")
    assert stale_undo.press("Undo this", ".journal li:nth-of-type(2)").status == 409
    stale = office.about("ben")
    office.policy("extensions: {ben: 2099-04-01}")
    office.visitor(INES)
    assert "In the policy file" in stale.press("Give the extension", due="2099-02-01T10:00").text


def test_a_reissue_and_its_undo(make_office):
    office = make_office()
    first, stale = office.own_keys("ada"), office.about("ada")
    page = stale.press("Issue a new sheet")
    second = office.own_keys("ada")
    assert second != first
    assert (stale.press("Issue a new sheet").status, office.own_keys("ada")) == (409, second)
    page.press("Undo this")
    assert office.own_keys("ada") == first

    office.enrol(["ada", "ben", "cleo", "dev"])
    assert "Dev Sample (dev) no sheet" in office.page(MAX, HW).text
    assert "has no sheet" in office.about("dev").text
    assert "Nothing needs attention" in office.page(INES, ATTENTION).press("Issue a sheet").text
    assert office.own_keys("dev")


def test_items_are_settled_alone_or_together(make_office):
    office = make_office()
    for id in "ada", "ben", "cleo":
        office.answer(id, q1a="3 or 4", q1b="?")
    page = office.page(INES, ATTENTION)
    assert (len(page.soup.select(".items li")), "answers:" in page.text) == (3, False)
    assert page.follow("ada Sample").soup.select_one("#part-1a")
    assert page.press("Correct it").status == 400
    page.press("Correct it", text=office.keys()["ada"]["1a"])
    assert page.press("Correct it", text="1").status == 409
    every = page.soup.select_one("[name=every]")["value"]
    assert "2 items settled" in page.press("Dismiss", every=every).text
    assert (office.marks(), office.attention()) == ({"ada": 3, "ben": 0, "cleo": 0}, [])
    office.page(INES, DECISIONS).press("Undo all 2")

    office.about("ada").press("Set the mark", "#part-1a", score="2", why="Half right")
    office.answer("ada", q1a="1")
    office.page(INES, f"{ATTENTION}?kind=stale-override").press("Keep the decision")
    office.policy("overrides: [{student: ada, part: 1a, score: 1, reason: Later, was: 0}]")
    assert office.marks()["ada"] is None
    office.page(INES, f"{ATTENTION}?kind=two-decisions").press("Undo the decision")
    assert office.marks()["ada"] == 2
    assert office.attention() == [("unreadable-answer", "ben"), ("unreadable-answer", "cleo")]


def test_uploads_count_show_and_can_be_removed(make_office):
    office = make_office(f"due: {PAST}")
    keys = office.keys()
    work = {
        "ada/answers.txt": f"1a: {keys['ada']['1a']}\n1b: {keys['ada']['1b']}",
        "ada/plot.png": bytes(3_000_000),
        "nobody/answers.txt": f"1a: {keys['ben']['1a']}",
    }
    for name, content in ("a.zip", b"no zip"), ("a.exe", b"MZ"), ("a.csv", b""), ("a.csv", b"x,y\n1,2\n"):
        assert upload(office, name, content).status == 400
    assert not (office.folder / "submissions").exists()
    assert "1 file added" in upload(office, "../Abgaben ü.zip", zipped(work)).text
    assert "already there" in upload(office, "again.zip", zipped(work)).text
    assert "4 of 6 points" in office.text("ada")
    assert "From Abgaben_u.zip/ada/answers.txt counts" in office.about("ada").text
    stray = office.page(INES, f"{ATTENTION}?kind=unmatched").follow("See the file")
    assert stray.soup.pre.text == stray.follow("Download").html == work["nobody/answers.txt"]
    assert office.page(INES, f"{ATTENTION}/files?file=../../.betahat/secret").status == 404
    office.page(INES, ATTENTION).press("Give it to them", student="Ben Sample")
    page = upload(office, "late.csv", f"id,1b\ncleo,{keys['cleo']['1b']}\n".encode())
    assert office.marks() == {"ada": 4, "ben": 3, "cleo": 1}
    page = page.press("Remove it", why="Wrong class")
    assert office.marks() == {"ada": 4, "ben": 3, "cleo": None}
    page.press("Put it back")
    assert office.marks()["cleo"] == 1


def test_of_two_files_that_differ_staff_keep_one_and_say_which_sheet_it_answers(make_office):
    office = make_office()
    first, key = office.about("ada").soup.select_one("[name=sheet]")["value"], office.keys()["ada"]["1a"]
    office.about("ada").press("Issue a new sheet")
    upload(office, "work.zip", zipped({"ada/a/answers.txt": f"1a: {key}", "ada/b/answers.txt": "1a: 1"}))
    assert office.marks()["ada"] is None
    page = office.page(INES, ATTENTION).press("Keep this one", choice="work.zip/ada/a/answers.txt")
    assert office.marks()["ada"] == 0
    assert "Nothing needs attention" in page.press("Mark against it", sheet=first).text
    assert office.marks()["ada"] == 3


def test_a_damaged_journal_takes_no_decision_and_no_upload(make_office):
    office = make_office()
    pages = office.about("ada"), office.page(INES, UPLOADS)
    office.write("hw.decisions.jsonl", "<<<<<<< HEAD\n")
    file = io.BytesIO(b"id,1a\nada,1\n"), "work.csv"
    for refusal in pages[0].press("Excuse"), pages[0].press("Issue a new"), pages[1].press("Upload", file=file):
        assert (refusal.status, "hw.decisions.jsonl:1" in refusal.text) == (409, True)
    assert len(office.read("issued/hw.jsonl").splitlines()) == 3
    assert not (office.folder / "submissions").exists()
    assert [office.page(INES, path).status for path in (HW, f"{HW}student?id=ada", DECISIONS, UPLOADS)] == [200] * 4


def test_remembered_marks_follow_the_clock(make_office):
    office = make_office("time_limit: 10")
    office.post("ada", {}, "/work/hw/start")
    office.post("ada", {"1a": office.keys()["ada"]["1a"], "action": "save"})
    assert office.staff_scores()["ada"] is None
    office.run_out_the_clocks()
    assert office.staff_scores()["ada"] == 3
    assert "the draft when time ran out counts" in office.about("ada").text
    office.about("ada").press("Give the minutes", minutes="30")
    assert office.staff_scores()["ada"] is None

    office.about("ada").press("Undo this").press("Issue a new sheet")
    assert office.staff_scores()["ada"] == 3
    office.post("ada", {}, "/work/hw/start")
    office.post("ada", office.own_keys("ada") | {"action": "save"})
    office.run_out_the_clocks()
    assert office.marks()["ada"] == 4


def test_the_lms_files_are_those_that_grade_writes_and_namesakes_have_logins(make_office):
    office = make_office(students=("11", "12"))
    rows = '"Sample, Sam",11,,ss1,A\n"Sample, Sam",12,,ss2,A\n'
    office.write("roster.csv", f"Student,ID,SIS User ID,SIS Login ID,Section\n{rows}")
    office.answer("12")
    office.marks()
    assert (
        office.page(INES, HW).follow("Grades for Canvas").html.encode()
        == (office.folder / "res/canvas.csv").read_bytes()
    )
    assert [line[-3:] for line in office.get(INES, "/staff/links.csv").text.split("\r\n")[1:3]] == ["ss1", "ss2"]
    assert "Sam Sample (11)" not in office.page(INES, f"{HW}?q=SS2").text


def test_moodles_worksheet_comes_back_filled_in(make_office):
    office = make_office(f"due: {PAST}")
    header = "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed"
    row = 'Participant 7,ada Sample,ada@example.org,Submitted for grading,,60,Yes,"Sunday, 1 December 2019, 9:00 AM",-'
    upload(office, "Grades.csv", f"{header},Last modified (submission),Last modified (grade)\n{row}\n".encode())
    work = {"ada Sample_7_assignsubmission_file/answers.txt": f"1a: {office.keys()['ada']['1a']}"}
    upload(office, "work.zip", zipped(work))
    assert ",30,60," in office.page(INES, HW).follow("Moodle's grading worksheet").html
    office.marks()
    ours = zipfile.ZipFile(io.BytesIO(office.get(INES, f"{HW}moodle-feedback.zip").data))
    with zipfile.ZipFile(office.folder / "res/moodle-feedback.zip") as theirs:
        assert [ours.read(name) for name in ours.namelist()] == [theirs.read(name) for name in theirs.namelist()] != []


def test_progress_sorts_filters_and_marks_late_work(make_office):
    office = make_office(f"due: {PAST}\nlate: {{per_day: 0%}}")
    office.policy(f"extensions: {{ben: {FUTURE}}}")
    office.answer("ada", q1b="1")
    office.answer("ben")
    office.post("cleo", {"1a": "12345", "action": "save"})

    def listed(query):
        return [row.text.split()[0] for row in office.page(MAX, f"{HW}?{query}").soup.select("tbody th")]

    assert listed("sort=-score") == ["ben", "ada", "cleo"]
    assert [listed("state=late"), listed("state=draft+only"), listed("q=BÉN")] == [["ada"], ["cleo"], ["ben"]]
    assert "12345" in office.about("cleo", MAX).text


def test_an_upload_past_the_limit_is_refused_by_its_own_limit(make_office):
    office = make_office()
    too_long = {"CONTENT_LENGTH": "200000001"}
    reply = office.visitor(INES).post(UPLOADS, data={"file": (io.BytesIO(b"x"), "a.zip")}, environ_overrides=too_long)
    assert (reply.status_code, "200 MB" in reply.text) == (413, True)


def test_a_notebook_is_read_without_its_output_and_as_text(make_office):
    office = make_office(students=["ada"], exercises="[sum, fit-ols]")
    cells = [{"cell_type": "code", "source": ["x = '<b>'\n", "y = 2"], "outputs": [{"text": "OUTPUT"}]}]
    notebook = json.dumps({"cells": cells, "nbformat": 4})
    upload(office, "work.zip", zipped({"ada/solver.ipynb": notebook}))
    page = office.about("ada", MAX).follow("Read solver.ipynb")
    assert (page.soup.pre.text, "OUTPUT" in page.html) == ("x = '<b>'\ny = 2", False)
    assert page.follow("Download").html == notebook


def test_a_picked_part_that_is_made_void_by_its_label_spares_the_exercises_of_later_sheets(make_office):
    office = make_office(exercises="[{pick: 1, from: [sum, normal-equations]}]", students="a")
    office.page(INES, DECISIONS).press("Void it", part="1a")
    office.enrol("abcdefgh")
    office.generate()
    office.graded()
    layouts = {id: tuple(keys) for id, keys in office.keys().items()}
    maxima = {id: float(row["max_score"]) for id, row in office.rows().items()}
    spared = {maxima[id] for id in layouts if layouts[id] != layouts["a"]}
    assert (maxima["a"] < 5, spared) == (True, {5})
