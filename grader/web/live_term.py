"""The term's grades as they stand in the web app, for the class and for one student."""

from collections.abc import Mapping
from datetime import datetime
from fractions import Fraction
from functools import lru_cache
from pathlib import Path

from grader.course.roster import Student
from grader.course.rulebook import StudentRules
from grader.course.term_plan import TermPlan
from grader.export import results
from grader.export.results import EarlierResult
from grader.grading.term import NOT_GRADED, TermMark, TermRow, term_mark, term_row
from grader.output import OutputFolder
from grader.web.classroom import LiveClassroom
from grader.web.live_assignment import LiveAssignment
from grader.web.live_course import CourseSnapshot
from grader.web.marks import MarksWithheld, StudentMarks, withholding
from grader.web.stamps import stamped
from grader.workflows.basis import with_stale_marks
from grader.workflows.gradebook import stored_mark

NOT_RELEASED = "not released"
_LEFT_OUT = TermMark(note=NOT_GRADED)
_WITHHELD = TermMark(note="withheld", is_unsettled=True)

Stored = Mapping[str, EarlierResult]


def class_term(room: LiveClassroom, snapshot: CourseSnapshot, plan: TermPlan, now: datetime) -> list[TermRow]:
    """Everyone's row, released or not. An assignment counts once it has work and has closed, or has been graded."""
    people = {student.id: student for student in snapshot.roster.students} or snapshot.people
    marks = {id: dict.fromkeys(plan.assignments, _LEFT_OUT) for id in people}
    for name in plan.assignments:
        if not (served := snapshot.assignments.get(name)):
            if snapshot.unserved and (snapshot.course.issued / f"{name}.jsonl").is_file():
                raise MarksWithheld(snapshot.unserved[0])
            continue
        usual = served.issued.rules("", now)
        if _stored(served) or (
            (usual.is_closed or usual.marks_are_due or usual.window.is_late(now)) and _has_work(room, served)
        ):
            rules = {id: served.issued.rules(id, now) for id in people}
            for id, mark in _term_marks(served, room.marks.of_class(served), rules).items():
                marks[id][name] = mark
    return [term_row(student, marks[id], plan.groups) for id, student in people.items()]


def own_term(room: LiveClassroom, snapshot: CourseSnapshot, plan: TermPlan, student: Student) -> TermRow:
    """A student's row, from only those marks that they may see."""
    marks = dict.fromkeys(plan.assignments, TermMark(note=NOT_RELEASED))
    for name in plan.assignments:
        served = snapshot.assignments.get(name)
        if not served or student.id not in served.students:
            continue
        if not (state := room.standing(served, student.id)).sees_marks:
            continue
        try:
            if _stored(served) or _has_work(room, served):
                own = {student.id: room.marks.of(served, state)}
                marks[name] = _term_marks(served, own, {student.id: state})[student.id]
            else:
                marks[name] = _LEFT_OUT
        except MarksWithheld:
            marks[name] = _WITHHELD
    return term_row(student, marks, plan.groups)


def _term_marks(
    served: LiveAssignment, live: Mapping[str, StudentMarks], rules: Mapping[str, StudentRules]
) -> dict[str, TermMark]:
    """The mark of each student who has `rules`.

    Work that `grade` was given from elsewhere is unknown to the web app, so its stored result stands until it is stale.
    """
    stored, folder = _stored(served), OutputFolder(served.assignment.results_folder)
    online = {id for id in live if live[id].case.attempts}
    elsewhere = {id: own for id, own in rules.items() if id in stored and stored[id].work and id not in online}
    stale = with_stale_marks(folder, served.issued, elsewhere) if elsewhere else set()
    return {
        id: stored_mark(stored[id], own, is_stale=id in stale) if id in elsewhere else _live_mark(live.get(id), own)
        for id, own in rules.items()
    }


def _live_mark(marks: StudentMarks | None, rules: StudentRules) -> TermMark:
    if not marks:
        return term_mark("no sheet", None, Fraction(0), rules)
    grade = marks.grade
    return term_mark("being marked" if marks.is_waiting else grade.status, grade.total, grade.points, rules)


def _has_work(room: LiveClassroom, served: LiveAssignment) -> bool:
    """Whether anybody's work is here. Until an LMS's download has been uploaded, nobody's is missing."""
    return bool(room.database.active(served.name) or room.marks.offline(served).attempts)


def _stored(served: LiveAssignment) -> Stored:
    path = served.assignment.results_folder / results.NAME
    with withholding():
        return _read(path, served.name, *stamped([path]).values())


@lru_cache(maxsize=64)
def _read(path: Path, name: str, *stamp: object) -> Stored:
    return results.read_earlier(path, name)
