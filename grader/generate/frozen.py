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
from typing import Any

from grader.answers.choice import ChoicePart, ChoiceQuestion
from grader.answers.question import DrawnPart, Frozen, Irreconcilable
from grader.answers.registry import ANSWER_TYPES
from grader.errors import Place, UserError
from grader.generate.exercise import Exercise
from grader.generate.printed import digest
from grader.generate.stored import from_json, to_json
from grader.generate.variant import Variant
from grader.maths.values import Value
from grader.spec.expression import Expression
from grader.spec.scope import Scope


def freeze(variant: Variant) -> Frozen:
    parts = {name: {"type": each.part.type, **each.freeze()} for name, each in variant.drawn_parts.items()}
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
        variant = Variant(exercise.id, scope, replay.drawn, dict(_parts(scope, frozen["parts"])))
        if variant.printed != frozen["printed"]:
            _compare(variant, frozen["printed"])
    except UserError as error:
        raise Irreconcilable(error.message, error.place) from error
    return variant


def _parts(scope: Scope, parts: dict[str, Frozen]) -> Iterator[tuple[str, DrawnPart[Any]]]:
    for name, issued in parts.items():
        part = scope.spec.parts[name]
        if isinstance(part, ChoicePart):
            issued = issued | {"options": _options_today(name, part, scope, issued["options"])}
        yield name, ANSWER_TYPES[part.type].thaw(name, part, scope, issued)


def _options_today(name: str, part: ChoicePart, scope: Scope, issued: list[list[Any]]) -> list[list[Any]]:
    """The options under the letters that they had, though some have since been moved or reworded."""
    order, texts = [index for index, _ in issued], tuple(text for _, text in issued)
    with suppress(IndexError, UserError):
        if ChoiceQuestion(part, scope, order).form.options == texts:
            return issued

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
    return [[found[text], text] for text in texts]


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
