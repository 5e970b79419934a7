"""The id grid, on which students say whose copy of a shared version they wrote on. It takes an id's digits."""

import re
from collections import defaultdict
from collections.abc import Sequence

from grader.course.roster import Student

MOST_ROWS = 12
_ROWS_WITH_NO_ROSTER = 9


def _digits(id: str) -> str:
    return re.sub("[^0-9]", "", id)


def is_one_slip_apart(first: str, second: str) -> bool:
    """Whether one id becomes the other on the grid if a digit is wrong, left out or swapped with the next."""
    short, long = sorted((_digits(first), _digits(second)), key=len)
    at = next((place for place, digit in enumerate(short) if digit != long[place]), len(short))
    if len(short) < len(long):
        return short[at:] == long[at + 1 :]
    return short[at + 1 :] == long[at + 1 :] or short[at:] == long[at : at + 2][::-1] + long[at + 2 :]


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
