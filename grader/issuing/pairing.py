"""Finding an issued copy's options and rows in an edited exercise, by what is equal and by position alone."""

import re
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from typing import Any

from grader.answers.choice import ChoicePart, Option
from grader.answers.question import Frozen, Irreconcilable
from grader.errors import UserError
from grader.generate.exercise import Exercise
from grader.generate.frozen import DrawCall, Revision, thaw
from grader.maths.values import Value
from grader.spec.scope import Scope

NUMBERS = re.compile(r"(?<!\w)-?\d+(?:\.\d+)?")
"""The numbers in an option's text, which no mere rewording changes."""


class IssuedLists(Revision):
    """Notes the list that each row was drawn from, while a variant is thawed under the copy that it was issued from."""

    def __init__(self) -> None:
        self.lists: dict[DrawCall, Value] = {}

    def row(self, call: DrawCall, row: Value, rows: Value) -> Value:
        self.lists[call] = rows
        return row


class Pairing(Revision):
    """Lines an edited exercise up with the copy from which a variant was issued."""

    def __init__(self, issued: Exercise, frozen: Frozen) -> None:
        noted = IssuedLists()
        self._issued = thaw(issued, frozen, noted)
        self._lists = noted.lists
        self._rows: dict[DrawCall, tuple[Value, dict[int, int]]] = {}

    def row(self, call: DrawCall, row: Value, rows: Value) -> Value:
        before = self._lists.get(call, ())
        if self._rows.get(call, (None,))[0] is not rows:
            self._rows[call] = rows, {} if before == rows else _paired(before, rows, repr, _words, _first_cell)
        pairs = self._rows[call][1]
        if not pairs or row not in before or (at := pairs.get(before.index(row))) is None:
            return row
        return row if rows[at] == row else rows[at]

    def order(self, name: str, part: ChoicePart, scope: Scope, issued: list[list[Any]]) -> list[int]:
        before = self._issued.parts[name]
        assert isinstance(before, ChoicePart)
        pairs = _paired(
            [(option, self._issued.scope) for option in before.options],
            [(option, scope) for option in part.options],
            lambda each: (each[0].text.source, each[0].when and each[0].when.source),
            lambda each: each[0].text.source,
            lambda each: option_text(*each),
        )
        for index, text in issued:
            if index not in pairs:
                mend = "An option can be moved, or reworded in its place."
                raise Irreconcilable(f"the option “{text}” of part '{name}' is gone. {mend}", part.place)
        return [pairs[index] for index, _ in issued]


def option_text(option: Option, scope: Scope) -> str | None:
    """An option's text on a draw; None if it has no value there."""
    with suppress(UserError):
        return str(option.text.fill(scope))
    return None


def _paired(old: Sequence[Any], new: Sequence[Any], *keys: Callable[[Any], Hashable]) -> dict[int, int]:
    """The place in `new` of each of `old` that has one.

    Two go together if one of the keys is equal for them. The rest were changed where they stand, if nothing has moved.
    """
    pairs: dict[int, int] = {}
    for key in keys:
        free: dict[Hashable, list[int]] = {}
        for at in sorted(set(range(len(new))) - set(pairs.values())):
            free.setdefault(key(new[at]), []).append(at)
        for index in sorted(set(range(len(old))) - pairs.keys()):
            if (value := key(old[index])) and free.get(value):
                pairs[index] = free[value].pop(0)
    lost = sorted(set(range(len(old))) - pairs.keys())
    spare = sorted(set(range(len(new))) - set(pairs.values()))
    if len(lost) == len(spare) == 1:
        return pairs | {lost[0]: spare[0]}
    if all(index == at for index, at in pairs.items()):
        return pairs | {index: index for index in set(lost) & set(spare)}
    return pairs


def cells(row: Value) -> list[tuple[Value, Value]]:
    """Each cell of a row, with its column's name or number."""
    return list(row.items() if type(row) is dict else enumerate(row) if type(row) is tuple else ())


def _words(row: Value) -> tuple[str, ...]:
    return tuple(cell for _, cell in cells(row) if isinstance(cell, str))


def _first_cell(row: Value) -> str:
    return repr(cells(row)[:1])
