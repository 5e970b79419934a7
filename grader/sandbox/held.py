"""Keeps a result shared with the test while student code still holds it, and so could change it."""

import sys
from collections import deque
from collections.abc import Collection, Iterator
from typing import Any

import numpy as np

from . import mutable
from .mirrors import MAX_RESULTS, Mirrors

EFFORT = 50_000
"""What one case may spend on comparing such results, which is done at every call. A plain number costs 1."""
EFFORT_OF_AN_OBJECT = 10
EFFORT_OF_A_COLUMN = 500
BYTES_PER_EFFORT = 20
CONTAINERS = (tuple, list, dict, set)

_ALONE = max(map(sys.getrefcount, [object()]))  # the count of an item that only its container holds


class HeldResults:
    """Decides which results of one case are mirrored. When its effort is spent, they all become plain copies."""

    def __init__(self, mirrors: Mirrors) -> None:
        self._mirrors = mirrors
        self._effort = EFFORT
        self._layouts: dict[int, tuple[Any, ...] | None] = {}

    def review(self, results: Collection[Any] = ()) -> None:
        """Take in what is about to be sent, and charge for all that is followed. Call it before each message."""
        found = [*_held_within(results)] if self._effort > 0 else []
        if not (found or self._layouts):
            return
        followed = self._mirrors.results()
        self._effort -= _effort_of(followed, self._effort)
        if self._effort <= 0 or any(_layout(value) != self._layouts[id(value)] for value in followed):
            self._effort, self._layouts = 0, {}
            self._mirrors.drop_results()  # together, as one may be inside another
        elif len(followed) + len(found) <= MAX_RESULTS and (effort := _effort_of(found, self._effort)) < self._effort:
            self._effort -= effort
            self._layouts |= {id(value): _layout(value) for value in found}
            self._mirrors.add_results(found)


def _held_within(values: Collection[Any], all_held: bool = False, depth: int = 0) -> Iterator[Any]:
    """The changeable values, among these and inside them, that something else refers to."""
    if len(values) > MAX_RESULTS or depth > 3:
        return
    for references, value in zip([*map(sys.getrefcount, values)], values, strict=True):
        kind = type(value)
        is_container = isinstance(value, CONTAINERS)
        is_held = all_held or references > _ALONE or (kind is np.ndarray and _views_held(value))
        is_held |= is_container and kind not in CONTAINERS  # a subclass stays here, for its methods
        if is_held and (isinstance(value, list | dict | set) or _is_plain_array(value) or mutable.is_table(value)):
            yield value
        if is_container and not isinstance(value, set):
            yield from _held_within(dict.values(value) if isinstance(value, dict) else value, is_held, depth + 1)


def _views_held(array: np.ndarray) -> bool:
    return array.base is not None and max(map(sys.getrefcount, [array.base])) > _ALONE + 1


def _is_plain_array(value: Any) -> bool:
    return type(value) is np.ndarray and value.flags.writeable and value.dtype.kind in "biufc"


def _layout(value: Any) -> tuple[Any, ...] | None:
    """What must stay the same for the test's copy to be overwritten."""
    return (value.size, value.dtype) if type(value) is np.ndarray else None


def _effort_of(values: list[Any], most: int) -> int:
    """Roughly what it costs to encode these values. Counting stops once that is more than `most`."""
    pending, effort = list(values), 0
    while pending and effort <= most:
        if type(item := pending.pop()) is float:
            continue
        effort += EFFORT_OF_AN_OBJECT
        if isinstance(item, list | tuple | set | frozenset | dict | deque | range):
            effort += len(item)
            pending += (item.values() if isinstance(item, dict) else item) if effort <= most else ()
        elif isinstance(item, np.ndarray | str):
            effort += (len(item) if isinstance(item, str) else item.nbytes) // BYTES_PER_EFFORT
        elif mutable.is_table(item):
            effort += item.size + EFFORT_OF_A_COLUMN * (1 + item.size // (len(item) or 1))
    return effort
