"""The comparison for hidden and public tests: shape first, then values, to the accuracy that the problem allows."""

import math
import numbers
from typing import Any

import numpy as np

EPSILON = float(np.finfo(float).eps)
SAFETY = 100  # the constant in the error bounds, with room to spare
NOISE = 1e-13  # so close, a round result is right because the expected one is round
TIGHTEST = 1e-8
LOOSEST = 1e-3
SINGLE = 1e-4  # well above what 32-bit floats cost a sound method on well-conditioned data


class Mismatch(AssertionError):
    """A failed comparison. `summary` holds no data, so a student may read it even of a hidden case."""

    def __init__(self, summary: str, detail: str) -> None:
        super().__init__(f"{summary}: {detail}")
        self.summary = summary


def assert_close(
    actual: Any, expected: Any, design: Any = None, *, stable: bool = False, tolerance: float | None = None
) -> None:
    """Fail unless `actual` is numbers of `expected`'s shape, each within a share of `expected`'s largest entry.

    The share is `tolerance`, or else what rounding can cost a sound method on `design`, the matrix that was fitted
    (with its column of ones). The normal equations square its condition number; `stable=True` does not allow for that.
    """
    __tracebackhide__ = True
    wanted = np.asarray(expected, dtype=float)
    got = as_numbers(actual)
    if got is None:
        summary = "returned None" if actual is None else "returned something other than real numbers"
        raise Mismatch(summary, f"expected {wanted.tolist()}")
    if got.shape != wanted.shape:
        raise Mismatch("returned a result of the wrong shape", f"expected shape {wanted.shape}, got {got.shape}")
    if tolerance is None and within(got, wanted, TIGHTEST):
        return  # whatever the conditioning, which takes longer to find
    if not within(got, wanted, _allowed_share(design, stable) if tolerance is None else tolerance):
        raise Mismatch("returned the wrong values", f"expected {wanted.tolist()}, got {got.tolist()}")


def assert_unrounded(actual: Any, expected: Any, *, tolerance: float = SINGLE) -> None:
    """Like `assert_close`, but pass a result from 32-bit floats, and fail one rounded to under about eight digits.

    Under a tolerance near their own error, either kind would pass on some data and not on others.
    """
    __tracebackhide__ = True
    assert_close(actual, expected, tolerance=tolerance)
    got, wanted = np.asarray(actual, dtype=float), np.asarray(expected, dtype=float)
    largest = max(filter(math.isfinite, map(abs, wanted.ravel().tolist())), default=0)
    decimals = math.floor(-math.log10(2 * TIGHTEST * (largest or 1)))
    is_round = all(round(value, decimals) == value for value in got.ravel().tolist())
    if is_round and not within(got, wanted, NOISE) and (got.astype(np.float32) != got).any():
        raise Mismatch("returned the wrong values", f"they are rounded to {decimals} decimals or fewer")


def as_numbers(value: Any) -> np.ndarray | None:
    """An array of floats, or None for what is not real numbers in a regular shape."""
    try:
        array = np.asarray(value)
        if array.dtype.kind in "biuf" or all(_is_real(entry) for entry in array.flat):
            return array.astype(float)
    except (TypeError, ValueError, OverflowError, MemoryError):
        pass
    return None


def within(got: np.ndarray, wanted: np.ndarray, share: float) -> bool:
    """Whether arrays of one shape agree. Infinities and NaN must be in the same places."""
    largest = float(np.abs(wanted).max(initial=0))
    if not math.isfinite(largest):
        finite = np.isfinite(wanted)
        rest_agree = np.array_equal(got[~finite], wanted[~finite], equal_nan=True)
        return rest_agree and within(got[finite], wanted[finite], share)
    return bool(np.abs(got - wanted).max(initial=0) <= share * (largest or 1))


def _is_real(entry: Any) -> bool:
    return isinstance(entry, numbers.Number) and not isinstance(entry, complex | np.complexfloating)


def _allowed_share(design: Any, stable: bool) -> float:
    if design is None:
        return TIGHTEST
    matrix = np.asarray(design, dtype=float)
    singular_values = np.linalg.svd(matrix.reshape(len(matrix), -1), compute_uv=False)
    largest, smallest = float(singular_values[0]), float(singular_values[-1])
    condition = largest / max(smallest, largest * EPSILON) if largest else 1.0
    return min(max(SAFETY * EPSILON * condition ** (1 if stable else 2), TIGHTEST), LOOSEST)
