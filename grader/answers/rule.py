"""How near a number must be to its key."""

from dataclasses import dataclass
from fractions import Fraction

from grader.maths.printing import typed
from grader.maths.rounding import fixed, magnitude, places_for_figures
from grader.maths.values import Rational

# Floating point is good to about this many figures after a short calculation.
NOISE_FIGURES = 12


@dataclass(frozen=True, slots=True)
class Rule:
    """At most one field is set. With none, an answer must be exact but for floating-point noise."""

    places: int | None = None
    figures: int | None = None
    tolerance: Fraction | None = None

    @property
    def is_exact(self) -> bool:
        return self.places is None and self.figures is None and not self.tolerance

    def accepts(self, answer: Rational, key: Rational) -> bool:
        if answer == key:
            return True
        if self.tolerance:
            return -self.tolerance <= answer - key <= self.tolerance
        if self.is_exact and answer.denominator == key.denominator == 1 and abs(key.numerator) < 2**53:
            return False
        # Within half a unit of the last place; in whole numbers, which is several times quicker than in fractions.
        gap = 2 * abs(answer.numerator * key.denominator - key.numerator * answer.denominator)
        scale, place = answer.denominator * key.denominator, self._last_place(key)
        return bool(gap * 10**place <= scale if place >= 0 else gap <= scale * 10**-place)

    def _last_place(self, key: Rational) -> int:
        if self.places is not None:
            return self.places
        return places_for_figures(key, self.figures or NOISE_FIGURES) if key else NOISE_FIGURES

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
            return f"Round to {self.places} decimal place{'s' * (self.places != 1)}."
        if self.figures is not None:
            return f"Round to {self.figures} significant figure{'s' * (self.figures != 1)}."
        if self.tolerance:
            return f"Answer to within {typed(self.tolerance)}."
        return "Do not round."


THREE_FIGURES = Rule(figures=3)
