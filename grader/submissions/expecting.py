"""Works out, from the issued record, what each student is to hand in."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

from grader.answers.code import CodePart
from grader.answers.registry import ANSWER_TYPES
from grader.course.assignment import Assignment
from grader.course.assignment_file import OWN_FILES, handed_out
from grader.course.roster import Student
from grader.errors import UserError
from grader.issuing.edits import issued_starters
from grader.issuing.record import IssuedRecord, IssuedSheet
from grader.issuing.sheet import SheetPart, open_sheet
from grader.spec.parts import Part
from grader.submissions.handed_out import noted_handouts
from grader.submissions.records import AskedWork, ExpectedWork
from grader.submissions.starters import Starter


def expected_work(assignment: Assignment, record: IssuedRecord) -> ExpectedWork:
    """What intake needs to know. A student's draws are opened only if their files call for it."""
    asked = {id: _asked(assignment, sheets) for id, sheets in record.sheets.items()}
    shared = [issued for sheets in record.sheets.values() for issued in sheets if issued.anonymous]
    names = {*OWN_FILES, *(name for exercise in assignment.exercises.values() for name in handed_out(exercise))}
    code = {part.file for exercise in assignment.exercises.values() for part in exercise.spec.code_parts}
    course = assignment.course
    return ExpectedWork(
        assignment.name,
        asked,
        course.zone,
        handouts=names - {"answers.txt", *code},
        handout_stamps=noted_handouts(assignment),
        versions={issued.sheet: issued.student for issued in shared},
        any_version=_asked(assignment, shared),
        roster=course.roster_path,
        day_first=course.day_first,
        due=assignment.terms.due,
        is_penalised=bool(assignment.terms.late),
    )


def _asked(assignment: Assignment, sheets: Sequence[IssuedSheet]) -> AskedWork:
    parts = list(_parts(assignment, sheets))
    code = dict.fromkeys(part.file for _, part in parts if isinstance(part, CodePart))
    typed = {label for label, part in parts if not isinstance(part, CodePart)}
    wording: dict[str, list[str]] = {}

    def wording_above(label: str) -> list[str] | None:
        if label in typed and not wording:
            wording.update(_wording(assignment, sheets))
        return wording.get(label, []) if label in typed else None

    return AskedWork(
        labels={label for issued in sheets for label in issued.labels},
        code_files=tuple(code),
        written={label for label, part in parts if ANSWER_TYPES[part.type].marked_by_staff},
        starter=cache(lambda file: _starter(assignment, sheets, file)),
        wording=wording_above,
    )


def _parts(assignment: Assignment, sheets: Sequence[IssuedSheet]) -> Iterator[tuple[str, Part]]:
    for posed in (posed for issued in sheets for posed in issued.posed if posed.exercise in assignment.exercises):
        parts = assignment.exercises[posed.exercise].spec.parts
        yield from ((label, parts[name]) for name, label in posed.labels if name in parts)


def _starter(assignment: Assignment, sheets: Sequence[IssuedSheet], file: str) -> Starter:
    """Every version of the file that the student may have been given, on any of their sheets."""
    versions: dict[str, None] = {}
    for issued in sheets:
        for place, posed in enumerate(issued.posed):
            parts = assignment.exercises[posed.exercise].spec.parts if posed.exercise in assignment.exercises else {}
            if names := {name for name, part in parts.items() if isinstance(part, CodePart) and part.file == file}:
                given = issued_starters(assignment, posed, issued.variants()[place])
                versions |= {text: None for name, text in given if name in names}
    return Starter.of(*versions)


def _wording(assignment: Assignment, sheets: Sequence[IssuedSheet]) -> dict[str, list[str]]:
    wording: dict[str, list[str]] = {}
    for item in _items(assignment, sheets):
        with suppress(UserError):
            wording.setdefault(item.label, []).extend(item.comments)
    return wording


def _items(assignment: Assignment, sheets: Sequence[IssuedSheet]) -> Iterator[SheetPart]:
    for issued in sheets:
        with suppress(UserError):  # grading reports a sheet that no longer opens
            yield from open_sheet(assignment, Student(issued.student), issued).items
