"""A table with a row for each student and a column for each label, such as a form's responses."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from grader.course import headings
from grader.course.people import Ids, People
from grader.submissions import claims, findings
from grader.submissions.answers_file import AnswersFile, unknown_label
from grader.submissions.findings import ANSWERS, Finding, SourceBatch
from grader.submissions.placements import Placements
from grader.submissions.records import ExpectedWork, Submission
from grader.submissions.responses import (
    SHEET,
    WHO,
    TableResponse,
    is_header,
    label_columns,
    names_students,
    responses_in,
    unread_columns,
)
from grader.tables import SAMPLE_ROWS, FormulaText, read_tables, read_tabs


def read_answer_table(
    path: Path, parts: tuple[str, ...], people: People, expected: ExpectedWork, decisions: Placements
) -> SourceBatch:
    """The work in every tab that has a column to name the student and one for a label."""
    labels = {label for asked in expected.asked.values() for label in asked.labels}
    tabs = read_tables(path, is_header=lambda cells: is_header(cells, labels))
    items: list[Finding] = []
    every: list[TableResponse] = []
    for tab in tabs:
        columns = label_columns(tab, labels)
        items += unread_columns(tab, columns, "/".join(parts))
        every += responses_in(tab, columns, parts, expected)
    responses = defaultdict(list)
    for response in every:
        if decisions.ignores(response.parts):
            continue
        owner = decisions.owner(response.parts) or _sender(response, people, expected.version_ids)
        if isinstance(owner, Finding):
            items.append(owner)
        else:
            responses[owner].append(response)
    submissions = {}
    for student, rows in responses.items():
        submissions[student], found = _last_response(student, rows, people, expected, decisions)
        items += found
    if len(submissions) < len(people.students):
        items += _unread_tabs(path, "/".join(parts), people, submissions.keys())
    return SourceBatch(submissions, items if items or every else [findings.empty_source("/".join(parts))])


def _unread_tabs(path: Path, name: str, people: People, found: Collection[str]) -> Iterator[Finding]:
    """An item for each tab that has no known heading for who is who, and mentions a student who has no row."""
    for title, rows in read_tabs(path):
        if not any(names_students(row.cells) for row in rows[:SAMPLE_ROWS]):
            cells = {cell for row in rows for cell in row.cells if len(cell) > 2}
            if missing := sorted({id for cell in cells for id in people.find(cell) if id not in found}):
                yield findings.unread_tab(name, title, missing)


def _sender(response: TableResponse, people: People, versions: Collection[str]) -> str | Finding:
    """The one student whom the row's ids and addresses fit. Its name is used only where it has neither.

    The id of a shared version gives way to anything that names a student.
    """
    named = people.named(headings.full_name(response.cells))
    given = [response.cells[key] for key in WHO if response.cells.get(key)]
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
    student: str, rows: Sequence[TableResponse], people: People, expected: ExpectedWork, decisions: Placements
) -> tuple[Submission, list[Finding]]:
    rows = [row for row in rows if row.answers] or rows[:1]
    lasts = [_latest(group) for group in _by_question(rows)]
    for last in lasts:
        if any(row.answers != last[0].answers for row in last):
            return Submission(student), [findings.conflict(student, [row.subject for row in last], ANSWERS)]
    counted = _joined([last[0] for last in lasts])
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


def _by_question(rows: Sequence[TableResponse]) -> list[Sequence[TableResponse]]:
    """The rows in groups, if each tab has labels of its own. Otherwise they are all tries at the whole sheet."""
    layouts = list(dict.fromkeys(row.columns for row in rows))
    if sum(map(len, layouts)) > len(frozenset().union(*layouts)):
        return [rows]
    return [[row for row in rows if row.columns == layout] for layout in layouts]


def _joined(rows: Sequence[TableResponse]) -> TableResponse:
    """Rows from several tabs as one, which was sent when the last of them was."""
    cells = {key: text for row in reversed(rows) for key, text in row.cells.items() if text}
    answers = {label: text for row in rows for label, text in row.answers.items()}
    return replace(rows[0], cells=cells, answers=answers, times=max(row.times for row in rows))


def _latest(rows: Sequence[TableResponse]) -> Sequence[TableResponse]:
    """The rows that may have come last."""
    if not all(row.times for row in rows):
        return rows
    latest = [max(row.times[order].timestamp() for row in rows) for order in (0, 1)]
    return [row for row in rows if any(row.times[order].timestamp() == latest[order] for order in (0, 1))]


def _as_file(row: TableResponse, student: str, expected: ExpectedWork) -> AnswersFile:
    sheet = _sheet_named(row.cells, expected)
    labels = expected.of(student, sheet).labels
    problems = tuple(unknown_label(label, text, row.line) for label, text in row.answers.items() if label not in labels)
    answers = {label: text for label, text in row.answers.items() if label in labels}
    return AnswersFile(None, row.cells.get("assignment") or None, sheet, answers, problems=problems)


def _sheet_named(cells: Mapping[str, str], expected: ExpectedWork) -> str | None:
    """The row's sheet code. A shared version may also go by its id or its number."""
    said = headings.first_filled(cells, SHEET if expected.versions else SHEET[:-1])
    if said:
        return expected.version_code(said) or expected.version_code(f"v{said.lower().removeprefix('v'):0>3}") or said
    return next(filter(None, (expected.version_code(cells.get(key)) for key in WHO if expected.versions)), None)
