import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.submissions.answers_file import parse_answers

LABELS = ("1", "2a", "2b", "3", "10")


def answers(text):
    parsed = parse_answers(text, LABELS)
    assert not parsed.problems
    return parsed.answers


def test_the_template_filled_in():
    text = "student: ada\nAssignment = hw1\nsheet: 7f3a9c\n# 1. How many?\n1:\n# 2a. Write X'X.\n2a: [4 6; 6 14]\n"
    parsed = parse_answers(text, LABELS)
    assert (parsed.student, parsed.assignment, parsed.sheet) == ("ada", "hw1", "7f3a9c")
    assert (parsed.answers, parsed.lines, parsed.problems) == ({"2a": "[4 6; 6 14]"}, {"1": 5, "2a": 7}, ())


@pytest.mark.parametrize("labels", [LABELS, None])
@pytest.mark.parametrize(
    "label",
    ["2a:", "2 a)", "2A.", "Q2a =", "(2a)", "2(a)", "2.a)", "2. a)", "2a :", "Question 2 (a):", "- 2a:", "**2a:**",
     "\ufeff2a：", "2a).", "2a\t", "  2a", "2a ->", "２ａ）", "2a):", "2\u00a0a:"],
)  # fmt: skip
def test_spellings_of_a_label(label, labels):
    assert parse_answers(f"{label} -1.5", labels).answers == {"2a": "-1.5"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1. 5\n3) .5\nQ10 7", {"1": "5", "3": ".5", "10": "7"}),
        ("1. B)\n3.C", {"1": "B)", "3": "C"}),
        ("1. x = 3", {"1": "x = 3"}),
        ("1:.5\n3:-2", {"1": ".5", "3": "-2"}),
        ("2a:\n1.5", {"2a": "1.5"}),
        ("2a:\n\n1.", {"2a": "1."}),
        ("2a:\n1 2\n3 4\n2b: 7", {"2a": "1 2\n3 4", "2b": "7"}),
        ("2a: 4\t6\n1\t2", {"2a": "4\t6\n1\t2"}),
        ("2a: [4 6;\n# a remark\n1 2]", {"2a": "[4 6;\n1 2]"}),
        ("2a: [[4. 6.]\n [1. 2.]]", {"2a": "[[4. 6.]\n[1. 2.]]"}),
        ("2a:\n1. 2.\n3. 4.", {"2a": "1. 2.\n3. 4."}),
        ("2a: (1,\n3)", {"2a": "(1,\n3)"}),
        ("2a:\n1\n3\n10", {"2a": "1\n3\n10"}),
        ("2a:\nWest = -70\nEast = 3", {"2a": "West = -70\nEast = 3"}),
        ("2a: M =\n1 2\n3 4", {"2a": "M =\n1 2\n3 4"}),
        ("2a:\n     [,1] [,2]\n[1,] 4 6\n[2,] 6 14", {"2a": "[,1] [,2]\n[1,] 4 6\n[2,] 6 14"}),
        ("2a:\n2x + 3", {"2a": "2x + 3"}),
        ("2a: [1 2\n2b: 7", {"2a": "[1 2", "2b": "7"}),
        ("1) [1 2\n3) 7", {"1": "[1 2", "3": "7"}),
        ("2a: #VALUE!\n2b:\n#DIV/0!\n3: [1 #N/A]", {"2a": "#VALUE!", "2b": "#DIV/0!", "3": "[1 #N/A]"}),
        ("2a: 5  # I think\n2b: # no idea\n-----\n3:# none", {"2a": "5"}),
        ("2a:\n2a: 5\n2a: 5", {"2a": "5"}),
        ("1:\n3:\n1. 5\n3. 7", {"1": "5", "3": "7"}),
    ],
)
def test_where_answers_begin_and_end(text, expected):
    assert answers(text) == expected


@pytest.mark.parametrize(
    ("text", "expected", "kind", "line"),
    [
        ("1: 5\n7\n3: 2", {"1": "5", "3": "2"}, "stray", 2),
        ("1: 5\n3 7", {"1": "5"}, "stray", 2),
        ("2a: 1 2\nThanks!", {"2a": "1 2"}, "stray", 2),
        ("2a:\n# 2b. Give the slope.\n5\n2b:", {}, "stray", 3),
        ("2a - 5", {}, "stray", 1),
        ("2a.5", {}, "stray", 1),
        ("1:\n4: 5", {}, "unknown", 2),
        ("2: 5", {}, "unknown", 1),
        ("2a: 5\n1: 3\n2A) 6", {"1": "3"}, "repeated", 3),
        ("student: ada\nstudent: bob", {}, "repeated", 2),
        ("1: " + "9" * 200_000, {}, "too-long", 1),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_line_is_reported_and_costs_no_other_answer(text, expected, kind, line):
    parsed = parse_answers(text, LABELS)
    assert parsed.answers == expected
    assert [(problem.kind, problem.line) for problem in parsed.problems] == [(kind, line)]


NUMBERS = st.sampled_from(["1", "3", "10", "-2", "1.5", "3.25", "1/3", "1e3", "0,5"])
MATRICES = st.lists(st.lists(NUMBERS, min_size=2, max_size=2).map(" ".join), min_size=1, max_size=3).map("\n".join)


@given(
    st.dictionaries(st.sampled_from(LABELS), NUMBERS | MATRICES),
    st.sampled_from(["{}: {}", "{}) {}", "Q{} = {}", "{}.\n{}", "({}) {}"]),
)
def test_written_answers_read_back(written, form):
    assert answers("\n".join(form.format(*item) for item in written.items())) == written


@given(st.text("123ab:.)([#= \n", max_size=40))
def test_no_text_before_a_plain_line_can_cost_its_answer(noise):
    assert parse_answers(f"{noise}\n10: 42", LABELS).answers["10"] == "42"


@pytest.mark.parametrize(
    "printed",
    [
        "const    7.7\nx       -1.2\ndtype: float64",
        "0    7.7\n1   -1.2\n2    3.0\nName: beta, dtype: float64",
        "const  7.7\nQ1  -1.2\nI(x ** 2)  0.5\nx1:x2  3\ndtype: float64",
        "Intercept   7.7\ndistrict[T.North]  -1.2\nnp.log(x)  4",
        "Intercept  1\nC(g, Treatment('b'))[T.a]  2",
        "(Intercept)  `a b`\n1  2",
        "(Intercept)           x\n7.7        -1.2",
        "> coef(fit)\n(Intercept)           x\n7.7        -1.2",
        "(Intercept)  x1\n7.7  -1.2\nx2  x1:x2\n3  NA",
        "(Intercept)  x1\n7.7  -1.2\nx2\n3",
        "a  b\nconst  4  6\nx  6  14",
        "0  1\nconst  4  6\nx  6  14",
        "2.5 %  97.5 %\nx  3.64  9.76",
        ">>> fit.params\nconst  7.7\nx  -1.2\ndtype: float64",
    ],
)
@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_printed_table_is_one_answer(printed, gap):
    assert answers(f"1: 5\n2a:{gap}{printed}\n2b: 7") == {"1": "5", "2a": printed, "2b": "7"}


def test_knitted_output_is_no_comment():
    text = "2a:\n## (Intercept)  x\n##  7.7  -1.2\n2b:\n## [1] 3\n3:\n## Next question"
    assert answers(text) == {"2a": "(Intercept)  x\n7.7  -1.2", "2b": "[1] 3"}


@pytest.mark.parametrize(
    "prose",
    [
        "The #1 cause is hours # of study.",
        "One thing.\n2. Also the slope is small.\n1 more hour adds 3.\n\nSo it matters.",
        "Reasons:\n1. noise\n3. bias\n10) luck",
        "Reasons:\n1: noise\n3: bias",
        "It is large.\nQuestion 3 shows why.\n2a is the same idea.\n#2 is that\n7: no such part",
        "Student: a person.\n3:1 is the ratio (roughly",
    ],
)
@pytest.mark.parametrize("comment", ["", "\n# 3. How many?\n# Give a number.\n"])
def test_a_written_answer_runs_to_the_next_label(prose, comment):
    parsed = parse_answers(f"student: ada\n1: 5\n2b: {prose}\n{comment}3: 7 # sure", LABELS, written=["2b"])
    assert (parsed.answers, parsed.student, parsed.problems) == ({"1": "5", "2b": prose, "3": "7"}, "ada", ())


@pytest.mark.parametrize("following", ["3: seven or so", "3) 7", "3. 7", "Q3 7"])
def test_any_plain_label_ends_a_written_answer(following):
    parsed = parse_answers(f"1: It rises.\n{following}", LABELS, written=["1"])
    assert (parsed.answers["1"], list(parsed.answers)) == ("It rises.", ["1", "3"])


@pytest.mark.parametrize(
    ("comments", "expected", "reported"),
    [
        ("# 1. Predict at x = 12\n# Give a number.", {}, False),
        ("# 1. Predict at x = 12 -3.5\n# Give a number.", {"1": "-3.5"}, False),
        ("# 1. Predict at x = 12\n# Give a number. Answer: 7/5", {"1": "7/5"}, False),
        ("# 1. Predict at … 4\n# Give a number.", {"1": "4"}, False),
        ("# 1. Predict at x = 12\n# Give a number. Do not round.", {}, False),
        ("# 1. Predict at x = 12.5\n# I will come back to this", {}, False),
        ("# 1. In other words, what is it? 42", {}, True),
        ("# 1: 42", {}, True),
    ],
)
def test_an_answer_at_the_end_of_a_comment(comments, expected, reported):
    def parse(answer):
        return parse_answers(f"{comments}\n1: {answer}", LABELS, (), lambda _: ["Predict at x = 12", "Give a number."])

    assert (parse("").answers, bool(parse("").problems)) == (expected, reported)
    assert (parse("8").answers, parse("8").problems) == ({"1": "8"}, ())


PROSE = st.lists(st.sampled_from(["It rises", "2. Also", "1 more", "3) and", "# of", "(", "2a is", "10:1", "\n", "."]))


@given(PROSE.map(lambda words: "So " + " ".join(words).replace("\n # ", "\n#")))
def test_no_prose_costs_another_answer_or_a_word_of_its_own(prose):
    parsed = parse_answers(f"1: 5\n2a: 6\n2b: {prose}\n3: 7\n10: 8", LABELS, written=["2b"])
    assert parsed.answers["2b"].split() == prose.split()
    assert {**parsed.answers, "2b": ""} == {"1": "5", "2a": "6", "2b": "", "3": "7", "10": "8"}
