"""The term's percentages as a table."""

from collections.abc import Sequence
from fractions import Fraction

from grader.course.term_plan import TermPlan
from grader.files import spreadsheet_csv
from grader.grading.term import TermRow

GRADEBOOK = "gradebook.csv"


def gradebook_csv(plan: TermPlan, rows: Sequence[TermRow]) -> str:
    """The text of gradebook.csv. A group that has the name of its only assignment shares that column."""
    groups = [group.name for group in plan.groups if group.name not in plan.assignments]

    def cells(row: TermRow) -> list[object]:
        percents = [*(row.marks[name].percent for name in plan.assignments), *map(row.groups.get, groups), row.total]
        return [row.student.id, row.student.name, row.student.email, *map(rounded_percent, percents)]

    return spreadsheet_csv([["id", "name", "email", *plan.assignments, *groups, "total"], *map(cells, rows)])


def rounded_percent(percent: Fraction | None) -> float | None:
    """A percentage to two places, with a half going up."""
    if percent is None:
        return None
    top, bottom = percent.as_integer_ratio()
    hundredths = (200 * top + bottom) // (2 * bottom)
    return hundredths / 100 if hundredths % 100 else hundredths // 100
