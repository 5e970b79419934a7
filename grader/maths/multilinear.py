"""Formulas such as `3 + 2*x1 - 0.5*x1*x2`, which are most of those in a regression course.

They are to sympy's expressions what a `Fraction` is to its numbers: the simple case, many times quicker, and with no
need to import sympy. Whatever leaves the simple case, such as a power or a product of sums, is passed to sympy.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import prod
from typing import Any

from grader.lazy import cached_property

Term = tuple[str, ...]
"""A product of different symbols, by their sorted names. The constant term has none."""
_Number = int | Fraction
_RATIONAL = (int, Fraction)


def combined(terms: Iterable[tuple[Term, _Number]]) -> "Multilinear | _Number":
    """The sum of these terms, each with its coefficient. It is a number if no symbol is left."""
    sums: dict[Term, _Number] = {}
    for term, factor in terms:
        sums[term] = sums[term] + factor if term in sums else factor
    kept = {term: factor.numerator if factor.denominator == 1 else factor for term, factor in sums.items() if factor}
    return Multilinear(kept) if any(kept) else kept.get((), 0)


def symbol(name: str) -> "Multilinear":
    """The symbol of this name."""
    return Multilinear({(name,): 1})


def from_sympy(expression: Any) -> Any:
    """A sympy expression as a `Multilinear` if it is one, and otherwise as it is."""
    terms = []
    for addend in expression.args if expression.is_Add else (expression,):
        factor, symbols = addend.as_coeff_mul()
        if not all(each.is_Symbol for each in symbols):
            return expression
        terms.append((tuple(sorted(each.name for each in symbols)), Fraction(int(factor.p), int(factor.q))))
    return combined(terms)


class Multilinear:
    """A sum of products of different symbols, each with a rational coefficient. sympy takes it as its `sympy` form."""

    def __init__(self, terms: Mapping[Term, _Number]) -> None:
        self.terms = terms
        self.is_Add = len(terms) > 1

    @property
    def is_Symbol(self) -> bool:
        return list(self.terms.values()) == [1] and len(self.names) == 1

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset().union(*self.terms)

    @cached_property
    def sympy(self) -> Any:
        from sympy import Add, Mul, Rational, Symbol

        return Add(*[Mul(Rational(factor), *map(Symbol, term)) for term, factor in self.terms.items()])

    def at(self, values: Mapping[str, _Number]) -> "Multilinear | _Number":
        """The form with numbers in place of some or all of its symbols."""
        return combined(
            (
                tuple([name for name in term if name not in values]),
                prod([values[name] for name in term if name in values], start=factor),
            )
            for term, factor in self.terms.items()
        )

    def derivative(self, name: str) -> "Multilinear | _Number":
        having = (pair for pair in self.terms.items() if name in pair[0])
        return combined((tuple([other for other in term if other != name]), factor) for term, factor in having)

    def __add__(self, other: Any) -> Any:
        if type(other) in _RATIONAL:
            return combined([*self.terms.items(), ((), other)])
        return (
            combined([*self.terms.items(), *other.terms.items()]) if type(other) is Multilinear else self.sympy + other
        )

    def __mul__(self, other: Any) -> Any:
        if type(other) in _RATIONAL:
            return combined([(term, other if factor == 1 else factor * other) for term, factor in self.terms.items()])
        if type(other) is not Multilinear or self.is_Add or other.is_Add or self.names & other.names:
            return self.sympy * other
        return combined(
            [(tuple(sorted(self.names | other.names)), prod([*self.terms.values(), *other.terms.values()]))]
        )

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Multilinear":
        return Multilinear({term: -factor for term, factor in self.terms.items()})

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __truediv__(self, other: Any) -> Any:
        return self * Fraction(*other.as_integer_ratio()[::-1]) if type(other) in _RATIONAL else self.sympy / other

    def __rtruediv__(self, other: Any) -> Any:
        return other / self.sympy

    def __abs__(self) -> Any:
        return abs(self.sympy)

    def __repr__(self) -> str:
        return repr(self.sympy)

    def __eq__(self, other: object) -> bool:
        return type(other) is Multilinear and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(frozenset([(term, factor.as_integer_ratio()) for term, factor in self.terms.items()]))

    def _sympy_(self) -> Any:
        return self.sympy
