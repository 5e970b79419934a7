"""A roster that is replaced by another export of the same class."""

import json
import shutil

import pytest
from classroom import Classroom

from grader.course.course import load_course

PARTICIPANTS = "First name,Last name,Email address\nAda,Sample,ada@example.org\nBen,Sample,ben@example.org\n"
GRADES = (
    "First name,Last name,ID number,Email address\nAda,Sample,001,Ada@example.org\nBen,Sample,002,ben@example.org\n"
)


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)


def as_format_1(room):
    lines = [json.loads(line) for line in room.read("issued/hw.jsonl").splitlines()]
    for line in lines:
        del line["email"], line["betahat"], line["problems"][0]["copy"]
    room.write("issued/hw.jsonl", "".join(json.dumps(line | {"format": 1}) + "\n" for line in lines))


@pytest.mark.parametrize(
    ("first", "then", "ada", "old"),
    [
        (PARTICIPANTS, GRADES, "ada@example.org", False),
        (PARTICIPANTS, GRADES, "ada@example.org", True),
        (GRADES, PARTICIPANTS, "001", False),
    ],
)
def test_a_student_whose_email_is_unchanged_keeps_their_sheet(room, first, then, ada, old):
    room.write("roster.csv", first)
    room.generate()
    keys = room.keys()
    room.hand_in(ada)
    if old:
        as_format_1(room)
    room.write("hw.policy.yaml", f"overrides: [{{student: '{ada}', part: 1b, score: 0, reason: copied}}]")
    room.write("roster.csv", then)
    assert "Kept the numbers of 2 students" in room.generate().stdout
    assert room.keys() == keys
    room.grade()
    assert room.scores()[ada] == 3


def test_an_email_that_two_students_share_is_no_evidence(room):
    room.write("roster.csv", "id,email\n1,office@example.org\n2,office@example.org\n3,cleo@example.org\n")
    room.generate()
    room.write("roster.csv", "id,email\n4,office@example.org\n5,cleo@example.org\n6,cleo@example.org\n")
    assert [student.id for student in load_course(room.folder).roster().students] == ["4", "5", "6"]


def test_moodles_own_exports_can_replace_each_other(room, outside_data):
    shutil.copy(outside_data / "moodle/participants.csv", room.folder / "roster.csv")
    room.generate()
    record = room.read("issued/hw.jsonl")
    shutil.copy(outside_data / "moodle/grades.csv", room.folder / "roster.csv")
    room.generate()
    assert room.read("issued/hw.jsonl") == record


def test_a_student_who_has_sheets_under_two_ids_gets_no_third(room):
    room.write("roster.csv", GRADES)
    room.generate()
    room.write("elsewhere/hw2.jsonl", room.read("issued/hw.jsonl"))
    (room.folder / "issued/hw.jsonl").unlink()
    room.write("roster.csv", PARTICIPANTS)
    room.generate()
    room.write("issued/hw2.jsonl", room.read("elsewhere/hw2.jsonl"))
    room.write("roster.csv", GRADES)
    assert "was issued to 'ada@example.org'" in room.generate(status=2).stderr


def test_work_under_the_new_id_is_graded_against_the_old_sheet(room):
    room.write("roster.csv", "id,email\nada,a@example.org\n")
    room.generate()
    room.hand_in("ada")
    (room.folder / "in/ada").rename(room.folder / "in/s77")
    room.write("roster.csv", "id,email\ns77,a@example.org\n")
    room.grade()
    assert room.scores() == {"ada": 4}
