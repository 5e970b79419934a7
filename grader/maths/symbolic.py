"""Evaluating and differentiating sympy expressions, term by term where sympy itself is slow."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, reduce

from grader.maths.arithmetic import ratio_product, ratio_sum
from grader.maths.values import Ratio, Rational, Value, approximate, is_rational, is_sympy, quotient, symbols_in, tidy


def as_sympy(value: Value) -> Value:
    """A number or an expression as sympy has it."""
    import sympy

    return value if is_sympy(value) else sympy.Rational(*approximate(value).as_integer_ratio())


def ratio_at(value: Value, point: Mapping[str, Rational]) -> Ratio:
    """The value at a point of sums, products and whole powers. Raises `NotImplementedError` for anything else."""
    if value.is_Symbol:
        return point[value.name].as_integer_ratio()
    if value.is_Rational:
        return value.p, value.q
    if value.is_Add or value.is_Mul:
        return reduce(ratio_sum if value.is_Add else ratio_product, [ratio_at(each, point) for each in value.args])
    if value.is_Pow and value.exp.is_Integer:
        return (Fraction(*ratio_at(value.base, point)) ** int(value.exp)).as_integer_ratio()
    raise NotImplementedError


def substituted(expression: Value, given: Mapping[str, Value]) -> Value:
    """The expression with values in place of the symbols of these names."""
    if not is_sympy(expression):
        return expression
    symbols = symbols_in(expression)
    if all(is_rational(given.get(symbol.name)) for symbol in symbols):
        with suppress(NotImplementedError, ZeroDivisionError):
            return quotient(*ratio_at(expression, given))
    return tidy(
        expression.xreplace({symbol: as_sympy(given[symbol.name]) for symbol in symbols if symbol.name in given})
    )


def derivative(expression: Value, symbol: Value) -> Value:
    """The derivative. From draw to draw only the coefficients change, so each term's is found once."""
    from sympy import Add

    terms = [term.as_coeff_Mul(rational=True) for term in Add.make_args(as_sympy(expression))]
    symbol = as_sympy(symbol)
    return tidy(Add(*[factor * slope for factor, term in terms if (slope := _term_derivative(term, symbol))]))


@lru_cache(maxsize=1024)
def _term_derivative(term: Value, symbol: Value) -> Value:
    return term.diff(symbol)
