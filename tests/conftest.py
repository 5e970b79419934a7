import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def outside_data():
    """The folder that holds the NIST and ISL data sets, which are not part of this project."""
    folder = os.environ.get("BETAHAT_TEST_DATA")
    if not folder:
        pytest.skip("set BETAHAT_TEST_DATA to a folder with nist/ and isl/ to run this test")
    return Path(folder)


@pytest.fixture
def betahat(tmp_path):
    """Runs the real command in a new process, and checks its exit status and that it printed no traceback."""

    def run(*args, status=0, cwd=tmp_path, stdin=None, env=None):
        done = subprocess.run(
            [sys.executable, "-P", "-m", "grader", *map(str, args)],
            cwd=cwd,
            input=stdin,
            env={**os.environ, **(env or {})},
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


@pytest.fixture
def exercise(tmp_path):
    """Loads a spec from its text. A title and a prompt are added at the end if it has none."""
    import grader

    def load(text, name="sample"):
        text = textwrap.dedent(text).lstrip("\n")
        for field in "title", "prompt":
            if not re.search(f"^{field}:", text, re.MULTILINE):
                text = f"{text.rstrip()}\n{field}: Sample\n"
        (tmp_path / f"{name}.yaml").write_text(text, encoding="utf-8")
        return grader.load(tmp_path / f"{name}.yaml")

    return load
