import numpy as np
import pytest

from grader.solver import remembering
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


def test_results_are_dropped_when_they_take_too_much_room(echo, runs, monkeypatch):
    monkeypatch.setattr(remembering, "MAX_BYTES", 1000)
    for size in 1, 1, 200, 2, 1:
        echo(np.zeros(size))
    assert [len(array) for (array,) in runs] == [1, 200, 2, 1]
