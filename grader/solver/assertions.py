"""Adjusts how the tests' process compares and prints what a student returned."""

from functools import lru_cache
from types import FunctionType, ModuleType
from typing import Any

import numpy as np
import pytest

from grader.sandbox.remote import Remote
from grader.solver import pytest_private

MAX_ENTRIES = 12
ABOVE_PANDAS = 5000
NAMED_THINGS = (ModuleType, FunctionType, type(np.allclose))


def install() -> None:
    """Make the adjustments. Call it once, before any test runs."""
    np.set_printoptions(override_repr=_sketch)
    pytest_private.print_in_assertions(_quick_repr)
    for expected in (0, [0], {"": 0}, np.zeros(1)):
        # Otherwise `series == approx(...)` is another series, and asserting it fails even a right answer.
        type(pytest.approx(expected)).__pandas_priority__ = ABOVE_PANDAS  # type: ignore[attr-defined]
    scalar: Any = type(pytest.approx(0))
    is_near = scalar.__eq__
    # No entry of an empty array is far from anything, so one of shape (n, 0) would match every list of n numbers.
    scalar.__eq__ = lambda self, actual: not _is_empty(actual) and is_near(self, actual)


def _is_empty(value: Any) -> bool:
    return hasattr(value, "__array__") and np.size(value) == 0


def _quick_repr(value: Any) -> str | None:
    """The `repr` of what most failed assertions hold, and which cannot fail."""
    if type(value) is np.ndarray and value.dtype.kind in "biuf":
        return _sketch(value)
    if isinstance(value, Remote):
        return Remote.__repr__(value)
    return _name(value) if type(value) in NAMED_THINGS else "False" if value is False else None


_name = lru_cache(maxsize=256)(repr)


def _sketch(array: np.ndarray) -> str:
    """A short `repr` of an array. numpy's own costs more than all the rest of a failed case."""
    if 0 < array.size <= MAX_ENTRIES:
        return f"array({array.tolist()})"
    return f"array(shape={array.shape}, starting {array.flat[: MAX_ENTRIES // 2].tolist()})"
