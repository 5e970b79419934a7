"""A new Python environment in which pip installs a wheel and nothing else, borrowing the tests' own libraries."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest


def borrow_libraries(venv):
    """The variables of a shell that uses the environment. A borrowed folder's .pth files are not read."""
    own = Path(sysconfig.get_path("purelib", "venv", {"base": str(venv)}))
    (own / "borrowed.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    return offline() | {"PATH": f"{venv / 'bin'}{os.pathsep}{os.environ['PATH']}"}


def offline():
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("BETAHAT", "PYTHONPATH"))}
    return kept | {"PIP_NO_INDEX": "1", "PIP_NO_DEPS": "1", "PIP_IGNORE_INSTALLED": "1"}


def new_environment(venv):
    pytest.importorskip("pip")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    return borrow_libraries(venv)
