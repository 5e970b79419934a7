import numpy as np
import pytest

from grader.solver.remembering import remembered


@pytest.fixture
def runs():
    return []


@pytest.fixture
def echo(runs):
    @remembered
    def echo(*args, **keywords):
        runs.append(args)
        return args, keywords

    return echo


def test_a_generator_moves_on_as_if_it_had_been_used(runs):
    @remembered
    def draw(rng, size):
        runs.append(size)
        return rng.integers(0, 100, size, dtype=np.int32)

    for seed in 1, 2, 1:
        ours, plain = np.random.default_rng(seed), np.random.default_rng(seed)
        for _ in range(2):
            assert draw(ours, 3).tolist() == plain.integers(0, 100, 3, dtype=np.int32).tolist()
        assert ours.random() == plain.random()
    assert len(runs) == 4


def test_changing_a_result_does_not_change_the_next(echo, runs):
    for _ in range(3):
        (array,), _ = echo(np.zeros(2))
        assert array.tolist() == [0, 0]
        array += 1
    assert len(runs) == 1


def test_a_result_is_copied_all_the_way_down_and_keeps_its_layout():
    make = remembered(lambda: {"rows": [np.zeros((2, 3), order="F")], "names": {"a"}})
    for _ in range(3):
        result = make()
        assert (result["rows"][0].any(), result["rows"][0].flags.f_contiguous, result["names"]) == (False, True, {"a"})
        result["rows"][0] += 1
        result["names"].add("b")


def test_the_first_result_lies_in_memory_as_the_later_ones_do():
    make = remembered(lambda: np.zeros((4, 4), order="F")[:2])
    assert make().strides == make().strides


def test_arguments_that_are_equal_but_not_the_same_are_told_apart(echo):
    values = [0, False, 0.0, -0.0, "0", None, (0,), [0], {0: 0}, [(0, 0)]]
    values += [np.zeros(2), np.zeros(2, int), np.zeros((2, 1)), np.array([0.0, 1.0])]
    for value in values * 2:
        assert repr(echo(value)) == repr(((value,), {}))
        assert repr(echo(x=value)) == repr(((), {"x": value}))


def test_a_call_with_other_than_plain_data_is_made_every_time(echo, runs):
    for value in [len, np.array([[], None], dtype=object)] * 2:
        assert echo(value)[0][0] is value
    assert len(runs) == 4


def test_a_result_that_cannot_be_kept_is_still_given():
    assert remembered(lambda step: lambda x: x + step)(1)(2) == 3


@pytest.mark.parametrize("source", ["np.random.default_rng()", "SHARED"])
def test_check_finds_a_helper_that_depends_on_more_than_its_arguments(grader, suite_of, source):
    tests = f"""
        from grader.solver.remembering import remembered
        SHARED = np.random.default_rng(0)
        draw = remembered(lambda: {source}.random())

        def test(student):
            x = draw() + SHARED.random()
            assert student.double(x) == 2 * x
    """
    [fault] = grader.faults(suite_of(tests, solution="def double(x): return 2 * x"))
    assert "uses other data on each run" in fault
