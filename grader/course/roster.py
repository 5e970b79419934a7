"""The class list, as an LMS or a spreadsheet saves it."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from grader.course.headings import (
    EMAIL_HEADINGS,
    FOOTER,
    ID_HEADINGS,
    NAME_HEADINGS,
    first_filled,
    full_name,
    heading_key,
    heading_keys,
    plain_cell,
)
from grader.errors import Place, UserError
from grader.tables import CellTable, FormulaText, read_tables

Kind = Literal["plain", "canvas", "moodle", "blackboard", "brightspace"]

MAX_ID_LENGTH = 200

_KEPT: Mapping[Kind, tuple[str, ...]] = {
    "canvas": ("Student", "ID", "SIS User ID", "SIS Login ID", "Section"),
    "moodle": ("ID number", "Email address", "Username"),
    "blackboard": ("Last Name", "First Name", "Username", "Student ID"),
    "brightspace": ("OrgDefinedId", "Username"),
    "plain": ("ID number", "Username"),
}
_BLACKBOARD_COLUMN = re.compile(r".*\|\d+|Last Access")
_NAME_SUFFIX = re.compile(r"(jn?r|sn?r|ii|iii|iv|esq|ph\.?d)\.?", re.IGNORECASE)
_ROUNDED = re.compile(r"\d[.,]\d+e\+?\d+|\de\+\d+", re.IGNORECASE)
_ORDINARY = re.compile(r"[A-Za-z0-9]([A-Za-z0-9._@+-]{0,78}[A-Za-z0-9_])?")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Student:
    """One person on the roster.

    `columns` keeps the cells that an LMS needs to import grades, by English heading. `listed_as` is their id in the
    roster's file, if that is no longer the one that their sheets were issued to.
    """

    id: str
    name: str = ""
    email: str = ""
    columns: Mapping[str, str] = field(default_factory=dict, hash=False)
    listed_as: str = ""


@dataclass(frozen=True, slots=True)
class Roster:
    """The students, with the headings of their file and the system that it came from."""

    students: tuple[Student, ...]
    header: tuple[str, ...] = ()
    kind: Kind = "plain"


def read_roster(path: Path) -> Roster:
    """The students in the file's order, from every tab that lists any.

    Each id comes from its own row alone, so later additions change none.
    """
    tabs = read_tables(path, is_header=_is_header)
    students: dict[str, Student] = {}
    for tab in tabs:
        earlier = students | {id_key(student.email): student for student in students.values() if student.email}
        for student, place in _listed(tab):
            known, by_email = earlier.get(id_key(student.id)), earlier.get(id_key(student.email))
            if not known and not (by_email and _are_one(by_email, student)):
                students[id_key(student.id)] = student
            elif known and not _are_one(known, student):
                message = f"the id '{student.id}' is {known.name}'s on an earlier tab. Give each student their own."
                raise UserError(message, place)
    if not students:
        raise UserError("lists no students. Put one on each row under the header.", Place(path))
    return Roster(tuple(students.values()), tabs[0].header, _kind(tabs[0]))


def _listed(tab: CellTable) -> Iterator[tuple[Student, Place]]:
    kind, keys = _kind(tab), heading_keys(tab.header)
    seen: dict[str, tuple[str, int]] = {}
    for row in tab.rows:
        student = _student(dict(zip(keys, map(plain_cell, row.cells), strict=True)), kind)
        if _is_footer(row.cells) or (kind == "canvas" and _is_canvas_extra(student)):
            continue
        for cell in row.cells:
            if isinstance(cell, FormulaText) and plain_cell(cell) in f"{student.id} {student.name} {student.email}":
                message = f"the formula {cell} has no stored value. Open the file in a spreadsheet, and save it."
                raise UserError(message, tab.place(row))
        _check_id(student, tab.place(row))
        first, line = seen.setdefault(id_key(student.id), (student.id, row.line))
        if line != row.line:
            how = "is also on" if first == student.id else f"differs only in letter case from '{first}' on"
            raise UserError(f"the id '{student.id}' {how} line {line}. Give each student their own.", tab.place(row))
        yield student, tab.place(row)


def _are_one(first: Student, second: Student) -> bool:
    """Whether two tabs list the same person, as one for the class and one for a section would."""
    one, other = (set(re.findall(r"\w+", student.name.casefold())) for student in (first, second))
    return one <= other or other <= one


def id_key(id: str) -> str:
    """An id in the form that file systems compare. Two with one key would share a folder on macOS or Windows."""
    return unicodedata.normalize("NFC", id.strip()).casefold()


def folder_name(id: str) -> str:
    """The name of a student's folder: their id if it is ordinary, or else a safe name that no other id gets."""
    if _ORDINARY.fullmatch(id) and not _WINDOWS_DEVICE.fullmatch(id):
        return id
    letters = unicodedata.normalize("NFKD", id).encode("ascii", "ignore").decode()
    readable = "-".join(re.findall(r"[A-Za-z0-9]+", letters))[:40]
    # No ordinary id begins with an underscore.
    return f"_{readable}_{hashlib.sha256(id.encode(errors='replace')).hexdigest()[:10]}"


def _is_header(cells: Sequence[str]) -> bool:
    return any(key in (*ID_HEADINGS, *EMAIL_HEADINGS, "student") for key in heading_keys(cells))


def _kind(sheet: CellTable) -> Kind:
    keys = heading_keys(sheet.header)
    place = Place(sheet.source, sheet.header_line)
    if not _is_header(sheet.header):
        found = ", ".join(sheet.header[:8])[:200]
        raise UserError(f"has no column of ids. Begin with the row id,name,email in place of: {found}", place)
    for heading, key in zip(sheet.header, keys, strict=True):
        if key in ID_HEADINGS + EMAIL_HEADINGS + NAME_HEADINGS and keys.count(key) > 1:
            raise UserError(f"has {keys.count(key)} columns called '{heading}'. Rename all but one.", place)
    present = {*keys}
    if "id" in keys and ({"sisuserid", "sisloginid"} & present or keys[:3] == ["student", "id", "section"]):
        return "canvas"
    if {"orgdefinedid", "endoflineindicator"} & present and {"orgdefinedid", "username"} & present:
        return "brightspace"
    has_own_columns = "username" in keys and any(map(_BLACKBOARD_COLUMN.fullmatch, sheet.header))
    if (has_own_columns or keys[:4] == ["lastname", "firstname", "username", "studentid"]) and "id" not in keys:
        return "blackboard"
    own_ids = present & {*ID_HEADINGS} - {"idnumber", "username"}
    layouts = ({"firstname", "emailaddress"}, {"firstname", "idnumber", "email"}, {"identifier", "lastmodifiedgrade"})
    return "moodle" if any(layout <= present for layout in layouts) and not own_ids else "plain"


def _student(cells: Mapping[str, str], kind: Kind) -> Student:
    columns = {heading: cells[key] for heading in _KEPT[kind] if (key := heading_key(heading)) in cells}
    name, email = full_name(cells), first_filled(cells, EMAIL_HEADINGS)
    match kind:
        case "canvas":
            name, login = _given_name_first(columns.setdefault("Student", name)), cells.get("sisloginid", "")
            # The SIS columns come and go with the rights of whoever exports the file. Canvas's own id is always there.
            id, email = cells["id"], email or (login if "@" in login else "")
        case "moodle":
            id = first_filled(cells, ("idnumber", "username")) or email
        case "blackboard":
            id = first_filled(cells, ("studentid", "username"))
        case "brightspace":
            id = cells.get("orgdefinedid", "").removeprefix("#") or cells.get("username", "").removeprefix("#")
        case "plain":
            id = cells[next(key for key in (*ID_HEADINGS, *_fallback_ids(cells)) if key in cells)]
    return Student(id, name, email, columns)


def _given_name_first(sortable: str) -> str:
    """The name in spoken order: `Martin King, Jr.` for `King, Jr., Martin` and for `King, Martin, Jr.`"""
    last, *rest = (piece.strip() for piece in sortable.split(","))
    suffixes = [piece for piece in rest if _NAME_SUFFIX.fullmatch(piece)] if len(rest) > 1 else []
    name = " ".join([*(piece for piece in rest if piece not in suffixes), last]).strip()
    return ", ".join([name, *suffixes])


def _fallback_ids(cells: Mapping[str, str]) -> tuple[str, ...]:
    """The headings that may hold ids if no usual one does. `student` is one, if another column holds the names."""
    return ("student", *EMAIL_HEADINGS) if "name" in cells else (*EMAIL_HEADINGS, "student")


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
