"""Drawing many variants of one exercise together.

Python runs one step for fifty draws much faster than fifty steps for one draw. So each value is worked out for every
draw in turn. A scope keeps its results, and each draw then goes the usual way and finds them ready.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from operator import attrgetter, itemgetter, methodcaller
from typing import Any, TypeVar

from grader.errors import UserError
from grader.generate.exercise import Exercise, Seed, attempt_seeds, unmet
from grader.generate.sharing import FreshScope
from grader.generate.variant import Variant
from grader.spec.model import Spec
from grader.spec.parts import KeyedPart
from grader.spec.scope import Scope

T = TypeVar("T")


def draw_each(exercise: Exercise, seeds: Sequence[Seed]) -> list[Variant]:
    """What `exercise.draw` gives for each seed, with its texts, keys and fingerprint worked out."""
    first_tries: dict[Seed, FreshScope] = {}
    for seed in seeds:
        with suppress(UserError):
            if not unmet(scope := exercise.new_scope(next(attempt_seeds(seed)))):
                first_tries[seed] = scope
    sound = _in_step(_values(exercise.spec), first_tries)
    variants = [exercise.draw(seed, sound.pop(seed, None)) for seed in seeds]
    _in_step(_printing(exercise.spec), {index: variant.scope for index, variant in enumerate(variants)})
    _in_step(map(attrgetter, ("fingerprint", "prompt", "asks", "solution", "files", "keys")), dict(enumerate(variants)))
    return variants


def _in_step(steps: Iterable[Callable[[T], object]], draws: dict[Any, T]) -> dict[Any, T]:
    """Take each step on every draw, and return those on which none failed. The usual way reports a real fault."""
    for step in steps:
        for key, draw in list(draws.items()):
            try:
                step(draw)
            except (UserError, TypeError, ValueError):
                del draws[key]
    return draws


def _values(spec: Spec) -> Iterator[Callable[[Scope], object]]:
    """The steps that decide whether a draw can be used."""
    yield from map(itemgetter, spec.variables)
    yield from spec.verify
    for part in spec.parts.values():
        if isinstance(part, KeyedPart) and not part.own_symbols:
            yield from (mistake.when or mistake.key for mistake in part.mistakes)


def _printing(spec: Spec) -> Iterator[Callable[[Scope], object]]:
    """The steps that fill in the two long texts."""
    for text in filter(None, (spec.prompt, spec.solution)):
        yield from (methodcaller("once", hole) for hole in text.holes.values())
