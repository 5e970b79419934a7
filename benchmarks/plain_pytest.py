"""Grading with one plain pytest process a submission, which code grading is measured against."""

import json
import sys
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from benchmarks.running import ONE_THREAD, Cost, run

_CONFTEST = """
import json, os, runpy, types, zlib
import numpy as np, pytest

@pytest.fixture(scope="session")
def student():
    return types.SimpleNamespace(**runpy.run_path("solver.py"))

@pytest.fixture(scope="session")
def variant():
    return types.SimpleNamespace(**json.loads(os.environ["VARIANT"]))

@pytest.fixture
def rng(request):
    return np.random.default_rng(zlib.crc32(request.node.name.encode()))
"""
_PYTEST = [sys.executable, "-m", "pytest", "-q", "--tb=no", "-pno:cacheprovider", "--disable-plugin-autoload"]


def plain_pytest(tests: str, solvers: Iterable[tuple[str, Mapping[str, object]]]) -> list[Cost]:
    """What each solver costs, given with its variant's values. Every other one must fail, starting with the second.

    pytest has every advantage: no confinement, no plugins, no tracebacks, no cache and one BLAS thread.
    """
    costs = []
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "test_hidden.py").write_text(tests)
        (folder / "conftest.py").write_text(_CONFTEST)
        for number, (code, values) in enumerate(solvers):
            (folder / "solver.py").write_text(code)
            costs.append(run(_PYTEST, folder, env=ONE_THREAD | {"VARIANT": json.dumps(values)}))
            assert ("failed" if number % 2 else "passed") in costs[-1].output
            assert number % 2 or "failed" not in costs[-1].output
    return costs
