"""The table in which staff give marks for written answers, named by `marks` in the policy file."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from unicodedata import normalize

from grader.course.headings import heading_key, plain_cell
from grader.course.journal import JournalEntry
from grader.course.people import People
from grader.errors import Place, UserError, suggestion
from grader.files import fingerprint
from grader.tables import read_numbers, read_table

COLUMNS = ("id", "part", "score", "comment", "answer")
_NEEDED = COLUMNS[:3]


def text_stamp(text: str) -> str:
    """A short stand-in for an answer's text, which a trip through a spreadsheet does not change."""
    return fingerprint(normalize("NFC", " ".join(text.lstrip("' \t\n").split())).encode(errors="replace"))


def _is_header(cells: Sequence[str]) -> bool:
    return set(_NEEDED) <= set(map(heading_key, cells))


def read_marks(path: Path, people: People, labels: Collection[str]) -> Iterator[JournalEntry]:
    """A `mark` entry for each row that has a score. Its basis is the stamp of the row's answer, if it has one."""
    table = read_table(path, is_header=_is_header)
    if not _is_header(table.header):
        raise UserError("needs the columns `id`, `part` and `score`.", Place(path, table.header_line))
    keys = [heading_key(heading) for heading in table.header]
    seen: dict[tuple[str, str, str], tuple[JournalEntry, int]] = {}
    for row, score in zip(table.rows, read_numbers(table, keys.index("score")), strict=True):
        if score is None:
            continue
        cells, place = dict(zip(keys, row.cells, strict=True)), table.place(row)
        name, label = plain_cell(cells["id"]), plain_cell(cells["part"]).lower()
        if len(found := people.in_cell(name) or people.in_cell(name.lstrip("'"))) != 1:
            raise UserError(f"'{name}' is not exactly one student.{suggestion(name, people.students)}", place)
        if label not in labels:
            raise UserError(f"there is no part '{label}'. Give its label, such as 2a.", place)
        if score < 0 or "%" in cells["score"]:
            raise UserError(f"'{cells['score']}' is not a score. Give a number of points, or leave it empty.", place)
        basis = text_stamp(cells["answer"]) if cells.get("answer", "").strip() else ""
        entry = JournalEntry("mark", {"score": score, "comment": cells.get("comment", "")}, found[0], label, basis)
        first, line = seen.setdefault((found[0], label, basis), (entry, row.line))
        if first.value != entry.value:
            raise UserError(f"{found[0]}'s {label} is also marked on line {line}. Keep one.", place)
        yield entry
