"""The personal links through which students and staff sign in."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from grader import files
from grader.course.headings import first_filled
from grader.course.roster import Student
from grader.course.staff_list import SHARED_LINK, StaffMember
from grader.submissions.database import Database
from grader.web.live_course import CourseSnapshot

STAFF = ""
"""The holder of the shared staff link, and `g.person` for all staff. No student's id is empty."""
_NAMED_STAFF = "staff\t"  # no student's id has a tab


class LinkFiles(NamedTuple):
    """The files of links: the students', the shared staff link, and those of named staff."""

    students: Path
    shared: Path
    named: Path


def holder_of(member: StaffMember) -> str:
    """The name under which a member of staff's link is stored. A student's is stored under their id."""
    return _NAMED_STAFF + member.id if member.id else STAFF


def guest_holder(id: str) -> str:
    """As `holder_of`, for staff who come from an LMS. Revoking it ends their sessions."""
    return f"guest\t{id}"


def staff_member(snapshot: CourseSnapshot, holder: str) -> StaffMember | None:
    """The member of staff who holds a link, if it is not a student's and they are still listed."""
    if holder.startswith(_NAMED_STAFF):
        return snapshot.staff.members.get(holder.removeprefix(_NAMED_STAFF))
    return SHARED_LINK if holder == STAFF else None


def link(database: Database, address: str, holder: str) -> str:
    return f"{address}/link/{database.token(holder)}"


def login_of(student: Student) -> str:
    """The student's login in the LMS, if the roster has it."""
    return first_filled(student.columns, ("SIS Login ID", "Username", "SIS User ID")).removeprefix("#")


def links_csv(database: Database, address: str, students: Iterable[Student]) -> str:
    """A table for a mail merge. It has a column of logins if the roster has any, which tells namesakes apart."""
    with database.transaction():
        rows = [(s.id, s.name, s.email, link(database, address, s.id), login_of(s)) for s in students]
    width = 5 if any(row[-1] for row in rows) else 4
    return files.spreadsheet_csv(row[:width] for row in [("id", "name", "email", "link", "login"), *rows])


def staff_links_csv(database: Database, address: str, members: Iterable[StaffMember]) -> str:
    rows = [(each.id, each.name, each.email, each.role, link(database, address, holder_of(each))) for each in members]
    return files.spreadsheet_csv([("id", "name", "email", "role", "link"), *rows])


def write_links(database: Database, address: str, snapshot: CourseSnapshot) -> LinkFiles:
    """Write everyone's links beside the database, for their owner's eyes only."""
    paths = LinkFiles(*map(database.path.with_name, ("links.csv", "staff-link.txt", "staff-links.csv")))
    files.write(paths.students, links_csv(database, address, snapshot.people.values()), mode=0o600)
    files.write(paths.shared, link(database, address, STAFF) + "\n", mode=0o600)
    if members := snapshot.staff.members.values():
        files.write(paths.named, staff_links_csv(database, address, members), mode=0o600)
    else:
        paths.named.unlink(missing_ok=True)
    return paths
