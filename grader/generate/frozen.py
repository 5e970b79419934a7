"""A variant as plain data, and the same variant again under today's spec.

What is kept is what the student saw: the random draws, the printed values, the parts, how each part is to be typed
and rounded, and which option had which letter. Keys are not kept. They are worked out again, so that they can
be corrected.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from fractions import Fraction
from typing import Any

from grader.answers.algebraic import ExpressionQuestion
from grader.answers.choice import ChoiceQuestion
from grader.answers.numeric import NumericQuestion
from grader.answers.question import Question
from grader.answers.rule import Rule
from grader.errors import Place, UserError
from grader.generate.exercise import Exercise
from grader.generate.stored import from_json, to_json
from grader.generate.variant import Variant, digest
from grader.maths.values import Value
from grader.spec.expression import Expression
from grader.spec.parts import ChoicePart, ExpressionPart, NumericPart
from grader.spec.scope import Scope

Frozen = dict[str, Any]


class Irreconcilable(UserError):
    """Today's spec no longer describes what a student was given."""


def freeze(variant: Variant) -> Frozen:
    parts: dict[str, Frozen] = {}
    for name, part in variant.parts.items():
        parts[name] = {"type": part.type}
        question = variant.questions.get(name)
        if type(question) is ChoiceQuestion:
            shown = zip(question.order, question.form.options, strict=True)
            parts[name] |= {"options": [list(pair) for pair in shown], "multiple": question.part.multiple}
        elif type(question) is NumericQuestion:
            rule = question.rule
            limits = {
                "places": rule.places,
                "figures": rule.figures,
                "tolerance": rule.tolerance and str(rule.tolerance),
            }
            parts[name] |= {field: value for field, value in limits.items() if value is not None}
            if question.form.labels:
                parts[name]["labels"] = list(question.form.labels)
            if question.form.unit:
                parts[name]["unit"] = question.form.unit
        elif type(question) is ExpressionQuestion:
            parts[name]["symbols"] = list(question.form.symbols)
    draws = {}
    for name, drawn in variant.drawn.items():
        try:
            draws[name] = [to_json(value) for value in drawn]
        except TypeError as error:
            raise variant.spec.variables[name].failure(error) from error
    return {"draws": draws, "printed": variant.printed, "parts": parts, "fingerprint": variant.fingerprint}


def thaw(exercise: Exercise, frozen: Frozen) -> Variant:
    """The variant that was frozen. Raises `Irreconcilable` rather than change anything that the student saw."""
    drawn = {name: [from_json(value) for value in values] for name, values in frozen["draws"].items()}
    revised = _Replay(drawn, revise=True)
    try:
        return _thawed(exercise, frozen, revised)
    except UserError:
        if not revised.changed:
            raise
    return _thawed(exercise, frozen, _Replay(drawn, revise=False))


class _Replay:
    """Gives each variable the values that were drawn for it.

    A drawn row of a list, such as `['x²', true]`, may hold a key that has since been corrected. With `revise`, a row
    that is no longer in its list is replaced by the most similar one. That stands only if the sheet reads the same.
    """

    def __init__(self, drawn: dict[str, list[Value]], revise: bool) -> None:
        self.drawn = drawn
        self.revise = revise
        self.changed = False
        self.used: Counter[str] = Counter()

    def __call__(
        self, variable: str, function: Callable[..., Value], args: list[Value], keywords: dict[str, Value]
    ) -> Value:
        self.used[variable] += 1
        if self.used[variable] > len(self.drawn.get(variable, ())):
            raise ValueError(f"'{variable}' draws a value that was not drawn when the sheet was issued")
        value = self.drawn[variable][self.used[variable] - 1]
        rows = args[0] if args else None
        if not self.revise or type(rows) is not tuple or not rows or type(rows[0]) not in (tuple, dict):
            return value
        if function.__name__ == "choice" and len(args) == 1 and not keywords:
            return self._today(value, rows)
        return tuple([self._today(row, rows) for row in value]) if type(value) is tuple else value

    def _today(self, row: Value, rows: Value) -> Value:
        if row in rows or type(row) not in (tuple, dict):
            return row
        self.changed = True
        cells = _cells(row)
        return max(rows, key=lambda other: sum(cell in cells for cell in _cells(other)))


def _cells(row: Value) -> list[tuple[Value, Value]]:
    return list(row.items() if type(row) is dict else enumerate(row) if type(row) is tuple else ())


def _thawed(exercise: Exercise, frozen: Frozen, replay: _Replay) -> Variant:
    spec = exercise.spec
    scope = Scope(spec, replay)
    for name, issued in frozen["parts"].items():
        if name not in spec.parts:
            raise Irreconcilable(f"part '{name}' is gone.", Place(exercise.path))
        if spec.parts[name].type != issued["type"]:
            raise Irreconcilable(f"part '{name}' was issued as a {issued['type']}.", spec.parts[name].place)
    try:
        for name, variable in spec.variables.items():
            if variable.is_random and name in replay.drawn:
                scope[name]
                if replay.used[name] != len(replay.drawn[name]):
                    raise Irreconcilable(f"'{name}' draws fewer values than when it was issued.", variable.place)
        parts = {name: spec.parts[name] for name in frozen["parts"]}
        variant = Variant(exercise.id, scope, replay.drawn, parts, dict(_questions(scope, frozen["parts"])))
        if variant.printed != frozen["printed"]:
            _compare(variant, frozen["printed"])
    except UserError as error:
        raise Irreconcilable(error.message, error.place) from error
    return variant


def _questions(scope: Scope, parts: dict[str, Frozen]) -> Iterator[tuple[str, Question[Any]]]:
    for name, issued in parts.items():
        part = scope.spec.parts[name]
        if type(part) is NumericPart:
            yield name, _numeric(name, part, scope, issued)
        elif type(part) is ExpressionPart:
            question = ExpressionQuestion(part, scope)
            if gone := set(issued.get("symbols", ())) - set(question.form.symbols):
                raise Irreconcilable(f"the symbol {min(gone)} of part '{name}' is gone.", part.place)
            yield name, question
        elif type(part) is ChoicePart:
            if part.multiple != issued["multiple"]:
                raise Irreconcilable(f"`multiple` of part '{name}' is not as it was issued.", part.place)
            yield name, _choice(name, part, scope, issued["options"])


def _numeric(name: str, part: NumericPart, scope: Scope, issued: Frozen) -> NumericQuestion:
    """Answers are read with the unit and the labels that the sheet gave, though these have since been reworded."""
    tolerance = Fraction(issued["tolerance"]) if "tolerance" in issued else None
    question = NumericQuestion(part, scope, Rule(issued.get("places"), issued.get("figures"), tolerance))
    today = question.form
    labels = tuple(issued.get("labels", today.labels))
    if any(label in labels and labels[i : i + 1] != (label,) for i, label in enumerate(today.labels)):
        raise Irreconcilable(f"the labels of part '{name}' were issued as {', '.join(labels)}.", part.place)
    question.form = today._replace(labels=labels, unit=issued.get("unit", today.unit))
    return question


def _choice(name: str, part: ChoicePart, scope: Scope, issued: list[list[Any]]) -> ChoiceQuestion:
    """The options under the letters that they had, though some have since been moved or reworded."""
    order, texts = [index for index, _ in issued], tuple(text for _, text in issued)
    with suppress(IndexError, UserError):
        if (unmoved := ChoiceQuestion(part, scope, order)).form.options == texts:
            return unmoved

    today = {}
    for index, option in enumerate(part.options):
        with suppress(UserError):
            if index in order or not option.when or option.when.holds(scope):
                today[index] = str(option.text.fill(scope))
    found = {text: index for index, text in today.items() if text in texts}
    spare = {index: text for index, text in today.items() if text not in texts}
    nothing_moved = all(found[text] == index for index, text in issued if text in found)
    for index, text in issued:
        if text not in found:
            reworded = [other for other in spare if _NUMBERS.findall(spare[other]) == _NUMBERS.findall(text)]
            alike = {other: SequenceMatcher(None, text, spare[other]).ratio() for other in reworded}
            best = max(alike, key=lambda other: (alike[other], other == index), default=None)
            in_place = nothing_moved and index in alike and (best == index or max(alike.values()) < _REWORDED)
            if best is None or not (in_place or alike[best] >= _REWORDED):
                raise Irreconcilable(f"the option “{text}” of part '{name}' is gone.", part.place)
            found[text] = index if in_place else best
            del spare[found[text]]
    return ChoiceQuestion(part, scope, [found[text] for text in texts])


_REWORDED = 0.6
_NUMBERS = re.compile(r"(?<!\w)-?\d+(?:\.\d+)?")


def _compare(variant: Variant, issued: dict[str, str]) -> None:
    """Wording may add or drop the mention of a value. It may not change one, or put another number in its place."""
    today = variant.printed
    places = {expression.source: expression.place for expression in variant.shown()}
    dropped = {source: value for source, value in issued.items() if value not in today.values()}
    for source, value in issued.items():
        now = today.get(source, value)
        if source in dropped and source not in today:
            with suppress(UserError):
                now = digest(Expression(source, variant.spec.prompt.place), variant.scope)
        if now != value:
            message = f"`{source}` was printed as {value.lstrip(chr(39))} and would now be {now.lstrip(chr(39))}."
            raise Irreconcilable(message, places.get(source, variant.spec.prompt.place))
    lost = [value for value in dropped.values() if not value.startswith("'")]
    for source, value in today.items():
        if lost and value not in issued.values() and not value.startswith("'"):
            raise Irreconcilable(
                f"the sheet printed {lost[0]}, and would now print `{source}`, {value}.", places[source]
            )
