"""Working out only once what comes out the same on many draws: values, formulas, tables and whole texts."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from math import inf, prod
from operator import itemgetter
from typing import Any, TypeVar

from grader.errors import UserError
from grader.generate.chance import Fresh
from grader.spec.closures import Derived
from grader.spec.model import Spec
from grader.spec.scope import Chance, Scope

MOST_COMBINATIONS = 2000
MOST_WITH_DATA = 30
"""What comes of a data file may be as large as the file, so fewer results are kept."""

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class _Shelf:
    """The results of one piece of work so far, by the `key` of the picks that decide it."""

    key: Callable[[Mapping[str, Hashable]], object]
    results: dict[object, Any]


class SharedValues(dict[Derived[Any], _Shelf | None]):
    """An exercise's shelves: one for each piece of work that follows from a few choices alone, and None for the rest.

    `choices` has the random variables that read no other and have few outcomes, each with how many.
    """

    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        self._random = {name for name, variable in spec.variables.items() if variable.is_random}
        counts = {name: _outcomes(spec, name) for name in sorted(self._random) if not spec.variables[name].names}
        self.choices = {name: count for name, count in counts.items() if count <= MOST_COMBINATIONS}

    def __missing__(self, work: Derived[Any]) -> _Shelf | None:
        reached = self._spec.reach(work.names)
        deciding = reached & self._random
        most = MOST_COMBINATIONS if reached.isdisjoint(self._spec.data) else MOST_WITH_DATA
        shelf = None
        if not work.is_random and prod(self.choices.get(name, inf) for name in deciding) <= most:
            shelf = _Shelf(itemgetter(*deciding) if deciding else lambda picks: None, {})
        return self.setdefault(work, shelf)

    def __reduce__(self) -> tuple[Any, ...]:
        return SharedValues, (self._spec,)


def _outcomes(spec: Spec, name: str) -> float:
    """How many ways a random variable can come out, as one trial shows."""
    chance = Fresh("trial")
    try:
        Scope(spec, chance)[name]
    except UserError:
        return inf
    return prod(count for count, _ in chance.stream(name).picks)


class SharingScope(Scope):
    """The variables of a draw, which takes from earlier draws what it has in common with them.

    `picks` has, for each of the shared `choices`, something that stands for its outcome and for no other.
    """

    __slots__ = ("_picks", "_shared")

    def __init__(self, spec: Spec, chance: Chance, shared: SharedValues, picks: dict[str, Hashable]) -> None:
        super().__init__(spec, chance)
        self._shared, self._picks = shared, picks

    def once(self, work: Derived[T]) -> T:
        shelf = self._shared[work]
        results, key = (shelf.results, shelf.key(self._picks)) if shelf else (self._results, work)
        result: T | None = results.get(key)
        if result is None:
            result = results[key] = work.work_out(self)
        return result


class FreshScope(SharingScope):
    """The variables of a new draw."""

    __slots__ = ("chance",)

    def __init__(self, spec: Spec, chance: Fresh, shared: SharedValues) -> None:
        super().__init__(spec, chance, shared, {})
        self.chance = chance
        for name in shared.choices:
            self[name]
            self._picks[name] = chance.outcome(name)
