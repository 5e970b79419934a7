"""Lets `pytest` run the public tests in this folder on your code. Leave it as it is; there is no need to hand it in.

It needs pytest and numpy. Where you have both a script and a notebook, it tests the one that you saved last.
"""

from __future__ import annotations
import __future__

import ast
import hashlib
import json
import re
import sys
import textwrap
import types
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pytest

FOLDER = Path(__file__).parent
TESTED = re.compile(r"^# For pytest, .*: student = (\S+)\s*$", re.MULTILINE)
MAGIC = re.compile(r"^([ \t]*)(?:[%!?]|[\w ,.]+= *[%!]|(?:pip3?|conda) install ).*", re.MULTILINE)


def tested_by(tests: Path) -> Path | None:
    """The script or notebook that a file of public tests is for."""
    if not (found := TESTED.search(read(tests))):
        return None
    script = FOLDER / found[1]
    saved = [path for path in (script, script.with_suffix(".ipynb")) if path.is_file()]
    return max(saved, key=lambda path: path.stat().st_mtime, default=script)


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")


def statements(path: Path) -> list[ast.stmt]:
    """The statements of a script or notebook, less a notebook's magics and its cells that are not Python."""
    if path.suffix != ".ipynb":
        return ast.parse(path.read_bytes(), str(path)).body
    found: list[ast.stmt] = []
    for cell in json.loads(read(path))["cells"]:
        source = textwrap.dedent("".join(cell["source"])) if cell["cell_type"] == "code" else ""
        for attempt in source, MAGIC.sub(r"\1pass", source):
            try:
                found += ast.parse(attempt).body
                break
            except SyntaxError:
                continue
    return found


def load(path: Path) -> types.ModuleType:
    """Runs the file one statement at a time, as the grader does: one that fails is skipped."""
    module = sys.modules[path.stem] = types.ModuleType(path.stem)
    vars(module).update({"display": print} if path.suffix == ".ipynb" else {}, __file__=str(path))
    flags = 0
    for statement in statements(path):
        try:
            code = compile(ast.Module([statement], []), str(path), "exec", flags, dont_inherit=True)
            flags |= code.co_flags & __future__.annotations.compiler_flag
            exec(code, vars(module))
        except (Exception, SystemExit) as error:
            warnings.warn(f"{path.name}, line {statement.lineno} was skipped: {error!r}", stacklevel=1)
    return module


def provide_assert_close() -> None:
    """Makes `from grader.solver.compare import assert_close` work without the grader."""
    names = "grader", "grader.solver", "grader.solver.compare"
    package, solver, compare = (sys.modules.setdefault(name, types.ModuleType(name)) for name in names)
    vars(package)["solver"], vars(solver)["compare"] = solver, compare
    exec(COMPARE, vars(compare))


def pytest_configure(config: pytest.Config) -> None:
    provide_assert_close()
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
    return load(path)


@pytest.fixture
def rng(request: pytest.FixtureRequest) -> np.random.Generator:
    """The random numbers that the grader gives this case."""
    name = request.node.nodeid.partition("::")[2]
    seed = hashlib.blake2b(name.encode(), key=b"public", digest_size=16).digest()
    return np.random.default_rng(int.from_bytes(seed, "big"))


COMPARE = ""
