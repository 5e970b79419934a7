"""Bringing a sheet of format 1, which has no copies, to format 2. Only here is anything matched by likeness."""

from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

from grader.answers.choice import ChoicePart, ChoiceQuestion
from grader.answers.question import Frozen, Irreconcilable
from grader.course.assignment import Assignment
from grader.errors import UserError
from grader.generate.exercise import Exercise
from grader.generate.frozen import DrawCall, Revision, freeze, thaw
from grader.generate.variant import Variant
from grader.issuing.pairing import NUMBERS, cells, option_text
from grader.maths.values import Value
from grader.spec.scope import Scope

_REWORDED = 0.6


class Likeness(Revision):
    """Lines up an edited spec with no copy to go by: a row or option that has gone is the one most like it."""

    def row(self, call: DrawCall, row: Value, rows: Value) -> Value:
        if row in rows:
            return row
        own = cells(row)
        return max(rows, key=lambda other: sum(cell in own for cell in cells(other)))

    def order(self, name: str, part: ChoicePart, scope: Scope, issued: list[list[Any]]) -> list[int]:
        order, texts = [index for index, _ in issued], tuple(text for _, text in issued)
        with suppress(IndexError, UserError):
            if ChoiceQuestion(part, scope, order).form.options == texts:
                return order

        today = {}
        for index, option in enumerate(part.options):
            with suppress(UserError):
                offered = index in order or not option.when or option.when.holds(scope)
                if offered and (wording := option_text(option, scope)) is not None:
                    today[index] = wording
        found = {text: index for index, text in today.items() if text in texts}
        spare = {index: text for index, text in today.items() if text not in texts}
        nothing_moved = all(found[text] == index for index, text in issued if text in found)
        for index, text in issued:
            if text not in found:
                reworded = [other for other in spare if NUMBERS.findall(spare[other]) == NUMBERS.findall(text)]
                alike = {other: SequenceMatcher(None, text, spare[other]).ratio() for other in reworded}
                best = max(alike, key=lambda other: (alike[other], other == index), default=None)
                in_place = nothing_moved and index in alike and (best == index or max(alike.values()) < _REWORDED)
                if best is None or not (in_place or alike[best] >= _REWORDED):
                    raise Irreconcilable(f"the option “{text}” of part '{name}' is gone.", part.place)
                found[text] = index if in_place else best
                del spare[found[text]]
        return [found[text] for text in texts]


def fit(exercise: Exercise, frozen: Frozen) -> Variant:
    """A frozen variant under a spec that may have been edited, with no copy to go by. Raises `Irreconcilable`."""
    return thaw(exercise, frozen, Likeness())


def fit_format_1(exercise: Exercise, frozen: Frozen) -> Variant:
    """A variant of 0.1.0, whose roots and logarithms were all symbolic, under today's spec."""
    return fit(exercise, frozen | {"symbolic": True})


def migrate(assignment: Assignment, problem: dict[str, Any]) -> list[str]:
    """Make a sheet's entry for one exercise refer to today's copy. Returns a line for each reworded option."""
    id, frozen = problem["exercise"], problem["variant"]
    if id not in assignment.exercises:
        raise Irreconcilable(f"'{id}' is no longer in the assignment.")
    variant, matched = fit_format_1(assignment.exercises[id], frozen), []
    for name, question in variant.questions.items():
        if isinstance(question, ChoiceQuestion):
            issued = frozen["parts"][name]
            texts = [text for _, text in issued["options"]]
            issued["options"] = [list(pair) for pair in zip(question.order, texts, strict=True)]
            for was, now in zip(texts, question.form.options, strict=True):
                if was != now:
                    issued["older_wording"] = True
                    matched.append(f"{id}/{name}: “{was}” is taken to be “{now}”")
    frozen |= {"draws": freeze(variant)["draws"], "symbolic": True}
    problem["copy"] = assignment.copies.today[id].name
    return matched
