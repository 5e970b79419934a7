"""Telling a slip from junk, so that follow-through is paid for the one and not for the other."""

from collections.abc import Callable
from enum import Enum, auto
from fractions import Fraction

from grader.maths.printing import typed
from grader.maths.values import Rational, Value, entries, shape

ABSURD_FACTOR = 100
"""A value this many times too large or too small is absurd."""
_NEAR, _ALIKE = Fraction(1, 10), Fraction(1, 50)


class Departure(Enum):
    """How a wrong answer stands to its key."""

    SLIP = auto()
    """It is the key but for a sign, a digit, or one entry or term."""
    OTHER = auto()
    """It may come of a slip in the working, or from somebody else's sheet."""
    UNRELATED = auto()
    """Most of its entries are wrong, in no one way."""
    JUNK = auto()
    """It is absurd in size, or so plain that it makes the later parts trivial."""


def of_numbers(
    answer: Value, key: Value, accepts: Callable[[Rational, Rational], bool], written: Callable[[Value], str]
) -> Departure:
    """The departure of a number, a vector or a matrix from a key of the same shape."""
    pairs = list(zip(entries(answer), entries(key), strict=True))
    wrong = [(a, k) for a, k in pairs if not accepts(a, k)]
    is_one_error = len(set(wrong)) == 1  # as in both halves of a symmetric matrix
    if is_one_error and _is_mistyped(*wrong[0], written):
        return Departure.SLIP
    if is_absurd(max(map(abs, entries(answer))), max(map(abs, entries(key)))):
        return Departure.JUNK
    if is_one_error and len(wrong) < len(pairs):
        return Departure.SLIP
    if _is_plain(answer) and not _is_plain(key):
        return Departure.JUNK
    return Departure.OTHER if len(wrong) < min(3, len(pairs)) or _have_one_cause(pairs) else Departure.UNRELATED


def _is_mistyped(answer: Rational, key: Rational, written: Callable[[Value], str]) -> bool:
    shown = written(key)
    bare = shown.rstrip("0").rstrip(".") if "." in shown else shown
    return answer == -key or _one_keystroke(written(answer), shown) or _one_keystroke(typed(answer), bare)


def _have_one_cause(pairs: list[tuple[Value, Value]]) -> bool:
    """Whether the entries are all near their keys, all off by one amount, or all off by one factor."""
    if all(abs(a - k) <= _NEAR * abs(k) for a, k in pairs) or _are_alike([abs(a - k) for a, k in pairs]):
        return True
    return all(k or not a for a, k in pairs) and _are_alike([Fraction(a) / k for a, k in pairs if k])


def _are_alike(numbers: list[Value]) -> bool:
    return bool(max(numbers) - min(numbers) <= _ALIKE * abs(numbers[0]))


def is_absurd(size: Rational, right_size: Rational) -> bool:
    """Whether one size is out of all proportion to the other. Beside a key of 0, only a huge value is."""
    return bool(size > ABSURD_FACTOR * (right_size or 1) or size * ABSURD_FACTOR < right_size)


def _is_plain(value: Value) -> bool:
    """Whether this is 1 or -1, has the same entry throughout, or is a diagonal matrix."""
    if not shape(value):
        return bool(abs(value) == 1)
    if len(shape(value)) == 2 and not any(x for i, row in enumerate(value) for j, x in enumerate(row) if i != j):
        return True
    return len(set(entries(value))) == 1


def _one_keystroke(a: str, b: str) -> bool:
    """Whether one character was changed, added or left out, or two neighbours were swapped."""
    start = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
    a, b = a[start:], b[start:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a == b[1::-1] + b[2:]
