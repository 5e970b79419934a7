"""The staff report."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import quote

from grader.analysis.similar_code import SimilarCode
from grader.analysis.statistics import distribution, part_statistics
from grader.course.assignment import Assignment
from grader.course.attention import Attention
from grader.course.policy import TOTAL
from grader.course.roster import folder_name
from grader.grading.grade import Grade, MarkedPart, all_labels
from grader.render.pages import page
from grader.render.wording import points

_MOST_MISTAKES = 15
_SIGNS = {"error": "error", "blank": "–", "invalid": "?", "unmarked": "…"}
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
    assignment: Assignment,
    grades: Sequence[Grade],
    attention: Sequence[Attention],
    *,
    similar: Sequence[SimilarCode] = (),
    beside_feedback: bool = False,
) -> str:
    """The report, as one page with no script.

    Of the `similar` code, it shows what still has an item in `attention`. With `beside_feedback`, each student links
    to their page in `feedback/`.
    """
    open_items = {item.id for item in attention} if similar else set()
    parts = part_statistics(assignment, grades)
    mistakes = [(count, name, part) for part in parts for name, count in part.mistakes.items()]
    labels = all_labels(grades)
    rows = [_row(grade, labels, beside_feedback) for grade in grades]
    room = _ROOM_FOR_NOTES // max(1, sum(len(row.notes) for row in rows))
    return page(
        "report.html",
        assignment=assignment,
        statuses=Counter(grade.status for grade in grades).most_common(),
        attention=attention,
        similar={pair.item.id: pair for pair in similar if pair.item.id in open_items},
        spread=distribution(grades),
        parts=parts,
        mistakes=sorted(mistakes, key=lambda mistake: -mistake[0])[:_MOST_MISTAKES],
        labels=labels,
        rows=rows,
        note_length=min(max(room, _SHORTEST_NOTE), _LONGEST_NOTE),
    )


def _row(grade: Grade, labels: Sequence[str], linked: bool) -> _Row:
    parts = grade.attempted
    return _Row(
        grade,
        f"feedback/{quote(folder_name(grade.student.id))}.html" if linked else "",
        grade.status if grade.total is None else f"{points(grade.total)} / {points(grade.points)}",
        [_mark(parts[label]) if label in parts else ("", "") for label in labels],
        list(_notes(grade)),
    )


def _mark(marked: MarkedPart) -> tuple[str, str]:
    result = marked.result
    if marked.void:
        return "", "void"
    return "" if result.verdict == "correct" else result.verdict, _SIGNS.get(result.verdict) or points(result.earned)


def _notes(grade: Grade) -> Iterator[tuple[str, str]]:
    """The notes under a student's row, each with its label. Staff's own decisions come first."""

    def computed(label: str) -> str:
        mark = grade.replaced.get(label)
        return "" if mark is None else f" (in place of {points(mark)})"

    if TOTAL in grade.replaced:
        yield TOTAL, f"Override: {grade.reason}{computed(TOTAL)}"
    if grade.penalty:
        yield "late", f"{points(100 * grade.penalty)}% taken off"
    for label, marked in grade.parts.items():
        if notes := marked.result.staff_notes.strip():
            yield label, notes + computed(label)
