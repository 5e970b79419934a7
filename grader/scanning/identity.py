"""The id grid, on which students say whose copy of a shared version they wrote on. It takes an id's digits."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

from grader.course.roster import Student

MOST_ROWS = 12
_ROWS_WITH_NO_ROSTER = 9


def _digits(id: str) -> str:
    return re.sub("[^0-9]", "", id)


class NearIds:
    """An index of ids, which finds those that another id becomes if so many slips are made on the grid.

    A slip is a digit that is wrong, added, left out or swapped with the next. After each, the two ids still agree once
    a digit is taken out of both.
    """

    def __init__(self, ids: Iterable[str], slips: int) -> None:
        self._slips = slips
        self._ids: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
        for id in ids:
            for remnant in self._remnants(id):
                self._ids[remnant].append(id)

    def of(self, id: str) -> list[str]:
        return sorted({near for remnant in self._remnants(id) for near in self._ids.get(remnant, ())})

    def _remnants(self, id: str) -> set[tuple[str, ...]]:
        digits = _digits(id)[:MOST_ROWS]
        lengths = range(max(0, len(digits) - self._slips), len(digits) + 1)
        return {remnant for length in lengths for remnant in combinations(digits, length)}


class IdDigits:
    """A roster's students by the digits of their ids, so that `s0412` is found by 0412."""

    def __init__(self, students: Sequence[Student]) -> None:
        self._count = len(students)
        self._ids: defaultdict[str, list[str]] = defaultdict(list)
        for student in students:
            if digits := _digits(student.id):
                self._ids[digits].append(student.id)

    def rows(self) -> int:
        """How many rows the grid needs. None are printed unless digits tell most of the class apart."""
        if not self._count:
            return _ROWS_WITH_NO_ROSTER
        lengths = [len(digits) for digits, ids in self._ids.items() if len(ids) == 1 and len(digits) <= MOST_ROWS]
        return max(lengths) if 2 * len(lengths) > self._count else 0

    def student(self, digits: str) -> str | None:
        """The one student whose id has just these digits."""
        ids = self._ids.get(digits, [])
        return ids[0] if len(ids) == 1 else None
