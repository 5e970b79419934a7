"""Drawing an exercise again and again for a variant that nobody has, without working out the repeats."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from math import prod

from grader.errors import UserError
from grader.generate.chance import Fresh
from grader.generate.exercise import Exercise, attempt_seeds
from grader.generate.variant import Variant
from grader.maths.values import Value
from grader.spec.scope import Scope

_Picks = tuple[tuple[int, int], ...]
"""Each whole number that chance gave a draw, after how many it was picked from. They decide the draw's values."""


class _NotedChance(Fresh):
    """The source of a new draw, which notes its picks."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.picks: list[tuple[int, int]] = []

    def stream(self, variable: str) -> Callable[[int], int]:
        below = super().stream(variable)

        def noted(count: int) -> int:
            self.picks.append((count, pick := below(count)))
            return pick

        return noted


class NewDraws:
    """Draws an exercise's variants, and passes over a seed whose random values it has met before."""

    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self._random = [name for name, variable in exercise.spec.variables.items() if variable.is_random]
        self._usable: dict[str, bool] = {}
        self._picks_met: set[_Picks] = set()
        self._share_met = Fraction(0)

    @property
    def has_met_all(self) -> bool:
        """Whether no seed can give new values: the chances of the picks that were met add up to 1."""
        return self._share_met == 1

    def note(self, variant: Variant) -> None:
        """Count a variant that was drawn elsewhere as met."""
        self._usable[_values(variant.drawn)] = True

    def draw(self, seed: str) -> Variant | None:
        """The seed's variant, or None if one with the same values has been met."""
        for attempt in attempt_seeds(seed):
            try:
                chance = self._random_values(attempt)
                values = _values(chance.drawn)
                outcome = None if values in self._usable else self._exercise.attempt(attempt)
            except UserError:  # a plain draw may never need the value that failed; if it does, it names the seed
                break
            if (picks := tuple(chance.picks)) not in self._picks_met:
                self._picks_met.add(picks)
                self._share_met += Fraction(1, prod(count for count, _ in picks))
            if self._usable.setdefault(values, isinstance(outcome, Variant)):
                return outcome if isinstance(outcome, Variant) else None
        return self._exercise.draw(seed)

    def _random_values(self, seed: str) -> _NotedChance:
        chance = _NotedChance(seed)
        scope = Scope(self._exercise.spec, chance)
        for name in self._random:
            scope[name]
        return chance


def _values(drawn: Mapping[str, list[Value]]) -> str:
    """A draw's random values as text, in which 1 and true differ."""
    return repr(sorted(drawn.items()))
