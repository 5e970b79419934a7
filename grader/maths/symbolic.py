"""Evaluating and differentiating an expression in symbols."""

from collections.abc import Mapping
from fractions import Fraction
from functools import reduce

from grader.maths.arithmetic import ratio_product, ratio_sum
from grader.maths.multilinear import Multilinear
from grader.maths.values import Ratio, Rational, Value, approximate, is_rational, is_symbolic, symbols_in, tidy


def as_sympy(value: Value) -> Value:
    """A number or an expression as sympy has it."""
    import sympy

    if type(value) is Multilinear:
        return value.sympy
    return value if is_symbolic(value) else sympy.Rational(*approximate(value).as_integer_ratio())


def ratio_at(value: Value, point: Mapping[str, Rational]) -> Ratio:
    """The value at a point of sums, products and whole powers. Raises `NotImplementedError` for anything else."""
    if type(value) is Multilinear:
        return approximate(value.at(point)).as_integer_ratio()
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
    if not is_symbolic(expression):
        return expression
    used = {name: given[name] for name in symbols_in(expression) if name in given}
    if type(expression) is Multilinear and all(map(is_rational, used.values())):
        return expression.at(used)
    from sympy import Symbol

    return tidy(as_sympy(expression).xreplace({Symbol(name): as_sympy(value) for name, value in used.items()}))


def derivative(expression: Value, symbol: Value) -> Value:
    """The derivative with respect to a symbol."""
    if type(expression) is Multilinear and type(symbol) is Multilinear and symbol.is_Symbol:
        return expression.derivative(*symbol.names)
    return tidy(as_sympy(expression).diff(as_sympy(symbol)))
