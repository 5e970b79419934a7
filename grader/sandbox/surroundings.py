"""What a test sets for its whole process, and would so set for the code under test: warnings and random seeds."""

import builtins
import random
import re
import warnings
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np

from .wire import Message

NUMPY_ERRORS = {"divide": "warn", "over": "warn", "under": "ignore", "invalid": "warn"}


def _numpy_state() -> tuple[Any, ...]:
    name, key, *rest = np.random.get_state()
    return name, key.tobytes(), *rest  # type: ignore[attr-defined]


def _seeds() -> dict[str, Any]:
    return {"numpy seed": _numpy_state(), "python seed": random.getstate()}


@cache
def _first_seeds() -> dict[str, Any]:
    """Those with which every worker starts."""
    name, key, *rest = np.random.RandomState(0).get_state()
    return {"numpy seed": (name, key.tobytes(), *rest), "python seed": random.Random(0).getstate()}  # type: ignore[attr-defined]


class SurroundingsSender:
    """The test's side: says what has changed since the worker was last told."""

    def __init__(self) -> None:
        self._told: dict[str, Any] = {"filters": None, "errors": NUMPY_ERRORS, **_first_seeds()}

    def changes(self) -> Message:
        now: Message = {"filters": list(warnings.filters), "errors": np.geterr(), **_seeds()}
        changed = {name: value for name, value in now.items() if value != self._told[name]}
        self._told = now
        if "filters" in changed:
            changed["filters"] = [
                (action, getattr(text, "pattern", text), kind.__name__, getattr(module, "pattern", module), line)
                for action, text, kind, module, line in now["filters"]
            ]
        return changed

    def follow(self, drawn: Any) -> None:
        """Move on each global generator that the worker used, so that a test can tell, and seeding again is a change.

        The worker's own state is not taken: with that, student code would choose the test's next data.
        """
        if "numpy seed" in drawn:
            np.random.seed(np.random.randint(2**31))
            self._told["numpy seed"] = _numpy_state()
        if "python seed" in drawn:
            random.seed(random.random())
            self._told["python seed"] = random.getstate()


class SurroundingsReceiver:
    """The worker's side. Making one gives the process the surroundings with which every worker starts."""

    def __init__(self) -> None:
        random.seed(0)
        np.random.seed(0)
        np.seterr(**NUMPY_ERRORS)  # type: ignore[arg-type]
        self._seeds = _seeds()
        self._filters: list[Any] | None = None

    def apply(self, changes: Message, new_case: bool) -> None:
        """As in pytest, a filter that student code adds lasts only until the next case."""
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
            np.seterr(**changes["errors"])
        if "numpy seed" in changes:
            name, key, position, has_spare, spare = self._seeds["numpy seed"] = changes["numpy seed"]
            np.random.set_state((name, np.frombuffer(key, np.uint32), position, has_spare, spare))
        if "python seed" in changes:
            self._seeds["python seed"] = changes["python seed"]
            random.setstate(changes["python seed"])

    def drawn(self) -> list[str]:
        """The global generators that were used since this was last asked."""
        before, self._seeds = self._seeds, _seeds()
        return [name for name, state in self._seeds.items() if state != before[name]]


def _warnings_named(name: str) -> list[type]:
    def family(kind: type[Warning]) -> Iterator[type]:
        yield kind
        for child in kind.__subclasses__():
            yield from family(child)

    return [getattr(builtins, name)] if hasattr(builtins, name) else [k for k in family(Warning) if k.__name__ == name]
