"""Lets hidden tests work out their data and expected values once for the class, and not once for each run."""

import pickle
import sys
from collections.abc import Callable, Hashable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import wraps
from typing import Any, ParamSpec, TypeVar, cast

import numpy as np
from cachetools import FIFOCache

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

MAX_BYTES = 64 << 20
BYTES_OF_AN_OBJECT = 100  # roughly, besides an array's entries
UNCHANGING = frozenset((type(None), bool, int, float, str, np.float64, np.int64))


@dataclass(frozen=True, slots=True)
class RememberedCall:
    """A call's result, the states in which it left its generators, and roughly how many bytes it takes to keep."""

    result: Any
    states: list[Any]
    size: int


_calls: FIFOCache[Hashable, RememberedCall] = FIFOCache(MAX_BYTES, getsizeof=lambda call: call.size)


def remembered(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Decorates a helper whose result depends on its arguments alone, so that it runs once for any of them.

    Each caller gets its own copy of the result, and a generator among the arguments moves on as if it had been used.
    A call whose arguments are not plain data, or whose result cannot be copied, is made every time.
    """

    @wraps(function)
    def recall(*args: Parameters.args, **keywords: Parameters.kwargs) -> Result:
        generators: list[Any] = []
        try:
            key = function, _key(args, generators), _key(keywords, generators) if keywords else None
        except TypeError:
            return function(*args, **keywords)
        try:
            call = _calls[key]
        except KeyError:
            pass
        else:
            for generator, state in zip(generators, call.states, strict=True):
                generator.state = state
            return cast(Result, _copy(call.result))
        result = function(*args, **keywords)
        with suppress(Exception):  # it cannot be copied, or is too large
            result = _copy(result)  # so that the first caller's arrays lie in memory as the others' will
            _calls[key] = RememberedCall(_copy(result), [each.state for each in generators], _size((key, result)))
        return result

    return recall


def forget() -> bool:
    """Drop all that is remembered, and say whether there was anything."""
    held = bool(_calls)
    _calls.clear()
    return held


def _key(value: Any, generators: list[Any]) -> tuple[Any, ...]:
    """What tells plain data from any other, or `TypeError`. The generators that are met are added to the list."""
    kind: Any = type(value)
    if value is None or kind in (bool, int, str):
        return kind, value
    if kind is np.ndarray and not value.dtype.hasobject:
        return value.dtype, value.shape, value.tobytes()
    if kind in (tuple, list, dict):
        return kind, *[_key(item, generators) for item in (value.items() if kind is dict else value)]
    if kind is float:
        return kind, value.hex()
    if kind is np.random.Generator:
        generators.append(value.bit_generator)
        return kind, pickle.dumps(value.bit_generator.state)
    raise TypeError


def _copy(value: Any) -> Any:
    """A deep copy, made without `deepcopy`'s bookkeeping where the value is arrays and numbers in plain containers."""
    kind = type(value)
    if kind is np.ndarray and not value.dtype.hasobject:
        return value.copy("K")
    if kind is tuple or kind is list:
        return kind(map(_copy, value))
    if kind is dict:
        return dict(zip(value, map(_copy, value.values()), strict=True))
    return value if kind in UNCHANGING else deepcopy(value)


def _size(value: Any) -> int:
    if isinstance(value, tuple | list | dict):
        return BYTES_OF_AN_OBJECT + sum(map(_size, value.values() if isinstance(value, dict) else value))
    return BYTES_OF_AN_OBJECT + (value.nbytes if isinstance(value, np.ndarray) else sys.getsizeof(value))
