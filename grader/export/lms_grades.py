"""canvas.csv and moodle.csv: the totals, laid out as each system's gradebook imports them."""

import re
from collections.abc import Sequence
from fractions import Fraction

from grader.answers.results import json_mark
from grader.course.assignment import Assignment
from grader.course.headings import heading_key
from grader.course.roster import Roster, Student
from grader.files import csv_text
from grader.grading.grade import Grade

LMS_FILES = CANVAS, MOODLE = "canvas.csv", "moodle.csv"

_CANVAS_COLUMNS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
_CANVAS_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")
_MOODLE_COLUMNS = ("ID number", "Email address", "Username")


def lms_gradebooks(assignment: Assignment, roster: Roster, grades: Sequence[Grade]) -> dict[str, str]:
    """By file name, for each system whose own identifiers the roster has."""
    listed = {student.id for student in roster.students}
    grades = [grade for grade in grades if grade.student.id in listed]
    if not grades:
        return {}
    if roster.kind == "canvas":
        return {CANVAS: _canvas(assignment, roster, grades)}
    return {MOODLE: text} if (text := _moodle(assignment, grades)) else {}


def _totals(grades: Sequence[Grade]) -> tuple[Fraction, list[float | None]]:
    """A gradebook has one maximum for everyone, so a sheet that a void part left worth less is scaled up to it."""
    points = [grade.points for grade in grades]
    most = max(points)
    totals = (g.total * most / own if g.total and own else g.total for g, own in zip(grades, points, strict=True))
    return most, list(map(json_mark, totals))


def _canvas(assignment: Assignment, roster: Roster, grades: Sequence[Grade]) -> str:
    most, totals = _totals(grades)
    rows = (
        [*(grade.student.columns.get(name) for name in _CANVAS_COLUMNS), "EX" if grade.status == "excused" else total]
        for grade, total in zip(grades, totals, strict=True)
    )
    possible = ["    Points Possible", *[""] * (len(_CANVAS_COLUMNS) - 1), json_mark(most)]
    return csv_text([[*_CANVAS_COLUMNS, _canvas_heading(assignment, roster)], possible, *rows])


def _canvas_heading(assignment: Assignment, roster: Roster) -> str:
    """The roster's own column, such as `HW1 (123)`, if just one fits. Otherwise Canvas asks which is meant."""
    columns = [match for heading in roster.header if (match := _CANVAS_ASSIGNMENT.fullmatch(heading))]
    for name in assignment.title, assignment.name:
        fitting = [match[0] for match in columns if _words(match[1]) == _words(name)]
        if len(fitting) == 1:
            return fitting[0]
    return assignment.title


def _words(title: str) -> list[str]:
    """The same for `HW 1` and `hw1`, but not for `HW 1.1` and `HW 11`."""
    return [heading_key(piece) for piece in re.split(r"(\d+)", title)]


def _moodle(assignment: Assignment, grades: Sequence[Grade]) -> str | None:
    """One unknown or empty identifier aborts an import, so only columns that identify everybody are offered."""
    columns = {name: [_moodle_cell(grade.student, name) for grade in grades] for name in _MOODLE_COLUMNS}
    usable = {name: cells for name, cells in columns.items() if all(cells) and len(set(cells)) == len(cells)}
    if not usable:
        return None
    rows = zip(*usable.values(), (grade.student.name for grade in grades), _totals(grades)[1], strict=True)
    return csv_text([[*usable, "Full name", assignment.title], *rows])


def _moodle_cell(student: Student, column: str) -> str:
    return student.email if column == "Email address" else student.columns.get(column, "")
