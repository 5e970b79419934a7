"""Moodle's offline grading worksheet, which says who each participant of one assignment is and when they submitted."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from grader.course.course import Course
from grader.course.headings import EMAIL_HEADINGS, ID_HEADINGS, full_name, heading_keys, plain_cell
from grader.course.moodle_words import DRAFT, PARTICIPANT
from grader.course.people import People, squash
from grader.errors import Place, UserError
from grader.tables import read_table

_ANONYMOUS = re.compile(rf"(?:.*-)?{PARTICIPANT}", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Participant:
    """One row of a worksheet, with its `cells` under their heading keys. `student` is their id on the roster."""

    number: str
    cells: Mapping[str, str]
    place: Place
    student: str | None = None

    @property
    def name(self) -> str:
        return full_name(self.cells)

    @property
    def time(self) -> str:
        """When they last changed their submission; empty if they have none."""
        return self.cells.get("lastmodifiedsubmission", "").strip(" -")

    @property
    def is_draft(self) -> bool:
        return self.cells.get("status", "").startswith(DRAFT)

    @property
    def maximum(self) -> Fraction:
        """Their maximum grade, or 0 where the worksheet gives no plain number."""
        text = self.cells.get("maximumgrade", "")
        return Fraction(text.replace(",", ".")) if re.fullmatch(r"\d{1,9}([.,]\d{1,9})?", text) else Fraction(0)

    def goes_by(self, name: str) -> bool:
        """Whether a folder of a download, which may add a group or a login to the name, could be called so."""
        own = squash(self.name)
        return is_anonymous(name) or not own or own in squash(name)


@dataclass(frozen=True, slots=True)
class Worksheet:
    """The participants by number. `headings` gives the file's own spelling of each heading key."""

    name: str
    headings: Mapping[str, str]
    participants: Mapping[str, Participant]

    @property
    def obstacle(self) -> str:
        """Why totals cannot be written into it, as the rest of a sentence; empty if they can."""
        if not {"grade", "maximumgrade"} <= self.headings.keys():
            return "it lacks the column for the grade or for its maximum, as when Moodle grades on a scale"
        for row in self.participants.values():
            if not row.maximum:
                text = row.cells.get("maximumgrade", "")[:40]
                return f"the maximum grade on line {row.place.line} is '{text}', and not a number such as 20.00"
        return ""

    def updated(self, later: "Worksheet") -> "Worksheet":
        """Both worksheets' participants, as for two groups or two downloads. The later one's rows count."""
        return replace(later, participants={**self.participants, **later.participants})


def is_anonymous(name: str) -> bool:
    """Whether this is what Moodle calls everyone while their names are hidden."""
    return bool(_ANONYMOUS.fullmatch(name.strip()))


def is_worksheet(path: Path) -> bool:
    try:
        return _is_header(read_table(path, is_header=_is_header).header)
    except UserError:
        return False


def read_worksheet(path: Path, people: People) -> Worksheet:
    """The worksheet, with each row matched to a student by id number or email, or else by a name that is unique."""
    table = read_table(path, is_header=_is_header)
    top, keys = Place(table.source, table.header_line), heading_keys(table.header)
    if not _is_header(table.header):
        raise UserError("is not a grading worksheet. In Moodle's assignment, choose Download grading worksheet.", top)
    rows = []
    for row in table.rows:
        cells = dict(zip(keys, map(plain_cell, row.cells), strict=True))
        if number := re.search(r"\d+$", cells["identifier"]):
            rows.append(Participant(number[0], cells, table.place(row), _by_login(cells, people)))
        elif cells["identifier"] and any(cells.get(key) for key in ("fullname", *EMAIL_HEADINGS)):
            raise UserError("the identifier has lost its number. Download the worksheet again.", table.place(row))
    if rows and not any(row.student or row.name for row in rows):
        mend = "Download it as someone who may see identities, or after they are revealed."
        raise UserError(f"does not say who its participants are. {mend}", top)
    taken = {row.student for row in rows}
    named = {row.number: ids[0] for row in rows if not row.student and len(ids := people.named(row.name)) == 1}
    uses = Counter(named.values())
    named = {number: id for number, id in named.items() if uses[id] == 1 and id not in taken}
    participants = {row.number: replace(row, student=row.student or named.get(row.number)) for row in rows}
    return Worksheet(path.name, dict(zip(keys, table.header, strict=True)), participants)


def find_worksheet(course: Course, named: Path | None = None) -> Worksheet | None:
    """The worksheet that is named, or else the roster if that is one."""
    path = named or (course.roster_path if course.roster_path and is_worksheet(course.roster_path) else None)
    return read_worksheet(path, People(course.roster().students)) if path else None


def _by_login(cells: Mapping[str, str], people: People) -> str | None:
    fits = (people.with_login(cells[key]) for key in (*EMAIL_HEADINGS, *ID_HEADINGS) if cells.get(key))
    return next((ids[0] for ids in fits if len(ids) == 1), None)


def _is_header(cells: Sequence[str]) -> bool:
    return {"identifier", "lastmodifiedgrade"} <= {*heading_keys(cells)}
