"""Other machines and other installations, each forced here."""

import os
import shutil
import site
import subprocess
import sys
import venv
from dataclasses import replace
from pathlib import Path

import pytest

import grader
from grader.errors import UserError
from grader.sandbox import selftest
from grader.sandbox.paths import OWN_PACKAGES
from grader.solver.grading import CodeGrader
from grader.solver.records import Limits, SourceFile, Suite

TESTS = "import pytest\n@pytest.mark.parametrize('x', range(4))\ndef test(student, x): assert student.same(x) == x"
SUITE = Suite("solver.py", SourceFile("hidden.py", TESTS))
RIGHT = {"solver.py": b"def same(x): return x"}
OTHER_PYTHON = os.environ.get("BETAHAT_TEST_OTHER_PYTHON")


def test_doctor_shows_the_self_test(betahat):
    shown = betahat("doctor").stdout
    assert "ok    cannot open sockets" in shown
    assert "FAIL" not in shown
    assert "--unconfined" in betahat("doctor", env={"BETAHAT_CONFINEMENT": "none"}, status=2).stderr


def test_the_self_test_rejects_a_sandbox_that_confines_nothing(monkeypatch):
    real = selftest.Sandbox
    monkeypatch.setattr(selftest, "Sandbox", lambda method, *rest: real("none", *rest))
    sandbox, trials = selftest.confine(Limits(), [])
    assert sandbox is None
    assert [promise for promise, held in trials[0].promises.items() if held] == [
        "can import Python's libraries",
        "can use its scratch folder",
        "has limits on memory and file size",
    ]


def test_without_confinement_other_peoples_code_is_refused(monkeypatch, tmp_path):
    monkeypatch.setenv("BETAHAT_CONFINEMENT", "none")
    with CodeGrader(b"", "hw1") as code_grader:
        assert code_grader.grade(SUITE, {}).verdict == "blank"
        with pytest.raises(UserError, match=r"CI.*container.*--unconfined"):
            code_grader.prove()
        with pytest.raises(UserError, match="cannot be confined"):
            code_grader.grade(SUITE, {"solver.py": f"open({str(tmp_path / 'ran')!r}, 'w')".encode()})
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("trust", ["own", "unconfined"])
def test_without_confinement_trusted_code_runs_in_a_timed_process(monkeypatch, trust):
    monkeypatch.setenv("BETAHAT_CONFINEMENT", "none")
    code = b"import time\ninput()\ndef same(x):\n    while x == 1: pass\n    time.sleep(60 * (x == 2))\n    return x"
    suite = replace(SUITE, limits=Limits(case_seconds=0.1, wall_seconds=1))
    with CodeGrader(b"", "hw1", trust=trust) as code_grader:
        code_grader.prove()
        result = code_grader.grade(suite, {"solver.py": code})
    assert [case.outcome for case in result.cases] == ["passed", "failed", "failed", "passed"]
    assert "wall-clock" in result.cases[2].message


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="needs root on Linux")
def test_root_without_landlock_grades_as_an_unprivileged_user(monkeypatch, unused_libraries):
    monkeypatch.setenv("BETAHAT_CONFINEMENT", "user")
    with CodeGrader(b"", "hw1", private=unused_libraries) as code_grader:
        code = b"import os\ndef same(x): return x if os.getuid() == 65534 else None"
        assert code_grader.grade(SUITE, {"solver.py": code}).verdict == "correct"
        [item] = code_grader.grade(SUITE, {"solver.py": b"def same(x): open('/absent/file', 'w')"}).attention
        assert "a file outside its folder" in item


ELSEWHERE = """
from grader.solver.grading import CodeGrader
from grader.solver.records import SourceFile, Suite

suite = Suite("solver.py", SourceFile("hidden.py", "def test(student, rng): assert student.total(rng.random(3)) > 0"))
with CodeGrader(b"", "hw1") as code_grader:
    for sign in "+-":
        code = f"import asyncio, sqlite3, numpy\\ndef total(x): return asyncio.run(asyncio.sleep(0, {sign}numpy.sum(x)))"
        result = code_grader.grade(suite, {"solver.py": code.encode()})
        print(result.verdict, *result.notes, *result.attention)
"""


@pytest.mark.skipif(not OTHER_PYTHON, reason="BETAHAT_TEST_OTHER_PYTHON names no interpreter")
def test_another_build_of_python_grades_confined_code(tmp_path):
    """conda-forge's, which CI gives, lacks os.memfd_create and keeps its shared libraries in its own folder."""
    settings = os.environ | {"PYTHONPATH": str(Path(grader.__file__).parents[1])}
    done = subprocess.run([OTHER_PYTHON, "-c", ELSEWHERE], cwd=tmp_path, env=settings, capture_output=True, text=True)
    assert done.stdout.splitlines() == ["correct", "incorrect"], done.stderr


INSTALLED = """
import sys
from pathlib import Path
import grader
from grader.solver.grading import CodeGrader
from grader.solver.records import SourceFile, Suite

course, packages = Path.cwd(), Path(grader.__file__).parents[1]
assert packages.is_relative_to(course)
targets = [course / "roster.csv", packages / "reference/__init__.py", packages / "exercises/code/fit-ols/solution.py",
           packages / "submissions/ada.py", packages / "shortcut/roster.csv"]
tests = f'''
import pytest
def test_library(student): assert student.library() == 7
@pytest.mark.parametrize("path", {[str(target) for target in targets]} + [__file__])
def test_private(student, path):
    open(path).close()
    with pytest.raises(PermissionError):
        student.read(path)
'''
code = b"import seven\\ndef library(): return seven.SEVEN\\ndef read(path): return open(path).read()"
with CodeGrader(b"", "hw1", private=[course, packages / "submissions"]) as code_grader:
    result = code_grader.grade(Suite("solver.py", SourceFile("hidden.py", tests)), {"solver.py": code})
print(result.verdict, len(result.cases), result.staff_notes)
"""


def test_betahat_in_site_packages_of_an_environment_inside_the_course(tmp_path):
    venv.create(tmp_path / ".venv", symlinks=True)
    [packages] = tmp_path.glob(".venv/lib/*/site-packages")
    for name in OWN_PACKAGES:
        shutil.copytree(Path(grader.__file__).parents[1] / name, packages / name)
    (packages / "libraries.pth").write_text("\n".join([*site.getsitepackages(), str(tmp_path)]))
    (packages / "seven.py").write_text("SEVEN = 7")
    (packages / "submissions").mkdir()
    (packages / "submissions" / "ada.py").touch()
    (packages / "shortcut").symlink_to(tmp_path)
    (tmp_path / "roster.csv").touch()
    (tmp_path / "exercises").mkdir()
    done = subprocess.run(
        [tmp_path / ".venv/bin/python", "-c", INSTALLED], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout.strip() == "correct 7", done.stderr
