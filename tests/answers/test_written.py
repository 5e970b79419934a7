from fractions import Fraction

import pytest
from classroom import (
    betahat_in_process,  # noqa: F401
    in_process,
)

from grader.generate.check import check

SPEC = """
variables: {slope: "between(2, 9)"}
prompt: The slope is << slope >>.
parts:
  double: {type: number, ask: Double it., key: 2 * slope}
  meaning:
    type: text
    ask: Say what the slope means.
    answer: Each extra hour goes with << slope >> more points, *on average*.
    rubric:
      size: {text: "Gives the size, << slope >>", points: 1.5}
      average: {text: Says on average}
"""


def test_a_written_answer_has_no_mark_until_staff_give_one(exercise):
    variant = exercise(SPEC).draw(1)
    result = variant.mark(variant.keys | {"meaning": " It goes up # a lot.\nReally. "})
    written = result.parts["meaning"]
    assert (written.verdict, written.score, written.max_score) == ("unmarked", None, 2.5)
    assert written.typed == "It goes up # a lot.\nReally."
    assert (result.parts["double"].score, result.score) == (1, None)
    assert variant.keys["meaning"] == f"Each extra hour goes with {variant.scope['slope']} more points, on average."


def test_a_blank_needs_no_marking_and_a_long_text_is_refused(exercise):
    variant = exercise(SPEC).draw(1)
    assert variant.mark(variant.keys | {"meaning": " \n"}).score == 1
    assert variant.mark({"meaning": "a" * 5000}).parts["meaning"].verdict == "unmarked"
    refused = variant.mark({"meaning": "a" * 5001}).parts["meaning"]
    assert refused.verdict == "invalid" and "5,000" in refused.feedback and "5,000" in variant.instruction("meaning")


def test_rubric_items_earn_their_points_up_to_the_whole(exercise):
    part = exercise(SPEC.replace("type: text", "type: text\n    points: 2")).spec.parts["meaning"]
    assert [part.rubric_credit(names) for names in ([], ["size"], ["size", "average"])] == [0, Fraction(3, 4), 1]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("", "", None),
        ("type: text", "type: text\n    points: 3", "only 2.5 of the part's 3 points"),
        ("Says on average", r"Says \alpha", "LaTeX"),
    ],
)
def test_check_reads_the_rubric(exercise, old, new, fault):
    found = [str(each) for each in check(exercise(SPEC.replace(old, new)), 3).faults.values()]
    assert [fault in message for message in found] == ([True] if fault else [])


def test_mark_and_practice_take_a_written_answer(exercise, betahat):
    exercise(SPEC)
    marked = betahat("mark", "sample.yaml", "meaning=It rises.").stdout
    assert "meaning: unmarked (–/2.5)" in marked and "Score:" not in marked
    practised = betahat("practice", "sample.yaml", "--seed", 1, stdin="skip\nIt rises.\nquit\n").stdout
    assert "model answer:\n  Each extra hour goes with" in practised and "- Says on average" in practised


def test_mark_reads_a_written_answer_and_a_printed_vector_from_a_file(exercise, tmp_path):
    exercise(SPEC + "  line: {type: vector, ask: Fit., key: '[1, 2]', labels: [intercept, slope]}\n")
    (tmp_path / "mine.txt").write_text("meaning: It rises\nwith time.\nline:\nhours  2.0\nconst  1.0\ndtype: float64\n")
    marked = in_process("mark", "sample.yaml", "mine.txt", cwd=tmp_path)
    assert "meaning: unmarked" in marked.stdout and "line: correct" in marked.stdout and not marked.stderr
