"""Values that can be changed in place: how to copy them, overwrite them and put them back as they were."""

import random
import sys
from collections.abc import Callable, Iterable, Iterator
from copy import copy, deepcopy
from typing import Any

import numpy as np

from . import buffers, generators

ALWAYS_SHARED = (*generators.KINDS, *buffers.KINDS)
"""Values whose every use changes them."""


def is_mutable(value: Any) -> bool:
    return isinstance(value, (np.ndarray, list, dict, set, *ALWAYS_SHARED)) or is_table(value)


def copy_of(value: Any) -> Any:
    """A copy of the contents. What a list or dict holds is not copied in turn."""
    if isinstance(value, buffers.KINDS):
        return buffers.rebuild([*buffers.take_apart(value)])
    return deepcopy(value) if isinstance(value, generators.KINDS) else copy(value)


def overwrite(target: Any, source: Any) -> None:
    """Give `target` the contents of `source`, or raise an `Exception` if it cannot hold them."""
    if isinstance(target, generators.KINDS):
        generators.set_state(target, generators.state_of(source))
    elif not isinstance(target, type(source)) or not is_mutable(source):
        raise TypeError("a value cannot change its type")
    elif isinstance(target, buffers.KINDS):
        buffers.overwrite(target, source)
    elif isinstance(target, np.ndarray):
        np.copyto(target, source.reshape(target.shape), casting="no")
        if hasattr(target, "soften_mask"):  # naming numpy.ma would import it
            target.mask = np.ma.getmaskarray(source)  # type: ignore[attr-defined]
        if target.shape != source.shape:
            target.resize(source.shape, refcheck=False)  # of the same size, so no memory moves
    elif isinstance(target, list):
        target[:] = source
    elif isinstance(target, dict):
        if list(target) != list(source):
            target.clear()
        for key, item in source.items():
            target[key] = item
    elif isinstance(target, set):
        target.clear()
        target.update(source)
    else:
        type(target).__init__(target, source.copy())
        target.attrs = source.attrs


def restorer(values: Iterable[Any]) -> Callable[[], None]:
    """A function that puts these values, and all that they hold, back as they are now."""
    saved = [(value, copy_of(value)) for value in _mutable_within(values, {id(sys.modules), id(sys.path)})]

    def restore() -> None:
        for value, contents in saved:
            if not isinstance(value, np.ndarray) or value.flags.writeable:
                overwrite(value, contents)

    return restore


def _mutable_within(values: Iterable[Any], seen: set[int]) -> Iterator[Any]:
    for value in values:
        # A library's own kind of list or dict, such as its settings, may not take its contents back.
        is_foreign = isinstance(value, list | dict | set) and type(value).__module__ not in ("builtins", "collections")
        if id(value) in seen or is_foreign or not (isinstance(value, tuple) or is_mutable(value)):
            continue
        seen.add(id(value))
        if is_mutable(value) and not isinstance(value, random.SystemRandom):
            yield value
        if isinstance(value, dict):  # a module's __builtins__ are not its own
            yield from _mutable_within((item for key, item in value.items() if key != "__builtins__"), seen)
        elif isinstance(value, list | tuple):
            yield from _mutable_within(value, seen)


def is_table(value: Any) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, pandas.DataFrame | pandas.Series)
