"""Matrix products and totals, worked out in whole numbers over one denominator, which is many times quicker."""

import operator
from collections.abc import Sequence
from functools import reduce
from math import lcm, prod

from grader.maths.arithmetic import add, checked, require_numbers
from grader.maths.values import (
    MAX_BITS,
    MAX_ITEMS,
    MOST_SYMBOLIC,
    PLAIN,
    WHOLE,
    Value,
    describe,
    from_ratios,
    is_matrix,
    quotient,
    ratios,
    shape,
    transpose,
)

_Scaled = tuple[Sequence[int], int, bool]
"""A list of numbers as whole numbers, their one denominator, and whether they were rounded."""


def _scaled(numbers: Value, long: bool) -> _Scaled | None:
    """The numbers over one denominator; None unless they are all rationals, or any numbers in a `long` list.

    A long list is rounded if that denominator is too long.
    """
    kinds = set(map(type, numbers))
    if kinds <= WHOLE:
        return numbers, 1, False
    if not (long or kinds <= PLAIN) or not (found := ratios(numbers)):
        return None
    (pairs, rounded), common = found, 1
    for bottom in {bottom for _, bottom in pairs}:
        common = lcm(common, bottom)
        if long and common.bit_length() > MAX_BITS // 4 and not rounded:
            return _scaled(from_ratios(pairs, rounded=True), long)
    return [top * (common // bottom) for top, bottom in pairs], common, rounded


def _number(top: int, bottom: int, rounded: bool) -> Value:
    if rounded or top.bit_length() > MAX_BITS or bottom.bit_length() > MAX_BITS:
        return checked(from_ratios([(top, bottom)], rounded)[0])
    return top if bottom == 1 else quotient(top, bottom)


def _products(rows: Value, columns: Value, long: bool) -> list[Value]:
    """Each row times each column, row by row."""
    left, right = [_scaled(row, long) for row in rows], [_scaled(column, long) for column in columns]
    if None in left or None in right:
        return [_symbolic_dot(row, column) for row in rows for column in columns]
    return [
        _number(sum(map(operator.mul, xs, ys)), below_x * below_y, x_rounded or y_rounded)
        for xs, below_x, x_rounded in filter(None, left)
        for ys, below_y, y_rounded in filter(None, right)
    ]


def _symbolic_dot(a: Value, b: Value) -> Value:
    require_numbers(a[0], b[0])
    return checked(sum(map(operator.mul, a, b)))


def sum_of(items: Value) -> Value:
    """The total of a list; of a matrix, the total of each column."""
    if scaled := _scaled(items, len(items) > MOST_SYMBOLIC):
        tops, bottom, rounded = scaled
        return from_ratios([(sum(tops), bottom)], rounded)[0] if rounded or bottom > 1 else sum(tops)
    return reduce(add, items, 0)


def matmul(a: Value, b: Value) -> Value:
    """`a @ b`, where each is a vector or a matrix."""
    left, right = shape(a), shape(b)
    if not left or not right or left[-1] != right[0]:
        raise ValueError(f"{describe(a)} cannot be multiplied by {describe(b)}")
    if len(left) == 2 and not is_matrix(a):
        raise ValueError("the rows of a matrix differ in length")
    rows, columns = a if len(left) == 2 else (a,), (b,) if len(right) == 1 else transpose(b)
    if len(rows) * len(columns) > MAX_ITEMS:
        raise OverflowError(f"the product has more entries than the limit of {MAX_ITEMS:,}")
    entries = _products(rows, columns, max(prod(left), prod(right)) > MOST_SYMBOLIC)
    if len(left) == 2 and len(right) > 1:
        return tuple(zip(*[iter(entries)] * len(columns), strict=True))
    return tuple(entries) if len(left) == 2 or len(right) > 1 else entries[0]
