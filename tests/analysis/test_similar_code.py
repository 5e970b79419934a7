"""Copied code. The students and their solvers are made up."""

import json
import random
import re
from fractions import Fraction

import pytest
from bs4 import BeautifulSoup
from classroom import Classroom

import grader
from grader.analysis.similar_code import similar_code
from grader.answers.results import PartResult
from grader.course.roster import Student
from grader.grading.grade import Grade, MarkedPart
from grader.solver.code_sources import code_sources
from grader.solver.records import SourceFile, Suite

ORIGINAL = """\
import numpy as np

def sweep(table, k):
    pivot = table[k, k]
    if abs(pivot) < 1e-9:
        raise ValueError("singular")
    edge = table[k].copy() / pivot
    table -= np.outer(table[:, k], edge)
    table[k] = edge

def fit_ols(X, y):
    whole = np.array([[1, *row, seen] for row, seen in zip(X, y)], dtype=float)
    table = np.einsum("ij,ik->jk", whole, whole)
    for k in range(len(table) - 1):
        sweep(table, k=k)
    return table[:-1, -1].tolist()
"""
DISGUISED = '''\
import numpy
from numpy import outer as cross

def fit_ols(inputs: "array", target) -> list:
    """All my own work. </pre><script>alert(1)</script>"""
    M = numpy.array([
        [1, *r, t] for r, t in zip(inputs, target)
    ], dtype=float)  # put them together
    print("debugging", M)
    G = numpy.einsum('ab,ac->bc', M, M)
    for column in range(len(G) - 1):
        step(G, j=column)
    return G[:-1, -1].tolist()

def step(G, j):
    d: float = G[j, j]
    if abs(d) < 0.000000001: raise ValueError("no unique fit")
    e = G[j].copy() / d
    G -= cross(G[:, j], e)
    G[j] = e
'''
TEXTBOOK = """\
import numpy as np
def fit_ols(X, y):
    A = np.column_stack([np.ones(len(X)), X])
    if np.linalg.matrix_rank(A) < A.shape[1]:
        raise ValueError("the columns of the design are dependent")
    return np.linalg.inv(A.T @ A) @ A.T @ y
"""


def own_work(number):
    """A few statements that hardly anybody else has."""
    chance = random.Random(number)
    calls = ("sum", "mean", "dot", "outer", "ravel", "abs", "sqrt", "diag", "sort", "copy")
    lines = (
        f"    X = np.{chance.choice(calls)}(X {chance.choice('+-*@')} y[{chance.randrange(9)}]) / len(y)\n"
        for _ in range(6)
    )
    return "import numpy as np\ndef fit_ols(X, y):\n" + "".join(lines)


def flagged(solvers, others=20, absent=0, models=None, **given):
    """The pairs of authors. `absent` students hand in nothing, and `models` has some students' own model solutions."""
    result = PartResult("correct", Fraction(1), Fraction(1))

    def grade(id, files):
        files = {"solver.py": files} if isinstance(files, str) else files
        own = given | {"solution": models[id]} if id in (models or ()) else given
        suite = Suite("solver.py", SourceFile("tests.py", ""), **{key: SourceFile("given.py", own[key]) for key in own})
        sources = code_sources(suite, {name: text.encode() for name, text in files.items()})
        return Grade(Student(id), "", "graded", {"1": MarkedPart("fit", "code", result, sources=sources)})

    solvers = solvers | {f"s{number}": own_work(number) for number in range(others)}
    solvers |= {f"a{number}": {} for number in range(absent)}
    return [{side.author for side in pair.sides} for pair in similar_code(map(grade, solvers, solvers.values()))]


NOTEBOOK = json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in ["!ls", *DISGUISED.split("\n\n")]]})


@pytest.mark.parametrize("others", [2, 30, 300])
@pytest.mark.parametrize(
    "copy",
    [
        DISGUISED,
        {"solver.ipynb": NOTEBOOK},
        {"solver.py": "from mine import fit_ols", "mine.py": DISGUISED},
        DISGUISED + own_work(-1000).replace("fit_ols", "padding"),
    ],
    ids=["script", "notebook", "helper", "padded"],
)
def test_a_copy_is_found_through_its_disguise(copy, others):
    assert flagged({"ada": ORIGINAL, "ben": copy}, others) == [{"ada", "ben"}]


@pytest.mark.parametrize("others", [0, 5, 960])
def test_forty_students_with_the_textbooks_lines_are_not_flagged(others):
    assert flagged({f"t{number}": TEXTBOOK for number in range(40)}, others, solution=TEXTBOOK) == []


def test_what_students_were_given_does_not_count():
    solvers = {"ada": ORIGINAL + "    y = 1", "ben": ORIGINAL + "    y = 2"}
    assert flagged(solvers) == [{"ada", "ben"}]
    assert flagged(solvers, starter=ORIGINAL) == flagged(solvers, public_tests=ORIGINAL) == []


def test_the_model_solution_is_a_classmate_unless_most_of_the_class_has_it():
    assert flagged({"ada": DISGUISED}, solution=ORIGINAL) == [{"ada", "the model solution"}]
    several = {f"c{number}": DISGUISED for number in range(12)}
    assert flagged(several, solution=ORIGINAL) == [{id, "the model solution"} for id in sorted(several)]
    assert flagged(several, others=3, solution=ORIGINAL) == []


def test_a_ring_of_four_is_three_pairs():
    pairs = flagged(dict.fromkeys("abcd", ORIGINAL))
    assert len(pairs) == 3 and set().union(*pairs) == set("abcd")


LONG = ORIGINAL + own_work(-1).replace("fit_ols", "more")


@pytest.mark.parametrize(("size", "others", "pairs"), [(2, 0, 1), (6, 40, 5), (12, 12, 11), (13, 40, 0), (8, 3, 0)])
def test_a_long_solver_that_went_round_is_flagged_unless_very_many_have_it(size, others, pairs):
    solvers = {f"c{number}": f"{LONG}    return X + {number}" for number in range(size)}
    assert len(flagged(solvers, others)) == pairs


@pytest.mark.parametrize("size", [2, 3, 4, 6])
def test_a_tiny_class_with_the_textbooks_lines_is_not_flagged(size):
    assert flagged({f"t{number}": TEXTBOOK for number in range(size)}, others=0) == []


def test_the_same_rare_combination_of_common_lines_is_a_copy():
    def picks(seed):
        chance = random.Random(seed)
        return "def f(X, y):\n" + "".join(f"    X = X[{line}] @ y[{chance.randrange(4)}] + 1\n" for line in range(14))

    solvers = {f"p{number}": picks(number) for number in range(200)}
    assert flagged(solvers | {"copy": picks(7)}, others=0) == [{"copy", "p7"}]


def test_code_that_cannot_be_read_stops_nothing():
    odd = [
        "def f(:",
        "\0",
        "def f():\n    return " + "1+" * 2000 + "1",
        f"def f():\n    return 0x{'f' * 9000}",
        {"solver.ipynb": "[]"},
    ]
    assert flagged({f"o{number}": code for number, code in enumerate(odd * 2)}) == []


def test_grade_raises_an_item_shows_the_pair_and_changes_no_mark(tmp_path):
    solvers = {"ada": ORIGINAL, "ben": DISGUISED, "cleo": TEXTBOOK, "dev": own_work(1)}
    room = Classroom(tmp_path, students=solvers, assignment="exercises: [fit-ols]")
    room.generate()
    for id, code in solvers.items():
        room.write(f"in/{id}/solver.py", code)
    room.grade()
    (item,) = room.results()["attention"]
    assert (item["kind"], item["student"]) == ("similar-code", "ada") and "ben's" in item["message"]
    assert room.scores()["ada"] == room.scores()["ben"] == 4
    page = BeautifulSoup(room.read("res/report.html"), "html.parser")
    left, right = page.select(".sides pre")
    assert "    table[k] = edge" in [mark.text for mark in left("mark")]
    assert "    G[j] = e" in [mark.text for mark in right("mark")]
    assert not page("script") and "similar" not in room.read("res/feedback/ada.html")

    room.write("hw.policy.yaml", f"dismiss: [{item['id']}]")
    room.grade()
    assert room.attention() == [] and "sweep" not in room.read("res/report.html")


def test_a_short_model_solution_is_found_by_its_words_or_by_a_line_of_its_own():
    model, reworded = TEXTBOOK, re.sub(r"Error\(.*", "Error('no')", TEXTBOOK)
    assert flagged({"ada": reworded}, 3, solution=model) == [{"ada", "the model solution"}]
    textbook = {f"t{number}": reworded for number in range(5)}
    assert flagged(textbook, solution=model) == []
    assert flagged(textbook | {"ada": model}, solution=model) == [{"ada", "the model solution"}]


def test_released_feedback_has_the_model_code_of_the_students_own_contract(tmp_path):
    room = Classroom(tmp_path, students=["ada"], assignment="exercises: [own-descent]")
    room.generate()
    model = room.read("out/staff/solutions/ada/optimiser.py")
    room.write("in/ada/optimiser.py", "def descend(): ...")
    for options in (), ("--release",):
        room.grade(*options)
        shown = [each.text.strip() for each in BeautifulSoup(room.read("res/feedback/ada.html"), "html.parser")("pre")]
        assert (model.strip() in shown) == bool(options)


def descent_class(size):
    """Each student's model solution of own-descent, and an honest solver that has its plainest lines."""
    exercise = grader.load("own-descent")
    models = {f"d{seed}": exercise.draw(seed).solutions["code"] for seed in range(size)}
    honest = {
        id: re.sub(r"(?m)(?<== )(?!.*(zeros|dtype|:$))(.+)", rf"{n} + (\2)", code)
        for n, (id, code) in enumerate(models.items())
    }
    return models, honest


@pytest.mark.parametrize("size", [3, 12, 40])
@pytest.mark.parametrize("edits", [1, 2])
def test_a_model_solution_with_a_few_edits_is_found(size, edits):
    models, honest = descent_class(size)
    assert flagged(honest, 0, models=models) == []
    for id in list(models)[:3]:
        copy = models[id].replace("np.zeros(len(beta))", "np.zeros_like(beta)")
        copy = copy.replace("np.array(start, dtype=float)", "start.astype(float)", edits - 1)
        assert flagged(honest | {id: copy}, 0, models=models) == [{id, "the model solution"}]


def test_an_edited_model_solution_that_most_of_the_class_has_was_given_out():
    models, _ = descent_class(12)
    solvers = {id: code.replace("np.zeros(len(beta))", "np.zeros_like(beta)") for id, code in models.items()}
    assert not any("the model solution" in pair for pair in flagged(solvers, 0, models=models))


def test_most_of_the_class_takes_in_those_who_handed_nothing_in():
    copies = {"ada": LONG, "ben": LONG}
    assert flagged(copies, 1, absent=11, solution=LONG) == [{id, "the model solution"} for id in copies]
    reworded = re.sub(r"Error\(.*", "Error('no')", TEXTBOOK)
    assert flagged(dict.fromkeys("abc", reworded), 0, absent=11, solution=TEXTBOOK) == []


def test_one_solver_adapted_to_two_contracts_is_found():
    def lines(name, numbers):
        return "def f(X, y):\n" + "".join(f"    X = {name}(X[{n}] @ y[{n}] + 1)\n" for n in numbers)

    solvers = {"ada": lines("abs", [*range(6), *range(10, 16)]), "ben": lines("abs", [*range(6), *range(20, 26)])}
    models = {"ada": lines("sum", [1, 2]), "ben": lines("sum", [1, 3])}
    assert flagged(solvers, models=models) == [{"ada", "ben"}]
    assert flagged(solvers, solution=models["ada"]) == []
