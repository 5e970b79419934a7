"""Lets `pytest` run the public tests in this folder on your code. Leave it as it is; there is no need to hand it in.

It needs pytest and numpy. Where you have both a script and a notebook, it tests the one that you saved last.
"""

from __future__ import annotations
import __future__

import ast
import codecs
import hashlib
import importlib.abc
import importlib.machinery
import re
import sys
import types
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pytest

FOLDER = Path(__file__).parent
TESTED = re.compile(r"^# For pytest, .*: student = (\S+)\s*$", re.MULTILINE)
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}

syntax = types.ModuleType("syntax")


def tested_by(tests: Path) -> Path | None:
    """The script or notebook that a file of public tests is for."""
    if not (found := TESTED.search(read(tests))):
        return None
    script = FOLDER / found[1]
    saved = [path for path in (script, script.with_suffix(".ipynb")) if path.is_file()]
    return max(saved, key=lambda path: path.stat().st_mtime, default=script)


def read(path: Path) -> str:
    """The file's text as editors save it (UTF-8, UTF-16 or Windows-1252), with plain line ends."""
    data = path.read_bytes()
    try:
        return path.read_text(next((name for mark, name in MARKS.items() if data.startswith(mark)), "utf-8-sig"))
    except UnicodeError:
        return path.read_text("windows-1252", errors="replace")


def statements(path: Path) -> list[ast.stmt]:
    """The statements of a script or notebook, less its magics and its cells that are not Python."""
    if path.suffix != ".ipynb":
        try:
            return list(syntax.parse_script(read(path)).body)
        except SyntaxError as error:
            raise SyntaxError(error.msg, (str(path), error.lineno, error.offset, error.text)) from None
    found: list[ast.stmt] = []
    for number, cell in syntax.code_cells(read(path)).items():
        try:
            found += syntax.parse_cell(cell).body
        except SyntaxError as error:
            warnings.warn(f"{path.name}, cell {number} was skipped: line {error.lineno}: {error.msg}", stacklevel=1)
    return found


def steps(statement: ast.stmt) -> list[ast.stmt]:
    """The statement, or one for each name in an `import`, so that a missing library costs only itself."""
    if isinstance(statement, ast.Import):
        return [ast.copy_location(ast.Import([alias]), statement) for alias in statement.names]
    return [statement]


def run(path: Path, module: types.ModuleType) -> None:
    """Runs the file one statement at a time, as the grader does: one that fails is skipped."""
    vars(module).update({"display": print} if path.suffix == ".ipynb" else {}, __file__=str(path))
    body = [step for statement in statements(path) for step in steps(statement)]
    HELPERS.note(body)
    flags = 0
    for statement in body:
        try:
            code = compile(ast.Module([statement], []), str(path), "exec", flags, dont_inherit=True)
            flags |= code.co_flags & __future__.annotations.compiler_flag
            exec(code, vars(module))
        except (Exception, SystemExit) as error:
            warnings.warn(f"{path.name}, line {statement.lineno} was skipped: {error!r}", stacklevel=1)


class Helpers(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """The importer of the scripts in this folder that your code names. It runs them as it runs yours."""

    def __init__(self) -> None:
        self.paths: dict[str, Path] = {}

    def note(self, body: list[ast.stmt]) -> None:
        """Takes on the files that these statements import."""
        nodes = list(ast.walk(ast.Module(body, [])))
        names = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
        names |= {node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module}
        self.paths |= {path.stem: path for path in FOLDER.glob("*.py") if path.stem in names}

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> importlib.machinery.ModuleSpec | None:
        return importlib.machinery.ModuleSpec(name, self) if name in self.paths else None

    def exec_module(self, module: types.ModuleType) -> None:
        run(self.paths[module.__name__], module)


HELPERS = Helpers()


def provide_assert_close() -> None:
    """Makes `from grader.solver.compare import assert_close` work without the grader."""
    names = "grader", "grader.solver", "grader.solver.compare"
    package, solver, compare = (sys.modules.setdefault(name, types.ModuleType(name)) for name in names)
    vars(package)["solver"], vars(solver)["compare"] = solver, compare
    exec(COMPARE, vars(compare))


def pytest_configure(config: pytest.Config) -> None:
    provide_assert_close()
    exec(SYNTAX, vars(syntax))
    sys.meta_path.insert(sys.meta_path.index(importlib.machinery.PathFinder), HELPERS)
    config.addinivalue_line("markers", "weight(n): the case's share of the points")
    config.addinivalue_line("markers", "in_place: the case looks at what your code did to its arguments")
    for path in FOLDER.glob("*.py"):
        if tested_by(path):
            config.addinivalue_line("python_files", path.name)


def pytest_report_header() -> list[str]:
    return [f"{tests.name} tests {code.name}" for tests in sorted(FOLDER.glob("*.py")) if (code := tested_by(tests))]


@pytest.fixture(scope="module")
def student(request: pytest.FixtureRequest) -> Any:
    """Your code."""
    path = tested_by(request.path)
    if not path or not path.is_file():
        pytest.fail(f"There is no {path.name if path else 'file for these tests'} in {FOLDER}.", pytrace=False)
    module = sys.modules[path.stem] = types.ModuleType(path.stem)
    run(path, module)
    return module


@pytest.fixture
def rng(request: pytest.FixtureRequest) -> np.random.Generator:
    """The random numbers that the grader gives this case."""
    name = request.node.nodeid.partition("::")[2]
    seed = hashlib.blake2b(name.encode(), key=b"public", digest_size=16).digest()
    return np.random.default_rng(int.from_bytes(seed, "big"))


COMPARE = ""
SYNTAX = ""
