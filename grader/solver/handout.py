"""The files that let a student run the public tests with plain pytest, with nothing of ours installed."""

from functools import cache
from pathlib import Path, PurePath

from grader.solver.records import SourceFile

CONFTEST = "conftest.py"
PROVIDED_MODULE = "grader.solver.compare"
"""The one module of ours that public tests may import."""


def runnable_tests(tests: SourceFile, file: str) -> dict[str, str]:
    """The public tests of `file` and conftest.py, by name. A last line in the tests tells conftest.py what to load."""
    last_line = f"# For pytest, with conftest.py in the same folder: student = {file}"
    return {PurePath(tests.name).name: f"{tests.text.rstrip()}\n\n\n{last_line}\n", CONFTEST: _conftest()}


@cache
def _conftest() -> str:
    """student_conftest.py, with the text of each module that it shares with the grader."""
    here = Path(__file__).parent
    conftest = (here / "student_conftest.py").read_text(encoding="utf-8")
    for name in "compare", "syntax":
        source = (here / f"{name}.py").read_text(encoding="utf-8")
        assert "'''" not in source
        conftest = conftest.replace(f'{name.upper()} = ""', f"{name.upper()} = r'''\n{source}'''")
    return conftest
