"""Finds the parts of a result that student code still holds, and so could change after it has returned them."""

import sys
from collections.abc import Collection, Iterator
from typing import Any

import numpy as np

from . import mutable

# Each such value is compared again at every call, so large ones stay plain copies.
MAX_ITEMS = 1000
MAX_BYTES = 1 << 20

_ALONE = max(map(sys.getrefcount, [object()]))  # the count of an item that only its container holds


def held_within(values: Collection[Any], all_held: bool = False) -> Iterator[Any]:
    """The outermost changeable values, among these and inside them, that something else refers to."""
    if len(values) > MAX_ITEMS:
        return
    for references, value in zip([*map(sys.getrefcount, values)], values, strict=True):
        kind = type(value)
        is_held = all_held or references > _ALONE or (kind is np.ndarray and _views_held(value))
        if isinstance(value, tuple) or (kind in (list, dict) and not is_held):
            yield from held_within(value.values() if kind is dict else value, is_held)
        elif is_held and _can_mirror(value):
            yield value


def _views_held(array: np.ndarray) -> bool:
    return array.base is not None and max(map(sys.getrefcount, [array.base])) > _ALONE + 1


def _can_mirror(value: Any) -> bool:
    if type(value) is np.ndarray:
        return value.flags.writeable and value.dtype.kind in "biufc" and value.nbytes <= MAX_BYTES
    if type(value) not in (list, dict, set) and not mutable.is_table(value):
        return False
    pending, room = [value], MAX_ITEMS
    while pending and room >= 0:
        if isinstance(item := pending.pop(), list | tuple | set | dict):
            room -= len(item)
            pending += (item.values() if isinstance(item, dict) else item) if room >= 0 else ()
        elif isinstance(item, np.ndarray):
            room -= item.nbytes * MAX_ITEMS // MAX_BYTES
        elif mutable.is_table(item):
            room -= item.size
    return room >= 0
