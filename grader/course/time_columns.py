"""The columns of a table that say when work was submitted, and tables that hold nothing else."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from grader.course.headings import EMAIL_HEADINGS, ID_HEADINGS, full_name, heading_keys, plain_cell
from grader.course.people import People
from grader.course.times import day_comes_first, time_in_cell, with_clock
from grader.errors import Place, UserError
from grader.tables import CellTable, read_tables

# Headings as `heading_keys` gives them, the most telling first.
_DATES = (
    "timestamp", "completiontime", "submitted", "submittedat", "submittedon", "lastmodifiedsubmission", "datetime",
    "datesubmitted", "submissiondate", "zeitstempel", "horodateur", "marcatemporal", "tijdstempel",
)  # fmt: skip
_CLOCKS = ("submissiontime", "timesubmitted", "time")
TIME_HEADINGS = (*_DATES, *_CLOCKS[:-1], "date", "time")


def time_texts(table: CellTable) -> list[str]:
    """When each row was submitted, as text; empty where it does not say. A date and a time may have a column each."""
    keys = heading_keys(table.header)
    best, day, clock = (
        next((keys.index(key) for key in headings if key in keys), None)
        for headings in (TIME_HEADINGS, (*_DATES, "date"), _CLOCKS)
    )
    if day is None or clock is None:
        return ["" if best is None else row.cells[best].strip(" -") for row in table.rows]
    return [with_clock(row.cells[day].strip(" -"), row.cells[clock].strip(" -")) for row in table.rows]


def read_times(path: Path, people: People, zone: ZoneInfo, day_first: bool | None) -> dict[str, datetime]:
    """When each student submitted, by id, from a table that names them and gives a time. The latest row counts."""
    times: dict[str, datetime] = {}
    for table in read_tables(path, is_header=_is_header):
        if not _is_header(table.header):
            raise UserError("needs the columns `id` and `submitted`.", Place(table.source, table.header_line))
        keys, texts = heading_keys(table.header), time_texts(table)
        order = day_comes_first(texts, day_first)
        for row, text in zip(table.rows, texts, strict=True):
            names = _names(dict(zip(keys, map(plain_cell, row.cells), strict=True)))
            if not text or not (names or any(map(str.isdigit, text))):
                continue
            student = next((ids[0] for name in names if len(ids := people.in_cell(name)) == 1), None)
            if student is None:
                who = f"'{names[0]}' is not exactly one student" if names else "this row names no student"
                raise UserError(f"{who}. Give their id.", table.place(row))
            moment = time_in_cell(text, zone, order, table.place(row))
            times[student] = max(moment, times.get(student, moment), key=datetime.timestamp)
    return times


def _names(cells: dict[str, str]) -> list[str]:
    """What a row calls its student, the surest first."""
    return list(filter(None, [*map(cells.get, (*ID_HEADINGS, *EMAIL_HEADINGS)), full_name(cells)]))


def _is_header(cells: Sequence[str]) -> bool:
    keys = heading_keys(cells)
    return any(key in TIME_HEADINGS for key in keys) and bool(_names({key: key for key in keys}))
