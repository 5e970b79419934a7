"""Builds design matrices, as lists of rows."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from operator import mul
from typing import TYPE_CHECKING, Any

from reference.columns import column_of, listed, rows_of
from reference.sympy_numbers import exact, sympy_rational

if TYPE_CHECKING:
    from sympy import Rational


def design(*inputs: Any, intercept: bool = True) -> list[list[Rational]]:
    """The inputs side by side, after a column of ones. Each input is a flat column or a block of rows."""
    blocks = [rows_of(block) for block in inputs]
    if len(set(map(len, blocks))) != 1:
        raise ValueError(f"A design needs inputs of one length, but their lengths are {list(map(len, blocks))}.")
    ones = [exact(1)] if intercept else []
    return [ones + [exact(value) for row in rows for value in row] for rows in zip(*blocks, strict=True)]


def dummies(values: Any, baseline: Any = None, levels: Sequence[Any] | None = None) -> list[list[Rational]]:
    """One 0/1 column for each level but the baseline. Levels are sorted by default, and the first is the baseline."""
    values = listed(values)
    levels = sorted(set(values)) if levels is None else list(levels)
    if len(set(levels)) != len(levels):
        raise ValueError(f"The levels {levels} hold a repeat.")
    for value in values if baseline is None else [baseline, *values]:
        if value not in levels:
            raise ValueError(f"{value!r} is not one of the levels {levels}.")
    coded = levels[1:] if baseline is None else [level for level in levels if level != baseline]
    zero, one = exact(0), exact(1)
    return [[one if value == level else zero for level in coded] for value in values]


def interaction(first: Any, *others: Any) -> list[Rational]:
    """The product of flat columns, entry by entry."""
    return reduce(mul, map(column_of, others), column_of(first)).rationals(sympy_rational)


def powers(values: Any, degree: int) -> list[list[Rational]]:
    """The columns x, x², … up to the given degree."""
    if degree < 1:
        raise ValueError(f"The degree must be at least 1, not {degree}.")
    return [[value**power for power in range(1, degree + 1)] for value in column_of(values).rationals(sympy_rational)]
