import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

pytestmark = pytest.mark.skipif(
    not os.environ.get("BETAHAT_TEST_INSTALL"), reason="set BETAHAT_TEST_INSTALL=1 to install into new environments"
)


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def installed(folder, wanted, constraints):
    run(sys.executable, "-m", "venv", "env", cwd=folder)
    run(folder / "env/bin/pip", "install", "-q", "--no-compile", "-c", constraints, wanted, cwd=folder)
    return folder / "env/bin/betahat"


def test_the_demo_runs_from_a_wheel(tmp_path):
    run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT, cwd=tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    assert "30 students" in run(installed(tmp_path, wheel, ROOT / "constraints.txt"), "demo", cwd=tmp_path)


def test_the_lowest_versions_that_we_declare_give_the_same_marks(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    declared = [*project["dependencies"], *extras["pdf"], *extras["scan"], *extras["lti"]]
    lowest = [
        f"{found[1]}=={found[2]}" for each in declared if (found := re.match(r"([\w-]+)(?:\[\w+\])?>=([\w.]+)", each))
    ]
    (tmp_path / "lowest.txt").write_text("\n".join(lowest))
    betahat = installed(
        tmp_path,
        f"betahat[scan,lti] @ git+file://localhost{ROOT.as_uri().removeprefix('file://')}",
        tmp_path / "lowest.txt",
    )
    run(betahat, "demo", "demo", cwd=tmp_path)
    marks = (tmp_path / "demo/results/hw1/grades.csv").read_bytes()
    run(sys.executable, "-P", "-m", "grader", "demo", "demo", cwd=tmp_path)
    assert (tmp_path / "demo/results/hw1/grades.csv").read_bytes() == marks
    run(betahat, "generate", "demo/hw1.yaml", "--format", "html,md,pdf", cwd=tmp_path)
    run(betahat, "serve", "demo", "--links", cwd=tmp_path)
    run(betahat, "check", "--draws", 3, "demo/hw1.yaml", cwd=tmp_path)
