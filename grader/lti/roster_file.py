"""The roster that is taken from the LMS. It only ever grows, and nobody's id changes."""

import re
import tempfile
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path

from grader import files
from grader.course.course import SETTINGS, Course
from grader.course.roster import Roster, Student, folder_name, id_key, read_roster
from grader.errors import Place, UserError
from grader.lti.matching import NUMBER_COLUMNS
from grader.lti.store import LmsAccount
from grader.tables import read_table

_MARK = "In LMS"
_HEADER = ("id", "name", "email", "ID number", "Username", _MARK)

_Row = dict[str, str]


def is_from_lms(roster: Roster) -> bool:
    """Whether the roster was taken from the LMS. The file itself says so, so that replacing it ends that."""
    return _MARK in roster.header


def write_roster(
    course: Course, matched: Mapping[str, LmsAccount], new: Sequence[LmsAccount]
) -> tuple[list[str], Path | None]:
    """Bring the `matched` students, by id, up to date, and add the `new`.

    Returns the ids of the new, and where any roster of another kind has been kept.
    """
    roster, old = course.roster(), course.roster_path
    path = old if old and old.suffix.lower() == ".csv" else course.folder / "roster.csv"
    if course.settings.roster and path != old:
        mend = f"Save it as CSV and name that in {SETTINGS}, or remove `roster` there."
        raise UserError(f"cannot be added to, as it is not a CSV file. {mend}", Place(course.settings.roster))
    header, rows = _table(roster, path)
    for student, row in zip(roster.students, rows, strict=True):
        account = matched.get(student.id)
        row.update(_details(account) if account else {_MARK: "no"})
    taken = {_blurred(id) for student in roster.students for id in (student.id, student.listed_as)}
    for account in new:
        rows.append({"id": _free_id(account, taken), **_details(account)})
    if not rows:
        raise UserError("the LMS lists no students in this course yet.")
    text = files.spreadsheet_csv([header, *([row.get(heading, "") for heading in header] for row in rows)])
    _check_ids(text, [row["id"] for row in rows], path)
    kept = _keep(course, old) if old and not is_from_lms(roster) else None
    if not (path.exists() and path.read_bytes() == text.encode(errors="replace")):
        files.write(path, text, durable=True)
    if old and old != path:
        old.unlink()
    listed = Course(course.folder, course.settings).roster().students
    return [student.id for student in listed[len(roster.students) :]], kept


def _table(roster: Roster, path: Path) -> tuple[Sequence[str], list[_Row]]:
    """The roster as our table. Columns that staff have added to it stay."""
    rows = list(map(_row, roster.students))
    if not (is_from_lms(roster) and path.exists()):
        return _HEADER, rows
    table = read_table(path, is_header=lambda cells: _MARK in cells)
    if "id" not in table.header:
        return _HEADER, rows
    own = {row.cells[table.header.index("id")]: dict(zip(table.header, row.cells, strict=True)) for row in table.rows}
    before = (own.get(student.listed_as or student.id, {}) for student in roster.students)
    return [*dict.fromkeys([*_HEADER, *table.header])], [old | row for old, row in zip(before, rows, strict=True)]


def _row(student: Student) -> _Row:
    numbers = (student.columns.get(column, "") for column in NUMBER_COLUMNS)
    logins = (student.columns.get(column, "") for column in ("Username", "SIS Login ID"))
    return {
        "id": student.id,
        "name": student.name,
        "email": student.email,
        "ID number": next(filter(None, numbers), "").removeprefix("#"),
        "Username": next(filter(None, logins), "").removeprefix("#") or student.listed_as,
    }


def _details(account: LmsAccount) -> _Row:
    details = {"name": account.name, "email": account.email, "ID number": account.number, _MARK: "yes"}
    return {heading: text for heading, text in details.items() if text}


def _blurred(id: str) -> str:
    return id_key(id).lstrip("0")


def _free_id(account: LmsAccount, taken: set[str]) -> str:
    """The id that the student had before, or their number, their email or a code. It joins those that are `taken`."""
    code = files.fingerprint(account.issuer.encode(), account.user.encode(errors="replace"))
    for id in account.student, account.number, account.email, f"lms-{code[:8]}":
        is_ordinary = folder_name(id) == id and (id.isdigit() or not _is_number(id))
        if id and (is_ordinary or id == account.student) and _blurred(id) not in taken:
            break
    else:
        id = f"lms-{code}"
    taken.add(_blurred(id))
    return id


def _is_number(text: str) -> bool:
    """Whether a spreadsheet would take the text for a number, as it does `12e45`."""
    return bool(re.fullmatch(r"[\d.]+(e\+?\d+)?", text, re.IGNORECASE))


def _check_ids(text: str, ids: Sequence[str], path: Path) -> None:
    """Read the new roster back before it replaces the old one."""
    with tempfile.TemporaryDirectory() as folder:
        files.write(trial := Path(folder) / path.name, text)
        try:
            read = [student.id for student in read_roster(trial).students]
        except UserError as error:
            raise UserError(
                f"is left as it was, as the new one would be faulty: {error.message}", Place(path)
            ) from None
    if read != ids:
        changed = next((id for id in ids if id not in read), "")
        raise UserError(f"is left as it was, as the id '{changed}' would not survive being saved as CSV.", Place(path))


def _keep(course: Course, old: Path) -> Path:
    copy = course.private / f"{old.stem}-{datetime.now(course.zone):%Y%m%d-%H%M%S}{old.suffix}"
    files.write(copy, old.read_bytes(), durable=True, mode=0o600)
    return copy
