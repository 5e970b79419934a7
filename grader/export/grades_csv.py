"""The class's marks as tables: grades.csv, and the written answers that are still to be marked."""

from collections.abc import Sequence

from grader.answers.results import json_mark
from grader.course.marks_table import COLUMNS
from grader.files import spreadsheet_csv
from grader.grading.grade import Grade, all_labels


def grades_csv(grades: Sequence[Grade]) -> str:
    """The text of grades.csv: a row for each student, with their total and their mark for each part."""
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
    return spreadsheet_csv([header, *map(row, grades)])


def marks_to_give(grades: Sequence[Grade]) -> str:
    """A table to fill in, with a row for each written answer that has no mark. It is empty if there is none."""
    rows = [
        (grade.student.id, label, "", "", part.result.typed)
        for label in all_labels(grades)
        for grade in grades
        if grade.status != "excused" and (part := grade.parts.get(label))
        if part.result.verdict == "unmarked" and part.result.typed
    ]
    return spreadsheet_csv([COLUMNS, *rows]) if rows else ""
