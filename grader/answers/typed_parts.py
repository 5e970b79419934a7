"""Marking the typed parts of one exercise, in order, so that later answers can follow from earlier ones."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from grader.answers.question import FULL, NONE, Decimal, Question
from grader.answers.reading import UnreadableAnswer
from grader.answers.results import PartResult, verdict_for
from grader.errors import UserError
from grader.maths.text import Text
from grader.maths.values import Value
from grader.spec.scope import Supposing

OUR_FAULT = "This part could not be marked, through no fault of yours. Staff have been told."


def why_unreadable(error: UnreadableAnswer) -> str:
    """The cause and the hint, with a pointer into the text where there is one."""
    if error.position is None or len(error.text) < 2:
        return f"This could not be read. {error.message}"
    before, after = error.text[: error.position][-30:], error.text[error.position :][:30]
    return f"This could not be read at the arrow: “{' '.join(f'{before}▸{after}'.split())}”. {error.message}"


@dataclass(frozen=True, slots=True)
class _Earlier:
    """A student's value for a variable. `accepted`: it was right, or rounded as told. `derived`: it followed."""

    value: Value
    accepted: bool
    derived: bool


def mark_all(
    questions: Mapping[str, Question[Any]], answers: Mapping[str, str], decimal: Decimal
) -> dict[str, PartResult]:
    earlier: dict[str, _Earlier] = {}
    results = {}
    for name, question in questions.items():
        text, points = answers.get(name, "").strip(), question.part.points
        try:
            results[name] = _mark(question, text, decimal, earlier) if text else PartResult("blank", NONE, points)
        except UnreadableAnswer as error:
            results[name] = PartResult("invalid", NONE, points, (why_unreadable(error),), text)
        except UserError as error:
            results[name] = PartResult("error", NONE, points, (OUR_FAULT,), text, staff_notes=str(error))
    return results


def _mark(question: Question[Any], text: str, decimal: Decimal, earlier: dict[str, _Earlier]) -> PartResult:
    reading = question.read(question.form, text, decimal)
    if question.marked_by_staff:
        return PartResult("unmarked", NONE, question.part.points, typed=text)
    answer = reading.value
    credit = question.credit(answer)
    accepted, followed, mistake = credit == 1, False, None
    notes: tuple[Text | str, ...] = ()

    if remark := question.praise(answer) if accepted else question.listed(answer) or question.diagnosis(answer):
        notes, mistake, credit = remark.notes, remark.mistake, max(credit, remark.credit)
    if not accepted and earlier:
        share, fair = _follow(question, answer, earlier)
        if share > credit:
            credit, followed, accepted, mistake = share, True, fair and share == 1, None
            notes = (_FOLLOWS_ROUNDED if fair else _FOLLOWS_WRONG,)

    if carried := question.carried(answer):
        earlier[carried[0]] = _Earlier(carried[1], accepted, followed)
    return PartResult(verdict_for(credit), credit, question.part.points, notes, text, reading.shown, mistake, followed)


_FOLLOWS_ROUNDED = "It follows from your earlier answers."
_FOLLOWS_WRONG = "It follows from your own earlier answer, which was not right."


def _follow(question: Question[Any], answer: Value, earlier: Mapping[str, _Earlier]) -> tuple[Fraction, bool]:
    """The credit for following on from earlier answers, and whether all of those were accepted."""
    spec, part = question.scope.spec, question.part
    names = [name for expression in part.deciding() for name in expression.names]
    share = spec.follow_through if part.follow_through is None else part.follow_through
    # A student may carry forward what they wrote down, or the unrounded value behind it.
    unrounded = {
        name: replace(given, value=question.scope[name]) if given.accepted else given
        for name, given in earlier.items()
        if not given.derived
    }
    best = NONE, False
    for own in (earlier,) if unrounded == earlier else (earlier, unrounded):
        used = spec.reach(names, stop=spec.givens | own.keys()) & own.keys()
        try:
            if all(own[name].value == question.scope[name] for name in used):
                continue
            followed = question.following(Supposing(question.scope, {name: own[name].value for name in used}))
            credit = followed.credit(answer) if followed else NONE
        except UserError:
            continue
        fair = all(own[name].accepted for name in used)
        best = max(best, (credit * (FULL if fair else share), fair))
    return best
