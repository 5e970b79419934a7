import re
from pathlib import Path

import pytest

import grader
from grader.answers.code import standalone_grader
from grader.generate.check import check
from grader.generate.frozen import freeze, thaw

SPEC = "parts:\n  code: {type: code, ask: a, file: solver.py, tests: hidden.py, solution: model.py, mistakes: [%s]}"


@pytest.fixture(autouse=True)
def files(tmp_path):
    contents = {
        "hidden.py": "import os, helper\ndef test_it(student, three): assert student.f(three) == helper.expected()",
        "conftest.py": "import pytest\n@pytest.fixture\ndef three(): return 3",
        "helper.py": "def expected(): return int(open('six.txt').read())",
        "six.txt": "6",
        "unrelated.txt": "x",
        "model.py": "def f(x): return 2 * x",
    }
    for name, text in contents.items():
        (tmp_path / name).write_text(text)


def test_tests_get_the_files_that_they_use_and_a_mistake_may_be_an_edit(exercise):
    variant = exercise(SPEC % "{replace: 2 * x, by: x * x, feedback: That squares.}").draw(1)
    assert {source.name for source in variant.parts["code"].suite.support} == {"conftest.py", "helper.py", "six.txt"}
    assert variant.mark({"code": "def f(x): return x + x"}).score == 1
    assert "That squares." in variant.mark({"code": "def f(x): return x ** 2"}).parts["code"].feedback


def test_a_test_that_imports_the_students_module_is_an_error(exercise, tmp_path):
    (tmp_path / "solver.py").write_text("def f(x): return 2 * x")
    (tmp_path / "hidden.py").write_text("import solver\ndef test_it(student): assert solver.f(3) == 6")
    assert exercise(SPEC % "").draw(1).mark({"code": "def f(x): return 0"}).parts["code"].verdict == "error"


@pytest.mark.parametrize("text", ["x", "absent"])
def test_an_edit_must_fit_one_place(exercise, text):
    with pytest.raises(grader.UserError, match=r"sample.yaml:2: .*exactly once"):
        exercise(SPEC % f"{{replace: {text}, by: y, feedback: z}}")


VARYING = """
    variables: {k: 'between(2, 5)', half: k / 2, flip: 'choice([true, false])'}
    prompt: Scale it.
    parts:
      code:
        type: code
        ask: Write f.
        file: solver.py
        tests: varying.py
        public_tests: public.py
        starter: starter.py
        solution: solution.py
        mistakes: [%s]
    """
SIGN = "{replace: 'if << flip >>', by: 'if << false >>', credit: 1/2, feedback: 'Multiply by << -half >>.'}"


@pytest.fixture
def varying(tmp_path, exercise):
    def make(mistakes=SIGN, **changes):
        contents = {
            "varying": "def test_it(student, variant):\n    assert student.f(4) == 4 * variant.half * (-1) ** variant.flip",
            "public": "def test_two(student):\n    assert student.f(2) == << -k if flip else k >>",
            "starter": 'def f(x):\n    """Multiply by << half >>, then flip: << flip >>."""',
            "solution": "def f(x):\n    if << flip >>:\n        x = -x\n    return << half >> * x * (1 << 1 >> 1)",
        }
        for name, text in (contents | changes).items():
            (tmp_path / f"{name}.py").write_text(text)
        return exercise(VARYING % mistakes)

    return make


def test_a_part_is_filled_in_for_each_variant_and_again_from_the_record(varying):
    exercise = varying()
    variants = {(each.scope["k"], each.scope["flip"]): each for each in map(exercise.draw, range(60))}
    assert len({each.fingerprint for each in variants.values()}) == 8
    ours, theirs = thaw(exercise, freeze(variants[3, True])), variants[3, False]
    assert ours.solutions == {"code": "def f(x):\n    x = -x\n    return 1.5 * x * (1 << 1 >> 1)"}
    assert "Multiply by 1.5, then flip: True" in ours.parts["code"].handouts["solver.py"]
    assert "student.f(2) == -3\n" in ours.parts["code"].handouts["public.py"]
    assert theirs.parts["code"].suite.mistakes == ()
    with standalone_grader() as code:
        assert ours.mark(ours.solutions, code=code).score == 1
        assert variants[4, True].mark(ours.solutions, code=code).score == 0
        slip = ours.mark(theirs.solutions, code=code)
        assert slip.score == 0.5 and "Multiply by -1.5." in slip.parts["code"].feedback
        assert ours.mark({"code": ours.parts["code"].starter.text}, code=code).parts["code"].verdict == "blank"


def test_an_issued_starter_cannot_change_its_values(varying):
    issued = freeze(varying().draw(1))
    with pytest.raises(grader.UserError, match="the sheet printed"):
        thaw(varying(starter="HALF = << half * 7 >>"), issued)


def test_a_misspelt_variable_is_refused_on_loading(varying):
    with pytest.raises(grader.UserError, match=r"starter.py:2: there is no variable 'hlaf'. Did you mean 'half'"):
        varying(starter="\nHALF = << hlaf >>")


def test_tests_that_ignore_the_draw_give_every_student_one_suite(exercise):
    mixed = exercise("variables: {k: 'between(1, 99)'}\n" + SPEC % "")
    assert mixed.draw(1).parts["code"].suite == mixed.draw(2).parts["code"].suite


RANDOM = "def test_it(student, rng):\n    x = int(rng.integers(2))\n    assert student.f(x) == x\ndef test_more(student):\n    assert student.f(-1) == -1"
SAME = {"solution": "def f(x): return x", "public": "def test_it(student): assert student.f(1) == 1"}


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({}, None),
        ({"solution": "def f(x): return << 0 if k == 5 and flip else half >> * x * (-1) ** << flip >>", "mistakes": ""}, r"the model solution fails test_it.*\(seed \d+\)"),
        ({"mistakes": "{replace: 'x = -x', by: 'x = -1 * x', feedback: No.}"}, "passes every hidden test"),
        ({"public": "def test_it(student, variant): assert student.f(0) == 0 * variant.half"}, "which students do not have"),
        ({"public": "from grader.files import MEGABYTE\ndef test_it(student): assert student.f(0) == 0"}, "imports grader beyond"),
        (SAME | {"mistakes": "", "varying": "import numpy as np\ndef test_one(student): assert np.allclose(student.f(3), 3)\ndef test_two(student): assert student.f(2) == 2"}, r"only returns \[\] passes test_one\."),
        (SAME | {"mistakes": "{replace: return x, by: return x * 0, feedback: No.}", "varying": RANDOM}, "depends on the course's secret, as it passes test_it"),
    ],
)  # fmt: skip
def test_check_tests_the_tests_over_variants_secrets_and_empty_solvers(varying, changes, fault):
    faults = "".join(map(str, check(varying(**changes), draws=40).faults.values()))
    assert re.search(fault, faults, re.DOTALL) if fault else not faults


@pytest.mark.parametrize("noisy", [3, 4])
def test_check_finds_a_case_that_rounding_decides_in_some_variants_only(varying, noisy):
    tests = """from grader.solver.compare import assert_close
def test_it(student, variant):
    x = 0.1 if variant.k == NOISY else 0.2
    assert_close(student.f(x), [x + 0.2 - 0.2 - x + (x == 0.2)])"""
    solution = "def f(x): return [x + 0.2 - 0.2 - x + (x == 0.2)]"
    exercise = varying(
        "", varying=tests.replace("NOISY", str(noisy)), solution=solution, public="def test_it(student): student.f(1)"
    )
    [fault] = check(exercise, draws=40).faults.values()
    seed = re.search(r"can fail test_it by rounding alone.*\(seed (\d+)\)", str(fault), re.DOTALL)[1]
    assert exercise.draw(int(seed)).scope["k"] == noisy


def test_the_guides_example_passes_check(exercise, tmp_path):
    guide = (Path(__file__).parents[2] / "docs/contracts.md").read_text("utf-8")
    for name, text in re.findall(r"```python\n# (\w+\.py)\n(.*?)```", guide, re.DOTALL):
        (tmp_path / name).write_text(text)
    findings = check(exercise(re.search(r"```yaml\n(.*?)```", guide, re.DOTALL)[1]), draws=40)
    assert (findings.faults, len(findings.fingerprints)) == ({}, 6)
