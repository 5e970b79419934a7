"""An exercise, and drawing its variants."""

import secrets
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial
from pathlib import Path

from grader.answers.question import Obstacle
from grader.answers.registry import ANSWER_TYPES, ExerciseSpec, load_spec
from grader.errors import UserError
from grader.generate.chance import Fresh
from grader.generate.sharing import FreshScope, SharedValues
from grader.generate.variant import Variant
from grader.spec import bank
from grader.spec.expression import EvaluationError
from grader.spec.scope import Scope

MAX_ATTEMPTS = 5000

Seed = int | str


@dataclass(frozen=True, slots=True)
class Rejection:
    """A draw that was thrown away."""

    obstacle: Obstacle
    scope: Scope


@dataclass(frozen=True)
class Exercise:
    """A loaded spec, from which variants are drawn."""

    id: str
    path: Path
    spec: ExerciseSpec = field(repr=False)

    @staticmethod
    def at(path: Path) -> "Exercise":
        return Exercise(path.stem, path, load_spec(path))

    @property
    def title(self) -> str:
        return self.spec.title.summary

    @property
    def topics(self) -> tuple[str, ...]:
        return self.spec.topics

    @property
    def topic(self) -> str:
        """The topic under which the exercise is listed."""
        return self.topics[0] if self.topics else "other"

    @property
    def points(self) -> Fraction:
        return sum((part.points for part in self.spec.parts.values()), Fraction(0))

    @property
    def types(self) -> list[str]:
        return list(dict.fromkeys(part.type for part in self.spec.parts.values()))

    @cached_property
    def shared(self) -> SharedValues:
        """What its draws have worked out, and others may need again."""
        return SharedValues(self.spec)

    def draw(self, seed: Seed | None = None, begun: FreshScope | None = None) -> Variant:
        """The variant of this seed, or of a random one. `begun` is its first try's scope, if that has been made."""
        seed = secrets.randbelow(10**6) if seed is None else seed
        obstacles: list[Obstacle] = []
        try:
            for outcome in self.attempts(seed, begun):
                if isinstance(outcome, Variant):
                    return outcome
                obstacles.append(outcome.obstacle)
        except UserError as error:
            raise type(error)(f"{error.message} (seed {seed})", error.place) from error
        worst, count = Counter(obstacles).most_common(1)[0]
        message = f"no usable draw in {MAX_ATTEMPTS:,} tries: on {count:,} of them {worst.what}."
        raise UserError(f"{message} Loosen it, or widen the ranges. (seed {seed})", worst.place)

    def attempts(self, seed: Seed, begun: FreshScope | None = None) -> Iterator[Variant | Rejection]:
        """Each try at a seed's variant; the first that is not rejected is the one."""
        for number, each in enumerate(attempt_seeds(seed)):
            yield self.attempt(self.new_scope(each) if number or begun is None else begun)

    def new_scope(self, seed: str) -> FreshScope:
        """The variables of one try, from one of the `attempt_seeds`."""
        return FreshScope(self.spec, Fresh(seed), self.shared)

    def attempt(self, scope: FreshScope) -> Variant | Rejection:
        """The variant that these variables make, unless a condition or a part rules it out."""
        spec, chance = self.spec, scope.chance
        if obstacle := unmet(scope):
            return Rejection(obstacle, scope)
        parts = {
            name: ANSWER_TYPES[part.type].draw(part, scope, partial(chance.below, f"options of {name}"))
            for name, part in spec.parts.items()
        }
        for part in parts.values():
            if obstacle := part.obstacle():
                return Rejection(obstacle, scope)
        for name in spec.variables:
            scope[name]
        for claim in spec.verify:
            if not claim.holds(scope):
                raise EvaluationError(f"`{claim.source}` is false, so the spec is wrong on this draw.", claim.place)
        return Variant(self.id, scope, chance.drawn, parts)


def attempt_seeds(seed: Seed) -> Iterator[str]:
    """The seed of each try at this seed's variant."""
    return (f"{seed}/{attempt}" for attempt in range(MAX_ATTEMPTS))


def unmet(scope: Scope) -> Obstacle | None:
    """The first `require` that is false. One that has no value is a fault only if no other rules the draw out."""
    failure = None
    for condition in scope.spec.require:
        try:
            if not condition.holds(scope):
                return Obstacle(f"`{condition.source}` is false", condition.place)
        except EvaluationError as error:
            failure = failure or error
    if failure:
        raise failure
    return None


def load(name: str | Path, course: Path | None = None) -> Exercise:
    """The exercise with this id or at this path. The course, by default the current folder, is searched first."""
    return Exercise.at(bank.find(name, course))


def load_all(course: Path | None = None) -> list[Exercise]:
    """Every exercise that a course can use, by topic in the order of teaching."""
    exercises = map(Exercise.at, bank.catalogue(course).values())
    order = {topic: place for place, topic in enumerate(bank.TOPICS)}
    return sorted(exercises, key=lambda exercise: (order.get(exercise.topic, len(order)), exercise.topic, exercise.id))
