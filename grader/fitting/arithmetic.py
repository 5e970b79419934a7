"""Works out a numeric variable, such as I(x^2), log(x) or scale(x), in every row."""

import math
import operator
import statistics
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from grader.errors import UserError, suggestion
from grader.fitting.formula import Node
from grader.fitting.frame import Frame
from grader.maths import inexact
from grader.maths.values import HALF, Rational, approximate, is_rational, tidy, total
from reference import Column

MAX_BITS = 4000
"""The longest numerator or denominator. The cost of an exact fit grows with it."""
MAX_EXPONENT = 30


def _power(base: Rational, exponent: Rational) -> Any:
    if exponent.denominator > 1:
        return inexact.power(base.as_integer_ratio(), exponent.as_integer_ratio())
    if not -MAX_EXPONENT <= exponent <= MAX_EXPONENT:
        raise OverflowError
    return Fraction(base) ** int(exponent)


def _mean(values: Sequence[Rational]) -> Fraction:
    return total(values) / len(values)


def _spread(values: Sequence[Rational], lost: int) -> Any:
    """The standard deviation, over the number of values less `lost`."""
    squares = Column.of(values).sum_of_squares() - _mean(values) ** 2 * len(values)
    return _power(squares / (len(values) - lost), HALF)


OPERATORS: Mapping[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "^": _power,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
FUNCTIONS: Mapping[str, Callable[[Rational], Any]] = {
    "abs": abs,
    "exp": lambda x: inexact.exp(x.as_integer_ratio()),
    "log": lambda x: inexact.log(x.as_integer_ratio()),
    "log1p": lambda x: inexact.log((1 + x).as_integer_ratio()),
    "log2": lambda x: inexact.log(x.as_integer_ratio(), 2),
    "log10": lambda x: inexact.log(x.as_integer_ratio(), 10),
    "sqrt": lambda x: _power(x, HALF),
    "square": lambda x: x * x,
}
SUMMARIES: Mapping[str, Callable[[Sequence[Rational]], Any]] = {
    "mean": _mean,
    "median": lambda values: statistics.median(map(Fraction, values)),
    "min": min,
    "max": max,
    "sd": lambda values: _spread(values, 1),
    "std": lambda values: _spread(values, 0),
}
SCALINGS = {"center": None, "scale": "sd", "standardize": "std"}
"""Functions that take off the mean, each with the summary by which it then divides."""


@dataclass(frozen=True, slots=True)
class ColumnValues:
    """A variable's value in each row. `rounded` says that some are right only to 50 digits."""

    column: Column
    rounded: bool


def evaluate(node: Node, frame: Frame) -> ColumnValues:
    """The value of a numeric variable in each row of a frame."""
    evaluation = _ColumnEvaluation()
    values = evaluation.values(node, frame)
    if _too_many_denominators(values, frame.exact_bits):
        values = evaluation.applied(lambda x: inexact.nearest(*x.as_integer_ratio()), node, frame, values)
    return ColumnValues(Column.of(values), evaluation.rounded)


class _ColumnEvaluation:
    """The evaluator of a formula's nodes, which notes whether any value had to be rounded."""

    rounded = False

    def values(self, node: Node, frame: Frame) -> Sequence[Rational]:
        match node.kind, node.text.removeprefix("np.").removeprefix("numpy."), node.children:
            case "name", _, _:
                numbers = frame.numbers(node.text)
                self.rounded |= frame.is_rounded(node.text)
                return numbers
            case "number", text, _:
                return [Fraction(text)] * frame.size
            case ("group", _, [inner]) | ("call", "I", [inner]) | ("sign", "+", [inner]):
                return self.values(inner, frame)
            case "sign", "-", [inner]:
                return [-value for value in self.values(inner, frame)]
            case "comparison", "==" | "!=" as symbol, [Node("name", name), Node("string", level)]:
                return [int(OPERATORS[symbol](cell, level)) for cell in frame.cells(name)]
            case "binary" | "comparison", symbol, [left, right] if symbol in OPERATORS:
                return self.applied(OPERATORS[symbol], node, frame, self.values(left, frame), self.values(right, frame))
            case "call", "power", [base, exponent]:
                return self.applied(_power, node, frame, self.values(base, frame), self.values(exponent, frame))
            case "call", name, [inner] if name in FUNCTIONS:
                return self.applied(FUNCTIONS[name], node, frame, self.values(inner, frame))
            case "call", name, [inner] if name in SUMMARIES:
                return [self._summary(name, node, frame, self.values(inner, frame.basis or frame))] * frame.size
            case "call", name, [inner] if name in SCALINGS:
                values = self.values(inner, frame)
                fitted = self.values(inner, frame.basis) if frame.basis else values
                centre, divisor = _mean(fitted), SCALINGS[name]
                if not (spread := self._summary(divisor, node, frame, fitted) if divisor else 1):
                    raise UserError(f"{node} has no value, as {inner} is the same in every row.", frame.source)
                # One rounded factor for all the rows keeps the mean at exactly 0.
                factor = (
                    approximate(inexact.nearest(spread.denominator, spread.numerator))
                    if self.rounded
                    else Fraction(1, spread)
                )
                return self.applied(lambda x: (x - centre) * factor, node, frame, values)
        known = [*FUNCTIONS, *SUMMARIES, *SCALINGS]
        hint = (
            ""
            if node.text in known
            else suggestion(node.text, {*known, "I", "factor", "relevel", "poly"} - {node.text})
        )
        raise UserError(
            f"{node} cannot be worked out as a number.{hint} "
            f"Use + - * / ^, comparisons, and these functions of one value: I, {', '.join(known)}."
        )

    def _summary(self, name: str, node: Node, frame: Frame, values: Sequence[Rational]) -> Rational:
        if _too_many_denominators(values, MAX_BITS):
            values = [self._rational(inexact.nearest(*value.as_integer_ratio())) for value in values]
        return self.applied(lambda _: SUMMARIES[name](values), node, frame, [0])[0]

    def applied(
        self, function: Callable[..., Any], node: Node, frame: Frame, *arguments: Sequence[Rational]
    ) -> list[Rational]:
        results: list[Rational] = []
        try:
            for values in zip(*arguments, strict=True):
                result = self._rational(function(*values))
                if self.rounded and _bits(result) > frame.exact_bits:
                    result = self._rational(inexact.nearest(*result.as_integer_ratio()))
                if _bits(result) > MAX_BITS:
                    raise OverflowError
                results.append(result)
        except OverflowError:
            fault = f"is too large (powers go up to {MAX_EXPONENT}). Rescale the input"
        except (ZeroDivisionError, ValueError):
            place = frame.place(len(results))
            row = "this row" if place else f"row {len(results) + 1}"
            fault = f"has no value in {row}. Remove the row, or change the formula"
        else:
            return results
        raise UserError(f"{node} {fault}.", frame.place(len(results)))

    def _rational(self, value: Any) -> Rational:
        if not is_rational(value):
            self.rounded |= getattr(value, "is_Float", False)
            return approximate(tidy(value))
        return value  # type: ignore[no-any-return]


def _bits(value: Rational) -> int:
    return max(map(int.bit_length, value.as_integer_ratio()))


def _too_many_denominators(values: Sequence[Rational], most_bits: int) -> bool:
    """Whether the values' common denominator is too long, as that of 1/x grows with every row."""
    common = 1
    for denominator in {value.denominator for value in values}:
        common = math.lcm(common, denominator)
        if common.bit_length() > most_bits:
            return True
    return False
