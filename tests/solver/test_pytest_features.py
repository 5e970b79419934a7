"""Hidden tests behave as in pytest, and a fault in them is never the student's."""

from fractions import Fraction

import pytest

from grader.solver.grading import CodeGrader
from grader.solver.records import SourceFile

RIGHT = "def double(x):\n    return 2 * x\n"
FEATURES = """
    from helpers import SEVEN

    shared = np.random.default_rng(5)
    np.random.seed(6)

    @pytest.fixture(params=[1, 2])
    def number(request):
        yield request.param * 10

    @pytest.mark.weight(0.5)
    def test_fixtures(student, number, from_conftest, tmp_path, monkeypatch):
        assert student.double(number + from_conftest) == 2 * number + 2 * SEVEN

    @pytest.mark.parametrize("number", [3], indirect=True)
    def test_indirect(student, number):
        assert student.double(number) == 60

    @pytest.mark.weight(2)
    @pytest.mark.parametrize("x", [1, pytest.param(2, marks=pytest.mark.weight(5))])
    def test_weights(student, x):
        assert student.double(x) == 2 * x

    @pytest.mark.weight(0)
    def test_for_interest(student):
        assert student.double("a") == "a"

    @pytest.mark.skip
    def test_skipped(student):
        assert False

    @pytest.mark.xfail
    def test_expected_to_fail(student):
        assert student.double(1) == 3

    class TestGroup:
        def test_top_level_generator(self, student):
            assert student.double(shared.random()) == 2 * np.random.default_rng(5).random()
            assert np.random.rand() == np.random.RandomState(6).rand()
"""
SUPPORT = (
    SourceFile("helpers.py", "SEVEN = int(open('seven.txt').read())"),
    SourceFile("seven.txt", "7"),
    SourceFile("conftest.py", "import pytest\n@pytest.fixture\ndef from_conftest():\n    return 7"),
)


def test_fixtures_parameters_and_marks(grade, suite_of):
    suite = suite_of(FEATURES, support=SUPPORT)
    first = grade(suite, RIGHT)
    assert first.verdict == "correct", first.staff_notes
    assert [case.outcome for case in first.cases] == [*["passed"] * 5, "failed", "skipped", "skipped", "passed"]
    assert grade(suite, "def double(x):\n    return 0 if x == 2 else 2 * x").share == Fraction(5, 10)
    assert grade(suite, RIGHT) == first
    assert grade(suite, "from helpers import SEVEN\n" + RIGHT).feedback.count("helpers is not installed") == 1


def test_a_unittest_class_and_its_subtests(grade, suite_of):
    tests = """
        import unittest
        class TestDouble(unittest.TestCase):
            @pytest.fixture(autouse=True)
            def take(self, student): self.student = student
            def test_one(self): self.assertEqual(self.student.double(1), 2)
            def test_each(self):
                for x in (2, 1):
                    with self.subTest(x): self.assertEqual(self.student.double(x), 2 * x)
    """
    assert [grade(suite_of(tests), code).share for code in (RIGHT, "def double(x): return 2")] == [1, 0.5]


PLAIN_FIXTURES = """
    import warnings

    @pytest.fixture(autouse=True)
    def first(rng): return rng.random()

    @pytest.fixture
    def drawn(rng, size): return [*rng.integers(100, size=size).tolist(), rng.spawn(1)[0].random()]

    @pytest.fixture(name="size")
    def default_size(): return 1

    @pytest.fixture
    def grown(drawn, student):
        drawn.append(student.double(1) + 1)
        return drawn

    @pytest.fixture
    def unavailable(): pytest.skip()

    @pytest.mark.parametrize("size", [2, 3])
    def test_parameter(student, grown, drawn, size, rng):
        assert grown is drawn and len(drawn) == size + 2
        student.show(drawn, rng.random())
        warnings.simplefilter("error")

    def test_default(student, drawn, first):
        warnings.warn("harmless")
        student.show(drawn, first)

    def test_skipped(student, unavailable): pass
"""


def test_plain_fixtures_do_just_what_pytest_would_make_them_do(grade, suite_of):
    direct = suite_of(PLAIN_FIXTURES)
    through_pytest = suite_of(PLAIN_FIXTURES, support=(SourceFile("conftest.py", "def pytest_runtest_setup(): pass"),))
    for code, verdict in ((RIGHT, "correct"), ("def double(x): pass", "partial"), (RIGHT, "correct")):
        result = grade(direct, f"show = print\n{code}")
        assert (result.verdict, result.cases[-1].outcome) == (verdict, "skipped")
        assert result == grade(through_pytest, f"show = print\n{code}")


@pytest.mark.parametrize(
    ("value", "verdict"),
    [
        ("numpy.array([1.0, 2.0])", "correct"),
        ("pandas.Series([1.0, 2.0], index=['a', 'b'])", "correct"),
        ("pandas.Series([1.0, 3.0])", "incorrect"),
        ("collections.deque([1, 2])", "correct"),
        ("array.array('d', [1, 2])", "correct"),
        ("numpy.empty((2, 0))", "incorrect"),
        ("numpy.empty(0)", "incorrect"),
        ("numpy.array([1.0, 2.5])", "incorrect"),
    ],
)
def test_approx_takes_right_values_in_any_container_and_no_empty_array(grade, suite_of, value, verdict):
    tests = """
        @pytest.mark.parametrize("kind", [list, np.array])
        def test_pair(student, kind): assert student.first(np.arange(100)) == pytest.approx(kind([1, 2]))
    """
    result = grade(suite_of(tests), f"import {value.partition('.')[0]}\ndef first(x): return {value}")
    assert result.verdict == verdict
    assert " at 0x" not in result.staff_notes
    assert verdict == "correct" or "array(shape=(100,), starting [0, 1, 2, 3, 4, 5])" in result.staff_notes


def test_a_shared_fixture_is_made_again_for_each_worker(grade, suite_of):
    tests = """
        @pytest.fixture(scope="module")
        def model(student):
            model = student.Model().fit(2)
            yield model
            student.Model()

        @pytest.mark.parametrize("x", [1, 2, 3])
        def test_predicts(model, x):
            assert model.predict(x) == 2 * x
            assert model.slope == 2
    """
    code = """
        import os
        class Model:
            def fit(self, slope):
                self.slope = slope
                return self
            def predict(self, x):
                return self.slope * x
    """
    suite = suite_of(tests)
    assert grade(suite, code.replace("self.slope = slope", "os._exit(1)")).verdict == "incorrect"
    assert grade(suite, code.replace("return self\n", "return None\n")).verdict == "incorrect"
    assert grade(suite, code.replace("self.slope * x", "os._exit(1) if x == 2 else 2 * x")).share == Fraction(2, 3)
    assert grade(suite, code).verdict == "correct"


def test_a_broken_case_is_an_error_and_not_a_zero(grade, suite_of):
    tests = """
        @pytest.fixture
        def broken():
            raise RuntimeError("no data")

        def test_fixture(student, broken): student.double(1)
        def test_unknown_fixture(student, absent): student.double(1)
        def test_before_the_call(student): student.double(misspelt)
        def test_object(student): student.double(object())
        def test_fine(student): assert student.double(1) == 2
    """
    result = grade(suite_of(tests), RIGHT)
    assert result.verdict == "error"
    assert [case.outcome for case in result.cases] == [*["error"] * 4, "passed"]
    assert "no data" in result.attention[0]
    assert "no data" not in result.feedback


@pytest.mark.parametrize(
    ("tests", "cause"),
    [
        ("import absent_library", "absent_library"),
        ("x = 1", "has no tests"),
        ("@pytest.mark.weight(-1)\ndef test_a(student): pass", "a weight is one number"),
        ("@pytest.mark.wieght(2)\ndef test_a(student): pass", "wieght"),
        ("import os\ndef test_a(student): os._exit(3)", "ended without an answer"),
    ],
)
def test_an_unusable_file_is_an_error_with_its_cause(grade, suite_of, tests, cause):
    result = grade(suite_of(tests), RIGHT)
    assert result.verdict == "error"
    assert cause in result.attention[0]


def test_a_case_that_the_model_solution_fails_too_is_an_error(grade, suite_of):
    result = grade(suite_of("def test_a(student): assert student.double(1) == 3", solution=RIGHT), RIGHT)
    assert result.verdict == "error"
    assert "model solution" in result.attention[0]


def test_whatever_a_student_returns_can_only_fail_the_case(grade, suite_of):
    tests = """
        def test_unpacks(student):
            value = student.f()
            if value == "skip":
                pytest.skip()
            assert value[0] + np.asarray(value)[1] == 3
        def test_flag(student): assert student.f()
        def test_constant(student): assert student.LIMIT * 2 == 4
    """
    for value in ("None", "'skip'", "[[1], [1, 2]]", "object()", "ValueError", "['a' * 10**5] + [''] * 10**5"):
        result = grade(suite_of(tests), f"def LIMIT(): pass\ndef f():\n    return {value}")
        assert (result.cases[0].outcome, result.cases[2].outcome) == ("failed", "failed"), value
        assert result.verdict != "error"


def test_rng_depends_on_the_secret_the_assignment_and_the_case_alone(suite_of):
    tests = """
        @pytest.mark.parametrize("case", [1, 2])
        def test_direct(student, rng, case): student.show(rng.random())
        def test_through_pytest(student, rng, monkeypatch): student.show(rng.random())
    """

    def draws(secret, scope):
        with CodeGrader(secret, scope) as grader:
            return [case.detail for case in grader.grade(suite_of(tests), {"solver.py": b"show = print"}).cases]

    first = draws(b"a", "hw1")
    assert draws(b"a", "hw1") == first
    assert len({*first, *draws(b"b", "hw1"), *draws(b"a", "hw2")}) == 9


def test_every_student_gets_rng_as_it_was_before_anyone_drew_or_spawned(grade, suite_of):
    tests = """
        @pytest.mark.parametrize("spawns", [False, True])
        def test_draws(student, rng, spawns):
            student.show(rng.integers(9, size=3, dtype=np.int32), rng.spawn(1)[0].random() if spawns else rng.random())
    """
    first, *later = ([case.detail for case in grade(suite_of(tests), "show = print").cases] for _ in range(3))
    assert all(first) and later == [first, first]
