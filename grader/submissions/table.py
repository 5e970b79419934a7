"""A table with a row for each student and a column for each label, such as a form's responses."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from grader.course import headings
from grader.course.people import Ids, People
from grader.course.time_columns import TIME_HEADINGS, time_texts
from grader.course.times import TwoDates, day_comes_first, time_in_cell
from grader.errors import Place, UserError
from grader.files import fingerprint
from grader.submissions import claims, findings
from grader.submissions.answers_file import AnswersFile, quote, unknown_label
from grader.submissions.findings import ANSWERS, Batch, Finding, Subject
from grader.submissions.labels import split_label
from grader.submissions.placements import Placements
from grader.submissions.records import ExpectedWork, Submission
from grader.tables import CellTable, FormulaText, read_tables
from grader.text import printable

_ID = (*headings.ID_HEADINGS, *headings.EMAIL_HEADINGS, "student")
_NAME = (*headings.NAME_HEADINGS, *headings.FIRST_NAME_HEADINGS, *headings.LAST_NAME_HEADINGS)
_SHEET = ("sheet", "sheetcode", "sheetid", "version")
_OF_NO_USE = ("score", "totalscore", "totalpoints", "section", "starttime", "lastmodifiedtime", "")
_KNOWN = (*_ID, *_NAME, *TIME_HEADINGS, *_OF_NO_USE, "assignment", *_SHEET)
_QUESTION_WORDS = re.compile(r"^(?:whatis|enter|please)*your")
_ARITHMETIC = re.compile(r"=[-+*/().\d ]+")
_QUIZ_MARKS = re.compile(r".*\[(score|feedback)\]|(points|feedback) - .*", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True, slots=True)
class _TableResponse:
    """One row. `cells` has those that are not answers, under their heading keys.

    `times` is when it was sent if the day comes first, and if the month does; it is empty if the row does not say.
    """

    line: int
    tab: str
    parts: tuple[str, ...]
    cells: Mapping[str, str]
    answers: Mapping[str, str]
    times: tuple[datetime, ...]

    @property
    def submitted(self) -> datetime | None:
        return self.times[0] if len(set(self.times)) == 1 else None

    @property
    def subject(self) -> Subject:
        return Subject("/".join(self.parts), self.parts[-1], f"tab {self.tab}, " * bool(self.tab) + f"line {self.line}")


def read_answer_table(
    path: Path, parts: tuple[str, ...], people: People, expected: ExpectedWork, decisions: Placements
) -> Batch:
    """The work in every tab that has a column to name the student and one for a label."""
    labels = {label for asked in expected.asked.values() for label in asked.labels}
    tabs = read_tables(path, is_header=lambda cells: _is_header(cells, labels))
    items: list[Finding] = []
    every: list[_TableResponse] = []
    for tab in tabs:
        columns = _label_columns(tab, labels)
        items += _unread_columns(tab, columns, "/".join(parts))
        every += _responses(tab, columns, parts, expected)
    responses = defaultdict(list)
    for response in every:
        if decisions.ignores(response.parts):
            continue
        owner = decisions.owner(response.parts) or _sender(response, people, expected.versions.values())
        if isinstance(owner, Finding):
            items.append(owner)
        else:
            responses[owner].append(response)
    submissions = {}
    for student, rows in responses.items():
        submissions[student], found = _last_response(student, rows, people, expected, decisions)
        items += found
    return Batch(submissions, items if any(tab.rows for tab in tabs) else [findings.empty_source("/".join(parts))])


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


def _is_header(cells: Sequence[str], labels: Collection[str]) -> bool:
    return any(key in _ID + _NAME for key in _keys(cells)) and any(_label(cell, labels) for cell in cells)


def _label_columns(sheet: CellTable, labels: Collection[str]) -> dict[str, int]:
    place = Place(sheet.source, sheet.header_line)
    if not _is_header(sheet.header, labels):
        raise UserError(
            "is not a table of answers. It needs a column called id or email, and a column for each label "
            f"({findings.listing(sorted(labels))}); its columns are {findings.listing(map(quote, sheet.header))}.",
            place,
        )
    columns: dict[str, int] = {}
    for index, heading in enumerate(sheet.header):
        if (label := _label(heading, labels)) and columns.setdefault(label, index) != index:
            both = f"{quote(sheet.header[columns[label]])} and {quote(heading)}"
            raise UserError(f"the columns {both} both answer {label}. Rename or delete one.", place)
    return columns


def _unread_columns(sheet: CellTable, columns: Mapping[str, int], name: str) -> list[Finding]:
    unread = [
        heading or f"column {index + 1}"
        for index, (heading, key) in enumerate(zip(sheet.header, _keys(sheet.header), strict=True))
        if index not in columns.values()
        and not (heading and (key in _KNOWN or _QUIZ_MARKS.fullmatch(heading)))
        and any(row.cells[index] for row in sheet.rows)
    ]
    return [findings.unread_columns(name, unread)] if unread else []


def _responses(
    sheet: CellTable, columns: Mapping[str, int], table: tuple[str, ...], expected: ExpectedWork
) -> Iterator[_TableResponse]:
    others = {key: index for index, key in enumerate(_keys(sheet.header)) if key in _KNOWN}
    if "completiontime" in others and "id" in others and sheet.header[others["id"]] == sheet.header[0]:
        del others["id"]  # Microsoft Forms numbers its responses under this heading
    times = time_texts(sheet)
    day_first = day_comes_first(times, expected.day_first)
    for row, time in zip(sheet.rows, times, strict=True):
        cells = {key: headings.plain_cell(row.cells[index]) for key, index in others.items()}
        answers = {label: _answer(row.cells[index]) for label, index in columns.items() if row.cells[index]}
        who = next((cells[key] for key in _ID if cells.get(key)), headings.full_name(cells))
        if not who and (not answers or headings.FOOTER.fullmatch(time)):
            continue
        is_timed = re.search(r"\d", time) or (time and who)
        sent = _times(time, day_first, expected, sheet.place(row)) if is_timed else ()
        # A row is named by its content, since its line changes when the table is sorted or exported again.
        stamp = fingerprint(repr((who, sent[0].timestamp() if sent else None, sorted(answers.items()))).encode())[:8]
        parts = (*table, printable(who)[:80] or "unnamed", f"row-{stamp}")
        yield _TableResponse(row.line, sheet.tab, parts, cells, answers, sent)


def _answer(cell: str) -> str:
    """A formula with no stored value is its own answer if it is plain arithmetic, such as `=7/5`."""
    return cell[1:] if isinstance(cell, FormulaText) and _ARITHMETIC.fullmatch(cell) else cell


def _times(text: str, day_first: bool | None, expected: ExpectedWork, place: Place) -> tuple[datetime, ...]:
    """A form's 2/1/2027 is left with both its readings, unless lateness depends on which is meant."""
    try:
        return (time_in_cell(text, expected.zone, day_first, place),) * 2
    except TwoDates:
        both = tuple(time_in_cell(text, expected.zone, order, place) for order in (True, False))
        if expected.due and (max(both) if expected.is_penalised else min(both)) > expected.due:
            raise
        return both


def _sender(response: _TableResponse, people: People, versions: Collection[str]) -> str | Finding:
    """The one student whom the row's ids and addresses fit. Its name is used only where it has neither.

    The id of a shared version gives way to anything that names a student.
    """
    named = people.named(headings.full_name(response.cells))
    given = [response.cells[key] for key in _ID if response.cells.get(key)]
    personal = [text for text in given if text.lower() not in versions]
    given = personal if named or any(map(people.in_cell, personal)) else given
    fits: list[Ids] = [ids for text in given if (ids := people.in_cell(text))] if given else [named]
    if not any(fits):
        return findings.unmatched(response.subject, named, people)
    agreed = set(fits[0]).intersection(*fits)
    if len(agreed) == 1 and (not named or agreed <= set(named)):
        return agreed.pop()
    suspects = tuple(dict.fromkeys(id for ids in (*fits, named) for id in ids))
    return findings.ambiguous(response.subject, suspects, people)


def _last_response(
    student: str, rows: Sequence[_TableResponse], people: People, expected: ExpectedWork, decisions: Placements
) -> tuple[Submission, list[Finding]]:
    rows = [row for row in rows if row.answers] or rows[:1]
    last = _latest(rows)
    if any(row.answers != last[0].answers for row in last):
        return Submission(student), [findings.conflict(student, [row.subject for row in last], ANSWERS)]
    counted = last[0]
    if formulas := [label for label, text in counted.answers.items() if isinstance(text, FormulaText)]:
        return Submission(student), [findings.uncomputed(student, counted.subject, formulas)]
    parsed = _as_file(counted, student, expected)
    objection = claims.objection(student, counted.subject, parsed, people, expected.assignment)
    if objection and not decisions.vouches_for(counted.parts):
        return Submission(student), [objection]
    work, items = claims.accept(student, counted.subject, parsed)
    if not counted.answers:
        items.append(findings.blank(student, counted.subject))
    earlier = {label: text for row in rows for label, text in row.answers.items() if label not in counted.answers}
    return replace(work, submitted=counted.submitted), items + findings.dropped(Submission(student, earlier), work)


def _latest(rows: Sequence[_TableResponse]) -> Sequence[_TableResponse]:
    """The rows that may have come last."""
    if not all(row.times for row in rows):
        return rows
    latest = [max(row.times[order].timestamp() for row in rows) for order in (0, 1)]
    return [row for row in rows if any(row.times[order].timestamp() == latest[order] for order in (0, 1))]


def _as_file(row: _TableResponse, student: str, expected: ExpectedWork) -> AnswersFile:
    sheet = _sheet_named(row.cells, expected)
    labels = expected.of(student, sheet).labels
    problems = tuple(unknown_label(label, text, row.line) for label, text in row.answers.items() if label not in labels)
    answers = {label: text for label, text in row.answers.items() if label in labels}
    return AnswersFile(None, row.cells.get("assignment") or None, sheet, answers, problems=problems)


def _sheet_named(cells: Mapping[str, str], expected: ExpectedWork) -> str | None:
    """The row's sheet code. A shared version may also go by its id or its number."""
    said = headings.first_filled(cells, _SHEET if expected.versions else _SHEET[:-1])
    if said:
        return expected.version_code(said) or expected.version_code(f"v{said.lower().removeprefix('v'):0>3}") or said
    return next(filter(None, (expected.version_code(cells.get(key)) for key in _ID if expected.versions)), None)
