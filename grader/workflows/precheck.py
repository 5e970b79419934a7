"""What a student can learn from their own folder: how each answer will be read, and how the public tests go."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from grader import files
from grader.answers.code import CodePart, standalone_grader
from grader.answers.question import Decimal, Form
from grader.answers.reading import UnreadableAnswer
from grader.answers.registry import read
from grader.answers.typed_parts import why_unreadable
from grader.course.assignment import Assignment
from grader.course.roster import id_key
from grader.errors import Place, UserError
from grader.files import fingerprint
from grader.issuing.sheet import Sheet, SheetPart
from grader.solver.records import Limits, SourceFile, Suite
from grader.submissions.answers_file import AnswersFile, parse_answers
from grader.submissions.merging import module_name
from grader.submissions.names import is_copy_of, originals, split

FORMS = "sheet.json"
FORMAT = 1
_MAX_FILE = 10 * files.MEGABYTE

State = Literal["ok", "blank", "problem"]
_STATES: dict[str, State] = {"correct": "ok", "blank": "blank"}


@dataclass(frozen=True, slots=True)
class PrecheckLine:
    """One finding. `label` is empty where it is about the file as a whole."""

    label: str
    state: State
    text: str


def forms_json(assignment: Assignment, sheet: Sheet) -> str:
    """What `precheck` needs in order to read a student's answers and run their public tests. It holds no key."""
    decimal = assignment.course.settings.decimal
    head = {"format": FORMAT, "assignment": assignment.name, "student": sheet.student.id, "sheet": sheet.id}
    return json.dumps(head | {"decimal": decimal, "parts": {item.label: _stored(item) for item in sheet.items}})


def _stored(item: SheetPart) -> dict[str, Any]:
    if item.question:
        return {name: value for name, value in zip(Form._fields, item.question.form, strict=True) if value}
    part = item.part
    assert isinstance(part, CodePart)
    tests = part.public_tests and Path(part.public_tests.name).name
    code = {"file": part.file, "tests": tests, "starter": _stamp(part.starter.text if part.starter else "")}
    return {"type": "code", **code, "forbid": part.forbid, "limits": asdict(part.limits)}


def _stamp(code: str) -> str:
    return fingerprint(" ".join(code.split()).encode(errors="replace"))


def precheck(folder: Path) -> Iterator[PrecheckLine]:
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
        starters = {part["file"]: part.get("starter") for part in parts.values() if part["type"] == "code"}
        heads = {name: str(sheet[name]) for name in ("student", "assignment", "sheet")}
        decimal: Decimal = sheet["decimal"]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise UserError("is damaged. Download your folder again.", Place(path)) from error

    if forms:
        answers = parse_answers(files.decode(files.read_bytes(_answers_path(folder), _MAX_FILE)), parts)
        yield from _whole_file(answers, heads)
        twice = {problem.label for problem in answers.problems}
        for label, form in forms.items():
            if label in answers.answers or label not in twice:
                yield _reading(label, form, answers.answers.get(label, ""), decimal)
    yield from _public_tests(folder, suites, starters)


def _form(part: dict[str, Any]) -> Form:
    fields: dict[str, Any] = {name: tuple(value) if isinstance(value, list) else value for name, value in part.items()}
    return Form(**fields)


def _suite(folder: Path, part: dict[str, Any]) -> Suite:
    name = Path(part["tests"] or "").name
    tests = SourceFile(name, files.decode(files.read_bytes(folder / name, _MAX_FILE)) if name else "")
    return Suite(
        part["file"], tests, tests if name else None, forbid=tuple(part["forbid"]), limits=Limits(**part["limits"])
    )


def _answers_path(folder: Path) -> Path:
    found = sorted(path for path in folder.iterdir() if path.is_file() and is_copy_of(path.name, "answers.txt"))
    if len(found) > 1:
        names = " and ".join(path.name for path in found)
        raise UserError(f"holds {names}. Keep the one that you will hand in, and move the rest out.", Place(folder))
    return found[0] if found else folder / "answers.txt"


def _whole_file(answers: AnswersFile, heads: Mapping[str, str]) -> Iterator[PrecheckLine]:
    for name, expected in heads.items():
        if (given := getattr(answers, name)) and id_key(given) != id_key(expected):
            yield PrecheckLine(
                "", "problem", f"The file says `{name}: {given}`, but this folder's is `{name}: {expected}`."
            )
    for problem in answers.problems:
        yield PrecheckLine("", "problem", str(problem))


def _reading(label: str, form: Form, text: str, decimal: Decimal) -> PrecheckLine:
    if not text:
        return PrecheckLine(label, "blank", "No answer.")
    try:
        reading = read(form, text, decimal)
    except UnreadableAnswer as error:
        return PrecheckLine(label, "problem", why_unreadable(error))
    chosen = f" ({'; '.join(form.options[index] for index in sorted(reading.value))})" if form.options else ""
    return PrecheckLine(label, "ok", f"Read as {reading.shown}{chosen}")


def code_in(folder: Path) -> dict[str, bytes]:
    """The modules and notebooks in a student's own folder."""
    paths = (path for path in sorted(folder.iterdir()) if path.suffix in (".py", ".ipynb") and path.is_file())
    return {path.name: files.read_bytes(path, _MAX_FILE) for path in paths}


def _public_tests(
    folder: Path, suites: Mapping[str, Suite], starters: Mapping[str, str | None]
) -> Iterator[PrecheckLine]:
    if not suites:
        return
    tests = {suite.tests.name for suite in suites.values()}
    work = {name: content for name, content in code_in(folder).items() if name not in tests}
    for file, stamp in starters.items():
        # As in grading, an untouched starter gives way to a notebook or a copy.
        versions = [name for name in work if module_name(file).lower() in originals(split(name)[0])]
        if len(versions) > 1 and file in work and _stamp(files.decode(work[file])) == stamp:
            del work[file]
    with standalone_grader("own") as grader:
        for label, suite in suites.items():
            if not suite.public_tests:
                yield PrecheckLine(label, "blank", f"{suite.file} has no public tests.")
                continue
            result = grader.run_public(suite, work)
            yield PrecheckLine(label, _STATES.get(result.verdict, "problem"), f"{suite.file}: {result.feedback}")
