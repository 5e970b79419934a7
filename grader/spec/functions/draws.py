"""Random draws"""

from collections.abc import Callable
from fractions import Fraction

from grader.maths import rounding
from grader.maths.values import MAX_ITEMS, Value, describe, is_rational, tidy

# The source of chance: a whole number from 0 up to, but not including, its argument. It comes last and by keyword.
Below = Callable[[int], int]


def _no_chance(count: int) -> int:
    raise TypeError("random values are drawn only under `variables`")


def _filled(one: Callable[[], Value], size: Value) -> Value:
    if size is None:
        return one()
    rows, columns = size if type(size) is tuple else (size, None)
    if type(rows) is not int or not 0 <= rows * (columns or 1) <= MAX_ITEMS:
        raise ValueError(f"size should be a whole number, or rows and columns, for at most {MAX_ITEMS:,} entries")
    return tuple([one() if columns is None else _filled(one, columns) for _ in range(rows)])


def _listed(items: Value) -> Value:
    if type(items) is not tuple:
        raise TypeError(f"a list to draw from is needed, not {describe(items)}")
    if not items:
        raise ValueError("there is nothing to draw from")
    return items


def between(
    low: Value, high: Value, step: Value = None, size: Value = None, avoid: Value = (), *, _below: Below = _no_chance
) -> Value:
    """A number from `low` to `high`, both included, that is not in the list `avoid`. `step` is one unit of the ends'
    last decimal place unless given. `size=4` gives a list, and `size=[2, 3]` a matrix."""
    if not (is_rational(low) and is_rational(high)):
        raise TypeError("the ends of a range should be whole numbers, decimals or fractions")
    if step is None:
        digits = max(rounding.places(low), rounding.places(high))
        if digits == rounding.ENDLESS:
            raise ValueError("give a step")
        step = Fraction(1, 10**digits) if digits else 1
    if step <= 0 or high < low:
        raise ValueError("the range is empty: the low end comes first, and the step is positive")
    count = (high - low) // step + 1
    steps = [divmod(value - low, step) for value in (avoid if type(avoid) is tuple else (avoid,))]
    skipped = sorted({index for index, rest in steps if not rest and 0 <= index < count})
    if len(skipped) >= count:
        raise ValueError("every value of the range is avoided")

    def one() -> Value:
        index = _below(count - len(skipped))
        for skip in skipped:
            index += index >= skip
        return tidy(low + index * step)

    return _filled(one, size)


def choice(items: Value, size: Value = None, *, _below: Below = _no_chance) -> Value:
    """One of the items; with `size`, a list of them in which one may repeat."""
    count = len(_listed(items))
    return _filled(lambda: items[_below(count)], size)


def sample(items: Value, count: int, *, _below: Below = _no_chance) -> Value:
    """So many of the items, none twice, in random order."""
    pool = list(_listed(items))
    if not 0 <= count <= len(pool):
        raise ValueError(f"{count} cannot be drawn from a list of {len(pool)}")
    return tuple([pool.pop(_below(len(pool))) for _ in range(count)])


def shuffle(items: Value, *, _below: Below = _no_chance) -> Value:
    """The items in random order."""
    return sample(items, len(_listed(items)), _below=_below)


def normal(mean: Value = 0, sd: Value = 1, size: Value = None, places: int = 2, *, _below: Below = _no_chance) -> Value:
    """A nearly normal number, rounded to `places`. It is a sum of twelve uniform ones, so it lies within 6 `sd`."""

    def one() -> Value:
        total = sum(_below(2**96).to_bytes(12, "little"))
        return rounding.rounded(mean + sd * Fraction(total - 1530, 256), places)

    return _filled(one, size)
