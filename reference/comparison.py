"""The partial F test of one fit against a larger one."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from reference.distributions import f_p_value
from reference.errors import Undefined
from reference.least_squares import Fit

if TYPE_CHECKING:
    from sympy import Float, Rational


@dataclass(frozen=True)
class PartialFTest:
    """An F test of extra coefficients, which take `sum_of_squares` off the RSS. `df` is (numerator, denominator)."""

    f: Rational
    df: tuple[int, int]
    sum_of_squares: Rational

    @cached_property
    def p_value(self) -> Float:
        return f_p_value(self.f, *self.df)


def compare(smaller: Fit, larger: Fit) -> PartialFTest:
    """Test whether the larger fit's extra coefficients are all 0. Raises `ValueError` unless the fits are nested."""
    if not smaller.response.equals(larger.response):
        raise ValueError("The two fits must have the same response, in the same rows.")
    if smaller.df <= larger.df:
        sizes = f"the first has {len(smaller.names)} coefficients and the second {len(larger.names)}"
        raise ValueError(f"The smaller fit comes first, but {sizes}.")
    for name, column in zip(smaller.names, smaller.columns, strict=True):
        if not larger.spans(column):
            raise ValueError(f"The fits are not nested: the larger one's columns cannot make {name} of the smaller.")
    if not larger.sigma2:
        raise Undefined("F is undefined: the larger fit is perfect.")
    extra, gain = smaller.df - larger.df, smaller.rss - larger.rss
    return PartialFTest(gain / extra / larger.sigma2, (extra, larger.df), gain)
