"""grades.csv: a row for each student and a column for each part."""

from collections.abc import Sequence
from fractions import Fraction

from grader.answers.results import json_number
from grader.course.grade import Grade, all_labels
from grader.files import csv_text


def cell(value: Fraction | None) -> float | None:
    """Empty where there is no mark, which is not a zero."""
    return None if value is None else json_number(value)


def grades_csv(grades: Sequence[Grade]) -> str:
    labels = all_labels(grades)

    def row(grade: Grade) -> list[object]:
        student, percent = grade.student, grade.percent
        marks = grade.attempted
        return [
            *(student.id, student.name, student.email, grade.status, cell(grade.total), cell(grade.points)),
            cell(percent and round(percent, 1)),
            cell(100 * grade.penalty or None),
            *(marks[label].result.score if label in marks else None for label in labels),
        ]

    header = ["id", "name", "email", "status", "score", "max_score", "percent", "late_penalty_percent", *labels]
    return csv_text([header, *map(row, grades)])
