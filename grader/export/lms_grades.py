"""The totals, laid out as the gradebook of Canvas, Moodle, Blackboard or Brightspace imports them."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from grader.answers.results import json_mark
from grader.course.assignment import Assignment
from grader.course.headings import heading_key
from grader.course.roster import Roster, Student
from grader.files import csv_text
from grader.grading.grade import Grade

LMS_FILES = CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE = "canvas.csv", "moodle.csv", "blackboard.csv", "brightspace.csv"

_CANVAS_COLUMNS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
_CANVAS_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")
_BLACKBOARD_COLUMNS = ("Last Name", "First Name", "Username")
_BLACKBOARD_ITEM = re.compile(r"(.*?) ?\[[^\[\]]*?(?P<most>\d+(?:\.\d+)?)[^\[\]]*\] ?\|\d+")
_BRIGHTSPACE_ITEM = re.compile(r"(.*) Points Grade(?: <.*?MaxPoints:(?P<most>\d+(?:\.\d+)?).*>)?")
_MOODLE_COLUMNS = ("ID number", "Email address", "Username")


def lms_gradebooks(assignment: Assignment, roster: Roster, grades: Sequence[Grade]) -> dict[str, str]:
    """The file of totals for the LMS that the roster came from, by file name. Empty if no LMS could match it."""
    listed = {student.id for student in roster.students}
    grades = [grade for grade in grades if grade.student.id in listed]
    if not grades:
        return {}
    if roster.kind == "canvas":
        return {CANVAS: _canvas(assignment, roster, grades)}
    if roster.kind == "blackboard":
        return {BLACKBOARD: _blackboard(assignment, roster, grades)}
    if roster.kind == "brightspace":
        return {BRIGHTSPACE: _brightspace(assignment, roster, grades)}
    return {MOODLE: text} if (text := _moodle(assignment, grades)) else {}


def _totals(grades: Sequence[Grade], out_of: str | None = None) -> tuple[Fraction, list[float | None]]:
    """The gradebook's one maximum, which is the most of any sheet unless it is given, and each total scaled to it."""
    points = [grade.points for grade in grades]
    most = Fraction(out_of or 0) or max(points)
    totals = (g.total * most / own if g.total and own else g.total for g, own in zip(grades, points, strict=True))
    return most, list(map(json_mark, totals))


def _canvas(assignment: Assignment, roster: Roster, grades: Sequence[Grade]) -> str:
    most, totals = _totals(grades)
    rows = (
        [*(grade.student.columns.get(name) for name in _CANVAS_COLUMNS), "EX" if grade.status == "excused" else total]
        for grade, total in zip(grades, totals, strict=True)
    )
    possible = ["    Points Possible", *[""] * (len(_CANVAS_COLUMNS) - 1), json_mark(most)]
    column = _own_column(assignment, roster, _CANVAS_ASSIGNMENT)
    return csv_text([[*_CANVAS_COLUMNS, column[0] if column else assignment.title], possible, *rows])


def _blackboard(assignment: Assignment, roster: Roster, grades: Sequence[Grade]) -> str:
    column = _own_column(assignment, roster, _BLACKBOARD_ITEM)
    heading = column[0] if column else assignment.title
    return csv_text([[*_BLACKBOARD_COLUMNS, heading], *_scaled_rows(grades, _BLACKBOARD_COLUMNS, column)])


def _brightspace(assignment: Assignment, roster: Roster, grades: Sequence[Grade]) -> str:
    column = _own_column(assignment, roster, _BRIGHTSPACE_ITEM)
    keys = [name for name in ("OrgDefinedId", "Username") if any(name in grade.student.columns for grade in grades)]
    heading = column[0] if column else f"{assignment.title} Points Grade"
    rows = ([*row, "#"] for row in _scaled_rows(grades, keys, column))
    return csv_text([[*keys, heading, "End-of-Line Indicator"], *rows])


def _scaled_rows(grades: Sequence[Grade], keys: Sequence[str], column: re.Match[str] | None) -> list[Sequence[object]]:
    """Each student's cells under the keys, and their total out of the maximum that the column's heading gives."""
    totals = zip(grades, _totals(grades, column and column["most"])[1], strict=True)
    return _with_totals((*map(grade.student.columns.get, keys), total) for grade, total in totals)


def _with_totals(rows: Iterable[Sequence[object]]) -> list[Sequence[object]]:
    """The rows whose last cell is filled. An empty one would erase the student's grade, and in Moodle lock it too."""
    return [row for row in rows if row[-1] is not None]


def _own_column(assignment: Assignment, roster: Roster, pattern: re.Pattern[str]) -> re.Match[str] | None:
    """The roster's column for this assignment, such as `HW1 (123)`, if just one fits."""
    columns = [match for heading in roster.header if (match := pattern.fullmatch(heading))]
    for name in assignment.title, assignment.name:
        fitting = [match for match in columns if _words(match[1]) == _words(name)]
        if len(fitting) == 1:
            return fitting[0]
    return None


def _words(title: str) -> list[str]:
    """A title's words and numbers, for comparing. `HW 1` and `hw1` give the same, but `HW 1.1` and `HW 11` do not."""
    return [heading_key(piece) for piece in re.split(r"(\d+)", title)]


def _moodle(assignment: Assignment, grades: Sequence[Grade]) -> str | None:
    """The text of moodle.csv, or None if no column identifies everybody.

    Only such columns are offered, as one unknown or empty identifier aborts an import.
    """
    columns = {name: [_moodle_cell(grade.student, name) for grade in grades] for name in _MOODLE_COLUMNS}
    usable = {name: cells for name, cells in columns.items() if all(cells) and len(set(cells)) == len(cells)}
    if not usable:
        return None
    rows = zip(*usable.values(), (grade.student.name for grade in grades), _totals(grades)[1], strict=True)
    return csv_text([[*usable, "Full name", assignment.title], *_with_totals(rows)])


def _moodle_cell(student: Student, column: str) -> str:
    return student.email if column == "Email address" else student.columns.get(column, "")
