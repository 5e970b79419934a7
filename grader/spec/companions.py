"""What hidden tests need besides their own file: the files beside them, and the values of a draw."""

import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath

from grader.maths.values import Value, approximate, is_number, is_symbolic
from grader.solver.records import SourceFile, Suite
from grader.spec.fields import read_source
from grader.spec.scope import Scope

_DATA = (".csv", ".tsv", ".txt", ".json")


def needed_by(tests: SourceFile, folder: Path, student_file: str) -> tuple[SourceFile, ...]:
    """conftest.py, the modules that it or the tests import, and the text files that they name.

    A file with the name of the student's is left out, so that a test can never import it in place of theirs.
    """
    home, own = PurePosixPath(tests.name).parent, PurePosixPath(tests.name).name
    left = [
        path for path in sorted((folder / home).iterdir()) if path.is_file() and path.name not in (own, student_file)
    ]
    found: list[SourceFile] = []
    while used := [path for path in left if any(_mentions(source, path) for source in (tests, *found))]:
        found += [read_source(path, str(home / path.name)) for path in used]
        left = [path for path in left if path not in used]
    return tuple(found)


def _mentions(source: SourceFile, path: Path) -> bool:
    if path.suffix == ".py":
        imported = rf"(?m)^\s*(?:from|import(?: [\w., ]+,)?) +{re.escape(path.stem)}\b"
        return path.name == "conftest.py" or bool(re.search(imported, source.text))
    return path.suffix in _DATA and source.name.endswith(".py") and path.name in source.text


def values_for(suite: Suite, scope: Scope) -> tuple[tuple[str, object], ...]:
    """What the fixture `variant` holds: the variables that the tests mention, if they are plain data.

    Tests that never mention `variant` get none, so that all their students share one suite.
    """
    words = _words((suite.tests, *suite.support))
    values = []
    for name in (*scope.spec.data, *scope.spec.variables) if "variant" in words else ():
        if name in words or "getattr" in words:
            with suppress(TypeError):
                values.append((name, _plain(scope[name])))
    return tuple(values)


@lru_cache(maxsize=64)
def _words(sources: tuple[SourceFile, ...]) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", " ".join(source.text for source in sources if source.name.endswith(".py"))))


def _plain(value: Value) -> object:
    """The value as `<< >>` writes it in code."""
    if isinstance(value, int):
        return value
    if is_number(value):
        return float(approximate(value))
    if isinstance(value, str) or is_symbolic(value):
        return str(value)
    if type(value) is tuple:
        return tuple(map(_plain, value))
    if type(value) is dict:
        return {str(name): _plain(entry) for name, entry in value.items()}
    raise TypeError
