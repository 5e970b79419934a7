"""Marking the typed parts of one exercise, in order, so that later answers can follow from earlier ones."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from grader.answers.following import Working
from grader.answers.question import NONE, Decimal, Question, Remark
from grader.answers.reading import UnreadableAnswer
from grader.answers.registry import is_no_answer
from grader.answers.results import PartResult, verdict_for
from grader.errors import UserError

OUR_FAULT = "This part could not be marked, through no fault of yours. Staff have been told."
# Where commas stand between thousands, 11,800 is no decimal: that would be written 11,8.
_DOUBTFUL_COMMA = {"point": r"\d,\d\d[1-9](?!\d)", "comma": r"\d,\d{3}(?!\d)"}
_FOLLOWS_ROUNDED = "It follows from your earlier answers."
_FOLLOWS_WRONG = "It follows from your own earlier answer, which was not right."
_WOULD_FOLLOW = "But for its rounding, it would follow from your earlier answers."


def why_unreadable(error: UnreadableAnswer) -> str:
    """The cause and the hint, with a pointer into the text where there is one."""
    if error.position is None or len(error.text) < 2:
        return f"This could not be read. {error.message}"
    before, after = error.text[: error.position][-30:], error.text[error.position :][:30]
    return f"This could not be read at the arrow: “{' '.join(f'{before}▸{after}'.split())}”. {error.message}"


def mark_all(
    questions: Mapping[str, Question[Any]], answers: Mapping[str, str], decimal: Decimal
) -> dict[str, PartResult]:
    """The result of each typed part, by name."""
    working = Working()
    results = {}
    for name, question in questions.items():
        text, points = answers.get(name, "").strip(), question.part.points
        try:
            blank = not text or is_no_answer(question.form, text)
            results[name] = PartResult("blank", NONE, points) if blank else _mark(question, text, decimal, working)
        except UnreadableAnswer as error:
            results[name] = PartResult("invalid", NONE, points, (why_unreadable(error),), text)
        except UserError as error:
            results[name] = PartResult("error", NONE, points, (OUR_FAULT,), text, staff_notes=str(error))
    return results


def _mark(question: Question[Any], text: str, decimal: Decimal, working: Working) -> PartResult:
    answer, shown = question.read(question.form, text, decimal)
    if question.marked_by_staff:
        return PartResult("unmarked", NONE, question.part.points, typed=text)
    credit = question.credit(answer)
    accepted, followed = credit == 1, False
    remark = question.praise(answer) if accepted else question.listed(answer) or question.diagnosis(answer)
    credit, explained = max(credit, remark.credit) if remark else credit, remark is not None

    for key in working.keys_for(question) if working.values and not accepted else ():
        with suppress(UserError):
            share = key.question.credit(answer)
            explained |= share == 1
            if share * key.share > credit:
                credit, followed, accepted = share * key.share, True, key.fair and share == 1
                remark = Remark((_FOLLOWS_ROUNDED if key.fair else _FOLLOWS_WRONG,))
            elif not (share or remark) and key.share and (rounding := key.question.misrounding(answer)):
                remark, explained = replace(rounding, notes=(_WOULD_FOLLOW, *rounding.notes)), True

    if not credit and re.search(_DOUBTFUL_COMMA[decimal], text):
        _refuse_if_right_otherwise(question, text, decimal)
    working.add(question, answer, accepted=accepted, derived=followed, explained=explained)
    notes, mistake = (remark.notes, remark.mistake) if remark else ((), None)
    return PartResult(verdict_for(credit), credit, question.part.points, notes, text, shown, mistake, followed)


def _refuse_if_right_otherwise(question: Question[Any], text: str, decimal: Decimal) -> None:
    """Raises `UnreadableAnswer` for an answer such as `2,582` that is right if its comma is taken the other way."""
    try:
        other = question.read(question.form, text, "comma" if decimal == "point" else "point")
    except UnreadableAnswer:
        return
    if question.credit(other.value) == 1:
        raise UnreadableAnswer("A comma here could be a decimal mark or stand between thousands. Write it like 1234.5.")
