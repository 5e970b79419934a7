from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.answers.numeric_text import matrix_cells
from grader.answers.question import Form
from grader.answers.registry import read

MATRIX = Form("matrix")


def test_directions_suit_the_medium(exercise):
    variant = exercise("""
        parts:
          c: {type: choice, ask: Pick., options: [{text: a, correct: true}, b]}
          v: {type: vector, ask: Say., key: "[1, 2]", labels: [u, w], places: 1}
          m: {type: matrix, ask: Say., key: "[[1, 2], [3, 4]]"}
          e: {type: expression, ask: Say., key: 2*x, symbols: x}
    """).draw(1)
    assert [variant.instruction("c", medium) for medium in ("typed", "web")] == ["Give one letter.", "Choose one."]
    assert variant.instruction("v", "paper") == "Write it as [u, w]. Round to 1 decimal place."
    assert not any("Type" in question.directions("paper") for question in variant.questions.values())


@pytest.mark.parametrize(
    ("typed", "cells"),
    [
        ("1/20 * [30 -10; -10 4]", [["1.5", "-0.5"], ["-0.5", "0.2"]]),
        ("[[1 + 2, 1/3], [1e3, -2^2]]", [["3", "1/3"], ["1000", "-4"]]),
        (r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}", [["1", "2"], ["3", "4"]]),
    ],
)
def test_a_grid_shows_the_matrix_as_it_is_read(typed, cells):
    assert matrix_cells(MATRIX, typed) == cells


ENTRIES = st.builds(Fraction, st.integers(-(10**7), 10**7), st.sampled_from([1, 3, 10, 1000, 10**17, 7 * 10**30]))


@given(st.data(), st.integers(1, 3), st.sampled_from(["point", "comma"]))
def test_a_grid_holds_the_same_value(data, width, decimal):
    rows = data.draw(st.lists(st.tuples(*[ENTRIES] * width), min_size=1, max_size=3))
    cells = matrix_cells(MATRIX, str([[f"({entry})" for entry in row] for row in rows]).replace("'", ""), decimal)
    assert read(MATRIX, "\n".join(map("\t".join, cells)), decimal).value == tuple(rows)
