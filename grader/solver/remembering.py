"""Lets hidden tests work out their data and expected values once for the class, and not once for each run."""

import pickle
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import numpy as np

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

MAX_BYTES = 32 << 20  # of one function's results


def remembered(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Decorates a helper whose result depends on its arguments alone, so that it runs once for any of them.

    Each caller gets its own copy of the result, and a generator among the arguments moves on as if it had been used.
    """
    results: dict[Hashable, bytes] = {}
    size = 0

    @wraps(function)
    def recall(*args: Parameters.args, **keywords: Parameters.kwargs) -> Result:
        nonlocal size
        generators: list[Any] = []
        try:
            key = _key((*args, keywords), generators)
        except TypeError:
            return function(*args, **keywords)
        if key not in results:
            if size > MAX_BYTES:
                results.clear()
                size = 0
            results[key] = pickle.dumps((function(*args, **keywords), [each.state for each in generators]))
            size += len(results[key])
        result: Result
        result, states = pickle.loads(results[key])
        for generator, state in zip(generators, states, strict=True):
            generator.state = state
        return result

    return recall


def _key(value: Any, generators: list[Any]) -> Hashable:
    """What tells plain data from any other, or `TypeError`. The generators that are met are added to the list."""
    kind = type(value)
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
