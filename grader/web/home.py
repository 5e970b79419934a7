"""A student's list of assignments: each one's date, state and mark."""

import math
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from grader.render.feedback import summary
from grader.submissions.online import StudentState
from grader.web.classroom import LiveClassroom
from grader.web.live_assignment import LiveAssignment
from grader.web.live_course import CourseSnapshot
from grader.web.marks import MarksWithheld

Tone = Literal["", "done", "urgent"]


@dataclass(frozen=True, slots=True)
class AssignmentCard:
    """One row of the list. `state` says what became of the work, and `mark` is empty until it may be seen."""

    served: LiveAssignment
    standing: StudentState
    state: str
    tone: Tone
    mark: str


def cards(classroom: LiveClassroom, snapshot: CourseSnapshot, student: str) -> list[AssignmentCard]:
    """The student's assignments by due date, with the undated ones last."""
    own = (served for served in snapshot.assignments.values() if student in served.students)
    found = [
        AssignmentCard(served, standing, *_state(classroom, served, standing), _mark(classroom, served, standing))
        for served in own
        if not (standing := classroom.standing(served, student)).is_withheld
    ]
    return sorted(found, key=_order)


def _order(card: AssignmentCard) -> tuple[float, str]:
    date = card.standing.window.due or card.standing.window.closes
    return date.timestamp() if date else math.inf, card.served.name


def _state(classroom: LiveClassroom, served: LiveAssignment, standing: StudentState) -> tuple[str, Tone]:
    draft, last, is_open = classroom.database.draft(standing.seat), standing.last, standing.phase == "open"
    if standing.decisions.excused:
        return "Excused", "done"
    if is_open and draft and last and draft.work.handed_in(last.work) != last.work:
        return "Changes not submitted", "urgent"
    if last:
        return "Submitted automatically" if last.is_automatic else "Submitted", "done"
    if is_open and draft and draft.work:
        return "Draft, not submitted", "urgent"
    if standing.attempts:
        return "Submitted on an earlier sheet", "done"
    if classroom.marks.uploaded(served, standing.seat.student):
        return "Received by staff", "done"
    if is_open and standing.ends:
        return "The clock is running", "urgent"
    if standing.phase == "not open" or standing.terms.on_paper:
        return "", ""
    return "Not started" if is_open or standing.phase == "not started" else "Nothing submitted", ""


def _mark(classroom: LiveClassroom, served: LiveAssignment, standing: StudentState) -> str:
    if standing.sees_marks:
        with suppress(MarksWithheld):
            marks = classroom.marks.of(served, standing)
            if marks.is_waiting or marks.grade.status in ("held", "unmarked", "error"):
                return "Being marked"
            return "" if marks.grade.total is None else summary(marks.grade)[0]
    return ""
