"""Numbers and symbols"""

import math

from grader.maths import rounding, symbolic
from grader.maths.arithmetic import power
from grader.maths.values import HALF, Value, approximate, each, entries, is_number, is_rounded, settled, tidy


def abs_(x: Value) -> Value:
    """The size of a number without its sign. Like the others in this group, it also works entry by entry."""
    return each(lambda entry: tidy(abs(entry)), x)


def sign(x: Value) -> Value:
    """-1, 0 or 1."""
    return each(lambda entry: (approximate(entry) > 0) - (approximate(entry) < 0), x)


def round_(x: Value, places: int = 0) -> Value:
    """Rounded to so many decimal places; a tie goes away from zero."""
    if not -100 <= places <= 100:
        raise ValueError("at most 100 places can be asked for")
    return each(lambda entry: rounding.rounded(settled(entry), places), x)


def floor(x: Value) -> Value:
    """The whole number at or below."""
    return each(lambda entry: math.floor(settled(entry)), x)


def ceil(x: Value) -> Value:
    """The whole number at or above."""
    return each(lambda entry: math.ceil(settled(entry)), x)


def int_(x: Value) -> Value:
    """The whole part; 1 for true and 0 for false."""
    return each(lambda entry: int(settled(entry)), x)


def places(x: Value) -> int:
    """How many decimal places a number has, or the most in a list or matrix. It is huge for 1/3."""
    return max(map(rounding.places, entries(x)))


def sqrt(x: Value) -> Value:
    """The square root. Like `log` and `exp` it is exact, or right to 50 digits in a list of more than 16 numbers."""
    return power(x, HALF)


def log(x: Value) -> Value:
    """The natural logarithm."""
    import sympy

    from grader.maths import inexact

    if is_rounded(x) and all(map(is_number, entries(x))):
        return each(lambda entry: tidy(inexact.log(approximate(entry).as_integer_ratio())), x)
    if any(is_number(entry) and approximate(entry) <= 0 for entry in entries(x)):
        raise ValueError("only a positive number has a logarithm")
    return each(lambda entry: tidy(sympy.log(symbolic.as_sympy(entry))), x)


def exp(x: Value) -> Value:
    """e to the power x."""
    import sympy

    from grader.maths import inexact

    if is_rounded(x) and all(map(is_number, entries(x))):
        return each(lambda entry: inexact.exp(approximate(entry).as_integer_ratio()), x)
    return power(sympy.E, x)


def subs(expression: Value, **symbols: Value) -> Value:
    """An expression with values in place of its symbols: `subs(model, x1=2)`."""
    return each(lambda entry: symbolic.substituted(entry, symbols), expression)


def expand(expression: Value) -> Value:
    """An expression with its brackets multiplied out."""
    return each(lambda entry: tidy(symbolic.as_sympy(entry).expand()), expression)


def diff(expression: Value, symbol: Value) -> Value:
    """The derivative with respect to a symbol."""
    return each(lambda entry: symbolic.derivative(entry, symbol), expression)
