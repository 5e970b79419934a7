"""Matching the LMS's accounts with the roster, and taking the roster from it."""

import csv

import pytest
from lti.campus import words
from lti.small_lms import CLAIM, INSTRUCTOR, LEARNER

from grader.course.roster import Student
from grader.lti.matching import match_accounts
from grader.lti.store import LmsAccount
from grader.web.links import STAFF

STUDENTS = [
    Student("001", "Ada Sample", "ada@example.org"),
    Student("002", "Ben Sample", "ben@example.org"),
    Student("cleo", "Cleo Sample", "cleo@example.org", {"ID number": "003"}),
    Student("77", "Dev Sample", "", {"ID": "77", "SIS User ID": "004"}),
    Student("twin1", "Sam Lee", "lees@example.org"),
    Student("twin2", "Sam Lee", "lees@example.org"),
]


def account(user="u", name="", email="", number=""):
    return LmsAccount("lms", user, name, email, number, "", False, 0)


@pytest.mark.parametrize(
    ("given", "student", "is_in_doubt"),
    [
        ({"number": "001"}, "001", False),
        ({"number": "001", "email": "alias@example.org"}, "001", False),
        ({"email": "ADA@example.org"}, "001", False),
        ({"number": "003"}, "cleo", False),
        ({"number": "004"}, "77", False),
        ({"number": "twin2", "email": "lees@example.org"}, "twin2", False),
        ({"number": "77"}, "", True),
        ({"number": "1"}, "", True),
        ({"name": "Ada Sample"}, "", True),
        ({"number": "001", "email": "ben@example.org"}, "", True),
        ({"number": "999", "email": "cleo@example.org"}, "", True),
        ({"email": "lees@example.org"}, "", True),
        ({"email": "tutor@example.org"}, "", True),
        ({"name": "Eve Sample", "email": "eve@example.org"}, "", False),
        ({}, "", False),
    ],
)
def test_an_account_is_matched_by_number_or_email_and_never_by_guess(given, student, is_in_doubt):
    match = match_accounts([account(**given)], STUDENTS, {}, ["tutor@example.org", ""])["u"]
    assert (match.student, bool(match.doubt)) == (student, is_in_doubt)


def test_a_stored_match_stands_and_no_student_gets_two_accounts():
    both = [account("u", number="001"), account("v", email="ada@example.org")]
    for stored, expected in ({}, ["", ""]), ({"v": "001"}, ["", "001"]), ({"u": "002"}, ["002", "001"]):
        found = match_accounts(both, STUDENTS, stored)
        assert [found[user].student for user in "uv"] == expected


def rows(campus):
    return {row["id"]: row for row in csv.DictReader(campus.read("roster.csv").splitlines())}


def test_the_stored_id_outlasts_a_change_of_email_and_a_restart(campus, lms):
    campus.launch("1")
    lms.enrol("1", "Ada Married", "ben@example.org")
    campus.restart()
    campus.launch("1")
    assert campus.who() == "ada"


def test_with_our_own_roster_an_unmatched_launch_waits_for_staff(campus, lms):
    lms.enrol("2", "Ben <b>Sample</b>", "private@example.org")
    before = campus.read("roster.csv")
    assert "could not be matched" in words(campus.launch("2"))
    assert (campus.who(), campus.read("roster.csv")) == (None, before)
    assert "Ben <b>Sample</b> · private@example.org Tried to sign in" in campus.lms_page()
    assert "1 waiting to be matched" in campus.text(STAFF, "/staff/")

    campus.press("match", account=f"{lms.address} 2", student="ben")
    campus.launch("2")
    assert campus.who() == "ben"


def test_undoing_a_match_ends_its_session_and_clears_its_total(campus, lms):
    campus.launch("1")
    campus.submit("ada", campus.own_keys("ada"))
    assert campus.sent() == {"1": (4, 4)}
    campus.press("match", account=f"{lms.address} 1")
    assert (campus.who(), campus.sent()) == (None, {})
    assert campus.launch("1").status_code == 403


def test_taking_the_roster_keeps_every_id_and_sheet(campus, lms):
    lms.enrol("1", "Ada Sample", "ada@example.org", "00123")
    lms.enrol("3", "=Cleo Ñúñez", "cleo@example.org", "00125")
    lms.enrol("4", "Same Number", "same@example.org", "00125")
    lms.enrol("5", "No Details")
    lms.enrol("6", "Sus Pended", "sus@example.org", status="Inactive")
    del lms.people["2"]
    old, record = campus.read("roster.csv"), campus.read("issued/hw.jsonl")
    assert "Added 3 students to the roster. Kept 1 whom" in words(campus.press("roster"))
    first = rows(campus)
    assert [id[:16] for id in first][:4] == ["ada", "ben", "00125", "same@example.org"]
    assert [row["In LMS"] for row in first.values()] == ["yes", "no", "yes", "yes", "yes"]
    assert [path.read_text() for path in campus.folder.glob(".betahat/roster-*.csv")] == [old]

    lines = campus.read("roster.csv").splitlines()
    campus.write("roster.csv", "\n".join([f"{lines[0]},Lab", *(f"{line},Tuesday" for line in lines[1:])]))
    lms.enrol("3", "Cleo Renamed", "new@example.org", "99999")
    lms.enrol("5", "No Details", "found@example.org", "00127")
    assert "Added 0 students" in campus.run("lti", "roster").output
    assert [*rows(campus)] == [*first]
    assert (rows(campus)["00125"]["name"], rows(campus)["00125"]["Lab"]) == ("Cleo Renamed", "Tuesday")
    assert campus.read("issued/hw.jsonl") == record
    assert campus.get("ben").status_code == 200


def test_a_teacher_whom_moodle_lists_as_a_learner_is_a_marker_and_stays_off_the_roster(campus, lms):
    lms.enrol("9", "Tess Sample", "tess@example.org")
    campus.launch("9", changes={f"{CLAIM}roles": [INSTRUCTOR]})
    assert campus.who().role == "marker"
    campus.press("roster")
    assert [*rows(campus)] == ["ada", "ben"]


def test_a_workbook_is_kept_and_replaced_by_a_table_with_the_same_ids(campus, lms):
    book = pytest.importorskip("openpyxl").Workbook()
    for row in csv.reader(campus.read("roster.csv").splitlines()):
        book.active.append(row)
    book.save(campus.folder / "roster.xlsx")
    (campus.folder / "roster.csv").unlink()
    lms.enrol("3", "Cleo Sample", "cleo@example.org", "12e45")
    campus.press("roster")
    assert [*rows(campus)] == ["ada", "ben", "cleo@example.org"]
    assert [path.parent.name for path in campus.folder.rglob("*.xlsx")] == [".betahat"]
    assert campus.launch("3").request.path == "/work/hw/"


def test_the_roster_can_be_taken_where_there_is_none(campus):
    (campus.folder / "roster.csv").unlink()
    assert "Added 2 students" in campus.run("lti", "roster").output
    assert [*rows(campus)] == ["ada@example.org", "ben@example.org"]
    assert (campus.launch("1").request.path, campus.who()) == ("/work/hw/", "ada")  # the sheet that she had


def test_a_brightspace_rosters_numbers_survive_taking_the_roster(campus, lms):
    header = "OrgDefinedId,Username,Last Name,First Name,Email,End-of-Line Indicator"
    campus.write("roster.csv", f"{header}\n#0042,#dev,Sample,Dev,dev@example.org,#\n")
    campus.run("lti", "roster")
    assert next(iter(rows(campus).values()))["ID number"] == "0042"


def test_a_roster_of_names_alone_is_not_doubled(campus):
    campus.enrol(["ada", "ben"])
    assert "Left 2 accounts for you to match" in campus.run("lti", "roster").output
    assert [*rows(campus)] == ["ada", "ben"]
    assert "It may be ada (Ada Sample)" in campus.lms_page()


def test_a_late_joiner_gets_one_sheet_on_their_first_launch(campus, lms):
    campus.press("roster")
    lms.enrol("3", "Cleo Sample", "cleo@example.org", "00125")
    page = campus.launch("3")
    assert (page.request.path, campus.who()) == ("/work/hw/", "00125")
    record = campus.read("issued/hw.jsonl")
    campus.launch("3")
    assert campus.read("issued/hw.jsonl") == record
    campus.submit("00125", campus.own_keys("00125"))
    assert campus.sent() == {"3": (4, 4)}
    assert campus.graded()["00125"] == 4

    campus.launch("9", changes={f"{CLAIM}roles": [LEARNER]})
    assert (campus.who(), [*rows(campus)]) == (None, ["ada", "ben", "00125"])
    campus.launch("9")
    assert campus.who().role == "instructor"


def test_the_roster_survives_a_spreadsheet_that_drops_zeros_and_saves_semicolons(campus, lms):
    lms.enrol("3", "Cléo Sample", "cleo@example.org", "00125")
    campus.press("roster")
    sheet = words(campus.launch("3"))
    lines = campus.read("roster.csv").replace(",", ";").replace("00125", "125").splitlines()
    text = "\r\n".join([f"{lines[0]};Lab", *(f"{line};Tuesday" for line in lines[1:])])
    (campus.folder / "roster.csv").write_bytes(text.encode("cp1252"))
    lms.enrol("4", "Dev Sample", "dev@example.org", "00126")
    assert campus.launch("4").request.path == "/work/hw/"
    assert ([*rows(campus)], rows(campus)["00125"]["Lab"]) == (["ada", "ben", "00125", "00126"], "Tuesday")
    assert words(campus.launch("3")) == sheet


def test_a_late_joiner_is_signed_in_though_an_exercise_cannot_be_drawn(campus, lms):
    campus.press("roster")
    campus.edit("exercises/sum.yaml", "prompt:", "require: [a < 0]\nprompt:")
    lms.enrol("3", "Cleo Sample", "cleo@example.org", "00125")
    assert "Not available yet" in words(campus.launch("3"))
    assert campus.who() == "00125"


def test_a_late_joiner_gets_no_exam_paper(make_campus, lms):
    campus = make_campus("on_paper: true")
    campus.press("roster")
    lms.enrol("3", "Cleo Sample", "cleo@example.org")
    record = campus.read("issued/hw.jsonl")
    assert all("Not available yet" in words(campus.launch(user)) for user in "13")
    assert campus.read("issued/hw.jsonl") == record


def test_an_lms_that_is_down_leaves_the_roster_alone(campus, lms):
    before = campus.read("roster.csv")
    lms.stop()
    assert "The roster was not taken: the LMS could not be reached" in words(campus.press("roster"))
    assert campus.read("roster.csv") == before
