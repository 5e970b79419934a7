"""The term's grades as they stand in the web app, for the class and for one student."""

from collections.abc import Mapping
from datetime import datetime
from fractions import Fraction
from functools import lru_cache
from pathlib import Path

from grader.course.roster import Student
from grader.course.rulebook import StudentRules
from grader.course.term_plan import TermPlan
from grader.errors import UserError
from grader.export import results
from grader.export.results import EarlierResult
from grader.grading.term import NOT_GRADED, TermMark, TermRow, term_mark, term_row
from grader.web.classroom import Classroom
from grader.web.live_course import CourseSnapshot, LiveAssignment, stamped
from grader.web.marks import Marks, MarksWithheld
from grader.workflows.gradebook import results_path, stored_mark

NOT_RELEASED = "not released"
_LEFT_OUT = TermMark(note=NOT_GRADED)
_WITHHELD = TermMark(note="withheld", is_unsettled=True)

Stored = Mapping[str, EarlierResult]


def class_term(room: Classroom, snapshot: CourseSnapshot, plan: TermPlan, now: datetime) -> list[TermRow]:
    """Everyone's row, released or not. An assignment counts once it has work and has closed, or has been graded."""
    people = {student.id: student for student in snapshot.roster.students} or snapshot.people
    marks = {id: dict.fromkeys(plan.assignments, _LEFT_OUT) for id in people}
    for name in plan.assignments:
        if not (served := snapshot.assignments.get(name)):
            if snapshot.unserved and (snapshot.course.issued / f"{name}.jsonl").is_file():
                raise MarksWithheld(snapshot.unserved[0])
            continue
        stored, usual = _stored(served), served.issued.rules("", now)
        if stored or (
            (usual.is_closed or usual.marks_are_due or usual.window.is_late(now)) and _has_work(room, served)
        ):
            everyone = room.marks.of_class(served)
            for id in people:
                marks[id][name] = _mark(everyone.get(id), stored.get(id), served.issued.rules(id, now))
    return [term_row(student, marks[id], plan.groups) for id, student in people.items()]


def own_term(room: Classroom, snapshot: CourseSnapshot, plan: TermPlan, student: Student) -> TermRow:
    """A student's row, from only those marks that they may see."""
    marks = dict.fromkeys(plan.assignments, TermMark(note=NOT_RELEASED))
    for name in plan.assignments:
        served = snapshot.assignments.get(name)
        if not served or student.id not in served.students:
            continue
        if not (state := room.standing(served, student.id)).sees_marks:
            continue
        try:
            stored = _stored(served)
            is_graded = stored or _has_work(room, served)
            marks[name] = _mark(room.marks.of(served, state), stored.get(student.id), state) if is_graded else _LEFT_OUT
        except MarksWithheld:
            marks[name] = _WITHHELD
    return term_row(student, marks, plan.groups)


def _mark(marks: Marks | None, stored: EarlierResult | None, rules: StudentRules) -> TermMark:
    """Work that `grade` was given from elsewhere is unknown to the web app, so its stored result stands."""
    if not (marks and marks.case.attempts) and stored and stored.work and not rules.decisions.excused:
        return stored_mark(stored, rules)
    if not marks:
        return term_mark("no sheet", None, Fraction(0), rules)
    grade = marks.grade
    return term_mark("being marked" if marks.is_waiting else grade.status, grade.total, grade.points, rules)


def _has_work(room: Classroom, served: LiveAssignment) -> bool:
    """Whether anybody's work is here. Until an LMS's download has been uploaded, nobody's is missing."""
    return bool(room.database.active(served.name) or room.marks.offline(served).attempts)


def _stored(served: LiveAssignment) -> Stored:
    path = results_path(served.assignment.course, served.name)
    try:
        return _read(path, served.name, *stamped([path]).values())
    except UserError as error:
        raise MarksWithheld(error.message, error.place) from error


@lru_cache(maxsize=64)
def _read(path: Path, name: str, *stamp: object) -> Stored:
    return results.read_earlier(path, name)
