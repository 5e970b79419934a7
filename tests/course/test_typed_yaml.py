"""An assignment's file as people type it, or paste it from a page or a word processor."""

import pytest

from grader import UserError
from grader.course.assignment import load_assignment


def loaded(tmp_path, text):
    (tmp_path / "hw.yaml").write_text(text, encoding="utf-8")
    return load_assignment(tmp_path / "hw.yaml")


def test_a_no_break_space_after_a_value_is_no_part_of_it(tmp_path):
    assignment = loaded(tmp_path, "counts: best\xa0\nexercises:\n  - predict-sales \xa0\n")
    assert (assignment.terms.counts, list(assignment.exercises)) == ("best", ["predict-sales"])


@pytest.mark.parametrize(
    ("text", "mend"),
    [
        ("```yaml\nexercises: [predict-sales]\n```\n", "backticks"),
        ("title:One\nexercises: [predict-sales]\n", "space after the colon"),
        ("title: One\ndue:2027-02-01\nexercises: [predict-sales]\n", "space after the colon"),
        ("exercises:\n  – predict-sales\n  - use: count-dummies\n", "plain hyphen"),
        ("title: One: the start\nexercises: [predict-sales]\n", "single quotes"),
    ],
)
def test_a_slip_is_named(tmp_path, text, mend):
    with pytest.raises(UserError, match=mend):
        loaded(tmp_path, text)
