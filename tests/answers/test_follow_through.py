"""On x = (0, 1, 2, 4) and y = (1, 3, 2, 6): Sxy = 10, Sxx = 8.75, the slope is 8/7 and the intercept 1."""

import pytest

import grader
from grader.generate.check import check

SPEC = """
variables:
  x: [0, 1, 2, 4]
  y: [1, 3, 2, 6]
  sxy: centred(x) @ centred(y)
  slope: sxy / 8.75
  intercept: mean(y) - slope * mean(x)
  far: 1000 / slope
  model: intercept + slope * t
symbols: [t]
prompt: << x >> << y >>
parts:
  sxy: {type: number, ask: a}
  slope: {type: number, ask: b, places: 2}
  intercept:
    type: number
    ask: c
    mistakes: [{key: 10, feedback: Ten., credit: 0.75}, {key: -0.5, feedback: Half., credit: 0.25}]
  far: {type: number, ask: d, places: 0, follow_through: 0.25}
  steep:
    type: choice
    ask: e
    shuffle: false
    options: [{text: steep, correct: slope > 1}, {text: flat, correct: slope <= 1}]
  model: {type: expression, ask: f}
  at7: {type: number, ask: g, key: 'subs(model, t=7)'}
"""


@pytest.mark.parametrize(
    ("answers", "part", "score"),
    [
        ({"slope": "1.14", "intercept": "1"}, "intercept", 1),
        ({"slope": "1.14", "intercept": "1.005"}, "intercept", 1),
        ({"slope": "1.14", "intercept": "1.01"}, "intercept", 1),
        ({"slope": "1.14", "intercept": "1.02"}, "intercept", 0),
        ({"slope": "8/7", "intercept": "1.001"}, "intercept", 0),
        ({"slope": "1.1428571428571428", "intercept": "1.001"}, "intercept", 0),
        ({"slope": "3", "intercept": "-2.25"}, "intercept", 0.5),
        ({"slope": "3", "intercept": "1"}, "intercept", 1),
        ({"sxy": "35", "intercept": "-4"}, "intercept", 0.5),
        ({"sxy": "35", "slope": "4", "intercept": "-4"}, "intercept", 0.5),
        ({"sxy": "35", "slope": "8/7", "intercept": "-4"}, "intercept", 0),
        ({"sxy": "1", "slope": "0.11", "far": "8750"}, "far", 0.25),
        ({"sxy": "1", "slope": "0.11", "far": "9091"}, "far", 0.25),
        ({"slope": "0", "intercept": "3"}, "intercept", 0),
        ({"slope": "3 or 4", "intercept": "-2.25"}, "intercept", 0),
        ({"slope": "-4", "intercept": "10"}, "intercept", 0.75),
        ({"slope": "2", "intercept": "-0.5"}, "intercept", 0.5),
        ({"slope": "0.5", "steep": "flat"}, "steep", 0.5),
        ({"slope": "3", "steep": "flat"}, "steep", 0),
        ({"slope": "3", "intercept": "-2.25", "model": "-2.25 + 3t"}, "model", 0.5),
        ({"slope": "3", "intercept": "5", "model": "5 + 3t"}, "model", 0),
        ({"model": "2", "at7": "2"}, "at7", 0),
        ({"model": "2 + 0.5t^2", "at7": "26.5"}, "at7", 0.5),
    ],
)
def test_later_parts_follow_from_earlier_answers(exercise, answers, part, score):
    assert exercise(SPEC).draw(1).mark(answers).parts[part].score == score


def test_a_recomputation_that_fails_is_no_match(exercise):
    variant = exercise("""
        variables: {a: 4, b: sqrt(a), c: 1 / (a - 5)}
        parts: {a: {type: number, ask: a}, b: {type: number, ask: b}, c: {type: number, ask: c}}
    """).draw(1)
    assert variant.mark({"a": "-4", "b": "3"}).parts["b"].verdict == "incorrect"
    assert variant.mark({"a": "5", "c": "3"}).parts["c"].verdict == "incorrect"
    assert variant.mark({"a": "9^4000", "b": "3"}).parts["b"].verdict == "incorrect"


def test_what_the_sheet_printed_does_not_follow(exercise):
    variant = exercise("""
        variables: {slope: 2, y: 'slope * [1, 2]', total: sum(y)}
        prompt: << y >>
        parts: {slope: {type: number, ask: a}, total: {type: number, ask: b}}
    """).draw(1)
    assert variant.mark({"slope": "3", "total": "9"}).parts["total"].score == 0


LISTS = """
variables: {n: 4, v: "[12, 30, 7]", total: sum(v), fifth: total / 50, m: "[[4, 6], [6, 14]]", d: det(m), again: v + 1}
parts:
  n: {type: number, ask: a}
  v: {type: vector, ask: a, mistakes: [{key: "[1, 1, 1]", feedback: Ones.}]}
  total: {type: number, ask: b}
  m: {type: matrix, ask: c}
  d: {type: number, ask: d}
  again: {type: vector, ask: e, accept: "answer[0] > v[0]"}
"""


@pytest.mark.parametrize(
    ("answers", "score"),
    [
        ({"v": "12, 30, 70", "total": "112"}, 0.5),  # one entry
        ({"v": "13, 31, 8", "total": "52"}, 0.5),  # one amount
        ({"v": "36, 90, 21", "total": "147"}, 0.5),  # one factor
        ({"v": "1, 1, 1", "total": "3"}, 0.5),  # plain, but listed
        ({"v": "2, 2, 2", "total": "6"}, 0),
        ({"v": "1e9, 30, 7", "total": "1000000037"}, 0),
        ({"v": "0.001, 0.002, 0.004", "total": "0.007"}, 0),
        ({"v": "20, 11, 3", "total": "34"}, 0),  # as from another sheet
        ({"n": "4", "v": "20, 11, 3", "total": "34"}, 0.5),
        ({"n": "9", "v": "12, 30, 70", "total": "112"}, 0),  # two wrong answers with no explanation
        ({"n": "-4", "v": "12, 30, 70", "total": "112"}, 0.5),
        ({"m": "[1 0; 0 1]", "d": "1"}, 0),
        ({"m": "[4 5; 5 14]", "d": "31"}, 0.5),
        ({"v": "2, 30, 7", "again": "3, 31, 8"}, 0),  # `accept` alone judges
    ],
)
def test_a_slip_is_followed_and_junk_is_not(exercise, answers, score):
    assert exercise(LISTS).draw(1).mark(answers).parts[list(answers)[-1]].score == score


def test_feedback_says_when_only_its_rounding_keeps_a_value_from_following(exercise):
    slope = exercise(SPEC).draw(1).mark({"sxy": "12", "slope": "1.4"}).parts["slope"]  # 12 / 8.75 = 1.371
    assert slope.score == 0
    assert "But for its rounding, it would follow" in slope.feedback and "2 decimal places" in slope.feedback


def test_a_tiny_null_vector_does_not_make_the_given_solution_another():
    variant = grader.load("dependent-columns").draw(1)
    given = str([float(entry) for entry in variant.scope["found"]])
    assert variant.mark({"v": "[-0.001, 0.001, -0.001]", "other": given}).parts["other"].score == 0


def test_check_says_what_a_classmates_keys_earn(exercise):
    spec = """
        variables: {x: "between(100, 99999)", a: x + 1, b: 2 * a, c: 7}
        prompt: << x >>
        parts: {a: {type: number, ask: a}, b: {type: number, ask: b, points: 2}, c: {type: number, ask: c}}
    """
    assert check(exercise(spec), 6).copying == (0.5, 0.25)
