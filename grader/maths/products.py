"""Matrix products and totals. Long lists are worked on as whole numbers, which is many times quicker."""

import operator
from fractions import Fraction
from functools import reduce
from math import lcm, prod
from typing import NamedTuple

from grader.maths.arithmetic import add, checked, ratio_product, ratio_sum, require_numbers
from grader.maths.values import (
    MAX_BITS,
    MAX_ITEMS,
    MOST_SYMBOLIC,
    PLAIN,
    Value,
    describe,
    from_ratios,
    is_matrix,
    ratios,
    shape,
    transpose,
)


class _Scaled(NamedTuple):
    """A list of numbers as whole numbers over one denominator."""

    numerators: list[int]
    denominator: int
    rounded: bool


def _scaled(numbers: Value) -> _Scaled | None:
    """None unless the entries are all numbers. They are rounded if their common denominator is too long."""
    if not (found := ratios(numbers)):
        return None
    (pairs, rounded), common = found, 1
    for bottom in {bottom for _, bottom in pairs}:
        common = lcm(common, bottom)
        if common.bit_length() > MAX_BITS // 4 and not rounded:
            return _scaled(from_ratios(pairs, rounded=True))
    return _Scaled([top * (common // bottom) for top, bottom in pairs], common, rounded)


def _long_products(rows: Value, columns: Value) -> Value | None:
    """Each row times each column, in whole numbers. None unless the entries are all numbers."""
    left, right = ([scaled for vector in side if (scaled := _scaled(vector))] for side in (rows, columns))
    if len(left) < len(rows) or len(right) < len(columns):
        return None

    def dot(a: _Scaled, b: _Scaled) -> Value:
        if len(a.numerators) != len(b.numerators):
            raise ValueError("the rows of a matrix differ in length")
        ratio = sum(map(operator.mul, a.numerators, b.numerators)), a.denominator * b.denominator
        return checked(from_ratios([ratio], a.rounded or b.rounded)[0])

    return tuple([tuple([dot(row, column) for column in right]) for row in left])


def sum_of(items: Value) -> Value:
    """The total of a list; of a matrix, the total of each column."""
    if len(items) > MOST_SYMBOLIC and (scaled := _scaled(items)):
        return from_ratios([(sum(scaled.numerators), scaled.denominator)], scaled.rounded)[0]
    return reduce(add, items, 0)


def _dot(a: Value, b: Value) -> Value:
    if Fraction in (kinds := {*map(type, a), *map(type, b)}) and kinds <= PLAIN:
        terms = [ratio_product(x.as_integer_ratio(), y.as_integer_ratio()) for x, y in zip(a, b, strict=False)]
        return checked(Fraction(*reduce(ratio_sum, terms)))
    require_numbers(a[0], b[0])
    return checked(sum(map(operator.mul, a, b)))


def matmul(a: Value, b: Value) -> Value:
    left, right = shape(a), shape(b)
    if not left or not right or left[-1] != right[0]:
        raise ValueError(f"{describe(a)} cannot be multiplied by {describe(b)}")
    if len(left) == 2 and not is_matrix(a):
        raise ValueError("the rows of a matrix differ in length")
    rows, columns = a if len(left) == 2 else (a,), (b,) if len(right) == 1 else transpose(b)
    if len(rows) * len(columns) > MAX_ITEMS:
        raise OverflowError(f"the product has more entries than the limit of {MAX_ITEMS:,}")
    product = _long_products(rows, columns) if max(prod(left), prod(right)) > MOST_SYMBOLIC else None
    product = product or tuple([tuple([_dot(row, column) for column in columns]) for row in rows])
    if len(right) == 1:
        product = tuple([row[0] for row in product])
    return product if len(left) == 2 else product[0]
