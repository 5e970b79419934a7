"""Reads the columns and rows of one table of answers, without asking whose they are."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from grader.course import headings
from grader.course.time_columns import TIME_HEADINGS, time_texts
from grader.course.times import TwoDates, day_comes_first, time_in_cell
from grader.errors import Place, UserError
from grader.files import fingerprint
from grader.submissions import findings
from grader.submissions.answers_file import quote
from grader.submissions.findings import FEW, Finding, Subject
from grader.submissions.labels import split_label
from grader.submissions.records import ExpectedWork
from grader.tables import CellTable, FormulaText
from grader.text import listing, printable

WHO = (*headings.ID_HEADINGS, *headings.EMAIL_HEADINGS, "student")
_NAME = (*headings.NAME_HEADINGS, *headings.FIRST_NAME_HEADINGS, *headings.LAST_NAME_HEADINGS)
SHEET = ("sheet", "sheetcode", "sheetid", "version")
_OF_NO_USE = ("score", "totalscore", "totalpoints", "section", "starttime", "lastmodifiedtime", "")
_KNOWN = (*WHO, *_NAME, *TIME_HEADINGS, *_OF_NO_USE, "assignment", *SHEET)
_QUESTION_WORDS = re.compile(r"^(?:whatis|enter|please)*your")
_ARITHMETIC = re.compile(r"=[-+*/().\d ]+")
_QUIZ_MARKS = re.compile(r".*\[(score|feedback)\]|(points|feedback) - .*", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True, slots=True)
class TableResponse:
    """One row. `cells` has those that are not answers, by heading key, and `columns` the labels that its tab has.

    `times` is when it was sent if the day comes first, and if the month does; it is empty if the row does not say.
    """

    line: int
    tab: str
    parts: tuple[str, ...]
    cells: Mapping[str, str]
    answers: Mapping[str, str]
    times: tuple[datetime, ...]
    columns: frozenset[str]

    @property
    def submitted(self) -> datetime | None:
        return self.times[0] if len(set(self.times)) == 1 else None

    @property
    def subject(self) -> Subject:
        return Subject("/".join(self.parts), self.parts[-1], f"tab {self.tab}, " * bool(self.tab) + f"line {self.line}")


def _keys(header: Sequence[str]) -> list[str]:
    return [_QUESTION_WORDS.sub("", key) for key in headings.heading_keys(header)]


def _label(heading: str, labels: Collection[str]) -> str | None:
    """The label that begins a heading such as `2a`, `Q2a` or `2a. Write down X'X`."""
    if _QUIZ_MARKS.fullmatch(heading):
        return None
    heading = re.sub(r"^(\d+)(\.0+)?(e\+0+)?$", r"\1", heading, flags=re.IGNORECASE)
    spellings = (heading.replace("_", " ") + ":", re.sub(r"\s[-–—]\s", ": ", heading, count=1))
    found = (split_label(spelling, labels) for spelling in spellings)
    return next((start.label for start in found if start and start.label in labels), None)


def names_students(cells: Sequence[str]) -> bool:
    """Whether a row has a heading such as `id`, `email` or `name`."""
    return any(key in WHO + _NAME for key in _keys(cells))


def is_header(cells: Sequence[str], labels: Collection[str]) -> bool:
    return names_students(cells) and any(_label(cell, labels) for cell in cells)


def label_columns(sheet: CellTable, labels: Collection[str]) -> dict[str, int]:
    place = Place(sheet.source, sheet.header_line)
    if not is_header(sheet.header, labels):
        raise UserError(
            "is not a table of answers. It needs a column called id or email, and a column for each label "
            f"({listing(sorted(labels), FEW)}); its columns are {listing(map(quote, sheet.header), FEW)}.",
            place,
        )
    columns: dict[str, int] = {}
    for index, heading in enumerate(sheet.header):
        if (label := _label(heading, labels)) and columns.setdefault(label, index) != index:
            both = f"{quote(sheet.header[columns[label]])} and {quote(heading)}"
            raise UserError(f"the columns {both} both answer {label}. Rename or delete one.", place)
    return columns


def unread_columns(sheet: CellTable, columns: Mapping[str, int], name: str) -> list[Finding]:
    unread = [
        heading or f"column {index + 1}"
        for index, (heading, key) in enumerate(zip(sheet.header, _keys(sheet.header), strict=True))
        if index not in columns.values()
        and not (heading and (key in _KNOWN or _QUIZ_MARKS.fullmatch(heading)))
        and any(row.cells[index] for row in sheet.rows)
    ]
    return [findings.unread_columns(name, unread)] if unread else []


def responses_in(
    sheet: CellTable, columns: Mapping[str, int], table: tuple[str, ...], expected: ExpectedWork
) -> Iterator[TableResponse]:
    others = {key: index for index, key in enumerate(_keys(sheet.header)) if key in _KNOWN}
    if "completiontime" in others and "id" in others and sheet.header[others["id"]] == sheet.header[0]:
        del others["id"]  # Microsoft Forms numbers its responses under this heading
    times = time_texts(sheet)
    day_first = day_comes_first(times, expected.day_first)
    for row, time in zip(sheet.rows, times, strict=True):
        cells = {key: headings.plain_cell(row.cells[index]) for key, index in others.items()}
        answers = {label: _answer(row.cells[index]) for label, index in columns.items() if row.cells[index]}
        who = next((cells[key] for key in WHO if cells.get(key)), headings.full_name(cells))
        if not who and (not answers or headings.FOOTER.fullmatch(time)):
            continue
        is_timed = re.search(r"\d", time) or (time and who)
        sent = _times(time, day_first, expected, sheet.place(row)) if is_timed else ()
        # A row is named by its content, since its line changes when the table is sorted or exported again.
        stamp = fingerprint(repr((who, sent[0].timestamp() if sent else None, sorted(answers.items()))).encode())[:8]
        parts = (*table, printable(who)[:80] or "unnamed", f"row-{stamp}")
        yield TableResponse(row.line, sheet.tab, parts, cells, answers, sent, frozenset(columns))


def _answer(cell: str) -> str:
    """The answer in a cell. A formula with no stored value counts if it is plain arithmetic, such as `=7/5`."""
    return cell[1:] if isinstance(cell, FormulaText) and _ARITHMETIC.fullmatch(cell) else cell


def _times(text: str, day_first: bool | None, expected: ExpectedWork, place: Place) -> tuple[datetime, ...]:
    """The time read day first and month first. Where the two differ and lateness depends on which, it is an error."""
    try:
        return (time_in_cell(text, expected.zone, day_first, place),) * 2
    except TwoDates:
        both = tuple(time_in_cell(text, expected.zone, order, place) for order in (True, False))
        if expected.due and (max(both) if expected.is_penalised else min(both)) > expected.due:
            raise
        return both
