"""Lets hidden tests work out their data and expected values once for the class, and not once for each run."""

import pickle
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import numpy as np
from cachetools import LRUCache

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

MAX_BYTES = 64 << 20

# Each call's result and the states in which it left its generators, pickled.
_results: LRUCache[Hashable, bytes] = LRUCache(MAX_BYTES, getsizeof=len)


def remembered(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Decorates a helper whose result depends on its arguments alone, so that it runs once for any of them.

    Each caller gets its own copy of the result, and a generator among the arguments moves on as if it had been used.
    A call whose arguments or result are not plain data is made every time.
    """

    @wraps(function)
    def recall(*args: Parameters.args, **keywords: Parameters.kwargs) -> Result:
        generators: list[Any] = []
        try:
            key = function, _key((*args, keywords), generators)
        except TypeError:
            return function(*args, **keywords)
        if (stored := _results.get(key)) is None:
            result = function(*args, **keywords)
            with suppress(Exception):  # it cannot be pickled, or is too large
                _results[key] = pickle.dumps((result, [generator.state for generator in generators]))
            return result
        result, states = pickle.loads(stored)
        for generator, state in zip(generators, states, strict=True):
            generator.state = state
        return result

    return recall


def forget() -> bool:
    """Drop all that is remembered, and say whether there was anything."""
    held = bool(_results)
    _results.clear()
    return held


def _key(value: Any, generators: list[Any]) -> tuple[Any, ...]:
    """What tells plain data from any other, or `TypeError`. The generators that are met are added to the list."""
    kind: Any = type(value)
    if value is None or kind in (bool, int, str):
        return kind, value
    if kind is float:
        return kind, value.hex()
    if kind in (tuple, list, dict):
        return kind, *[_key(item, generators) for item in (value.items() if kind is dict else value)]
    if kind is np.ndarray and not value.dtype.hasobject:
        return value.dtype, value.shape, value.tobytes()
    if kind is np.random.Generator:
        generators.append(value.bit_generator)
        return kind, pickle.dumps(value.bit_generator.state)
    raise TypeError
