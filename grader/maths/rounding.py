"""Decimal places and significant figures, worked out exactly."""

from functools import lru_cache

from grader.maths.values import Rational, Value, approximate, is_rational, quotient

ENDLESS = 10**9


def places(value: Value) -> int:
    """How many decimal places the number has; `ENDLESS` if they never stop."""
    if is_rational(value):
        return _places_of(value.denominator)
    approximate(value)  # refuses what is not a number
    return ENDLESS


@lru_cache(maxsize=4096)
def _places_of(denominator: int) -> int:
    twos = (denominator & -denominator).bit_length() - 1
    rest, fives = denominator >> twos, 0
    while rest % 5 == 0:
        rest, fives = rest // 5, fives + 1
    return max(twos, fives) if rest == 1 else ENDLESS


def magnitude(value: Rational) -> int:
    """The power of ten of the first digit of a number that is not zero."""
    top, bottom = value.as_integer_ratio()
    top = abs(top)
    power = (top.bit_length() - bottom.bit_length()) * 30103 // 100000 + 1
    while top * 10 ** max(-power, 0) < bottom * 10 ** max(power, 0):
        power -= 1
    return power


def places_for_figures(value: Rational, figures: int) -> int:
    """The decimal place of the last of so many significant figures; negative if it is left of the point."""
    return figures - 1 - magnitude(value) if value else 0


def _units(value: Rational, digits: int) -> int:
    top, bottom = value.as_integer_ratio()
    top, bottom = (top * 10**digits, bottom) if digits >= 0 else (top, bottom * 10**-digits)
    units: int = (2 * abs(top) + bottom) // (2 * bottom)
    return -units if top < 0 else units


def rounded(value: Rational, digits: int) -> Rational:
    """The number to so many places, with a tie going away from zero, as people round."""
    units = _units(value, digits)
    if digits <= 0:
        return int(units * 10**-digits)
    return quotient(units, 10**digits)


def fixed(value: Rational, digits: int) -> str:
    """The number rounded to so many places, and written with all of them."""
    if digits <= 0:
        return str(rounded(value, digits))
    units = _units(value, digits)
    text = str(abs(units)).rjust(digits + 1, "0")
    return f"{'-' if units < 0 else ''}{text[:-digits]}.{text[-digits:]}"
