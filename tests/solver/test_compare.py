from fractions import Fraction

import numpy as np
import pytest

from grader.solver.compare import Mismatch, assert_close, assert_unrounded


@pytest.mark.parametrize("actual", [[1, 1], (1.0, 1 + 1e-12), np.ones(2), [Fraction(1), np.float32(1)]])
def test_numbers_in_any_container_pass(actual):
    assert_close(actual, [1, 1])


@pytest.mark.parametrize(
    ("actual", "summary"),
    [
        (None, "None"),
        *((value, "shape") for value in ([], 1, [1], [[1], [1]], [[1, 1]])),
        *((value, "real numbers") for value in (["1", "1"], [1, None], [1, [1]], [1j, 1], {0: 1, 1: 1}, [10**400, 1])),
        *((value, "wrong values") for value in ([1, 1.000001], [1, np.nan], [1, np.inf])),
    ],
)
def test_anything_else_fails_and_says_how(actual, summary):
    with pytest.raises(Mismatch) as caught:
        assert_close(actual, [1, 1])
    assert summary in caught.value.summary


def test_the_tolerance_follows_the_conditioning():
    design = np.vander(np.arange(1.0, 21), 5, increasing=True)
    truth = np.ones(5)
    nearly = truth + 1e-6
    assert_close(np.linalg.inv(design.T @ design) @ design.T @ (design @ truth), truth, design)
    assert_close(nearly, truth, design)
    assert_close(np.linalg.lstsq(design, design @ truth)[0], truth, design, stable=True)
    for strict in ({"design": np.eye(5)}, {"design": design, "stable": True}, {"design": design, "tolerance": 1e-7}):
        with pytest.raises(Mismatch):
            assert_close(nearly, truth, **strict)


def test_no_conditioning_excuses_a_plainly_wrong_result():
    with pytest.raises(Mismatch):
        assert_close([1, 1.01], [1, 1], np.ones((3, 2)))


@pytest.mark.parametrize(
    ("actual", "expected"),
    [([1 / 3, 2], [1 / 3 + 1e-12, 2]), ([0.5, np.nan], [0.5 + 1e-15, np.nan]), (0, 0), ([], []), ([np.inf], [np.inf])],
)
def test_a_result_that_is_exact_or_has_all_its_digits_is_unrounded(actual, expected):
    assert assert_unrounded(actual, expected) is None


def test_a_result_from_32_bit_floats_passes_and_one_further_out_does_not():
    thirds = np.array([100, 1]) / 3
    assert_unrounded(thirds.astype(np.float32), thirds)
    assert_unrounded(np.float32([0.5]), [0.50000001])  # round, but only as such floats are
    with pytest.raises(Mismatch):
        assert_unrounded(thirds * 1.0002, thirds)


def test_a_rounded_result_that_is_close_by_luck_is_refused():
    assert_close([0.12346], [0.1234600003])
    with pytest.raises(Mismatch, match="rounded to 8 decimals"):
        assert_unrounded([0.12346], [0.1234600003])
