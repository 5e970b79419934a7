"""Decisions from the policy file, the table of marks and the journal, as `betahat grade` applies them."""

import csv
import io
from datetime import UTC, datetime
from fractions import Fraction

import pytest
from classroom import SUM, Classroom

from grader.course.assignment import load_assignment
from grader.course.journal import Journal, JournalEntry
from grader.issuing.issued_assignment import open_issued

SINGLE = "title: One\nvariables: {a: 'between(100, 999)'}\nprompt: Take << a >>.\nparts: {same: {type: number, ask: Copy it., key: a}}"
ESSAY = """\
title: Essay
variables: {a: 'between(100, 999)'}
prompt: Take << a >>.
parts:
  why:
    type: text
    ask: Say why.
    answer: Because of << a >>.
    rubric: {size: {text: Gives the size, points: 2}, cause: {text: Claims no cause, points: 1}}
"""


def decisions(room):
    return open_issued(load_assignment(room.folder / "hw.yaml")).decisions


def press(room, *entry, **fields):
    made = JournalEntry(*entry, by="Sam Sample", **fields)
    decisions(room).decide(made)
    return made


def test_an_override_that_no_longer_fits_holds_that_student_alone(room):
    room.hand_in("ada")
    room.hand_in("ben")
    room.write("hw.policy.yaml", "overrides: [{student: ada, score: 4, reason: x}]\nvoid: [1b]")
    room.grade()
    assert (room.scores(), room.rows()["ada"]["status"]) == ({"ada": None, "ben": 3, "cleo": None}, "held")
    assert room.attention() == [("bad-override", "ada")]
    room.edit("hw.policy.yaml", "reason: x", "reason: x, bonus: true, comment: Well argued")
    room.grade()
    assert room.scores()["ada"] == 4
    assert "Well argued" in room.read("res/feedback/ada.html")


def test_a_part_can_earn_a_bonus(room):
    room.hand_in("ada")
    room.write("hw.policy.yaml", "overrides: [{student: ada, part: 1b, score: 2.5, bonus: true, reason: x}]")
    room.grade()
    assert room.scores()["ada"] == 5.5


def test_labels_under_a_pick(tmp_path):
    students = [f"s{number}" for number in range(12)]
    room = Classroom(tmp_path, students=students, assignment="exercises: [{pick: 1, from: [sum, twin, single]}]")
    room.write("exercises/single.yaml", SINGLE)
    room.write("exercises/twin.yaml", SUM)
    room.generate()
    lacking = next(id for id, keys in room.keys().items() if "1b" not in keys)
    for student in students:
        room.hand_in(student)
    room.write("hw.policy.yaml", "void: [1b]")
    assert "hw.policy.yaml:1: 1b is not the same question" in (said := room.grade(status=2).stderr)
    assert "sum/first or twin/first" in said
    room.write("hw.policy.yaml", f"overrides: [{{student: {lacking}, part: 1b, score: 1, reason: x}}]")
    room.grade()
    assert room.scores() == dict.fromkeys(students, 4) | {lacking: None}
    assert room.attention() == [("bad-override", lacking)]


def test_a_button_wins_until_the_value_that_it_replaced_is_edited(room):
    room.hand_in("ada")
    room.write("hw.policy.yaml", "overrides: [{student: ada, score: 1, reason: x}]")
    entry = press(room, "override", {"score": Fraction(2)}, "ada", "total")
    room.grade()
    assert (room.scores()["ada"], room.attention()) == (2, [])
    room.edit("hw.policy.yaml", "score: 1", "score: 3")
    room.grade()
    assert (room.scores()["ada"], room.attention()) == (None, [("two-decisions", "ada")])
    assert "set 2, and the policy has since been edited to 3" in room.results()["attention"][0]["message"]
    decisions(room).journal.undo([entry], "Sam Sample")
    room.grade()
    assert (room.scores()["ada"], room.attention()) == (3, [])


@pytest.mark.parametrize(("edited_to", "score"), [("2026-06-02", 3.6), ("2026-06-09", 4)])
def test_of_two_dates_the_later_applies(room, edited_to, score):
    room.hand_in("ada")
    room.write("hw.yaml", "exercises: [sum]\ndue: 2026-06-01\nlate: {per_day: 10%}")
    room.write("times.csv", "id,submitted\nada,2026-06-05 10:00")
    room.write("hw.policy.yaml", "times: times.csv\nextensions: {ada: 2026-06-20}")
    press(room, "extension", {"due": datetime(2026, 6, 4, 12, tzinfo=UTC)}, "ada")
    room.grade()
    assert (room.scores()["ada"], room.attention()) == (3.6, [])
    room.edit("hw.policy.yaml", "2026-06-20", edited_to)
    room.grade()
    assert (room.scores()["ada"], room.attention()) == (score, [("two-decisions", "ada")])


def test_a_line_cut_short_is_passed_over_and_a_damaged_one_is_named(room):
    room.hand_in("ada")
    press(room, "excuse", student="ben")
    path = room.folder / "hw.decisions.jsonl"
    path.write_bytes(path.read_bytes() + b'{"format": 1, "kind": "exc')
    press(room, "excuse", student="cleo")
    assert Journal(path).students() == ["ben", "cleo"]
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n") + b"<<<<<<< HEAD\n")
    assert "hw.decisions.jsonl:3: this line is damaged" in room.grade(status=2).stderr
    line = '{"format": 1, "at": "2027-01-01", "kind": "override", "student": "ada", "part": "1a", "value": {"score": "-3"}}'
    path.write_text(line)
    assert "hw.decisions.jsonl:1: this line is damaged" in room.grade(status=2).stderr


def test_a_release_lasts_until_it_is_taken_back(room):
    room.hand_in("ada")
    for flags, has_keys in ([], False), (["--release"], True), ([], True), (["--unrelease"], False):
        room.grade(*flags)
        assert ("secret working" in room.read("res/feedback/ada.html")) == has_keys


def test_work_that_changes_after_its_keys_went_out_raises_an_item(room):
    room.write("hw.yaml", "exercises: [sum]\ndue: 2020-01-01")
    room.hand_in("ada", q1a="1")
    room.hand_in("ben")
    for _ in range(2):
        room.grade()
        assert room.attention() == []
    room.hand_in("ada")
    room.hand_in("cleo")
    room.grade()
    assert room.attention() == [("after-keys", "ada"), ("after-keys", "cleo")]


def test_work_with_no_time_under_a_late_rule_raises_an_item(room):
    room.write("hw.yaml", "exercises: [sum]\ndue: 2020-01-01\nlate: {per_day: 10%}")
    room.write("times.csv", "id,submitted\nben,2019-12-31 10:00")
    room.write("hw.policy.yaml", "times: times.csv")
    room.hand_in("ada")
    room.hand_in("ben")
    room.grade()
    assert (room.scores()["ada"], room.attention()) == (4, [("no-time", "ada")])


@pytest.mark.parametrize(
    ("zone", "due", "submitted", "score"),
    [
        ("America/Santiago", "2026-09-05", "2026-09-06T04:02Z", 4),  # two minutes late, as the clocks go forward
        ("America/Santiago", "2026-09-05", "2026-09-06T04:20Z", 3.6),
        ("Europe/London", "2026-10-25T00:50Z", "2026-10-25T01:40Z", 3.6),  # fifty minutes late, as they go back
        ("Europe/London", "2026-10-24 17:00", "2026-10-25 16:59", 3.6),  # a day of 25 hours is one day
    ],
)
def test_grace_is_time_that_has_passed(room, zone, due, submitted, score):
    room.hand_in("ada")
    room.write("course.yaml", f"timezone: {zone}")
    room.write("hw.yaml", f"exercises: [sum]\ndue: {due}\nlate: {{per_day: 10%, grace_minutes: 15}}")
    room.write("times.csv", f"id,submitted\nada,{submitted}")
    room.write("hw.policy.yaml", "times: times.csv")
    room.grade()
    assert room.scores()["ada"] == score


def test_the_submissions_folder_is_read_when_nothing_is_named_and_uploads_count_in_order(room):
    keys = room.keys()
    room.hand_in("ada", "submissions/hw", q1a="1")
    room.hand_in("ben", "submissions/hw", q1a="1")
    room.write("submissions/hw/upload-999/form.csv", f"id,1a\nben,2\ncleo,{keys['cleo']['1a']}")
    room.write("submissions/hw/upload-1000/form.csv", f"id,1a\nben,{keys['ben']['1a']}")
    for sources in [], ["submissions/hw"]:
        room.grade(sources=sources)
        assert room.scores() == {"ada": 1, "ben": 3, "cleo": 3}


@pytest.fixture
def essays(tmp_path):
    room = Classroom(tmp_path, assignment="exercises: [sum, essay]")
    room.write("exercises/essay.yaml", ESSAY)
    room.generate()
    room.hand_in("ada", q2="=It rises by 3,\nsays the # of points")
    room.hand_in("ben", q2="It falls")
    room.hand_in("cleo", q2="")
    return room


@pytest.mark.parametrize("columns", [5, 4], ids=["with the answer", "without it"])
def test_a_mark_from_the_table_belongs_to_the_text_that_was_marked(essays, columns):
    room = essays
    room.grade()
    assert [row["status"] for row in room.rows().values()] == ["unmarked", "unmarked", "graded"]
    assert room.scores() == {"ada": None, "ben": None, "cleo": 4}
    rows = list(csv.reader(io.StringIO(room.read("res/to-mark.csv"))))
    assert rows[0] == ["id", "part", "score", "comment", "answer"]
    rows[1][2:4], rows[2][2] = ["2,5", "Nearly there"], "0"
    with (room.folder / "marks.csv").open("w", newline="") as file:
        csv.writer(file, delimiter=";").writerows(row[:columns] for row in rows)
    room.write("hw.policy.yaml", "marks: marks.csv")
    room.grade()
    assert room.scores() == {"ada": 6.5, "ben": 4, "cleo": 4}
    assert "Nearly there" in room.read("res/feedback/ada.html")
    assert not (room.folder / "res/to-mark.csv").exists()
    room.hand_in("ada", q2="It rises by 4")
    room.grade()
    assert room.scores() == {"ada": None, "ben": 4, "cleo": 4}


@pytest.mark.parametrize(
    ("row", "says"),
    [("adda,2,1", "marks.csv:2: 'adda' is not"), ("ada,9,1", "no part '9'"), ("ada,2,-1", "'-1' is not a score")],
)
def test_a_faulty_table_of_marks_is_explained(essays, row, says):
    essays.write("marks.csv", f"id,part,score\n{row}")
    essays.write("hw.policy.yaml", "marks: marks.csv")
    assert says in essays.grade(status=2).stderr


def test_a_mark_that_is_too_high_or_has_no_answer_raises_an_item(essays):
    essays.write("marks.csv", "id,part,score\nada,2,30\ncleo,2,1")
    essays.write("hw.policy.yaml", "marks: marks.csv")
    essays.grade()
    assert essays.attention() == [("bad-override", "ada"), ("unused-mark", "cleo")]
    assert essays.rows()["ada"]["status"] == "held"


def test_students_can_share_the_versions(tmp_path):
    room = Classroom(tmp_path)
    room.generate("--versions", 2)
    code = room.read("out/students/v002/answers.txt").split("sheet: ")[1].split()[0]
    key = room.keys()["v002"]["1a"]
    room.write("table.csv", f"id,sheet,1a\nada,{code},{key}\nben,,{key}")
    room.grade(sources=["table.csv"])
    assert {id: row["status"] for id, row in room.rows().items()} == {
        "ada": "graded",
        "ben": "held",
        "cleo": "no submission",
    }
    room.write("hw.policy.yaml", f"sheets: {{ben: {code}}}")
    room.grade(sources=["table.csv"])
    assert room.scores() == {"ada": 3, "ben": 3, "cleo": None}
