"""Carries to a worker what a test sets for its whole process: warning filters, numpy's settings and random seeds."""

import builtins
import pickle
import random
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from .wire import Message

NUMPY_ERRORS = {"divide": "warn", "over": "warn", "under": "ignore", "invalid": "warn"}
NUMPY_PRINTING = np.get_printoptions()
SEEDING = re.compile(r"\bseed\b|[gs]et_?state")
"""Tests without these words leave the global generators alone. Following them would double the cost of a call."""


@dataclass(frozen=True, slots=True)
class GlobalGenerator:
    """numpy's or Python's global random generator."""

    seed: Callable[[int], None]
    draw: Callable[[], float]
    get_state: Callable[[], Any]
    set_state: Callable[[Any], None]

    def move_on(self) -> None:
        self.seed(int(self.draw() * 2**32))


GENERATORS = {
    "numpy": GlobalGenerator(
        np.random.seed, np.random.random, partial(np.random.get_state, legacy=False), np.random.set_state
    ),
    "python": GlobalGenerator(random.seed, random.random, random.getstate, random.setstate),
}
FIRST_SEEDS = {
    "numpy": pickle.dumps(np.random.RandomState(0).get_state(legacy=False)),
    "python": pickle.dumps(random.Random(0).getstate()),
}


def seeds() -> dict[str, bytes]:
    """The global generators' states, pickled. They are only ever put back in this process or sent to a worker."""
    return {name: pickle.dumps(generator.get_state()) for name, generator in GENERATORS.items()}


def seed_with_zero() -> None:
    for generator in GENERATORS.values():
        generator.seed(0)


def seeds_restorer() -> Callable[[], None]:
    """A function that puts the global generators back as they are now. Seeding takes a tenth of the time of that."""
    return seed_with_zero if (states := seeds()) == FIRST_SEEDS else partial(set_seeds, states)


def numpy_restorer() -> Callable[[], None]:
    """A function that puts numpy's settings for errors and printing back as they are now."""
    errors, printing = np.geterr(), np.get_printoptions()

    def restore() -> None:
        np.seterr(**errors)
        np.set_printoptions(**printing)

    return restore


def set_seeds(states: Mapping[str, bytes]) -> None:
    for name, state in states.items():
        GENERATORS[name].set_state(pickle.loads(state))


class SurroundingsSender:
    """Tells a worker how the test's warning filters, numpy's settings and, if `seeded`, seeds have changed."""

    def __init__(self, seeded: bool) -> None:
        self.seeded = seeded
        self._filters: list[Any] | None = None
        self._errors: Mapping[str, Any] = NUMPY_ERRORS
        self._printing = NUMPY_PRINTING
        self._seeds = dict(FIRST_SEEDS)

    def changes(self) -> Message:
        changed: Message = {}
        if warnings.filters != self._filters:
            self._filters = list(warnings.filters)
            changed["filters"] = [
                (action, getattr(text, "pattern", text), kind.__name__, getattr(module, "pattern", module), line)
                for action, text, kind, module, line in self._filters
            ]
        if (errors := np.geterr()) != self._errors:
            changed["errors"] = self._errors = errors
        if (printing := np.get_printoptions()) != self._printing:
            plain = {name: value for name, value in printing.items() if type(value) in (int, bool, float, str)}
            changed["printing"] = {name: value for name, value in plain.items() if value != self._printing.get(name)}
            self._printing = printing
        if self.seeded and (now := seeds()) != self._seeds:
            changed["seeds"] = {name: state for name, state in now.items() if state != self._seeds[name]}
            self._seeds = now
        return changed

    def follow(self, drawn: Iterable[str]) -> None:
        """Move on each global generator that the worker used, so that a test can tell, and seeding again is a change.

        The worker's own state is not taken: with that, student code would choose the test's next data.
        """
        for name in set(drawn) if self.seeded else ():
            GENERATORS[name].move_on()
            self._seeds[name] = seeds()[name]


class SurroundingsReceiver:
    """Applies the test's filters, settings and seeds in a worker. Making one resets them to those of a new worker."""

    def __init__(self) -> None:
        seed_with_zero()
        np.seterr(**NUMPY_ERRORS)  # type: ignore[arg-type]
        np.set_printoptions(**NUMPY_PRINTING)
        self.seeded = False
        self._seeds = FIRST_SEEDS
        self._filters: list[Any] | None = None
        self._own_errors: Mapping[str, Any] | None = None  # as the code's top level left them

    def apply(self, changes: Message, new_case: bool) -> None:
        """Apply the changes. As in pytest, a filter that student code adds lasts only until the next case."""
        if "filters" in changes:
            self._filters = [
                (action, text and re.compile(text, re.IGNORECASE), kind, module and re.compile(module), line)
                for action, text, name, module, line in changes["filters"]
                for kind in _warnings_named(name)
            ]
        if self._filters is not None and (new_case or "filters" in changes):
            warnings.resetwarnings()
            warnings.filters.extend(self._filters)  # type: ignore[attr-defined]
        if "errors" in changes:
            self._own_errors = self._own_errors or np.geterr()
            own: Any = self._own_errors
            np.seterr(
                **{kind: own[kind] if how == NUMPY_ERRORS[kind] else how for kind, how in changes["errors"].items()}
            )
        if changes.get("printing"):
            np.set_printoptions(**changes["printing"])
        if "seeds" in changes:
            set_seeds(changes["seeds"])
            self._seeds = seeds()

    def drawn(self) -> list[str]:
        """The global generators that were used since this was last asked."""
        if not self.seeded:
            return []
        before, self._seeds = self._seeds, seeds()
        return [name for name in before if before[name] != self._seeds[name]]


def _warnings_named(name: str) -> list[type]:
    def family(kind: type[Warning]) -> Iterator[type]:
        yield kind
        for child in kind.__subclasses__():
            yield from family(child)

    return [getattr(builtins, name)] if hasattr(builtins, name) else [k for k in family(Warning) if k.__name__ == name]
