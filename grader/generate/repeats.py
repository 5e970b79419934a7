"""Drawing an exercise again and again for a variant that nobody has, without working out the repeats."""

from collections.abc import Callable
from fractions import Fraction
from math import prod

from grader.errors import UserError
from grader.generate.chance import Fresh
from grader.generate.exercise import Exercise, attempt_seeds
from grader.generate.variant import Variant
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
        self._usable: dict[_Picks, bool] = {}
        self._share_met = Fraction(0)

    @property
    def has_met_all(self) -> bool:
        """Whether no seed can give new values: the chances of those that were met add up to 1."""
        return self._share_met == 1

    def draw(self, seed: str) -> Variant | None:
        """The seed's variant, or None if an earlier call gave one with the same values."""
        for attempt in attempt_seeds(seed):
            try:
                picks = self._picks(attempt)
                outcome = None if picks in self._usable else self._exercise.attempt(attempt)
            except UserError:  # a plain draw may never need the value that failed; if it does, it names the seed
                break
            if outcome:
                self._usable[picks] = isinstance(outcome, Variant)
                self._share_met += Fraction(1, prod(count for count, _ in picks))
            if self._usable[picks]:
                return outcome if isinstance(outcome, Variant) else None
        return self._exercise.draw(seed)

    def _picks(self, seed: str) -> _Picks:
        chance = _NotedChance(seed)
        scope = Scope(self._exercise.spec, chance)
        for name in self._random:
            scope[name]
        return tuple(chance.picks)
