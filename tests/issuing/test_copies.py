"""What an edit or an upgrade does to sheets that are already issued."""

import json
import pickle
import shutil

import pytest
from classroom import SUM, Classroom

from grader.course.assignment import load_assignment
from grader.course.roster import Student
from grader.issuing.record import issued_record
from grader.issuing.reissuing import reword
from grader.issuing.sheet import open_sheet
from grader.spec import bank

TREND = """\
title: Trend
prompt: An input is added.
parts:
  way:
    type: choice
    ask: What happens to the RSS?
    shuffle: false
    options:
      - {text: It can only increase}
      - {text: It stays the same, correct: true}
      - {text: Nobody knows}
"""
OWN = "exercises/sum.yaml"


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path / "course")


@pytest.fixture
def bundled(room, tmp_path, monkeypatch):
    """A bank that holds only `sum`, in place of the course's own."""
    (folder := tmp_path.resolve() / "bank").mkdir()
    monkeypatch.setattr(bank, "BUNDLED", folder)
    return (room.folder / OWN).rename(folder / "sum.yaml")


def feedback(room, student="ada"):
    return room.read(f"res/feedback/{student}.html")


def test_an_option_turned_into_its_opposite_is_an_error_until_it_is_accepted(room):
    room.write("exercises/trend.yaml", TREND)
    room.write("hw.yaml", "exercises: [trend]")
    room.generate()
    room.hand_in("ada", q1="A")
    room.edit("exercises/trend.yaml", ", correct: true", "")
    room.edit("exercises/trend.yaml", "increase}", "decrease, correct: true}")
    for said in room.grade(status=2).stderr, room.generate(status=2).stderr:
        for words in "trend.yaml:6", "only increase", "only decrease", "accept_edits: [trend/way]":
            assert words in said
    room.write("hw.policy.yaml", "accept_edits: [trend/way]")
    room.grade()
    assert room.scores()["ada"] == 1
    assert "only increase" in feedback(room)
    assert "only decrease" not in feedback(room)


@pytest.mark.parametrize(
    ("edits", "stops"),
    [
        ({"Double the": "Treble the", "2 * a": "3 * a"}, True),
        ({"Take <<": "In pence, take <<", "2 * a": "200 * a"}, True),
        ({"2 * a": "2000 * a, unit: g"}, True),
        ({"Double the": "Please double the", "2 * a": "a + a"}, False),
        ({"Add them": "Sum them", "2 * a": "3 * a"}, False),
    ],
)
def test_only_a_question_that_changes_with_its_own_key_stops_grading(room, edits, stops):
    room.generate()
    room.hand_in("ada")
    for old, new in edits.items():
        room.edit(OWN, old, new)
    assert ("accept_edits: [sum/first]" in room.grade(status=2 * stops).stderr) == stops


def test_each_student_is_shown_the_wording_that_they_were_given(room):
    room.generate()
    room.edit(OWN, "Add them.", "Total them.")
    room.enrol(["ada", "dev"])
    assert "Kept the earlier wording on 1 sheet" in room.generate().stdout
    room.hand_in("ada")
    room.hand_in("dev")
    room.edit(OWN, "Total them.", "Sum them.")
    room.grade()
    for student, wording in ("ada", "Add them."), ("dev", "Total them."):
        assert wording in feedback(room, student)
        assert wording in room.read(f"out/students/{student}/sheet.html")
        assert "Sum them." not in feedback(room, student)

    assert "Reworded 2 sheets" in room.generate().stdout
    room.grade()
    assert "Sum them." in feedback(room)
    assert "Sum them." in room.read("out/students/ada/sheet.html")
    assert room.scores() == {"ada": 4, "dev": 4}


def test_rewording_first_and_changing_the_key_later_is_still_an_error(room):
    room.generate()
    room.hand_in("ada")
    room.edit(OWN, "Double the", "Treble the")
    assignment = load_assignment(room.folder / "hw")
    before = issued_record(assignment).current("ada")
    after = reword(assignment, Student("ada"), before)
    assert after.sheet == before.sheet
    assert str(open_sheet(assignment, Student("ada"), after).items[1].ask) == "Treble the first."
    assert issued_record(assignment).sheets["ada"] == [after]
    room.edit(OWN, "2 * a", "3 * a")
    assert "Double the first" in room.grade(status=2).stderr


def test_an_upgrade_changes_nothing_until_the_course_takes_the_newer_exercise(room, bundled):
    room.generate()
    room.hand_in("ada")
    assert "newer" not in room.run("check", "hw.yaml", "-n", 2).stdout
    bundled.write_text(SUM.replace("Double", "Treble").replace("2 * a", "3 * a, points: 9"))
    assert "sum: the bundled exercise is newer" in room.run("check", "hw.yaml", "-n", 2).stdout
    room.enrol(["ada", "dev"])
    room.generate()
    room.hand_in("dev")
    for _ in "changed", "gone from the bank":
        room.grade()
        assert room.scores() == {"ada": 4, "dev": 4}
        assert "Double the first" in feedback(room, "dev")
        bundled.unlink(missing_ok=True)

    room.write(OWN, SUM.replace("2 * a", "3 * a"))
    room.grade()
    assert room.scores() == {"ada": 3, "dev": 3}


def test_a_copy_survives_a_windows_checkout_but_not_an_edit_or_its_loss(room, bundled):
    room.generate()
    room.hand_in("ada")
    bundled.write_text(SUM.replace("2 * a", "3 * a"))
    (copy,) = room.folder.glob("issued/copies/**/sum.yaml")
    for path in copy, room.folder / "issued/hw.jsonl":
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    copy.with_name(".DS_Store").write_text("x")
    room.grade()
    assert room.scores()["ada"] == 4
    copy.write_text(SUM.replace("2 * a", "4 * a"))
    assert "has changed since it was issued" in room.grade(status=2).stderr
    shutil.rmtree(room.folder / "issued/copies")
    assert "commit all of issued/" in room.grade(status=2).stderr
    bundled.write_text(SUM)
    room.grade()
    assert room.scores()["ada"] == 4


@pytest.mark.parametrize("name", ["../data/sizes.csv", "{course}/data/sizes.csv"])
def test_a_copy_has_the_files_that_it_needs_and_travels_with_a_pickle(room, name):
    room.write("data/sizes.csv", "size\n11\n22\n33\n")
    spec = f"data: {{rows: '{name.format(course=room.folder)}'}}\nvariables: {{row: choice(rows)}}\n"
    room.write(OWN, f"title: t\n{spec}prompt: << row.size >>\nparts: {{n: {{type: number, ask: Say., key: row.size}}}}")
    room.generate()
    keys = room.keys()
    room.write("data/sizes.csv", "size\n7\n")
    room.edit(OWN, "Say.", "Repeat.")
    room.write("hw.policy.yaml", "void: [")
    assignment = load_assignment(room.folder / "hw")
    issued, sent = issued_record(assignment).current("ada"), pickle.dumps(assignment)
    shutil.rmtree(room.folder)
    (item,) = open_sheet(pickle.loads(sent), Student("ada"), issued).items
    assert (str(item.ask), item.key) == ("Say.", keys["ada"]["1"])


@pytest.mark.parametrize(
    "draws", [None, [], {}, {"a": 5, "b": [1]}, {"a": [{"fraction": "1/0"}]}, {"a": [1], "b": [2]}]
)
def test_damaged_draws_are_named_by_their_line(room, draws):
    room.generate()
    room.hand_in("ben")
    lines = [json.loads(line) for line in room.read("issued/hw.jsonl").splitlines()]
    lines[1]["problems"][0]["variant"]["draws"] = draws
    room.write("issued/hw.jsonl", "".join(json.dumps(line) + "\n" for line in lines))
    for done in room.generate(status=2), room.grade(status=2):
        assert "hw.jsonl:2: the sheet issued to ben is damaged" in done.stderr
