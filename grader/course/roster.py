"""The class list, as Canvas, Moodle or a spreadsheet saves it."""

import hashlib
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from grader.errors import Place, UserError
from grader.tables import CellTable, read_table

Kind = Literal["plain", "canvas", "moodle"]

# Headings as `heading_key` gives them, the most telling first.
ID_HEADINGS = (
    "id", "studentid", "studentidnumber", "studentnumber", "studentno", "idnumber", "sid", "matriculationnumber",
    "userid", "netid", "username", "login", "loginid", "sisuserid", "sisloginid",
)  # fmt: skip
EMAIL_HEADINGS = ("email", "emailaddress", "studentemail", "mail")
NAME_HEADINGS = ("name", "fullname", "studentname", "student")
FIRST_NAME_HEADINGS = ("firstname", "givenname", "forename", "first")
LAST_NAME_HEADINGS = ("lastname", "surname", "familyname", "last")

MAX_ID_LENGTH = 200

_KEPT: Mapping[Kind, tuple[str, ...]] = {
    "canvas": ("Student", "ID", "SIS User ID", "SIS Login ID", "Section"),
    "moodle": ("ID number", "Email address", "Username"),
    "plain": ("ID number", "Username"),
}
FOOTER = re.compile(r"[`=*_-]{3,}|(grand )?totals?\b.*", re.IGNORECASE)
_ROUNDED = re.compile(r"\d[.,]\d+e\+?\d+|\de\+\d+", re.IGNORECASE)
_ORDINARY = re.compile(r"[A-Za-z0-9]([A-Za-z0-9._@+-]{0,78}[A-Za-z0-9_])?")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Student:
    """`columns` keeps the cells that an LMS needs to import grades, under the LMS's own headings."""

    id: str
    name: str = ""
    email: str = ""
    columns: Mapping[str, str] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, slots=True)
class Roster:
    students: tuple[Student, ...]
    header: tuple[str, ...] = ()
    kind: Kind = "plain"


def read_roster(path: Path) -> Roster:
    """The students in the file's order. Each id comes from its own row alone, so later additions change none."""
    sheet = read_table(path, is_header=_is_header)
    kind = _kind(sheet)
    keys = [heading_key(heading) for heading in sheet.header]
    students: dict[str, tuple[Student, int]] = {}
    for row in sheet.rows:
        cells = {key: plain_cell(cell) for key, cell in zip(keys, row.cells, strict=True)}
        student = _student(cells, kind)
        if _is_footer(row.cells) or (kind == "canvas" and _is_canvas_extra(student)):
            continue
        _check_id(student, sheet.place(row))
        first, line = students.setdefault(id_key(student.id), (student, row.line))
        if line != row.line:
            how = "is also on" if first.id == student.id else f"differs only in letter case from '{first.id}' on"
            raise UserError(f"the id '{student.id}' {how} line {line}. Give each student their own.", sheet.place(row))
    if not students:
        raise UserError("lists no students. Put one on each row under the header.", Place(path))
    return Roster(tuple(student for student, _ in students.values()), sheet.header, kind)


def heading_key(heading: str) -> str:
    """`studentid` for `Student ID`, `student_id` and `Student-Id:`."""
    return re.sub(r"[\W_]+", "", heading.casefold())


def plain_cell(cell: str) -> str:
    """An id or name on one line, without the `.0` that a data tool puts after whole numbers."""
    return re.sub(r"^(\d+)\.0$", r"\1", " ".join(cell.split()))


def id_key(id: str) -> str:
    """Two ids with one key would share a folder on macOS or Windows."""
    return unicodedata.normalize("NFC", id.strip()).casefold()


def full_name(cells: Mapping[str, str]) -> str:
    """The name in a row whose cells are under their heading keys."""
    first, last = _first_filled(cells, FIRST_NAME_HEADINGS), _first_filled(cells, LAST_NAME_HEADINGS)
    whole = _first_filled(cells, NAME_HEADINGS)
    if first and last:
        return f"{first} {last}"
    return whole if first in whole and last in whole else f"{first or whole} {last or whole}".strip()


def folder_name(id: str) -> str:
    """The id if it is an ordinary one; otherwise a name that is safe on every system and that no other id gets."""
    if _ORDINARY.fullmatch(id) and not _WINDOWS_DEVICE.fullmatch(id):
        return id
    letters = unicodedata.normalize("NFKD", id).encode("ascii", "ignore").decode()
    readable = "-".join(re.findall(r"[A-Za-z0-9]+", letters))[:40]
    # No ordinary id begins with an underscore.
    return f"_{readable}_{hashlib.sha256(id.encode(errors='replace')).hexdigest()[:10]}"


def _is_header(cells: Sequence[str]) -> bool:
    return any(heading_key(cell) in (*ID_HEADINGS, *EMAIL_HEADINGS, "student") for cell in cells)


def _kind(sheet: CellTable) -> Kind:
    keys = [heading_key(heading) for heading in sheet.header]
    place = Place(sheet.source, sheet.header_line)
    if not _is_header(sheet.header):
        found = ", ".join(sheet.header[:8])[:200]
        raise UserError(f"has no column of ids. Begin with the row id,name,email in place of: {found}", place)
    for heading, key in zip(sheet.header, keys, strict=True):
        if key in ID_HEADINGS + EMAIL_HEADINGS + NAME_HEADINGS and keys.count(key) > 1:
            raise UserError(f"has {keys.count(key)} columns called '{heading}'. Rename all but one.", place)
    if "id" in keys and ({"sisuserid", "sisloginid"} & {*keys} or keys[:3] == ["student", "id", "section"]):
        return "canvas"
    own_ids = {*keys} & {*ID_HEADINGS} - {"idnumber", "username"}
    return "moodle" if {"firstname", "emailaddress"} <= {*keys} and not own_ids else "plain"


def _student(cells: Mapping[str, str], kind: Kind) -> Student:
    columns = {heading: cells[key] for heading in _KEPT[kind] if (key := heading_key(heading)) in cells}
    name, email = full_name(cells), _first_filled(cells, EMAIL_HEADINGS)
    if kind == "canvas":
        last, _, first = columns.setdefault("Student", name).partition(",")
        login = cells.get("sisloginid", "")
        # The SIS columns come and go with the rights of whoever exports the file. Canvas's own id is always there.
        return Student(cells["id"], f"{first} {last}".strip(), email or (login if "@" in login else ""), columns)
    if kind == "moodle":
        return Student(_first_filled(cells, ("idnumber", "username", "emailaddress")), name, email, columns)
    id_heading = next(key for key in (*ID_HEADINGS, *_fallback_ids(cells)) if key in cells)
    return Student(cells[id_heading], name, email, columns)


def _fallback_ids(cells: Mapping[str, str]) -> tuple[str, ...]:
    """A column called `student` holds ids if another column holds the names."""
    return ("student", *EMAIL_HEADINGS) if "name" in cells else (*EMAIL_HEADINGS, "student")


def _first_filled(cells: Mapping[str, str], keys: Sequence[str]) -> str:
    return next((cells[key] for key in keys if cells.get(key)), "")


def _is_footer(cells: Sequence[str]) -> bool:
    """Whether the row is a rule or a total, and no student."""
    first, *others = filter(None, cells)
    return bool(FOOTER.fullmatch(first)) and not any(re.search(r"[^\W\d]", cell) for cell in others)


def _is_canvas_extra(student: Student) -> bool:
    """Whether the row is Canvas's posting policy, its points possible, or its test student."""
    name = heading_key(student.columns["Student"])
    if not student.id:
        return name in ("", "pointspossible") and not student.columns.get("SIS User ID")
    return name in ("studenttest", "teststudent") and not student.columns.get("SIS User ID")


def _check_id(student: Student, place: Place) -> None:
    if not student.id:
        raise UserError(f"{student.name or 'this row'} has no id. Fill it in, or delete the row.", place)
    if len(student.id) > MAX_ID_LENGTH:
        raise UserError(f"the id is longer than the limit of {MAX_ID_LENGTH} characters.", place)
    if _ROUNDED.fullmatch(student.id):
        raise UserError(
            f"a spreadsheet has rounded the id to {student.id}. Export the list again, and keep the column as text.",
            place,
        )
