"""One student's grade as Gradescope's results.json. What is visible at once says nothing about any key."""

from collections.abc import Iterator, Sequence
from typing import Any

from grader.answers.results import json_number
from grader.course.attention import Attention
from grader.course.rulebook import StudentRules
from grader.grading.grade import Grade, MarkedPart
from grader.maths.values import total
from grader.render.feedback import summary
from grader.render.sheets import who
from grader.text import counted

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
    """Results with no score, for which Gradescope reports a failed autograder, and not a zero."""
    return {"output": text, "output_format": "text", "stdout_visibility": "hidden"}


def unmarked(text: str, staff: str = "") -> Results:
    """Results for a fault that the student can mend. Gradescope shows them a message only if there is a score."""
    tests = [_test("For staff", staff, "hidden")] if staff else []
    return message(f"{text} {NOT_A_MARK}") | {"score": 0, "tests": tests}


def results(
    rules: StudentRules, grade: Grade, attention: Sequence[Attention], *, code_refused: bool = False
) -> Results:
    """A grade as results. Written answers, and code that could not be confined, are left for staff to mark by hand."""
    staff = "\n".join([f"Marked against sheet {grade.sheet} of {who(grade.student)}.", *_for_staff(grade, attention)])
    waiting = {label: marked.result for label, marked in grade.parts.items() if not marked.result.has_mark}
    errors = [result for result in waiting.values() if result.verdict == "error"]
    is_held = any(item.holds for item in attention if item.kind in _CAUSES)
    if grade.status == "error" and not (code_refused and all(result.code for result in errors)):
        # Gradescope would add up the tests' scores, if each had one.
        test = {name: value for name, value in _test("For staff", staff, "hidden").items() if name != "score"}
        return message(summary(grade)[0]) | {"tests": [test]}
    if grade.total is None and (grade.status not in ("error", "unmarked") or is_held):
        causes = dict.fromkeys(_CAUSES[item.kind] for item in attention if item.kind in _CAUSES)
        mend = ["Mend that and submit again, or ask staff."] if causes else []
        return unmarked(" ".join([*summary(grade), *causes, *mend]), staff)

    score, opening, closing = grade.total, _RECEIVED, summary(grade)
    if score is None:
        earned = total([marked.result.earned for marked in grade.parts.values() if marked.result.has_mark])
        score = earned * (1 - grade.penalty)
        closing = [f"Staff have yet to mark {', '.join(waiting)}. The score leaves that out, so it is not your total."]
        opening = f"{_RECEIVED} {closing[0]}"
        staff = f"Mark {', '.join(waiting)} by hand, or with `betahat grade`: the score leaves that out.\n{staff}"
    read = [f"{label}: {_reading(marked)}" for label, marked in grade.parts.items() if marked.key]
    tests = [
        *([_test("How your answers were read", "\n".join(read), "visible")] if read else []),
        *(_part(rules, label, marked) for label, marked in grade.parts.items()),
        _test("Total", "\n".join(closing), "visible" if rules.shows_verdicts_on_arrival(of_code=False) else LATER),
        _test("For staff", staff, "hidden"),
    ]
    return message(opening) | {"score": json_number(score), "tests": tests}


def _test(name: str, output: str, visibility: str) -> dict[str, Any]:
    shown = {"name": name, "output": output, "output_format": "text", "visibility": visibility}
    return shown | {"score": 0, "max_score": 0}


def _part(rules: StudentRules, label: str, marked: MarkedPart) -> dict[str, Any]:
    result = marked.result
    if not result.has_mark:
        return _test(label, f"Not marked yet. It is worth {counted(str(result.max_score), 'point')}.", "visible")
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
