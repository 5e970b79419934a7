"""The files beside hidden tests that those tests need."""

import re
from pathlib import Path, PurePosixPath

from grader.solver.records import SourceFile
from grader.spec.fields import read_source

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
