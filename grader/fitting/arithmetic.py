"""Works out a numeric variable, such as I(x^2) or log(x), in every row."""

import math
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from grader.errors import UserError, suggestion
from grader.fitting.formula import Node
from grader.fitting.frame import Frame
from reference import Column

MAX_BITS = 4000
"""The longest numerator or denominator. The cost of an exact fit grows with it."""
MAX_EXPONENT = 30

Number = Fraction | float
"""A float is a value that had to be rounded."""


def _power(base: Number, exponent: Number) -> Number:
    if exponent != int(exponent):
        return math.pow(base, exponent)
    if not -MAX_EXPONENT <= exponent <= MAX_EXPONENT:
        raise OverflowError
    return base ** int(exponent)


OPERATORS: Mapping[str, Callable[..., Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": _power,
}
FUNCTIONS: Mapping[str, Callable[..., Number]] = {
    "abs": abs,
    "exp": math.exp,
    "log": math.log,
    "log2": math.log2,
    "log10": math.log10,
    "sqrt": math.sqrt,
}


@dataclass(frozen=True, slots=True)
class ColumnValues:
    column: Column
    rounded: bool


def evaluate(node: Node, frame: Frame) -> ColumnValues:
    values = _values(node, frame)
    if _too_many_denominators(values):
        values = _applied(float, node, frame, values)
    return ColumnValues(Column.of(values), float in set(map(type, values)))


def _values(node: Node, frame: Frame) -> list[Number]:
    match node.kind, node.text, node.children:
        case "name", name, _:
            return list(frame.numbers(name))
        case "number", text, _:
            return [Fraction(text)] * len(frame.sheet.rows)
        case ("group", _, [inner]) | ("call", "I", [inner]) | ("sign", "+", [inner]):
            return _values(inner, frame)
        case "sign", "-", [inner]:
            return [-value for value in _values(inner, frame)]
        case "binary", symbol, [left, right] if symbol in OPERATORS:
            return _applied(OPERATORS[symbol], node, frame, _values(left, frame), _values(right, frame))
        case "call", name, [inner] if name in FUNCTIONS:
            return _applied(FUNCTIONS[name], node, frame, _values(inner, frame))
    hint = suggestion(node.text, {*FUNCTIONS, "I", "factor", "relevel", "poly"} - {node.text})
    raise UserError(
        f"{node} cannot be worked out as a number.{hint if node.text not in FUNCTIONS else ''} "
        f"Use + - * / ^ and these functions of one value: I, {', '.join(FUNCTIONS)}."
    )


def _applied(function: Callable[..., Number], node: Node, frame: Frame, *arguments: list[Number]) -> list[Number]:
    results: list[Number] = []
    try:
        for values in zip(*arguments, strict=True):
            result = function(*values)
            if max(map(int.bit_length, result.as_integer_ratio())) > MAX_BITS:
                raise OverflowError
            results.append(result)
    except OverflowError:
        fault = f"is too large (powers go up to {MAX_EXPONENT}). Rescale the input"
    except (ZeroDivisionError, ValueError):
        fault = "has no value in this row. Remove the row, or change the formula"
    else:
        return results
    raise UserError(f"{node} {fault}.", frame.place(len(results)))


def _too_many_denominators(values: list[Number]) -> bool:
    """The common denominator of a column such as 1/x grows with every row."""
    common = 1
    for denominator in {value.as_integer_ratio()[1] for value in values}:
        common = math.lcm(common, denominator)
        if common.bit_length() > MAX_BITS:
            return True
    return False
