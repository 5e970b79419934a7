"""How near a number must be to its key."""

from fractions import Fraction
from typing import NamedTuple

from grader.maths.printing import typed
from grader.maths.rounding import fixed, magnitude, places, places_for_figures
from grader.maths.values import Rational, Value, entries
from grader.text import counted

# Floating point is good to about this many figures after a short calculation.
NOISE_FIGURES = 12
# Nobody is expected to type more places than this unasked.
MOST_PLACES = 4


class Rule(NamedTuple):
    """A rounding rule, with at most one field set. With none, an answer must be exact but for floating point."""

    places: int | None = None
    figures: int | None = None
    tolerance: Fraction | None = None

    @property
    def is_exact(self) -> bool:
        return self.places is None and self.figures is None and not self.tolerance

    @property
    def asks_for_thousandths(self) -> bool:
        """Whether an answer needs three decimal places or more, whatever its size."""
        return (self.places or 0) >= 3 or 0 < (self.tolerance or 0) < Fraction(5, 1000)

    def accepts(self, answer: Rational, key: Rational) -> bool:
        """Whether the answer is near enough to the key."""
        (top, bottom), (key_top, key_bottom) = answer.as_integer_ratio(), key.as_integer_ratio()
        # The distance is gap / scale. Whole numbers are several times quicker than fractions.
        gap, scale = abs(top * key_bottom - key_top * bottom), bottom * key_bottom
        if not gap:
            return True
        if self.tolerance:
            return gap * self.tolerance.denominator <= scale * self.tolerance.numerator
        if self.places is None and 2 * gap * 10 ** ((self.figures or NOISE_FIGURES) - 1) > abs(key_top) * bottom > 0:
            return False  # so far off that there is no need to find the key's first digit
        if self.is_exact and scale == 1 and abs(key_top) < 2**53:
            return False
        place = self.last_place(key)
        return bool(2 * gap * 10**place <= scale if place >= 0 else 2 * gap <= scale * 10**-place)

    def last_place(self, key: Rational) -> int:
        """The decimal place by half a unit of which an answer may be off, unless there is a tolerance."""
        if self.places is not None:
            return self.places
        return places_for_figures(key, self.figures or NOISE_FIGURES) if key else NOISE_FIGURES

    def for_mistake(self, wrong: Value) -> "Rule":
        """The rule by which an answer is taken for a listed mistake. Nobody types a long wrong value in full."""
        return THREE_FIGURES if self.is_exact and max(map(places, entries(wrong))) > MOST_PLACES else self

    def digits(self, key: Rational) -> int | None:
        """The decimal places to which the key is shown; None if it is shown exactly."""
        if self.tolerance:
            return max(0, -magnitude(self.tolerance)) + 1
        if self.figures is not None:
            return places_for_figures(key, self.figures)
        return self.places

    def written(self, key: Rational) -> str:
        digits = self.digits(key)
        return typed(key) if digits is None else fixed(key, digits)

    @property
    def instruction(self) -> str:
        if self.places == 0:
            return "Round to a whole number."
        if self.places is not None:
            return f"Round to {counted(self.places, 'decimal place')}."
        if self.figures is not None:
            return f"Round to {counted(self.figures, 'significant figure')}."
        if self.tolerance:
            return f"Answer to within {typed(self.tolerance)}."
        return "Do not round."


EXACT = Rule()
THREE_FIGURES = Rule(figures=3)
