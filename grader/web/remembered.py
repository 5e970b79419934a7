"""What the web app remembers about an assignment between requests, and for how long it holds."""

import math
import time
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Generic, NamedTuple, TypeVar

from grader.grading.grade import Grade
from grader.issuing.issued_assignment import IssuedAssignment
from grader.submissions.online import StudentState
from grader.workflows.review import Likenesses, likenesses

Kept = TypeVar("Kept")


class SettledMarks(NamedTuple, Generic[Kept]):
    """One student's marks, with the `facts` that they stand on.

    While the cheaper `glance` is the same, the facts need not be worked out again `until` then.
    """

    marks: Kept
    facts: object
    glance: object
    until: datetime


def next_change(state: StudentState, *, has_begun_a_quiz: bool) -> datetime:
    """When time alone may next change a student's grade. That is at any moment while their draft may come to count."""
    if has_begun_a_quiz and not (state.activity.submissions or state.draft_counts):
        return state.now
    dates = (date.astimezone(UTC) for date in (state.window.due, state.window.closes) if date)
    return min((date for date in dates if date >= state.now), default=datetime.max.replace(tzinfo=UTC))


class LastComparison:
    """The last comparison of a class's work for copying. It is made again only when an answer or a verdict changes."""

    def __init__(self) -> None:
        self.found = Likenesses()
        self._facts: object = None
        self._at = -math.inf

    def current(self, issued: IssuedAssignment, grades: Sequence[Grade], patience: float) -> Likenesses:
        """The likenesses in these grades, or those that were found up to `patience` seconds ago."""
        if time.monotonic() - self._at >= patience:
            facts = issued.assignment, list(map(_compared, grades))
            if facts != self._facts:
                self.found, self._facts, self._at = likenesses(issued, grades), facts, time.monotonic()
        return self.found


def _compared(grade: Grade) -> object:
    """What the comparison looks at. The mark of a written answer, which is read as nothing, is no part of it."""
    read = [(part.key, part.sources, part.result.read_as) for part in grade.parts.values()]
    return grade.student.id, read, [part.result.verdict for part in grade.parts.values() if part.result.read_as]
