"""From each system's roster and download to the file that it imports. The students are made up."""

import csv
import zipfile

import pytest
from classroom import Classroom

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Integration ID,Section,HW 1.1 (76),HW 11 (77),Final Score
,,,,,,Manual Posting,Manual Posting,
    Points Possible,,,,,,10.00,4.00,(read only)
"Sample, Ada",101,0042,ada@example.edu,,A,9,,90
"Núñez, José",102,0043,jose@example.edu,,A,,,
"=1+1, Cleo",103,,cleo@example.edu,,B,,,
"Sample, Dev",104,0045,dev@example.edu,,B,,,
"Sample, Elif",105,0046,elif@example.edu,,B,,,
"Student, Test",999,,abc123,,A,,,
"""
MOODLE = """\
First name,Last name,ID number,Institution,Department,Email address
Ada,Sample,007,,,ada@example.edu
José,Núñez,,,,jose@example.edu
Cleo,Sample,009,,,cleo@example.edu
Dev,Sample,010,,,dev@example.edu
"""


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path, assignment="title: hw11\nexercises: [sum]")


def download(room, files):
    with zipfile.ZipFile(room.folder / "submissions.zip", "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return room.grade(sources=["submissions.zip"])


def table(room, name):
    return list(csv.reader(room.read(f"res/{name}").splitlines()))


def test_canvas(room):
    room.write("roster.csv", "\ufeff" + CANVAS)
    room.generate()
    room.write("hw.policy.yaml", "excused: [104]")
    done = download(
        room,
        {
            "sampleada_101_5001_answers.txt": f"1a: {room.keys()['101']['1a']}\n1b: 1",
            "nunezjose_LATE_102_5002_answers-1.txt": "1a: 1\n1b: 1",
            "sampleelif_105_5003_answers.docx": "PK\x03\x04 a Word file",
        },
    )
    assert table(room, "canvas.csv") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "HW 11 (77)"],
        ["    Points Possible", "", "", "", "", "4"],
        ["Sample, Ada", "101", "0042", "ada@example.edu", "A", "3"],
        ["Núñez, José", "102", "0043", "jose@example.edu", "A", "0"],
        ["'=1+1, Cleo", "103", "", "cleo@example.edu", "B", ""],
        ["Sample, Dev", "104", "0045", "dev@example.edu", "B", "EX"],
        ["Sample, Elif", "105", "0046", "elif@example.edu", "B", ""],
    ]
    assert "canvas.csv" in done.stdout and not (room.folder / "res/moodle.csv").exists()


def test_moodle_is_offered_only_identifiers_that_everybody_has(room):
    room.write("roster.csv", MOODLE)
    room.generate()
    room.write("hw.policy.yaml", "excused: ['010']")
    keys = room.keys()
    download(
        room,
        {
            "Ada Sample_31_assignsubmission_file_/answers.txt": f"1a: {keys['007']['1a']}\n1b: {keys['007']['1b']}",
            "José Núñez_32_assignsubmission_file_/answers.txt": f"1b: {keys['jose@example.edu']['1b']}",
        },
    )
    assert table(room, "moodle.csv") == [
        ["Email address", "Full name", "hw11"],
        ["ada@example.edu", "Ada Sample", "4"],
        ["jose@example.edu", "José Núñez", "1"],
    ]
    assert not (room.folder / "res/canvas.csv").exists()


def test_sheets_of_unequal_worth_are_scaled_and_a_stale_file_is_withdrawn(room):
    students = [f"s{number}" for number in range(10)]
    room.write("roster.csv", "id,email\n" + "".join(f"{id},{id}@example.edu\n" for id in students))
    room.write("exercises/other.yaml", room.read("exercises/sum.yaml"))
    room.write("hw.yaml", "exercises: [{pick: 1, from: [sum, other]}]")
    room.generate()
    room.write("hw.policy.yaml", "void: [other/plus]")
    for student in students:
        room.hand_in(student)
    room.grade()
    assert set(room.scores().values()) == {1, 4}
    assert [row[-1] for row in table(room, "moodle.csv")[1:]] == ["4"] * 10

    room.enrol(students)
    room.grade()
    assert not (room.folder / "res/moodle.csv").exists()


def test_blackboard(room):
    roster = (
        "Last Name\tFirst Name\tUsername\tStudent ID\tLast Access\tHW11 [Total Pts: 10 Score] |123\n"
        "Sample\tAda\tasample\t007\t\t\nSample\tBen\tbsample\t\t\t\n"
    )
    (room.folder / "roster.csv").write_text(roster, encoding="utf-16")
    room.generate()
    download(room, {"hw11_asample_attempt_2027-02-01-21-02-38_answers.txt": f"1a: {room.keys()['007']['1a']}"})
    assert table(room, "blackboard.csv") == [
        ["Last Name", "First Name", "Username", "HW11 [Total Pts: 10 Score] |123"],
        ["Sample", "Ada", "asample", "7.5"],
    ]


def test_brightspace(room):
    item = "HW 11 Points Grade <Numeric MaxPoints:8 Weight:10>"
    room.write(
        "roster.csv",
        f"OrgDefinedId,Username,Last Name,First Name,Email,{item},End-of-Line Indicator\n"
        "#007,#asample,Sample,Ada,ada@example.edu,,#\n#008,#bsample,Sample,Ben,ben@example.edu,,#\n",
    )
    room.generate()
    download(room, {"1-2 - Ada Sample - Feb 1, 2027 902 PM/answers.txt": f"1a: {room.keys()['007']['1a']}"})
    assert table(room, "brightspace.csv") == [
        ["OrgDefinedId", "Username", item, "End-of-Line Indicator"],
        ["#007", "#asample", "6", "#"],
    ]
