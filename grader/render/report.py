"""The staff report."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import quote

from grader.course.assignment import Assignment
from grader.course.attention import Attention
from grader.course.grade import Grade, Marked
from grader.course.policy import TOTAL, load_policy
from grader.course.record import Record
from grader.course.roster import folder_name
from grader.course.statistics import distribution, part_statistics
from grader.render.pages import page
from grader.render.problems import points

_MOST_MISTAKES = 15
# The letters that all students' notes share, and the least and most that one note gets.
_ROOM_FOR_NOTES, _SHORTEST_NOTE, _LONGEST_NOTE = 2_000_000, 160, 6000


@dataclass(frozen=True, slots=True)
class _Row:
    """A student in the table of marks. `marks` has a verdict and a score for each label of the class."""

    grade: Grade
    link: str
    total: str
    marks: list[tuple[str, str]]
    notes: list[tuple[str, str]]


def report_html(
    assignment: Assignment, grades: Sequence[Grade], attention: Sequence[Attention], *, beside_feedback: bool = False
) -> str:
    """One page with no script. With `beside_feedback`, each student links to their page in `feedback/`."""
    parts = part_statistics(assignment, grades)
    mistakes = [(count, name, part) for part in parts for name, count in part.mistakes.items()]
    labels = sorted({label for grade in grades for label in grade.parts}, key=_place_on_sheet)
    reasons = _reasons_for_totals(assignment, grades)
    rows = [_row(grade, labels, reasons.get(grade.student.id, ""), beside_feedback) for grade in grades]
    room = _ROOM_FOR_NOTES // max(1, sum(len(row.notes) for row in rows))
    return page(
        "report.html",
        assignment=assignment,
        statuses=Counter(grade.status for grade in grades).most_common(),
        attention=attention,
        spread=distribution(grades),
        parts=parts,
        mistakes=sorted(mistakes, key=lambda mistake: -mistake[0])[:_MOST_MISTAKES],
        labels=labels,
        rows=rows,
        note_length=min(max(room, _SHORTEST_NOTE), _LONGEST_NOTE),
    )


def _place_on_sheet(label: str) -> tuple[int, int, str]:
    return int("".join(filter(str.isdigit, label))), len(label), label


def _reasons_for_totals(assignment: Assignment, grades: Sequence[Grade]) -> Mapping[str, str]:
    """A part's result carries the reason for its override, but only the policy has the reason for a total's."""
    if not any(TOTAL in grade.replaced for grade in grades):
        return {}
    policy = load_policy(assignment, Record(assignment.record_path), assignment.course.roster().students)
    return {override.student: override.reason for override in policy.file.overrides if not override.part}


def _row(grade: Grade, labels: Sequence[str], reason: str, linked: bool) -> _Row:
    parts = grade.parts if grade.work or grade.status == "graded" else {}
    return _Row(
        grade,
        f"feedback/{quote(folder_name(grade.student.id))}.html" if linked else "",
        grade.status if grade.total is None else f"{points(grade.total)} / {points(grade.points)}",
        [_mark(parts[label]) if label in parts else ("", "") for label in labels],
        list(_notes(grade, reason)),
    )


def _mark(marked: Marked) -> tuple[str, str]:
    result = marked.result
    if marked.void:
        return "", "void"
    if result.verdict == "correct":
        return "", points(result.points)
    return result.verdict, {"error": "error", "blank": "–", "invalid": "?"}.get(result.verdict) or points(result.earned)


def _notes(grade: Grade, reason: str) -> Iterator[tuple[str, str]]:
    """Staff's own decisions come first."""

    def computed(label: str) -> str:
        mark = grade.replaced.get(label)
        return "" if mark is None else f" (in place of {points(mark)})"

    if TOTAL in grade.replaced:
        yield TOTAL, f"Override: {reason or 'set by staff'}{computed(TOTAL)}"
    if grade.penalty:
        yield "late", f"{points(100 * grade.penalty)}% taken off"
    for label, marked in grade.parts.items():
        if notes := marked.result.staff_notes.strip():
            yield label, notes + computed(label)
