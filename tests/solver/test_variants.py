"""One session serves every variant of a suite, and nothing passes from one student to the next."""

from fractions import Fraction

import pytest

from grader.solver.records import SourceFile, WrongSolver

SCALING = """
    import os

    @pytest.fixture(scope="session")
    def factor(variant):
        return variant.factors.pop()

    @pytest.fixture(scope="module")
    def expected(factor):
        return [factor * x for x in range(4)]

    @pytest.mark.parametrize("x", [1, 2, 3])
    def test_shared(student, expected, x):
        assert student.scale(x) == expected[x]

    def test_direct(student, variant):
        student.show(os.getpid())
        assert student.scale(0) == variant.zero
"""
PUBLIC = "@pytest.fixture\ndef wanted{0}(): return {0}0\ndef test_ten(student, wanted{0}): assert student.scale(10) == wanted{0}"


def solver(result):
    return f"show = print\ndef scale(x): return {result}"


@pytest.fixture
def variant(suite_of):
    def make(factor):
        wrong = WrongSolver(SourceFile("negated.py", solver(f"-{factor} * x")), f"Not -{factor}.", Fraction(2, 3))
        values = ("factors", [factor]), ("zero", 0)
        public, solution = PUBLIC.format(factor), solver(f"{factor} * x")
        return suite_of(SCALING, public=public, solution=solution, values=values, mistakes=(wrong,))

    return make


def test_each_student_is_marked_by_their_own_variant_in_one_process(grade, variant):
    processes = set()
    for factor in (2, 3, 2, 4):
        right, copied = (grade(variant(factor), solver(f"{each} * x")) for each in (factor, factor + 1))
        assert (right.share, copied.share) == (1, Fraction(1, 4)), right.staff_notes
        assert f"expected: {factor}0\n  actual:   {factor + 1}0" in copied.feedback
        assert grade(variant(factor), solver(f"x * -{factor}")).mistake == f"Not -{factor}."
        processes.add(right.cases[-1].detail)
    assert len(processes) == 1


@pytest.mark.parametrize(
    ("result", "share"),
    [
        ("-(x + x)", Fraction(2, 3)),
        ("2 if x == 1 else -2 * x", Fraction(2, 3)),
        ("-6 if x == 3 else 2 * x", Fraction(3, 4)),
        ("7 if x == 3 else -2 * x", Fraction(1, 4)),
        ("-2 * x or 1", 0),
    ],
)
def test_credit_is_for_failing_only_as_the_wrong_solver_does(grade, variant, result, share):
    assert grade(variant(2), solver(result)).share == share


def test_a_case_whose_data_depend_on_earlier_cases_is_judged_on_the_same_data(grade, suite_of):
    tests = """
        numbers = [1, 2, 3]
        @pytest.mark.parametrize("case", range(3))
        def test(student, case):
            x = numbers.pop(0)
            assert student.scale(x) == 2 * x + (x == 3)
    """
    broken = grade(suite_of(tests, solution=solver("2 * x")), solver("2 * x"))
    assert [case.outcome for case in broken.cases] == ["passed", "passed", "error"]
