"""One student's grade as Gradescope's results.json. What is visible at once says nothing about any key."""

from collections.abc import Iterator, Sequence
from typing import Any

from grader.answers.results import json_number
from grader.course.attention import Attention
from grader.course.rulebook import StudentRules
from grader.grading.grade import Grade, MarkedPart
from grader.render.feedback import summary
from grader.render.sheets import who

Results = dict[str, Any]

# `after_due_date` would show verdicts to a student who has an extension that Gradescope was not told of.
LATER = "after_published"
NOT_A_MARK = "Nothing has been marked, and the 0 is not a mark."

_RECEIVED = "Your work was received. Marks for typed answers are shown when staff publish the grades."
_CAUSES = {
    "wrong-student": "The `student:` line of your answers names somebody else.",
    "wrong-assignment": "The `assignment:` line of your answers names another assignment.",
    "unknown-sheet": "The `sheet:` line of your answers does not name your sheet.",
    "conflict": "You sent two different versions of a file.",
    "misnamed": "Your code does not have the file name that your sheet asks for.",
    "unreadable-file": "A file could not be read. Send answers.txt as plain text, and code as .py files.",
}


def message(text: str) -> Results:
    """With no score, Gradescope reports that the autograder failed, and not a zero."""
    return {"output": text, "output_format": "text", "stdout_visibility": "hidden"}


def unmarked(text: str, staff: str = "") -> Results:
    """For what the student can mend. Gradescope shows them a message only if there is a score."""
    tests = [_test("For staff", staff, "hidden")] if staff else []
    return message(f"{text} {NOT_A_MARK}") | {"score": 0, "tests": tests}


def results(rules: StudentRules, grade: Grade, attention: Sequence[Attention]) -> Results:
    staff = "\n".join([f"Marked against sheet {grade.sheet} of {who(grade.student)}.", *_for_staff(grade, attention)])
    if grade.status == "error":
        return message(summary(grade)[0]) | {"tests": [_test("For staff", staff, "hidden")]}
    if grade.total is None:
        causes = dict.fromkeys(_CAUSES[item.kind] for item in attention if item.kind in _CAUSES)
        mend = ["Mend that and submit again, or ask staff."] if causes else []
        return unmarked(" ".join([*summary(grade), *causes, *mend]), staff)

    read = [f"{label}: {_reading(marked)}" for label, marked in grade.parts.items() if marked.key]
    tests = [
        *([_test("How your answers were read", "\n".join(read), "visible")] if read else []),
        *(_part(rules, label, marked) for label, marked in grade.parts.items()),
        _test(
            "Total", "\n".join(summary(grade)), "visible" if rules.shows_verdicts_on_arrival(of_code=False) else LATER
        ),
        _test("For staff", staff, "hidden"),
    ]
    return message(_RECEIVED) | {"score": json_number(grade.total), "tests": tests}


def _test(name: str, output: str, visibility: str) -> dict[str, Any]:
    shown = {"name": name, "output": output, "output_format": "text", "visibility": visibility}
    return shown | {"score": 0, "max_score": 0}


def _part(rules: StudentRules, label: str, marked: MarkedPart) -> dict[str, Any]:
    result = marked.result
    at_once = rules.shows_verdicts_on_arrival(of_code=bool(result.code))
    status = "passed" if result.verdict == "correct" or marked.void else "failed"
    marks = {"score": json_number(result.earned), "max_score": result.max_score, "status": status}
    return _test(label, result.feedback, "visible" if at_once else LATER) | marks


def _reading(marked: MarkedPart) -> str:
    result = marked.result
    return result.feedback if result.verdict == "invalid" else result.read_as or result.typed or "no answer"


def _for_staff(grade: Grade, attention: Sequence[Attention]) -> Iterator[str]:
    yield from (f"[{item.id}] {item.message}" for item in attention)
    yield from (f"{label}: {m.result.staff_notes}" for label, m in grade.parts.items() if m.result.staff_notes)
