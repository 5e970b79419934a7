"""Works a tree out: exactly where that is possible, and never past a stated size."""

import decimal
import math
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from grader.answers.reading.context import UnreadableAnswer
from grader.answers.reading.tree import Node, Operation

_WORKING_DIGITS = 90
_KEPT_DIGITS = 70
_NOISE = Fraction(1, 10**80)
_PI = "3.14159265358979323846264338327950288419716939937510582097494459230781640628620899862803483"


class Approximate(Fraction):
    """A value that came from an irrational one, good to 60 significant digits."""

    __slots__ = ()


class UndefinedValue(UnreadableAnswer):
    """The error for arithmetic that has no real value."""


def evaluate(node: Node, point: Mapping[str, Fraction], digits: int) -> Fraction:
    """The value at this point. No numerator or denominator on the way may have more than `digits` digits."""
    value = _Evaluation(point, digits).value(node)
    # Dropping the guard digits makes sqrt(2)^2 exactly 2.
    return Approximate(_decimal(value, _KEPT_DIGITS)) if isinstance(value, Approximate) else value


@dataclass(frozen=True, slots=True)
class _Evaluation:
    """The evaluator of trees at one point, within a limit on digits."""

    point: Mapping[str, Fraction]
    digits: int

    def value(self, node: Node) -> Fraction:
        if isinstance(node, str):
            return self.point[node]
        if not isinstance(node, Operation):
            return node
        operands = [self.value(operand) for operand in node.operands]
        try:
            result = self._bounded(self._apply(node.operator, operands))
        except (OverflowError, decimal.Overflow, decimal.Underflow):
            raise UnreadableAnswer(
                f"This is too large to work out: it needs more than {self.digits} digits. Check the powers.",
                node.position,
            ) from None
        except ZeroDivisionError:
            raise UndefinedValue("This divides by zero. Check the denominator.", node.position) from None
        except (ValueError, decimal.InvalidOperation):
            raise UndefinedValue("This has no real value. Check the sign of what is inside.", node.position) from None
        return Approximate(_decimal(result)) if _any_approximate(operands) else result

    def _bounded(self, value: Fraction) -> Fraction:
        if _size(value) > self.digits + 1:
            raise OverflowError
        return value

    def _apply(self, operator: str, operands: list[Fraction]) -> Fraction:
        match operator, operands:
            case "sum", [total, *terms]:
                for term in terms:
                    total = self._bounded(total + term)
                is_noise = _any_approximate(operands) and abs(total) < _NOISE * max(map(abs, operands))
                return Fraction(0) if is_noise else total
            case "product", [total, *factors]:
                for factor in factors:
                    total = self._bounded(total * factor)
                return total
            case "negative", [x]:
                return -x
            case "reciprocal", [x]:
                return 1 / x
            case "abs", [x]:
                return abs(x)
            case "power", [base, exponent]:
                return self._power(base, exponent)
            case "sqrt", [x]:
                return self._power(x, Fraction(1, 2))
            case "cbrt", [x]:
                return self._power(x, Fraction(1, 3))
            case "exp", [x]:
                return Approximate(self._decimals().exp(_decimal(x)))
            case "e", []:
                return Approximate(self._decimals().exp(1))
            case "pi", []:
                return Approximate(_PI)
        return self._logarithm(operator, *operands)

    def _logarithm(self, name: str, x: Fraction) -> Fraction:
        if x <= 0:
            raise ValueError
        decimals = self._decimals()
        natural = decimals.ln(_decimal(x))
        base = name.removeprefix("log")
        return Approximate(natural if name == "ln" else decimals.divide(natural, decimals.ln(int(base))))

    def _power(self, base: Fraction, exponent: Fraction) -> Fraction:
        if base < 0 and exponent.denominator != 1:
            raise ValueError
        root = _exact_root(base, exponent.denominator)
        if root is not None and (_size(root) * abs(exponent.numerator) <= self.digits):
            return Fraction(root**exponent.numerator)
        if root is not None and not isinstance(base, Approximate):
            raise OverflowError
        if exponent == Fraction(1, 2):
            return Approximate(self._decimals().sqrt(_decimal(base)))
        return Approximate(self._decimals().power(_decimal(base), _decimal(exponent)))

    def _decimals(self) -> decimal.Context:
        traps = [decimal.Overflow, decimal.Underflow, decimal.InvalidOperation, decimal.DivisionByZero]
        return decimal.Context(prec=_WORKING_DIGITS, Emin=-self.digits, Emax=self.digits, traps=traps)


def _any_approximate(values: list[Fraction]) -> bool:
    return any(type(value) is Approximate for value in values)


def _size(value: Fraction) -> float:
    """About how many digits the longer of the numerator and the denominator has."""
    return math.log10(max(abs(value.numerator), value.denominator))


def _decimal(value: Fraction, digits: int = _WORKING_DIGITS) -> Decimal:
    return decimal.Context(prec=digits).divide(value.numerator, value.denominator)


def _exact_root(value: Fraction, degree: int) -> Fraction | None:
    if degree == 1 or value in (0, 1):
        return value
    if degree > 4 * _size(value):
        return None
    root = Fraction(_whole_root(value.numerator, degree), _whole_root(value.denominator, degree))
    return root if root**degree == value else None


def _whole_root(number: int, degree: int) -> int:
    """The root rounded down, by Newton's method from just above it."""
    if degree == 2:
        return math.isqrt(number)
    shift = max(0, number.bit_length() // degree - 40)
    root: int = (int(2 ** (math.log2(number) / degree - shift) * (1 + 1e-9)) + 1) << shift
    while (better := ((degree - 1) * root + number // root ** (degree - 1)) // degree) < root:
        root = better
    return root
