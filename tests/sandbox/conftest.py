import sysconfig
from contextlib import ExitStack, closing
from pathlib import Path
from textwrap import dedent

import pytest

from grader.sandbox.guest import Code, Guest


@pytest.fixture(scope="session")
def unused_libraries():
    """Calling these private spares the jail from mirroring them."""
    installed = Path(sysconfig.get_path("purelib")).iterdir()
    unused = [path for path in installed if path.is_dir() and not path.name.startswith(("numpy", "scipy"))]
    return [*unused, Path(sysconfig.get_path("stdlib")) / "test"]


@pytest.fixture
def load(sandbox):
    """Runs source in a worker of the `sandbox` fixture, in place of the last one, and returns its module."""
    with ExitStack() as stack:

        def start(source, libraries=()):
            stack.close()
            code = Code("solver", {"solver": (compile(dedent(source), "solver", "exec"),)}, libraries)
            guest = stack.enter_context(closing(Guest(sandbox, code)))
            assert guest.load() == []
            guest.begin(10)
            return guest.module

        yield start
