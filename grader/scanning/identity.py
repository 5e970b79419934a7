"""The id grid, on which students say whose copy of a shared version they wrote on. It takes an id's digits."""

import re
from collections import defaultdict
from collections.abc import Sequence

from grader.course.roster import Student

MOST_ROWS = 12
_ROWS_WITH_NO_ROSTER = 9


class IdDigits:
    """A roster's students by the digits of their ids, so that `s0412` is found by 0412."""

    def __init__(self, students: Sequence[Student]) -> None:
        self._count = len(students)
        self._ids: defaultdict[str, list[str]] = defaultdict(list)
        for student in students:
            if digits := re.sub("[^0-9]", "", student.id):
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
