"""The pytest plugin: collects a file's cases once, and runs any of them against any worker."""

import hashlib
import inspect
import sys
import warnings
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

import numpy as np
import pytest

from grader.sandbox.guest import Guest
from grader.sandbox.mutable import restorer
from grader.sandbox.surroundings import SEEDING, numpy_restorer, seed_with_zero, seeds_restorer
from grader.solver import pytest_private
from grader.solver.variables import VariantValues

SIMPLE_MARKS = {"weight", "parametrize", "in_place"}
# Those with which pytest starts each test.
PYTEST_FILTERS = [("always", None, kind, None, 0) for kind in (PendingDeprecationWarning, DeprecationWarning)] + [
    ("ignore", None, kind, None, 0) for kind in (ImportWarning, ResourceWarning)
]

_fraction = lru_cache(maxsize=64)(Fraction)  # cases share a weight, which a result then pickles once

Values = Iterable[tuple[str, object]]


class BrokenTests(Exception):
    """The test file cannot be used. The message is for staff."""


@dataclass(frozen=True, slots=True)
class PytestCase:
    """A collected test with its parameters. A `simple` one has only plain fixtures, and is run by calling it."""

    item: pytest.Function
    name: str
    title: str
    weight: Fraction
    seed: int
    fixtures: Mapping[str, pytest.FixtureDef[Any]]
    simple: bool
    shares_fixtures: bool
    in_place: bool


@dataclass(slots=True)
class Ending:
    """How pytest says a case ended. `in_fixture` is a failure of set-up or tear-down that no student call preceded."""

    error: BaseException | None = None
    skipped: bool = False
    in_fixture: bool = False
    fixture_used_student: bool = False


@dataclass(frozen=True, slots=True)
class Collection:
    """A file's cases. `rewinds` put its globals, parameters and generators back as its import left them.

    They are `seeded` if they may set or read the state of a global random generator.
    """

    cases: Sequence[PytestCase]
    rewinds: Sequence[Callable[[], object]]
    seeded: bool


class Plugin:
    """Gives tests the fixtures `student`, `rng` and `variant`, and runs cases one at a time on request."""

    session: pytest.Session

    def __init__(self) -> None:
        self._collection_errors: list[str] = []
        self._guest: Guest
        self._case: PytestCase
        self._salt = 0
        self._imported: list[str] = []  # by the last collection
        self._ending = Ending()
        self._requests_seen = 0
        self._variant = VariantValues(())

    def collect(self, file: Path, key: bytes, texts: Iterable[str]) -> Collection:
        """Import a test file and list its cases. `texts` are it and its helpers, and `key` seeds each case's `rng`."""
        self._collection_errors.clear()
        seed_with_zero()
        before = set(sys.modules)
        try:
            items = [item for item in self.session.perform_collect([str(file)]) if isinstance(item, pytest.Function)]
        except Exception as error:
            raise BrokenTests("\n".join(self._collection_errors) or f"{file.name}: {error}") from error
        finally:
            self._imported = [*sys.modules.keys() - before]
        if self._collection_errors or not items:
            raise BrokenTests("\n".join(self._collection_errors) or f"{file.name} has no tests.")
        imported = (sys.modules.get(name) for name in self._imported)
        modules = {items[0].module, *(module for module in imported if module and _lies_in(module, file.parent))}
        hooked = any(name.startswith("pytest_") for module in modules for name in vars(module))
        cases = [self._describe(item, key, hooked) for item in items]
        held = [*map(vars, modules), *(value for item in items for value in pytest_private.parameters(item).values())]
        rewinds = restorer(held), seeds_restorer(), numpy_restorer()
        return Collection(cases, rewinds, seeded=any(map(SEEDING.search, texts)))

    def forget(self, folder: Path) -> None:
        """Drop the modules that the last collection took from a folder."""
        for name in self._imported:
            if _lies_in(sys.modules.get(name), folder):
                del sys.modules[name]

    def prepare(self, tests: Collection, values: Values, salt: int) -> None:
        """Start a run of a file's cases, with nothing left of the last. Each `salt` but 0 acts as another secret."""
        self._variant, self._salt = VariantValues(values), salt
        for rewind in tests.rewinds:
            rewind()

    def run(self, case: PytestCase, guest: Guest, later: Sequence[PytestCase]) -> Ending:
        self._case, self._guest, self._ending, self._requests_seen = case, guest, Ending(), guest.requests
        with warnings.catch_warnings(record=True):
            warnings.resetwarnings()
            warnings.filters.extend(PYTEST_FILTERS)  # type: ignore[attr-defined]
            if case.simple:
                return self._call(case)
            following = next((other.item for other in later if not other.simple), None)
            case.item.ihook.pytest_runtest_protocol(item=case.item, nextitem=following)
        pytest_private.forget_output(case.item)
        return self._ending

    def drop_fixtures(self) -> None:
        """End all fixtures. One of a wide scope may hold a worker that is gone, or another student's variant."""
        pytest_private.tear_down(self.session)

    def _call(self, case: PytestCase) -> Ending:
        """Run a simple case by calling it, which is what pytest would do at ten times the cost."""
        item, values = case.item, dict(pytest_private.parameters(case.item))
        try:
            _arguments(item.fixturenames, case, values)
            item.obj(**_arguments(pytest_private.argument_names(item), case, values))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            return Ending(error, skipped=isinstance(error, pytest.skip.Exception | pytest.xfail.Exception))
        return Ending()

    def _describe(self, item: pytest.Function, key: bytes, hooked: bool) -> PytestCase:
        name = item.nodeid.partition("::")[2]
        title = (inspect.getdoc(item.function) or "").partition("\n\n")[0]
        parameters, fixtures = pytest_private.parameters(item), pytest_private.fixtures(item)
        foreign = [each for each in fixtures.values() if getattr(each.func, "__self__", None) is not self]
        simple = (
            not (hooked or item.cls or inspect.iscoroutinefunction(item.function))
            and all(map(_is_plain, foreign))
            and {*item.fixturenames} <= {*fixtures, *parameters}
            and fixtures.keys().isdisjoint(parameters)
            and {mark.name for mark in item.iter_markers()} <= SIMPLE_MARKS
        )
        pytest_private.omit_tracebacks(item)
        return PytestCase(
            item=item,
            name=name,
            title=" ".join(title.split()) or item.originalname.removeprefix("test_").replace("_", " ").capitalize(),
            weight=_weight(item),
            seed=int.from_bytes(hashlib.blake2b(name.encode(), key=key, digest_size=16).digest()),
            fixtures=fixtures,
            simple=simple,
            shares_fixtures=any(definition.scope != "function" for definition in foreign),
            in_place=item.get_closest_marker("in_place") is not None,
        )

    @pytest.fixture(scope="session")
    def student(self) -> Any:
        """The submitted module, which lives in another process."""
        return self._guest.module

    @pytest.fixture(scope="session")
    def variant(self) -> VariantValues:
        """The values of the exercise's variables for this student."""
        return self._variant

    @pytest.fixture
    def rng(self) -> np.random.Generator:
        """Random numbers that are the same for every student."""
        return _generator(self._case.seed + self._salt)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self._collection_errors.append(report.longreprtext)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
        report = yield
        ending, used_student = self._ending, self._guest.requests > self._requests_seen
        self._requests_seen = self._guest.requests
        ending.fixture_used_student |= used_student and call.when != "call"
        if not report.passed and ending.error is None:
            ending.error = call.excinfo.value if call.excinfo else AssertionError(report.longreprtext)
            ending.skipped = report.skipped
            ending.in_fixture = call.when != "call" and not ending.fixture_used_student
        return report


def _generator(seed: int) -> np.random.Generator:
    """A generator as `default_rng(seed)` gives it. Rewinding the last one takes a fifth of the time of a new one."""
    generator, state = _first_generator(seed)
    if generator.bit_generator.seed_seq.n_children_spawned:  # which no state puts back
        _first_generator.cache_clear()
        return _generator(seed)
    generator.bit_generator.state = state
    return cast(np.random.Generator, generator)


@lru_cache(maxsize=4096)
def _first_generator(seed: int) -> tuple[Any, Any]:
    generator = np.random.default_rng(seed)
    return generator, generator.bit_generator.state


def _arguments(names: Sequence[str], case: PytestCase, values: dict[str, Any]) -> dict[str, Any]:
    """The values of these names. A fixture is called when it is first needed, and its value is added to `values`."""
    for name in names:
        if name not in values:
            fixture = case.fixtures[name]
            values[name] = fixture.func(**_arguments(fixture.argnames, case, values))
    return {name: values[name] for name in names}


def _is_plain(fixture: pytest.FixtureDef[Any]) -> bool:
    """Whether it is made afresh for each case by one call, with nothing to tear down."""
    pauses = (inspect.isgeneratorfunction, inspect.iscoroutinefunction, inspect.isasyncgenfunction)
    overrides = fixture.argname in fixture.argnames
    return fixture.scope == "function" and not overrides and not any(test(fixture.func) for test in pauses)


def _lies_in(module: Any, folder: Path) -> bool:
    return str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(folder))


def _weight(item: pytest.Function) -> Fraction:
    # A parameter's own mark is listed after its function's, and should win.
    marks = [mark for mark in item.own_markers if mark.name == "weight"]
    mark = marks[-1] if marks else item.get_closest_marker("weight")
    try:
        weight = _fraction(str(*mark.args) if mark else "1")
    except (TypeError, ValueError, ZeroDivisionError):
        weight = Fraction(-1)
    if weight < 0:
        raise BrokenTests(f"{item.nodeid}: a weight is one number, 0 or more, as in @pytest.mark.weight(2).")
    return weight
