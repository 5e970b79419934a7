import pytest

import grader
from grader.answers.question import Irreconcilable
from grader.generate.frozen import freeze
from grader.issuing.migration import fit

SPEC = """
variables:
  x: [1, 2, 3]
  ten: 010
  slope: sum(x) / 7
  levels: ['TV', 'TV:Radio']
prompt: $x^<< 12 >>$ << '007' >>
parts:
  ten: &number {type: number, ask: a}
  slope: {<<: *number, places: 2}
  rest: {<<: *number, key: 5 - slope, places: 2}
  line: {type: expression, ask: a, key: ten + 2*x, symbols: [x]}
  named: {type: vector, ask: a, key: [1, 2], labels: levels}
  flags: {type: vector, ask: a, key: x > 1}
  orthogonal: {type: vector, ask: a, key: [2, -1, 0], places: 2, accept: x @ answer == 0 and answer != 0}
  contrast: {type: vector, ask: a, key: [1, -1, 0], accept: sum(answer) == 0 and answer != 0}
  any-length: {type: vector, ask: a, key: [1, -1, 0], accept: sum(answer) == 0 and len(answer) > 1}
"""


@pytest.mark.parametrize(
    ("answers", "score"),
    [
        ({"ten": "10"}, 1),
        ({"line": "2x + 10"}, 1),
        ({"ten": "8", "line": "2x + 8"}, 0.5),
        ({"slope": "0.001", "rest": "5"}, 0),
        ({"slope": "0.01", "rest": "4.99"}, 0.5),
        ({"named": "TV:Radio = 2, TV = 1"}, 1),
        ({"flags": "0 1 1"}, 1),
        ({"orthogonal": "1, 0, -0.33"}, 1),
        ({"orthogonal": "1, 0, -0.34"}, 0),
        ({"orthogonal": "0.001, 0, 0"}, 0),
        ({"contrast": "1/sqrt(6), 1/sqrt(6), -2/sqrt(6)"}, 1),
        ({"contrast": "1, -1"}, 0),
        ({"any-length": "1, -1"}, 1),
    ],
)
def test_natural_specs_mark_as_meant(exercise, answers, score):
    assert exercise(SPEC).draw(1).mark(answers).score == score


def test_a_printed_power_is_raised_whole(exercise):
    assert str(exercise(SPEC).draw(1).prompt) == "x¹² 007"


def test_a_tolerance_is_not_a_percentage(exercise):
    with pytest.raises(grader.UserError, match="absolute"):
        exercise("parts: {a: {type: number, ask: a, key: 1, tolerance: 5%}}")


ISSUED = """
parts:
  v: {type: vector, ask: a, key: [1, 2], labels: [East, West], unit: kg}
  f: {type: expression, ask: a, key: 1, symbols: [t]}
  c: {type: choice, ask: a, options: [{text: 12 columns, correct: true}, 40 rows]}
"""


def test_answers_are_read_with_the_issued_labels_and_unit(exercise):
    frozen = freeze(exercise(ISSUED).draw(1))
    today = exercise(ISSUED.replace("East, West", "Left, Right").replace("kg", "sacks"))
    assert fit(today, frozen).mark({"v": "West = 2 kg, East = 1 kg"}).score == 1


@pytest.mark.parametrize(("old", "new"), [("[t]", "[u]"), ("12 columns", "13 columns")])
def test_a_changed_symbol_or_number_in_an_option_cannot_be_reconciled(exercise, old, new):
    frozen = freeze(exercise(ISSUED).draw(1))
    with pytest.raises(Irreconcilable, match="is gone"):
        fit(exercise(ISSUED.replace(old, new)), frozen)
