import json
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import grader

CASES = [json.loads(line) for line in Path(__file__).with_name("typed-answers.jsonl").read_text("utf-8").splitlines()]
with_fixture = settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])


@pytest.fixture
def part(exercise):
    def one(fields):
        variant = exercise(f"parts:\n  p: {{ask: Say., {fields}}}").draw(1)
        return lambda typed=None, **options: (
            variant.mark({"p": typed}, **options).parts["p"] if typed is not None else variant
        )

    return one


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_what_students_type(exercise, case):
    fields = {name: case[name] for name in ("type", "key", "places", "unit", "symbols") if name in case}
    if case["type"] == "choice":
        right = fields.pop("key").split(",")
        options = [
            {"text": t, "correct": t in right or letter in right}
            for letter, t in zip("ABCD", case["options"], strict=False)
        ]
        fields |= {"options": options, "shuffle": False, "multiple": len(right) > 1}
    variant = exercise(f"parts:\n  p: {json.dumps({'ask': 'Say.', **fields}, ensure_ascii=False)}").draw(1)
    assert variant.mark({"p": case["typed"]}).parts["p"].verdict == case["verdict"]
    assert variant.mark(variant.keys).score == 1


@pytest.mark.parametrize(
    ("fields", "key", "right", "wrong"),
    [
        ("key: 419.5675, places: 3", "419.568", ["419.567", "419.5675"], ["419.569", "419.566", "419.57"]),
        ("key: 1.27, places: 1", "1.3", ["1.27", "1.25"], ["1.2", "1.4"]),
        ("key: -2.5, places: 0", "-3", ["-2"], ["-4", "3"]),
        ("key: -0.001, places: 2", "0.00", ["0", "-0.00"], ["0.01"]),
        ("key: 12345, figures: 3", "12300", ["12345", "1.23e4"], ["12400", "12000"]),
        ("key: 0.0009996, figures: 3", "0.001000", ["0.001"], ["0.000999"]),
        ("key: 1/3, tolerance: 1e-6", "0.3333333", ["0.333333", "0.333334"], ["0.33333"]),
        ("key: 2, tolerance: 0.5", "2.00", ["1.5", "2.5"], ["2.5000001"]),
        ("key: 1/3, exact: true", "1/3", ["2/6", "0.3333333333333333"], ["0.333", "0.3333333333"]),
        ("key: 0.3", "0.3", ["0.30000000000000004", "0.1 + 0.2"], ["0.3000001"]),
        ("key: 0", "0", ["4.4e-16", "-0"], ["1e-9"]),
        ("key: 1234567890123", "1234567890123", [], ["1234567890124"]),
        ("key: sqrt(2)/5, exact: true", "sqrt(2)/5", ["√0.08"], ["0.28284"]),
    ],
)
def test_rounding_rules(part, fields, key, right, wrong):
    mark = part(f"type: number, {fields}")
    assert mark().keys == {"p": key}
    assert [mark(text).verdict for text in (key, *right)] == ["correct"] * (1 + len(right))
    assert [mark(text).verdict for text in wrong] == ["incorrect"] * len(wrong)


@with_fixture
@given(st.decimals(-1000, 1000, places=5), st.integers(0, 4))
def test_places_agree_with_decimal_rounding(part, key, places):
    mark, unit = part(f"type: number, key: {key:f}, places: {places}"), Decimal(10) ** -places
    nearest = {key.quantize(unit, ROUND_HALF_UP), key.quantize(unit, ROUND_HALF_DOWN)}
    assert Decimal(mark().keys["p"]) == key.quantize(unit, ROUND_HALF_UP)
    for typed in {near + step * unit for near in nearest for step in (-1, 0, 1)}:
        assert (mark(f"{typed:f}").verdict == "correct") == (typed in nearest)


def test_the_courses_decimal_setting_decides_only_what_is_ambiguous(part):
    mark = part("type: number, key: 11.8")
    assert [mark(text).verdict for text in ("11,8", "11,800")] == ["correct", "incorrect"]
    assert [mark(text, decimal="comma").verdict for text in ("11,8", "11,800", "11.8")] == ["correct"] * 3
    assert "Read as 11800" in mark("11,800").feedback


@pytest.mark.parametrize(
    ("fields", "typed", "says"),
    [
        ("type: number, key: -1.7", "1.7", "sign"),
        ("type: number, key: 11.8", "11800", "power of ten"),
        ("type: number, key: 25/14, places: 3", "1.8", "too few decimal"),
        ("type: vector, key: [1, 2]", "2, 1", "wrong place"),
        ("type: vector, key: [1, -2]", "1, 2", "sign"),
        ("type: vector, key: [1, 2]", "1, 2, 3", "a list of 2"),
        ("type: matrix, key: [[1, 2, 3], [4, 5, 6]]", "1 4; 2 5; 3 6", "rows and columns"),
        ("type: matrix, key: [[1, 2], [3, 4]]", "1 2 3 4", "2×2"),
        ("type: expression, key: 1 - x, symbols: x", "x - 1", "negative"),
    ],
)
def test_diagnoses_need_no_authoring(part, fields, typed, says):
    result = part(fields)(typed)
    assert (result.verdict, result.score) == ("incorrect", 0)
    assert says in result.feedback


def test_a_plain_wrong_answer_gets_no_diagnosis(part):
    assert part("type: number, key: 11.8")("7").feedback == "Read as 7. Not right."


def test_a_mistake_gives_its_feedback_and_credit_even_when_rounded(part):
    mark = part("type: number, key: 1.4, points: 2, mistakes: [{key: 5/7, feedback: 'Not $1/b$.', credit: 25%}]")
    for typed in "5/7", "0.714":
        assert (mark(typed).verdict, mark(typed).score) == ("partial", 0.5)
        assert "Not 1/b." in mark(typed).feedback


def test_labels_and_credit_by_entry(part):
    mark = part("type: vector, key: [620, -120, -70], labels: [South, East, West], partial: entries, points: 3")
    assert mark("West = -70, South = 620, East = -120").verdict == "correct"
    assert mark("620, -120, 70").score == 2
    assert mark("620, -120").score == 0


def test_accept_takes_any_null_vector(part):
    mark = part("type: vector, key: [3, 1, -1], accept: 'answer != 0 and [[1, 0, 3], [1, 1, 4]] @ answer == 0'")
    for typed in "3, 1, -1", "-6 -2 2", "1, 0.3333333333333333, -0.3333333333333333":
        assert mark(typed).verdict == "correct"
    for typed in "0, 0, 0", "3, 1, 1", "3, 1":
        assert mark(typed).verdict == "incorrect"


@pytest.mark.parametrize(
    ("key", "typed", "verdict"),
    [
        ("(x + y)**2", "x^2 + 2xy + y^2", "correct"),
        ("(x + y)**2", "x^2 + y^2", "incorrect"),
        ("x + 1", "(x^2 - 1)/(x - 1)", "correct"),
        ("x", "x + 1e-30", "incorrect"),
        ("x", "sqrt(x^2)", "incorrect"),
        ("x / 3", "0.333x", "incorrect"),
        ("2 * log(x)", "ln(x^2)", "correct"),
        ("exp(x + y)", "exp(x) exp(y)", "correct"),
        ("sqrt(2) * x", "2x/sqrt(2)", "correct"),
        ("x", "x/(y - y)", "invalid"),
        ("x", "x^(9^9^9)", "invalid"),
        ("x", "z", "invalid"),
    ],
)
def test_expressions(part, key, typed, verdict):
    mark = part(f"type: expression, key: '{key}', symbols: [x, y]")
    assert mark(typed).verdict == verdict
    assert mark(mark().keys["p"]).verdict == "correct"


@pytest.mark.parametrize(
    ("typed", "score"),
    [("A, C", 1), ("ca", 1), ("a and c", 1), ("red; blue", 1), ("A", 0.5), ("ABC", 0.6667), ("ABCDE", 0), ("B", 0)],
)
def test_ticking_everything_earns_nothing(part, typed, score):
    options = "[{text: red, correct: yes}, green, {text: blue, correct: true}, grey, pink]"
    assert part(f"type: choice, multiple: true, shuffle: false, options: {options}")(typed).score == score


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [("No", "correct"), ("(b)", "correct"), ("B) no", "correct"), ("Option B", "correct"), ("YES", "incorrect")]
    + [(text, "invalid") for text in ("B. Yes", "A, B", "C", "2", "a or b")],
)
def test_options_yes_and_no_mean_what_they_say(part, typed, verdict):
    mark = part("type: choice, shuffle: false, options: [{text: Yes, correct: no}, {text: No, correct: yes}]")
    assert mark(typed).verdict == verdict


@pytest.fixture(scope="module")
def of_every_type():
    return [grader.load(name).draw(3) for name in ("normal-equations", "singular-design", "write-fitted-equation")]


@given(st.text(max_size=40) | st.text("0123456789+-*/^()[].,; ex1ABy=\\{}%", max_size=30))
def test_no_text_makes_marking_raise(of_every_type, text):
    for variant in of_every_type:
        result = variant.mark(dict.fromkeys(variant.keys, text))
        assert all(part.verdict != "error" and part.feedback for part in result.parts.values())


def test_an_unknown_part_is_an_error_that_names_the_nearest():
    with pytest.raises(grader.UserError, match="Did you mean 'beta'"):
        grader.load("normal-equations").draw(1).mark({"betta": "1"})


@pytest.mark.parametrize(
    ("fields", "typed", "verdict"),
    [
        ("type: number, key: 2.582, places: 3", "2,582", "invalid"),
        ("type: number, key: 7, places: 3", "2,582", "invalid"),
        ("type: number, key: 2.582, figures: 4", "2,582", "invalid"),
        ("type: number, key: 2582, figures: 4", "2,582", "correct"),
        ("type: number, key: 2582.5, places: 3", "2,582.500", "correct"),
        ("type: number, key: 0.582, places: 3", "0,582", "correct"),
        ("type: vector, key: '[2.582, 3.141]', places: 3", "2,582; 3,141", "invalid"),
        ("type: expression, symbols: x, key: 2*x", "1.9999999999999996*x", "correct"),
        ("type: expression, symbols: x, key: 2*x", "4.4e-16 + 2x", "correct"),
        ("type: expression, symbols: x, key: x/3 + sqrt(2)", "0.3333333333333333x + 1.4142135623730951", "correct"),
        ("type: expression, symbols: x, key: 2*x", "1.99999999*x", "incorrect"),
        ("type: expression, symbols: x, key: 2*x", "1.9999999999999996*x + 0.00001", "incorrect"),
        ("type: expression, symbols: e, key: 2*e + 1", "2e+1", "invalid"),
        ("type: expression, symbols: e, key: 2*e + 1", "2e + 1", "correct"),
        ("type: expression, symbols: x, key: 20*x", "2e+1x", "correct"),
        ("type: expression, symbols: lambda, key: 1 / (2 + lambda)", "1/(λ + 2)", "correct"),
        ("type: expression, symbols: [x, z], key: 7 + 2*z, simplified: true", "2(z + 3.5)", "correct"),
        ("type: expression, symbols: [x, z], key: 7 + 2*z, simplified: true", "(7 + 2z)(x + 1) - (7 + 2z)x", "incorrect"),
        ("type: number, key: 2", "No idea, sorry!", "blank"),
        ("type: number, key: 2", "n/a", "blank"),
        ("type: expression, symbols: [n, a], key: n/a", "n/a", "correct"),
        ("type: choice, options: [{text: Not sure, correct: true}, Sure]", "not sure", "correct"),
        ("type: text, answer: Yes.", "I don't know", "blank"),
        ("type: text, answer: Yes.", "None", "unmarked"),
    ],
)  # fmt: skip
def test_habits_of_typing(part, fields, typed, verdict):
    assert part(fields)(typed).verdict == verdict


def test_a_float_is_echoed_as_a_decimal(part):
    assert part("type: number, key: 2")("1.9999999999999996").read_as == "1.9999999999999996"
    assert part("type: expression, symbols: x, key: 2*x")("1.9999999999999996x").read_as == "1.9999999999999996*x"


@pytest.mark.parametrize(
    ("ask", "right", "refused"),
    [
        ("How many whole steps are there in 3 epochs?", "1300 steps", "1300 epochs"),
        ("How many residual degrees of freedom does it have?", "1300 df", "1300 thousand"),
        ("Counting from 1, which row has most leverage?", "Row 1300", "column 1300"),
        ("What is the most inputs for which 5 rows will do?", "1300 inputs", "1300 rows"),
        ("Give the number of dummy variables.", "1,300 dummies", "1300 rows"),
    ],
)
def test_a_count_may_say_what_it_counts(exercise, ask, right, refused):
    variant = exercise(f"parts: {{p: {{type: number, ask: '{ask}', key: 1300}}}}").draw(1)
    assert [variant.mark({"p": text}).parts["p"].verdict for text in (right, refused)] == ["correct", "invalid"]
    assert variant.instruction("p") == "Give a whole number."
