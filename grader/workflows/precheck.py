"""What a student can learn from their own folder: how each answer will be read, and how the public tests go."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal
from zoneinfo import ZoneInfo

from grader import files
from grader.answers.code import standalone_grader
from grader.answers.question import Decimal, Form
from grader.answers.reading import UnreadableAnswer
from grader.answers.registry import ANSWER_TYPES, is_no_answer, read
from grader.answers.typed_parts import why_unreadable
from grader.course.assignment_file import OWN_FILES
from grader.course.roster import Student
from grader.errors import Place, UserError
from grader.solver.filenames import CODE
from grader.solver.records import Limits, SourceFile, Suite
from grader.submissions.answers_file import parse_answers
from grader.submissions.findings import ANSWERS, Finding
from grader.submissions.own_folder import read_own_folder
from grader.submissions.records import AskedWork, ExpectedWork, Submission
from grader.submissions.starters import Starter
from grader.text import counted
from grader.workflows.sheet_json import FORMAT, FORMS

_MAX_FILE = 10 * files.MEGABYTE
_MOST_NOTES = 5
_VERSION = re.compile(r"v\d{3,}")  # a sheet that a class shares, on which students put their own id

State = Literal["ok", "blank", "note", "problem"]
_STATES: dict[str, State] = {"correct": "ok", "blank": "blank"}


@dataclass(frozen=True, slots=True)
class PrecheckLine:
    """One finding. `label` is empty where it is about a file as a whole."""

    label: str
    state: State
    text: str


def precheck(folder: Path) -> Iterator[PrecheckLine]:
    """What is wrong with the files, then a line for each part."""
    path = folder / FORMS
    if not path.is_file():
        raise UserError(f"has no {FORMS}. Run this in the folder that came with your sheet.", Place(folder))
    try:
        sheet = json.loads(files.read_bytes(path, _MAX_FILE))
        if sheet["format"] > FORMAT:
            raise UserError("was written by a newer betahat. Upgrade to read it.", Place(path))
        parts: dict[str, dict[str, Any]] = sheet["parts"]
        forms = {label: _form(part) for label, part in parts.items() if part["type"] != "code"}
        suites = {label: _suite(folder, part) for label, part in parts.items() if part["type"] == "code"}
        student, expected, code = _student(folder, sheet), _expected(folder, sheet), str(sheet["sheet"])
        decimal: Decimal = sheet["decimal"]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise UserError("is damaged. Download your folder again.", Place(path)) from error

    work, found = read_own_folder(folder, student, expected)
    is_shared = not student.name and _VERSION.fullmatch(student.id)
    yield from _about_files([each for each in found if not (is_shared and each.item.kind == "wrong-student")])
    if work.sheet and work.sheet.strip().lower() != code:
        yield PrecheckLine("", "problem", f"The file says `sheet: {work.sheet}`, but this folder's is `sheet: {code}`.")
    held = {piece for finding in found if finding.item.holds for piece in finding.pieces}
    if work.answered or ANSWERS not in held:
        yield from (_reading(label, form, work, decimal) for label, form in forms.items() if label not in work.unclear)
    yield from _public_tests({label: s for label, s in suites.items() if Path(s.file).stem not in held}, work.files)


def _student(folder: Path, sheet: dict[str, Any]) -> Student:
    """The sheet's student. Format 1 has only their id, so any full name or address in answers.txt passes as theirs."""
    if "known_as" in sheet:
        known = sheet["known_as"]
        return Student(str(sheet["student"]), str(known["name"]), str(known["email"]), dict(known["columns"]))
    path = folder / "answers.txt"
    said = (path.is_file() and parse_answers(files.decode(files.read_bytes(path, _MAX_FILE))).student) or ""
    return Student(str(sheet["student"]), said if " " in said else "", said if "@" in said else "")


def _expected(folder: Path, sheet: dict[str, Any]) -> ExpectedWork:
    parts = sheet["parts"]
    wording = {label: () for label, part in parts.items() if part["type"] != "code"} | sheet.get("wording", {})
    code = [part for part in parts.values() if part["type"] == "code"]
    starters = {part["file"]: _starter(part) for part in code}
    written = {label for label, part in parts.items() if ANSWER_TYPES[part["type"]].marked_by_staff}
    asked = AskedWork(tuple(parts), tuple(starters), written, starters.__getitem__, wording.get)
    data = sheet.get("data", [path.name for path in folder.glob("*.csv")])
    handouts = {*OWN_FILES, *data, *(part["tests"] for part in code if part["tests"])} - {"answers.txt"}
    return ExpectedWork(str(sheet["assignment"]), {str(sheet["student"]): asked}, ZoneInfo("UTC"), handouts)


def _starter(part: dict[str, Any]) -> Starter:
    return Starter((part.get("starter", ""), *part.get("other_starters", ())), tuple(part.get("defines", ())))


def _form(part: dict[str, Any]) -> Form:
    return Form(**{name: _as_tuples(value) for name, value in part.items()})


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value


def _suite(folder: Path, part: dict[str, Any]) -> Suite:
    name = Path(part["tests"] or "").name
    tests = SourceFile(name, files.decode(files.read_bytes(folder / name, _MAX_FILE)) if name else "")
    return Suite(
        part["file"], tests, tests if name else None, forbid=tuple(part["forbid"]), limits=Limits(**part["limits"])
    )


def _about_files(found: Sequence[Finding]) -> Iterator[PrecheckLine]:
    """A line for each finding about a file. One that will merely be passed over is a note, and no problem."""
    notes = [text for finding in found if finding.item.kind == "unused-file" for text in finding.advice]
    problems = (text for finding in found if finding.item.kind != "unused-file" for text in finding.advice)
    yield from (PrecheckLine("", "problem", text) for text in problems)
    yield from (PrecheckLine("", "note", text) for text in notes[:_MOST_NOTES])
    if notes[_MOST_NOTES:]:
        yield PrecheckLine("", "note", f"Nor will {counted(len(notes) - _MOST_NOTES, 'more file')}.")


def _reading(label: str, form: Form, work: Submission, decimal: Decimal) -> PrecheckLine:
    text = work.answers.get(label, "")
    if not text or is_no_answer(form, text):
        return PrecheckLine(label, "blank", "No answer.")
    try:
        reading = read(form, text, decimal)
    except UnreadableAnswer as error:
        return PrecheckLine(label, "problem", why_unreadable(error))
    if ANSWER_TYPES[form.type].marked_by_staff:
        return PrecheckLine(label, "ok", f"Staff will read: {text}")
    chosen = f" ({'; '.join(form.options[index] for index in sorted(reading.value))})" if form.options else ""
    return PrecheckLine(label, "ok", f"Read as {reading.shown}{chosen}")


def code_in(folder: Path) -> dict[str, bytes]:
    """The modules and notebooks in a folder."""
    paths = (path for path in sorted(folder.iterdir()) if path.suffix in CODE and path.is_file())
    return {path.name: files.read_bytes(path, _MAX_FILE) for path in paths}


def _public_tests(suites: Mapping[str, Suite], work: Mapping[str, bytes]) -> Iterator[PrecheckLine]:
    if not suites:
        return
    with standalone_grader("own") as grader:
        for label, suite in suites.items():
            if not suite.public_tests:
                yield PrecheckLine(label, "blank", f"{suite.file} has no public tests.")
                continue
            result = grader.run_public(suite, work)
            yield PrecheckLine(label, _STATES.get(result.verdict, "problem"), f"{suite.file}: {result.feedback}")
