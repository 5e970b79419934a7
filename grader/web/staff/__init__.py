"""The staff's pages. Importing a module here adds its routes to the blueprint."""

from grader.web.staff import (
    attention,
    handwriting,
    history,
    item_files,
    marking,
    people,
    progress,
    requests,
    scans,
    student,
    term,
    uploads,
)
from grader.web.staff.shared import staff

__all__ = [
    "attention", "handwriting", "history", "item_files", "marking", "people", "progress", "requests", "scans", "staff",
    "student", "term", "uploads",
]  # fmt: skip
