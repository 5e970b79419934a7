import io
import json
import shutil
import subprocess
import sys
import zipfile
from xml.etree import ElementTree

import pytest
import yaml
from classroom import Classroom
from installing import new_environment

from grader.course.assignment import load_assignment
from grader.errors import UserError
from grader.export.github import export
from grader.workflows.generate import issue

needs_tools = pytest.mark.skipif(sys.platform == "win32" or not shutil.which("git"), reason="needs bash and git")


@pytest.fixture
def room(tmp_path):
    room = Classroom(tmp_path / "repository" / "my course")
    room.write(".gitignore", ".betahat/\nout/\n")
    (room.folder.parent / ".git").mkdir()
    assignment = load_assignment(room.folder / "hw.yaml")
    issue(assignment, room.folder / "out")
    export(assignment, tmp_path / "ci")
    return room


def fresh_clone(folder, workflows):
    shutil.copytree(workflows, folder, dirs_exist_ok=True)
    clone = workflows.with_name(f"{workflows.name}-clone")
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for arguments in ["init"], ["add", "."], ["commit", "-m", "Work"], ["clone", ".", clone]:
        subprocess.run([*git, *arguments], cwd=folder, check=True, capture_output=True)
    return clone


def run_steps(clone, environment, secret="", start=0):
    """Runs the workflow's own commands as a runner would. Gives the last to run, and the job's summary."""
    (path,) = (clone / ".github/workflows").iterdir()
    workflow, summary = yaml.safe_load(path.read_text("utf-8")), clone.parent / "summary.md"
    (job,) = workflow["jobs"].values()
    summary.write_text("")
    for step in [step for step in job["steps"] if "run" in step][start:]:
        own = workflow.get("env", {}) | step.get("env", {}) | {"GITHUB_STEP_SUMMARY": str(summary)}
        own = {name: value.replace("${{ secrets.BETAHAT_SECRET }}", secret) for name, value in own.items()}
        command = ["bash", "-e", "-c", step["run"]]
        done = subprocess.run(
            command, cwd=clone, env=environment | own | {"PIP_COMPILE": "0"}, capture_output=True, encoding="utf-8"
        )
        if done.returncode:
            break
    return done, summary.read_text("utf-8")


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_both_workflows_pass_actionlint(room, tmp_path):
    workflows = list((tmp_path / "ci").glob("*/.github/workflows/*.yml"))
    done = subprocess.run(["actionlint", *workflows], capture_output=True, encoding="utf-8")
    assert (len(workflows), done.returncode) == (2, 0), done.stdout


def test_a_students_repository_gets_nothing_of_the_course_or_the_bank(room, tmp_path):
    wheel, workflow = sorted(path for path in (tmp_path / "ci/student").rglob("*") if path.is_file())
    assert "secrets" not in workflow.read_text("utf-8")
    with zipfile.ZipFile(io.BytesIO(wheel.read_bytes())) as archive:
        assert {name.split("/")[0].split("-")[0] for name in archive.namelist()} == {"grader", "reference", "betahat"}
        everything = b"".join(map(archive.read, archive.namelist()))
    assert b"a secret for tests only" not in everything and b"The secret working" not in everything


@needs_tools
def test_precheck_runs_in_a_fresh_clone(room, tmp_path):
    room.edit("out/students/ada/answers.txt", "1a: ", "1a: 14/4")
    clone = fresh_clone(room.folder / "out/students/ada", tmp_path / "ci/student")
    environment = new_environment(tmp_path / "venv")
    done, summary = run_steps(clone, environment)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "3.5" in summary and (tmp_path / "venv/bin/betahat").exists()

    (clone / "answers.txt").write_text("1a: about 12 or 13")
    done, summary = run_steps(clone, environment, start=1)
    assert done.returncode == 1 and "1 problem" in summary


@needs_tools
def test_the_grade_of_record_runs_in_a_fresh_clone_and_needs_the_secret(room, tmp_path):
    room.hand_in("ada", "submissions/hw")
    room.hand_in("ben", "submissions/hw", q1a="##[error]mine")
    room.hand_in("cleo", "submissions/hw", q1a="::error::mine")
    clone = fresh_clone(room.folder.parent, tmp_path / "ci/instructor")
    environment = new_environment(tmp_path / "venv")
    done, _ = run_steps(clone, environment)
    assert done.returncode == 2 and "secret is missing" in done.stderr

    done, summary = run_steps(clone, environment, "a secret for tests only", start=1)
    assert done.returncode == 0, done.stderr
    assert "4 / 4" in summary and "::error::mine" in summary and "mine" not in done.stdout + done.stderr
    assert all(line.startswith("    ") for line in summary.splitlines())
    results = clone / "my course/results/hw"
    students = json.loads((results / "results.json").read_bytes())["students"]
    assert [student["score"] for student in students.values()] == [4, 1, 1]
    assert ElementTree.parse(results / "junit.xml").getroot().get("failures") == "2"


def test_an_exercise_outside_the_course_is_refused(room, tmp_path):
    (room.folder / "exercises/sum.yaml").rename(tmp_path / "sum.yaml")
    room.write("hw.yaml", "exercises: [../../sum.yaml]")
    with pytest.raises(UserError, match="outside the course"):
        export(load_assignment(room.folder / "hw.yaml"), tmp_path / "ci")
