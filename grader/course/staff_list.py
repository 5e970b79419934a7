"""The course's named staff, from staff.csv."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.course.headings import EMAIL_HEADINGS, first_filled, full_name, heading_keys, plain_cell
from grader.course.roster import MAX_ID_LENGTH, id_key
from grader.errors import Place, UserError, suggestion
from grader.tables import read_table

STAFF_FILE = "staff.csv"
ROLES = INSTRUCTOR, MARKER = "instructor", "marker"


@dataclass(frozen=True, slots=True)
class StaffMember:
    """An instructor or a marker. The one with no id stands for whoever holds the course's shared staff link."""

    id: str
    name: str
    email: str
    role: str

    @property
    def is_instructor(self) -> bool:
        return self.role == INSTRUCTOR

    @property
    def signature(self) -> str:
        """How their decisions are signed in the journal."""
        return f"{self.name} ({self.id})" if self.name and self.id else self.name or self.id


SHARED_LINK = StaffMember("", "the shared staff link", "", INSTRUCTOR)


@dataclass(frozen=True, slots=True)
class StaffList:
    """The staff by id. Whoever is on a faulty row is left out, and `faults` says why."""

    members: Mapping[str, StaffMember] = field(default_factory=dict)
    faults: Sequence[str] = ()


def read_staff(folder: Path) -> StaffList:
    """The staff of the course in this folder. There are none if it has no staff.csv."""
    path = next((each for each in sorted(folder.iterdir()) if each.name.lower() == STAFF_FILE), None)
    if not path:
        return StaffList()
    try:
        table = read_table(path, is_header=_is_header)
        if not _is_header(table.header):
            raise UserError("needs the columns `id`, `name`, `email` and `role`.", Place(path, table.header_line))
    except UserError as error:
        return StaffList(faults=[str(error)])
    keys, faults = heading_keys(table.header), []
    members: dict[str, StaffMember] = {}
    lines: dict[str, int] = {}
    for row in table.rows:
        cells = dict(zip(keys, map(plain_cell, row.cells), strict=True))
        member = StaffMember(cells["id"], full_name(cells), first_filled(cells, EMAIL_HEADINGS), cells["role"].lower())
        key = id_key(member.id)
        if fault := _fault(member, lines.get(key)):
            faults.append(str(UserError(fault, table.place(row))))
            members.pop(key, None)
        else:
            members[key] = member
        lines.setdefault(key, row.line)
    return StaffList({member.id: member for member in members.values()}, faults)


def _is_header(cells: Sequence[str]) -> bool:
    return {"id", "role"} <= set(heading_keys(cells))


def _fault(member: StaffMember, earlier_line: int | None) -> str:
    if not 0 < len(member.id) <= MAX_ID_LENGTH:
        return f"{member.name or 'this row'} needs an id of at most {MAX_ID_LENGTH} characters."
    if earlier_line:
        return f"the id '{member.id}' is also on line {earlier_line}. Give each person one row."
    if member.role not in ROLES:
        return f"the role '{member.role}' is neither `instructor` nor `marker`.{suggestion(member.role, ROLES)}"
    return ""
