"""A variant as plain data, and the same variant again from that data.

What is kept is what the student saw: the random draws, the printed values, the parts, how each part is to be typed
and rounded, and which option had which letter. Keys are not kept. They are worked out again, so that they can
be corrected.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from grader.answers.choice import ChoicePart
from grader.answers.question import DrawnPart, Frozen, Irreconcilable
from grader.answers.registry import ANSWER_TYPES
from grader.errors import Place, UserError
from grader.generate.exercise import Exercise
from grader.generate.printed import digest_of
from grader.generate.sharing import SharingScope
from grader.generate.stored import from_json, to_json
from grader.generate.variant import Variant
from grader.maths.values import Value
from grader.spec.expression import Expression
from grader.spec.scope import Scope

DrawCall = tuple[str, int]
"""A variable, and which of its random draws this is."""


class DamagedVariant(UserError):
    """Data that `freeze` cannot have written."""


class Revision:
    """How a spec's rows and options line up with those that a variant was drawn from. By default none has changed."""

    def row(self, call: DrawCall, row: Value, rows: Value) -> Value:
        """Today's form of a drawn row, such as `['x²', true]`, which may hold a key that has since been corrected."""
        return row

    def order(self, name: str, part: ChoicePart, scope: Scope, issued: list[list[Any]]) -> list[int]:
        """The place in today's part of the option under each letter. `issued` has the place and text that each had."""
        return [index for index, _ in issued]


_UNREVISED = Revision()


def freeze(variant: Variant) -> Frozen:
    """The variant as data for JSON."""
    parts = {name: {"type": each.part.type, **each.freeze()} for name, each in variant.drawn_parts.items()}
    draws = {}
    for name, drawn in variant.drawn.items():
        try:
            draws[name] = [to_json(value) for value in drawn]
        except TypeError as error:
            raise variant.spec.variables[name].failure(error) from error
    frozen: Frozen = {"draws": draws, "printed": variant.printed, "parts": parts, "fingerprint": variant.fingerprint}
    if variant.scope.symbolic:
        frozen["symbolic"] = True
    complete_in = {name: list(columns) for name, columns in variant.scope.complete_in.items()}
    return frozen | {"complete_in": complete_in} if complete_in else frozen


def thaw(exercise: Exercise, frozen: Frozen, revision: Revision | None = None) -> Variant:
    """The variant that was frozen. Raises `Irreconcilable` rather than change any value that the student saw.

    A revised row stands only if the sheet then reads the same. Otherwise the row that was drawn is used.
    """
    revision = revision or _UNREVISED
    try:
        drawn = {name: [from_json(value) for value in values] for name, values in frozen["draws"].items()}
        revised = _Replay(drawn, revision)
        try:
            return _thawed(exercise, frozen, revised, revision)
        except UserError:
            if not revised.changed:
                raise
        return _thawed(exercise, frozen, _Replay(drawn, _UNREVISED), revision)
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError) as error:
        raise DamagedVariant("a recorded variant is damaged.") from error


class _Replay:
    """Gives each variable the values that were drawn for it. `given` has them as they were revised."""

    def __init__(self, drawn: dict[str, list[Value]], revision: Revision) -> None:
        self.drawn = drawn
        self.revision = revision
        self.changed = False
        self.given: dict[str, list[Value]] = {}

    def __call__(
        self, variable: str, function: Callable[..., Value], args: list[Value], keywords: dict[str, Value]
    ) -> Value:
        given = self.given.setdefault(variable, [])
        if len(given) >= len(self.drawn.get(variable, ())):
            raise ValueError(f"'{variable}' draws a value that was not drawn when the sheet was issued")
        call, value = (variable, len(given)), self.drawn[variable][len(given)]
        rows = args[0] if args else None
        if type(rows) is tuple and rows and type(rows[0]) in (tuple, dict):
            if function.__name__ == "choice" and len(args) == 1 and not keywords:
                value = self._revised(call, value, rows)
            elif type(value) is tuple:
                value = tuple([self._revised(call, row, rows) for row in value])
        given.append(value)
        return value

    def _revised(self, call: DrawCall, row: Value, rows: Value) -> Value:
        today = self.revision.row(call, row, rows) if type(row) in (tuple, dict) else row
        self.changed |= today is not row
        return today


def _thawed(exercise: Exercise, frozen: Frozen, replay: _Replay, revision: Revision) -> Variant:
    spec = exercise.spec
    scope = _scope(exercise, frozen, replay)
    for name, issued in frozen["parts"].items():
        if name not in spec.parts:
            raise Irreconcilable(f"part '{name}' is gone.", Place(exercise.path))
        if spec.parts[name].type != issued["type"]:
            raise Irreconcilable(f"part '{name}' was issued as a {issued['type']}.", spec.parts[name].place)
    try:
        for name, variable in spec.variables.items():
            if variable.is_random and name in replay.drawn:
                scope[name]
                if len(replay.given.get(name, ())) != len(replay.drawn[name]):
                    raise Irreconcilable(f"'{name}' draws fewer values than when it was issued.", variable.place)
        parts = dict(_parts(scope, frozen["parts"], revision))
        variant = Variant(exercise.id, scope, replay.drawn | replay.given, parts)
        if variant.printed != frozen["printed"]:
            _compare(variant, frozen["printed"])
    except UserError as error:
        raise Irreconcilable(error.message, error.place) from error
    return variant


def _scope(exercise: Exercise, frozen: Frozen, replay: _Replay) -> Scope:
    """The variables of a frozen draw. It shares results with others only where its draws alone decide them."""
    spec, complete_in, symbolic = exercise.spec, frozen.get("complete_in", {}), frozen.get("symbolic", False)
    if replay.revision is not _UNREVISED or symbolic or complete_in != spec.used_columns:
        return Scope(spec, replay, complete_in, symbolic)
    shared = exercise.shared
    return SharingScope(spec, replay, shared, {name: repr(frozen["draws"].get(name)) for name in shared.choices})


def _parts(scope: Scope, parts: dict[str, Frozen], revision: Revision) -> Iterator[tuple[str, DrawnPart[Any]]]:
    for name, issued in parts.items():
        part = scope.spec.parts[name]
        if isinstance(part, ChoicePart):
            order = revision.order(name, part, scope, issued["options"])
            issued = issued | {"options": [[at, text] for at, (_, text) in zip(order, issued["options"], strict=True)]}
        yield name, ANSWER_TYPES[part.type].thaw(name, part, scope, issued)


def _compare(variant: Variant, issued: dict[str, str]) -> None:
    """Raises `Irreconcilable` if a printed value has changed, or another number stands in its place.

    Wording may add or drop the mention of a value.
    """
    today = variant.printed
    places = {expression.source: expression.place for expression in variant.shown()}
    dropped = {source: value for source, value in issued.items() if value not in today.values()}
    for source, value in issued.items():
        now = today.get(source, value)
        if source in dropped and source not in today:
            with suppress(UserError):
                expression = Expression(source, variant.spec.prompt.place)
                now = digest_of(expression.work_out(variant.scope), expression)
        if now != value:
            message = f"`{source}` was printed as {value.lstrip(chr(39))} and would now be {now.lstrip(chr(39))}."
            raise Irreconcilable(message, places.get(source, variant.spec.prompt.place))
    lost = [value for value in dropped.values() if not value.startswith("'")]
    for source, value in today.items():
        if lost and value not in issued.values() and not value.startswith("'"):
            raise Irreconcilable(
                f"the sheet printed {lost[0]}, and would now print `{source}`, {value}.", places[source]
            )
