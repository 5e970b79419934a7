"""Adding up a student's assignments into the term's total."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from grader.course.course import GradeGroup
from grader.course.roster import Student
from grader.course.rulebook import StudentRules
from grader.maths.values import total

EXCUSED, MISSING, STILL_OPEN, NOT_GRADED = "excused", "missing", "still open", "not graded"


@dataclass(frozen=True, slots=True)
class TermMark:
    """One student's mark for one assignment, as the gradebook counts it.

    With no `score` it is left out or, if it `is_unsettled`, leaves them with no total. `note` says why.
    """

    score: Fraction | None = None
    points: Fraction = Fraction(0)
    note: str = ""
    is_unsettled: bool = False

    @property
    def percent(self) -> Fraction | None:
        return 100 * self.score / self.points if self.score is not None and self.points else None


@dataclass(frozen=True, slots=True)
class TermRow:
    """One student's marks by assignment, percentages by group, and total. `dropped` names their lowest marks."""

    student: Student
    marks: Mapping[str, TermMark]
    groups: Mapping[str, Fraction | None]
    total: Fraction | None
    dropped: frozenset[str] = frozenset()


def term_mark(status: str, score: Fraction | None, points: Fraction, rules: StudentRules) -> TermMark:
    """The mark for a grade's status and total. Besides a grade's own, the status may be `no sheet`."""
    if status == EXCUSED or rules.decisions.excused:
        return TermMark(note=EXCUSED)
    if status == "graded":
        return TermMark(score, points)
    if status in ("no submission", "no sheet") and not rules.is_closed:
        return TermMark(note=STILL_OPEN)
    if status == "no submission":
        return TermMark(Fraction(0), points, MISSING)
    return TermMark(note=status, is_unsettled=True)


def term_row(student: Student, marks: Mapping[str, TermMark], groups: Sequence[GradeGroup]) -> TermRow:
    """A student's row, with each group's mean and the total. A group with nothing to count gives up its weight."""
    is_settled = not any(mark.is_unsettled for mark in marks.values())
    if not groups:
        counted = [(mark.score, mark.points) for mark in marks.values() if mark.score is not None]
        points = total([points for _, points in counted])
        earned = total([score for score, _ in counted])
        return TermRow(student, marks, {}, 100 * earned / points if points and is_settled else None)
    means: dict[str, Fraction | None] = {}
    dropped: set[str] = set()
    for group in groups:
        means[group.name], lowest = _mean(group, marks)
        dropped.update(lowest)
    weighted = [(group.weight, mean) for group in groups if (mean := means[group.name]) is not None]
    weight = total([weight for weight, _ in weighted])
    overall = total([weight * mean for weight, mean in weighted]) / weight if weight and is_settled else None
    return TermRow(student, marks, means, overall, frozenset(dropped))


def _mean(group: GradeGroup, marks: Mapping[str, TermMark]) -> tuple[Fraction | None, list[str]]:
    """The group's percentage and the assignments that were dropped from it, which are never all that there are."""
    own = {name: marks[name] for name in group.assignments}
    percents = {name: percent for name, mark in own.items() if (percent := mark.percent) is not None}
    if not percents or any(mark.is_unsettled for mark in own.values()):
        return None, []
    drops = min(group.drop_lowest, len(percents) - 1)
    lowest = sorted(percents, key=percents.__getitem__)[:drops] if drops else []
    kept = [percent for name, percent in percents.items() if name not in lowest]
    return total(kept) / len(kept), lowest
