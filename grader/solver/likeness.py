"""Whether two solvers were given, or gave, the same values."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from grader.sandbox import arrays, buffers, generators
from grader.sandbox.limits import Stopped
from grader.sandbox.raised import Raised
from grader.sandbox.remote import Call, Remote
from grader.solver.compare import SINGLE, as_numbers, within

TABLES = ("Series", "DataFrame")


def alike(first: Any, second: Any) -> bool:
    """Whether two values agree, apart from rounding and from the kind of sequence that holds them.

    Any two objects in a worker agree, as do any two functions or iterators: only using them can tell those apart.
    """
    if type(first) is type(second) is np.ndarray and _are_identical(first, second):
        return True
    if type(first) is type(second) in (str, int, float) and first == second:
        return True
    if _holds_arrays(first) and _holds_arrays(second):
        return len(first) == len(second) and all(map(alike, first, second))
    if isinstance(first, Raised) and isinstance(second, Raised):
        return first.lineage[0] in second.lineage or second.lineage[0] in first.lineage
    if isinstance(first, Remote | Raised | Stopped) or isinstance(second, Remote | Raised | Stopped):
        return isinstance(first, Remote) and isinstance(second, Remote)
    if isinstance(first, generators.KINDS) and isinstance(second, generators.KINDS):
        return repr(generators.state_of(first)) == repr(generators.state_of(second))
    if isinstance(first, buffers.KINDS) and isinstance(second, buffers.KINDS):
        return buffers.take_apart(first) == buffers.take_apart(second)
    if _is_opaque(first) or _is_opaque(second):
        return _is_opaque(first) and _is_opaque(second)
    if arrays.is_sparse(first) and arrays.is_sparse(second):
        return alike(arrays.take_apart(first), arrays.take_apart(second))
    if isinstance(first, dict) and isinstance(second, dict):
        return first.keys() == second.keys() and all(alike(first[key], second[key]) for key in first)
    if _is_frame(first) != _is_frame(second):
        return False
    are_tables = type(first) is type(second) and type(first).__name__ in TABLES
    if are_tables and (first.shape != second.shape or _labels(first) != _labels(second)):
        return False
    left, right = as_numbers(first), as_numbers(second)
    if left is not None and right is not None:
        return left.shape == right.shape and within(left, right, SINGLE)
    first, second = _plain(first), _plain(second)
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        return len(first) == len(second) and all(map(alike, first, second))
    return type(first) is type(second) and (first is second or (first == second) is True)


def same_arguments(first: Call, second: Call) -> bool:
    has_keywords = first.keywords or second.keywords
    return alike(first.args, second.args) and (not has_keywords or alike(first.keywords, second.keywords))


def _are_identical(first: np.ndarray, second: np.ndarray) -> bool:
    return (first.shape, first.dtype) == (second.shape, second.dtype) and first.tobytes() == second.tobytes()


def _holds_arrays(value: Any) -> bool:
    """Whether it is a tuple with arrays or frames in it, such as a call's arguments. Those are compared one by one."""
    return isinstance(value, tuple) and any(isinstance(item, np.ndarray) or _is_frame(item) for item in value)


def _is_opaque(value: Any) -> bool:
    return isinstance(value, Iterator) or (callable(value) and not isinstance(value, np.poly1d))


def _is_frame(value: Any) -> bool:
    return type(value).__name__ == "DataFrame"


def _labels(table: Any) -> list[list[str]]:
    return [[str(label) for label in axis] for axis in table.axes]


def _plain(value: Any) -> Any:
    return np.asarray(value).tolist() if hasattr(value, "__array__") and not isinstance(value, type) else value
