"""grades.csv: a row for each student and a column for each part."""

from collections.abc import Sequence

from grader.answers.results import json_mark
from grader.files import csv_text
from grader.grading.grade import Grade, all_labels


def grades_csv(grades: Sequence[Grade]) -> str:
    labels = all_labels(grades)

    def row(grade: Grade) -> list[object]:
        student, percent = grade.student, grade.percent
        marks = grade.attempted
        return [
            *(student.id, student.name, student.email, grade.status, json_mark(grade.total), json_mark(grade.points)),
            json_mark(percent and round(percent, 1)),
            json_mark(100 * grade.penalty or None),
            *(marks[label].result.score if label in marks else None for label in labels),
        ]

    header = ["id", "name", "email", "status", "score", "max_score", "percent", "late_penalty_percent", *labels]
    return csv_text([header, *map(row, grades)])
