"""Drawing an exercise again and again for a variant that nobody has, without working out the repeats."""

from collections.abc import Mapping
from fractions import Fraction
from math import prod

from grader.errors import UserError
from grader.generate.chance import Fresh
from grader.generate.exercise import Exercise, attempt_seeds
from grader.generate.variant import Variant
from grader.maths.values import Value

_Path = tuple[int, ...]
"""The whole numbers that chance has given a draw so far, variable by variable. They decide what it picks next."""
_MOST_PICKS = 100
"""Longer paths, such as those of a data set, are not kept: no two draws share one."""


class NewDraws:
    """Draws an exercise's variants, and passes over a seed whose random values it has met before."""

    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self._random = [name for name, variable in exercise.spec.variables.items() if variable.is_random]
        self._usable: dict[str, bool] = {}
        self._next_pick: dict[_Path, tuple[str, int]] = {}
        self._ends: dict[_Path, bool] = {}
        self._share_met = Fraction(0)

    @property
    def has_met_all(self) -> bool:
        """Whether no seed can give new values: the chances of the paths that were met add up to 1."""
        return self._share_met == 1

    def note(self, variant: Variant) -> None:
        """Count a variant that was drawn elsewhere as met."""
        self._usable[_values(variant.drawn)] = True

    def draw(self, seed: str) -> Variant | None:
        """The seed's variant, or None if one with the same values has been met."""
        for attempt in attempt_seeds(seed):
            if (usable := self._if_met(attempt)) is None:
                try:
                    usable, variant = self._meet(attempt)
                except UserError:  # a plain draw may never need the value that failed; if it does, it names the seed
                    break
                if variant:
                    return variant
            if usable:
                return None
        return self._exercise.draw(seed)

    def _if_met(self, seed: str) -> bool | None:
        """Whether the draw is usable, as its picks alone show; None if no earlier draw made the same ones."""
        chance = Fresh(seed)
        path: _Path = ()
        while step := self._next_pick.get(path):
            path += (chance.below(*step),)
        return self._ends.get(path)

    def _meet(self, seed: str) -> tuple[bool, Variant | None]:
        """Whether a draw with new picks is usable, and its variant if its values are new too."""
        scope = self._exercise.new_scope(seed)
        for name in self._random:
            scope[name]
        values = _values(scope.chance.drawn)
        outcome = None if values in self._usable else self._exercise.attempt(scope)
        variant = outcome if isinstance(outcome, Variant) else None
        usable = self._usable.setdefault(values, variant is not None)

        picks = [(name, count, pick) for name in self._random for count, pick in scope.chance.stream(name).picks]
        if len(picks) <= _MOST_PICKS:
            path: _Path = ()
            for name, count, pick in picks:
                self._next_pick[path] = name, count
                path += (pick,)
            self._close(path, usable)
            self._share_met += Fraction(1, prod(count for _, count, _ in picks))
        return usable, variant

    def _close(self, path: _Path, usable: bool) -> None:
        """Note how a path ends. Where every pick at its last fork ends alike, no later draw need make that pick."""
        self._ends[path] = usable
        while path:
            path = path[:-1]
            if not all(self._ends.get((*path, pick)) is usable for pick in range(self._next_pick[path][1])):
                return
            del self._next_pick[path]
            self._ends[path] = usable


def _values(drawn: Mapping[str, list[Value]]) -> str:
    """A draw's random values as text, in which 1 and true differ."""
    return repr(sorted(drawn.items()))
