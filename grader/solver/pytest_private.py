"""Every use of a name that pytest keeps private. A new pytest can break betahat here and nowhere else."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import pytest
from _pytest.assertion import rewrite

MAX_REPR = 240  # beyond this, pytest shortens a value in a failed assertion


def parameters(item: pytest.Function) -> dict[str, Any]:
    """The values that `parametrize` gives a case, by name."""
    return item.callspec.params if hasattr(item, "callspec") else {}


def argument_names(item: pytest.Function) -> Sequence[str]:
    return item._fixtureinfo.argnames


def fixtures(item: pytest.Function) -> dict[str, pytest.FixtureDef[Any]]:
    """The fixtures that a case needs, without those that pytest makes up to carry its parameters."""
    return {
        name: definitions[-1]
        for name, definitions in item._fixtureinfo.name2fixturedefs.items()
        if not (name in parameters(item) and definitions[-1].func.__module__ == "_pytest.python")
    }


def omit_tracebacks(item: pytest.Function) -> None:
    """Stop pytest from rendering a case's tracebacks, which nobody reads and which are most of a failure's cost."""
    vars(item)["_repr_failure_py"] = lambda *args, **keywords: ""


def print_in_assertions(quickly: Callable[[Any], str | None]) -> None:
    """Have failed assertions ask `quickly` for a value's `repr` before they go through pytest's own careful way."""
    carefully = rewrite._saferepr

    def either(obj: object) -> str:
        text = quickly(obj)
        return text if text and len(text) <= MAX_REPR and "\n" not in text else carefully(obj)

    rewrite._saferepr = either


def forget_output(item: pytest.Function) -> None:
    item._report_sections.clear()


def tear_down(session: pytest.Session) -> None:
    """End every fixture that is still set up, whatever its scope."""
    state = session._setupstate
    while state.stack:
        with suppress(Exception, BaseExceptionGroup, pytest.fail.Exception):
            state.teardown_exact(None)
