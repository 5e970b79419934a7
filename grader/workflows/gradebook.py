"""Writing the term's gradebook from each assignment's results."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from fractions import Fraction
from pathlib import Path

from grader.course.assignment import load_assignment
from grader.course.assignment_paths import course_assignments
from grader.course.course import Course
from grader.course.roster import Student
from grader.course.rulebook import StudentRules
from grader.course.term_plan import TermPlan, term_plan
from grader.errors import Place, UserError
from grader.export import results
from grader.export.gradebook_csv import GRADEBOOK, gradebook_csv
from grader.export.results import EarlierResult
from grader.grading.term import NOT_GRADED, TermMark, TermRow, term_mark, term_row
from grader.issuing.issued_assignment import IssuedAssignment, open_issued
from grader.output import reading, writing
from grader.submissions.online import rules_with_activity
from grader.text import listing
from grader.workflows.basis import with_stale_marks

_MOST_LISTED = 8
_STALE = TermMark(note="changed since it was graded", is_unsettled=True)


@dataclass(frozen=True, slots=True)
class WrittenGradebook:
    """Where the gradebook went, its rows, and a line for each thing that staff should know about it."""

    path: Path
    rows: list[TermRow]
    notes: list[str]


def stored_mark(result: EarlierResult | None, rules: StudentRules, *, is_stale: bool) -> TermMark:
    """The mark that a student's entry in results.json brings, or the lack of one."""
    if is_stale and not rules.decisions.excused:
        return _STALE
    if not result:
        return term_mark("no sheet", None, Fraction(0), rules)
    is_overtaken = result.status == "no submission" and rules.activity.last_submitted
    score = None if result.score is None else Fraction(str(result.score))
    status = "submitted since it was graded" if is_overtaken else result.status
    return term_mark(status, score, Fraction(str(result.max_score)), rules)


def write_gradebook(course: Course) -> WrittenGradebook:
    """Add up the stored results of every assignment that counts, and write the table."""
    plan, now = term_plan(course), datetime.now(UTC)
    paths = course_assignments(course).paths
    graded = {
        name: open_issued(load_assignment(paths[name]))
        for name in plan.assignments
        if name in paths and (course.results / name / results.NAME).is_file()
    }
    if not graded:
        raise UserError("no assignment has results here yet. Run `betahat grade` first.", Place(course.results))
    stored = {name: results.read_earlier(course.results / name / results.NAME, name) for name in graded}
    students = {student.id: student for student in course.roster().students}
    students = students or {id: Student(id) for own in stored.values() for id in own}
    marks: dict[str, dict[str, TermMark]] = {
        id: dict.fromkeys(plan.assignments, TermMark(note=NOT_GRADED)) for id in students
    }
    for name, issued in graded.items():
        rules = rules_with_activity(issued, list(students), now)
        with reading(issued.assignment.results_folder) as folder:
            stale = with_stale_marks(folder, issued, rules)
        for id in students:
            marks[id][name] = stored_mark(stored[name].get(id), rules[id], is_stale=id in stale)
    rows = [term_row(student, marks[id], plan.groups) for id, student in students.items()]
    with writing(course.results) as folder:
        folder.put(GRADEBOOK, gradebook_csv(plan, rows))
    notes = [*_left_out(plan, graded), *_unsettled(rows), *folder.notes]
    return WrittenGradebook(folder.root / GRADEBOOK, rows, notes)


def _left_out(plan: TermPlan, graded: Mapping[str, IssuedAssignment]) -> Iterator[str]:
    if waiting := [name for name in plan.assignments if name not in graded and name not in plan.unwritten]:
        yield f"Not graded yet, and so left out: {listing(waiting)}"
    if plan.unwritten:
        yield f"In the gradebook, but with no file, and so left out: {listing(plan.unwritten)}"
    if plan.uncounted:
        yield f"In no group, and so left out: {listing(plan.uncounted)}"


def _unsettled(rows: list[TermRow]) -> Iterator[str]:
    causes = [
        f"{row.student.id} ({name}: {mark.note})"
        for row in rows
        for name, mark in row.marks.items()
        if mark.is_unsettled
    ]
    if causes:
        yield f"No total until these are settled and graded again: {listing(causes, _MOST_LISTED)}"
