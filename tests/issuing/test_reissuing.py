import pytest
from classroom import Classroom

from grader.course.assignment import load_assignment
from grader.course.roster import Student
from grader.errors import UserError
from grader.issuing.record import issued_record
from grader.issuing.reissuing import reissue, restore
from grader.issuing.sheet import open_sheet

ADA = Student("ada")
PARITY = """\
title: Parity
variables: {a: 'between(1, 4)'}
prompt: Take << a >>.
parts: {odd: {type: number, ask: What is left after halving?, key: a % 2}}
"""


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)


def test_after_keys_the_exercises_stay_and_the_numbers_change_while_they_can(room):
    room.write("exercises/parity.yaml", PARITY)
    room.write("exercises/fixed.yaml", "title: t\nprompt: p\nparts: {one: {type: number, ask: One?, key: 1}}")
    room.write("hw.yaml", "exercises: [parity, fixed, {pick: 1, from: [sum, predict-sales, count-dummies]}]")
    room.generate()
    assignment = load_assignment(room.folder / "hw")
    first = issued_record(assignment).current("ada")
    sheets = [first, *(reissue(assignment, ADA, after_keys=True) for _ in range(4))]
    assert [each.after_keys for each in sheets] == [False, True, True, True, True]
    assert len({tuple((posed.exercise, posed.labels) for posed in each.posed) for each in sheets}) == 1
    assert [len({each.posed[place].fingerprint for each in sheets}) for place in range(3)] == [4, 1, 5]
    assert sheets[4].posed[0] == sheets[3].posed[0]
    assert {open_sheet(assignment, ADA, each).items[0].key for each in sheets[:2]} == {"0", "1"}
    assert issued_record(assignment).sheets["ada"] == sheets


def test_two_tabs_get_one_sheet_and_a_reissue_can_be_undone(room):
    room.generate()
    assignment, before = load_assignment(room.folder / "hw"), room.read("issued/hw.jsonl")
    old = issued_record(assignment).current("ada")
    new = reissue(assignment, ADA, replacing=old.sheet)
    assert new.sheet != old.sheet
    assert reissue(assignment, ADA, replacing=old.sheet) == new
    restore(assignment, "ada", old.sheet)
    assert [each.sheet for each in issued_record(assignment).sheets["ada"]] == [new.sheet, old.sheet]
    assert reissue(assignment, ADA).sheet not in (old.sheet, new.sheet)
    assert reissue(assignment, Student("dev"), after_keys=True) == issued_record(assignment).current("dev")
    assert room.read("issued/hw.jsonl").startswith(before)
    with pytest.raises(UserError, match="never issued"):
        restore(assignment, "ben", old.sheet)


def test_a_merge_that_keeps_both_sides_undoes_no_reissue(room):
    room.generate()
    base = room.read("issued/hw.jsonl")
    room.generate("--reissue", "ada")
    ours, keys = room.read("issued/hw.jsonl"), room.keys()
    room.write("issued/hw.jsonl", base)
    room.edit("exercises/sum.yaml", "Add them.", "Sum them.")
    room.generate()
    room.write("issued/hw.jsonl", ours + room.read("issued/hw.jsonl").removeprefix(base))
    room.generate()
    assert room.keys() == keys


def test_half_a_line_is_passed_over_only_if_an_append_was_cut_short(room, monkeypatch):
    room.generate()
    assignment, before = load_assignment(room.folder / "hw"), room.read("issued/hw.jsonl")

    def cut_short(descriptor):
        if len(room.read("issued/hw.jsonl")) > len(before):
            room.write("issued/hw.jsonl", room.read("issued/hw.jsonl")[:-50])
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("os.fsync", cut_short)
        reissue(assignment, ADA)
    assert len(issued_record(assignment).sheets["ada"]) == 1
    new = reissue(assignment, ADA)
    assert room.read("issued/hw.jsonl") == f"{before}{new.line}\n"
    room.write("issued/hw.jsonl", before[:-50])
    assert "hw.jsonl:3: this line is damaged" in room.generate(status=2).stderr


@pytest.mark.parametrize(("first", "then", "on_paper"), [("pdf", "html", True), ("html", "pdf", False)])
def test_the_record_remembers_an_issue_as_pdf_alone(room, first, then, on_paper):
    room.enrol(["ada"])
    for options in ("--format", first), ("--format", then, "--reissue"):
        assert ("not served or published" in room.generate(*options).stdout) == on_paper
        assert issued_record(load_assignment(room.folder / "hw")).first_on_paper == on_paper
