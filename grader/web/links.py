"""The personal links through which students and staff sign in."""

from collections.abc import Iterable
from pathlib import Path

from grader import files
from grader.course.roster import Student
from grader.submissions.database import Database

STAFF = ""
"""The holder of the staff's link. No student's id is empty."""


def link(database: Database, address: str, person: str) -> str:
    return f"{address}/link/{database.token(person)}"


def links_csv(database: Database, address: str, students: Iterable[Student]) -> str:
    with database.transaction():
        rows = [(student.id, student.name, student.email, link(database, address, student.id)) for student in students]
    return files.spreadsheet_csv([("id", "name", "email", "link"), *rows])


def write_links(database: Database, address: str, students: Iterable[Student]) -> tuple[Path, Path]:
    """Write the students' links and the staff's beside the database, for their owner's eyes only."""
    theirs, ours = database.path.with_name("links.csv"), database.path.with_name("staff-link.txt")
    files.write(theirs, links_csv(database, address, students), mode=0o600)
    files.write(ours, link(database, address, STAFF) + "\n", mode=0o600)
    return theirs, ours
