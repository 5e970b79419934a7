"""Lists"""

from collections.abc import Callable
from contextlib import suppress
from itertools import compress

from grader.maths import values
from grader.maths.products import sum_of
from grader.maths.values import MAX_ITEMS, Value, approximate, describe, entries


def _items(value: Value) -> Value:
    if type(value) is not tuple:
        raise TypeError(f"a list is needed, not {describe(value)}")
    return value


def _order(value: Value) -> Value:
    if values.is_rational(value):
        return value
    return values.each(lambda entry: entry if isinstance(entry, str) else approximate(entry), value)


def _limited(count: int) -> None:
    if count > MAX_ITEMS:
        raise OverflowError(f"a list is longer than the limit of {MAX_ITEMS:,}")


def range_(*bounds: int) -> Value:
    """Whole numbers as in Python: `range(4)` is 0, 1, 2, 3 and `range(2, 9, 3)` is 2, 5, 8."""
    _limited(len(range(*bounds)))
    return tuple(range(*bounds))


def repeat(item: Value, count: int) -> Value:
    """A list that holds the item so many times."""
    _limited(count * sum(1 for _ in entries(item)))
    return (item,) * count


def list_(items: Value) -> Value:
    """The same list."""
    return _items(items)


def len_(items: Value) -> int:
    """How many items a list has, or rows a matrix."""
    return len(items)


def sum_(items: Value) -> Value:
    """The total of a list; of a matrix, the total of each column."""
    return sum_of(_items(items))


def _extreme(pick: Callable[..., Value], given: tuple[Value, ...]) -> Value:
    items = _items(given[0]) if len(given) == 1 else given
    if values.is_long(items) and all(map(values.is_rational, items)):
        # Long fractions are slow to compare. Rounding keeps their order, so only those that tie as floats need be.
        with suppress(OverflowError):
            near = [item.numerator / item.denominator for item in items]
            items = list(compress(items, map(pick(near).__eq__, near)))
    return pick(items, key=_order)


def min_(*items: Value) -> Value:
    """The least of a list, or of several values."""
    return _extreme(min, items)


def max_(*items: Value) -> Value:
    """The greatest of a list, or of several values."""
    return _extreme(max, items)


def all_(items: Value) -> bool:
    """Whether every entry is true, or not zero: `all(x > 0)`."""
    return all(entries(items))


def any_(items: Value) -> bool:
    """Whether some entry is true, or not zero."""
    return any(entries(items))


def sorted_(items: Value, reverse: bool = False) -> Value:
    """In rising order."""
    return tuple(sorted(_items(items), key=_order, reverse=reverse))


def reversed_(items: Value) -> Value:
    """Last to first."""
    return _items(items)[::-1]


def set_(items: Value) -> Value:
    """Each different item once, in order of first appearance."""
    return tuple(dict.fromkeys(_items(items)))


def distinct(items: Value) -> bool:
    """Whether no item comes twice."""
    return len(set_(items)) == len(items)


def index(items: Value, item: Value) -> int:
    """Where the item first stands, counting from 0."""
    try:
        return int(_items(items).index(item))
    except ValueError:
        raise ValueError("the item is not in the list") from None


def without(items: Value, position: int) -> Value:
    """The list, or data set, less the item at this position, counting from 0."""
    if type(position) is not int or not 0 <= position < len(_items(items)):
        raise IndexError(f"{describe(items)} has no entry {position}: counting starts at 0")
    return items[:position] + items[position + 1 :]


def zip_(*lists: Value) -> Value:
    """The first items of lists of one length, then the second items, and so on."""
    return tuple(zip(*map(_items, lists), strict=True))


def enumerate_(items: Value, start: int = 0) -> Value:
    """Each item after its position."""
    return tuple(enumerate(_items(items), start))
