"""The round trip through Moodle's grading worksheet. The students are made up, but for the real site's files."""

import csv
import io
import zipfile
from datetime import UTC, datetime
from fractions import Fraction

import pytest
from classroom import Classroom
from submissions.intake_samples import CLASS, answers, archive, folder, items, take

from grader.answers.results import PartResult
from grader.course.people import People
from grader.course.roster import read_roster
from grader.course.worksheet import read_worksheet
from grader.errors import UserError
from grader.export.moodle_assignment import returned_files, sheets_zip
from grader.grading.grade import Grade, MarkedPart

ENGLISH = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade),Feedback comments
Participant 7,Ada Lovelace,ada@example.edu,Submitted for grading,,20.00,"Monday, 1 March 2027, 5:08 PM",-,Well done
Participant 8,Sam Lee,sam2@example.edu,Draft (not submitted),,20.00,"Tuesday, 2 March 2027, 9:00 AM",-,
Participant 9,Sam Lee,sam1@example.edu,No submission,,20.00,-,-,
"""
GERMAN = """\
ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung)
Teilnehmer/in7,Ada Lovelace,ada@example.edu,Zur Bewertung abgegeben,,"20,00","Montag, 1. März 2027, 17:08",-
Teilnehmer/in8,Sam Lee,sam2@example.edu,Entwurf (nicht abgegeben),,"20,00","Dienstag, 2. März 2027, 09:00",-
Teilnehmer/in9,Sam Lee,sam1@example.edu,Keine Abgabe,,"20,00",-,-
"""
TIMES = {"ada": datetime(2027, 3, 1, 17, 8, tzinfo=UTC), "sam2": datetime(2027, 3, 2, 9, tzinfo=UTC)}


def download(tmp_path, ada="Ada Lovelace_7", sam="Sam Lee_8"):
    files = {f"{ada}_assignsubmission_file/answers.txt": "1: 5", f"{sam}_assignsubmission_file/answers.txt": "1: 6"}
    return archive(tmp_path / "all.zip", files)


def saved(tmp_path, text=ENGLISH):
    return folder(tmp_path, {"grades.csv": text}) / "grades.csv"


def times(intake):
    return {id: work.submitted for id, work in intake.submissions.items() if work.submitted}


@pytest.mark.parametrize(
    ("text", "ada", "sam"),
    [
        (ENGLISH, "Ada Lovelace_7", "Sam Lee_8"),
        (ENGLISH, "Participant_7", "Participant_8"),
        (ENGLISH, "Group A-Ada Lovelace_7", "Tue 9-11-Participant_8"),
        (GERMAN, "Teilnehmerin_7", "Sam Lee_8"),
    ],
    ids=["named", "anonymous", "groups", "German"],
)
@pytest.mark.parametrize("given", ["first", "last", "in the folder", "as the roster"])
def test_the_worksheet_says_whose_work_it_is_and_when_it_came(tmp_path, text, ada, sam, given):
    work, sheet = download(tmp_path, ada, sam), saved(tmp_path, text)
    sources = {"first": [sheet, work], "last": [work, sheet], "in the folder": [tmp_path], "as the roster": [work]}
    intake = take(*sources[given], roster_path=sheet if given == "as the roster" else None)
    assert (answers(intake), times(intake)) == ({"ada": {"1": "5"}, "sam2": {"1": "6"}}, TIMES)
    assert [(item.kind, item.student) for item in intake.attention] == [("draft", "sam2")]
    assert intake.worksheet


@pytest.mark.parametrize("ada", ["Ada Lovelace_21", "Ada Lovelace_8", "Ada Lovelace_7"])
def test_the_roster_gives_no_times_to_another_assignment(tmp_path, ada):
    files = {f"{ada}_assignsubmission_file/answers.txt": "1: 5", "José Núñez_22_assignsubmission_file/a.txt": "1: 6"}
    sheet = saved(tmp_path, f"{ENGLISH}Participant 10,José Núñez,jose@example.edu,No submission,,20.00,-,-,\n")
    intake = take(archive(tmp_path / "hw2.zip", files), roster_path=sheet)
    assert (list(intake.submissions), times(intake), intake.worksheet) == (["ada", "007"], {}, None)


def test_only_a_named_worksheet_times_work_in_plain_folders(tmp_path):
    work, sheet = folder(tmp_path / "in", {"ada/answers.txt": "1: 5"}), saved(tmp_path)
    assert times(take(work, roster_path=sheet)) == {}
    intake = take(work, sheet)
    assert (times(intake), items(intake)) == ({"ada": TIMES["ada"]}, [])


def test_work_that_moodle_has_and_the_zip_lacks_is_reported(tmp_path):
    work = archive(tmp_path / "all.zip", {"Sam Lee_8_assignsubmission_file/answers.txt": "1: 6"})
    assert ("not-downloaded", "ada", "grades.csv") in items(take(work, saved(tmp_path)))


def test_ignoring_a_draft_leaves_no_item(tmp_path):
    sources = download(tmp_path), saved(tmp_path)
    intake = take(*sources, ignore=[take(*sources).attention[0].file])
    assert (list(intake.submissions), items(intake)) == (["ada"], [])


def test_the_round_trip(tmp_path):
    room = Classroom(tmp_path, assignment="due: 2021-03-01 12:00\nlate: {per_day: 25%}\nexercises: [sum]")
    room.write("roster.csv", "id,email\nada,ada@example.edu\nsam1,sam1@example.edu\nsam2,sam2@example.edu\n")
    saved(tmp_path, ENGLISH.replace("2027", "2021"))
    room.generate("--worksheet", "grades.csv")
    with zipfile.ZipFile(tmp_path / "out/staff/moodle-sheets.zip") as sheets:
        text = sheets.read("Participant_7_assignfeedback_file/answers.txt").decode()
    for label, key in room.keys()["ada"].items():
        text = text.replace(f"{label}: ", f"{label}: {key}")
    archive(tmp_path / "all.zip", {"Participant_7_assignsubmission_file/answers.txt": text})
    room.grade("--release", sources=["all.zip", "grades.csv"])
    assert [row["Grade"] for row in csv.DictReader(room.read("res/moodle-worksheet.csv").splitlines())] == [
        "15",
        "",
        "",
    ]
    with zipfile.ZipFile(tmp_path / "res/moodle-feedback.zip") as feedback:
        page = feedback.read("Participant_7_assignfeedback_file/feedback.html").decode()
    assert page == room.read("res/feedback/ada.html")

    room.write("hw.yaml", room.read("hw.yaml").replace("2021", "2099"))
    (tmp_path / "hw.decisions.jsonl").unlink(missing_ok=True)
    room.grade(sources=["all.zip", "grades.csv"])
    assert not (tmp_path / "res/moodle-feedback.zip").exists()


def test_the_wrong_worksheet_is_refused(tmp_path):
    with pytest.raises(UserError, match="same assignment"):
        take(download(tmp_path, "Participant_21", "Participant_22"), saved(tmp_path))


def test_a_namesake_who_is_not_on_the_roster_is_nobody(tmp_path):
    intake = take(download(tmp_path), saved(tmp_path), roster=CLASS[:3])
    assert intake.submissions["sam1"].answers == {}
    assert [item.kind for item in intake.attention] == ["unmatched"]


def test_without_a_worksheet_a_group_is_passed_over_and_an_anonymous_folder_asks_for_one(tmp_path):
    intake = take(download(tmp_path, "Group A-Ada Lovelace_7", "Participant_8"))
    assert answers(intake) == {"ada": {"1": "5"}}
    assert "grading worksheet" in intake.attention[0].message


@pytest.mark.parametrize(("text", "grade"), [(ENGLISH, "Grade"), (GERMAN, "Bewertung")], ids=["English", "German"])
def test_what_goes_back(tmp_path, text, grade):
    worksheet = read_worksheet(saved(tmp_path, text), People(CLASS))
    parts = {"1": MarkedPart("sum", "plus", PartResult("blank", Fraction(0), Fraction(6)))}
    totals = {"ada": Fraction(2), "sam1": None, "sam2": Fraction(7), "007": Fraction(1)}
    grades = [Grade(student, "abc", "graded", parts, totals[student.id]) for student in CLASS]
    made = returned_files(worksheet, grades, {"sam2": b"for sam2", "007": b"not in Moodle"})
    rows = list(csv.DictReader(io.StringIO(made["moodle-worksheet.csv"])))
    assert [row[grade] for row in rows] == ["6.66667", "20", ""]
    assert "Well done" not in made["moodle-worksheet.csv"]
    with zipfile.ZipFile(io.BytesIO(made["moodle-feedback.zip"])) as feedback:
        contents = {name: feedback.read(name) for name in feedback.namelist()}
    assert contents == {"Participant_8_assignfeedback_file/feedback.html": b"for sam2"}
    assert list(returned_files(worksheet, grades, {})) == ["moodle-worksheet.csv"]
    with zipfile.ZipFile(io.BytesIO(sheets_zip(worksheet, {"ada": {"answers.txt": "1:"}}))) as sheets:
        assert sheets.namelist() == ["Participant_7_assignfeedback_file/answers.txt"]


@pytest.mark.parametrize("layout", ["folders", "flat", "anonymous"])
@pytest.mark.parametrize("roster", ["worksheet.csv", "grades.csv"])
def test_a_real_sites_files(outside_data, layout, roster):
    site = outside_data / "moodle"
    students = read_roster(site / roster).students
    intake = take(site / f"submissions-{layout}.zip", site / "worksheet.csv", roster=students, code=["solver.py"])
    sent = {student.email.split("@")[0] for student in students if student.id in times(intake)}
    assert sent == {"ada", "jose", "sean", "sam1", "sam2", "wang", "mj", "noid", "draft", "both"}
    assert set(times(intake).values()) == {datetime(2027, 1, 2, 17, 8, tzinfo=UTC)}
    kinds = [item.kind for item in intake.attention]
    assert kinds.count("draft") == 1 and not {"unmatched", "ambiguous"} & {*kinds}


@pytest.mark.parametrize(
    "name", ["ada/grades.csv", "zed/grades.csv", "Ada Lovelace_7_assignsubmission_file_grades.csv"]
)
def test_a_worksheet_that_a_student_sends_is_not_believed(tmp_path, name):
    root = folder(tmp_path, {"ada/answers.txt": "1: 5", name: ENGLISH})
    for sources in [root], sorted(root.iterdir()):
        assert take(*sources).worksheet is None


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        (",20.00,-", ",20 pts,-", "on line 4 is '20 pts'"),
        (",20.00,", ",,", "on line 2 is ''"),
        ("Maximum Grade", "Scale", "on a scale"),
    ],
)
def test_a_worksheet_that_cannot_be_filled_in_is_an_item(tmp_path, old, new, why):
    intake = take(download(tmp_path), saved(tmp_path, ENGLISH.replace(old, new)))
    (item,) = [item for item in intake.attention if item.kind == "no-maximum"]
    assert why in item.message and "no moodle-worksheet.csv" in item.message and not item.holds
    assert returned_files(intake.worksheet, [], {}) == {}
