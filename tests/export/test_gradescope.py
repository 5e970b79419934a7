import json
import os
import subprocess
import sys
import zipfile
from importlib.metadata import version

import pytest
from classroom import Classroom
from installing import new_environment

from grader.course.assignment import load_assignment
from grader.errors import UserError
from grader.export.gradescope import export
from grader.export.wheel import PYTHON
from grader.workflows.generate import issue
from grader.workflows.gradescope_run import main

ROSTER = "id,name,email\nada,Ada Sample,ada@example.edu\nben,Ben Sample,ben@example.edu\ncleo,Cleo Sample,\n"
DOUBLE = """\
title: Double
prompt: Write double(x).
parts:
  code: {type: code, ask: Write it., file: twice.py, tests: hidden.py, points: 2}
"""


@pytest.fixture
def room(tmp_path):
    terms = "due: 2030-07-01 17:00\nlate: {per_day: 25%}\n"
    room = Classroom(tmp_path / "course", assignment=f"{terms}exercises: [sum]")
    room.write("roster.csv", ROSTER)
    return room


def unpacked(room):
    """The root of an autograder, with the zip unpacked as `unzip` would."""
    root, assignment = room.folder.parent / "autograder", load_assignment(room.folder / "hw.yaml")
    issue(assignment, room.folder / "out")
    export(assignment, room.folder / "upload.zip")
    with zipfile.ZipFile(room.folder / "upload.zip") as archive:
        for entry in archive.infolist():
            os.chmod(archive.extract(entry, root / "source"), entry.external_attr >> 16)
    return root


def submit(root, files, *emails, at="2030-07-01T08:59:00.365935-07:00"):
    (root / "submission").mkdir()
    for name, text in files.items():
        (root / "submission" / name).write_text(text)
    users = [{"email": email, "id": 1, "name": "Ben Sample"} for email in emails]
    (root / "submission_metadata.json").write_text(json.dumps({"id": 5, "created_at": at, "users": users}))


def results(root):
    found = json.loads((root / "results/results.json").read_bytes())
    assert all(each["output_format"] == "text" for each in (found, *found.get("tests", ())))
    assert found["stdout_visibility"] == "hidden"
    return found


def seen_at_once(found):
    return [found["output"], *(test for test in found["tests"] if test["visibility"] == "visible")]


def answers(room, student, /, **changes):
    return {"answers.txt": "".join(f"{label}: {text}\n" for label, text in (room.keys()[student] | changes).items())}


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
def test_the_zips_own_scripts_install_and_grade(room, tmp_path):
    room.write("exercises/double/double.yaml", DOUBLE)
    room.write("exercises/double/hidden.py", "def test_it(student, number):\n    assert student.double(number) == 14\n")
    room.write("exercises/double/conftest.py", "import pytest\n@pytest.fixture\ndef number():\n    return 7\n")
    room.write("exercises/next-weeks-exam.yaml", "title: Not for export")
    room.edit("hw.yaml", "[sum]", "[sum, double, predict-sales]")
    root = unpacked(room)
    assert not list(root.rglob("next-weeks*"))
    submit(root, answers(room, "ada", **{"1b": "1"}) | {"twice.py": "def double(x): return 2 * x"}, "ADA@example.edu")
    room.folder.rename(tmp_path / "gone")

    # The environment borrows pip and the libraries, since installing them would take most of this test's time.
    python = tmp_path / f"bin/python{PYTHON}"
    python.parent.mkdir()
    python.write_text(f'#!/bin/sh\n[ "$2" = venv ] && set -- "$@" --without-pip\nexec "{sys.executable}" "$@"')
    python.chmod(0o755)
    path = f"{python.parent}{os.pathsep}{os.environ['PATH']}"
    environment = new_environment(root / "venv") | {"AUTOGRADER_ROOT": str(root), "PATH": path, "PIP_COMPILE": "0"}
    subprocess.run(["bash", root / "source/setup.sh"], env=environment, check=True)
    subprocess.run([root / "source/run_autograder"], env=environment, cwd=root, check=True)
    found = results(root)
    marks = {test["name"]: (test["score"], test["visibility"]) for test in found["tests"] if test["max_score"]}
    later = "after_published"
    assert marks == {"1a": (3, later), "1b": (0, later), "2": (2, "visible"), "3": (1, later)}
    assert found["score"] == 6


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
def test_setup_takes_no_release_candidate_and_pins_the_libraries(room, tmp_path):
    root = unpacked(room)
    assert f"sympy=={version('sympy')}" in (pins := (root / "source/constraints.txt").read_text().split())
    assert f"mpmath=={version('mpmath')}" in pins

    # A made-up image, whose Python is a candidate until the PPA has been added.
    candidate = "import sys, collections; V = collections.namedtuple('V', 'major minor micro releaselevel serial')\n"
    candidate += "sys.version_info = V(*sys.version_info[:3], 'candidate', 1); exec(sys.stdin.read())"
    python = f"""
        if [ "$1" = -m ]; then mkdir -p "$3/bin"; cp "{tmp_path}/bin/apt-get" "$3/bin/python"; exit; fi
        grep -q deadsnakes "{tmp_path}/log" && exec "{sys.executable}" "$@"
        exec "{sys.executable}" -c "{candidate}" "$2"
    """
    noting = f'echo "$@" >> "{tmp_path}/log"'
    (tmp_path / "bin").mkdir()
    for name, text in {
        "apt-get": noting,
        "add-apt-repository": noting,
        "python3": python,
        f"python{PYTHON}": python,
    }.items():
        (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{text}")
        (tmp_path / "bin" / name).chmod(0o755)
    environment = {"PATH": f"{tmp_path}/bin:{os.defpath}", "AUTOGRADER_ROOT": str(root)}
    subprocess.run(["bash", root / "source/setup.sh"], env=environment, check=True)
    *installing, last = (tmp_path / "log").read_text().splitlines()
    assert "--yes ppa:deadsnakes/ppa" in installing
    assert f"--constraint {root}/source/constraints.txt" in last


def test_with_no_confinement_the_typed_answers_are_marked_and_the_code_is_not_run(room, tmp_path, monkeypatch):
    room.write("exercises/double/double.yaml", DOUBLE)
    room.write("exercises/double/hidden.py", "def test_it(student):\n    assert student.double(7) == 14\n")
    room.edit("hw.yaml", "[sum]", "[sum, double]")
    root = unpacked(room)
    submit(root, answers(room, "ada") | {"twice.py": f"open({str(tmp_path / 'ran')!r}, 'w')"}, "ada@example.edu")
    monkeypatch.setenv("BETAHAT_CONFINEMENT", "none")
    assert main(root, "hw.yaml") == 0
    found = results(root)
    tests = {test["name"]: test for test in found["tests"]}
    assert (found["score"], tests["1a"]["score"], tests["1b"]["score"]) == (4, 3, 1)
    assert "Staff have yet to mark 2." in found["output"]
    assert (tests["2"]["max_score"], "status" in tests["2"]) == (0, False)
    assert "cannot be confined" in tests["For staff"]["output"]
    assert not (tmp_path / "ran").exists()


def test_right_and_wrong_answers_look_the_same_until_grades_are_published(room):
    root = unpacked(room)
    key = room.keys()["ada"]["1a"]
    submit(root, {"answers.txt": f"1a: {key}\n1b: 12 or 13"}, "ada@example.edu")
    main(root, "hw.yaml")
    right = results(root)
    (root / "submission/answers.txt").write_text("1a: 54321\n1b: 12 or 13")
    main(root, "hw.yaml")
    wrong = results(root)
    assert (right["score"], wrong["score"]) == (3, 0)
    assert str(seen_at_once(right)).replace(key, "54321") == str(seen_at_once(wrong))
    assert "could not be read" in str(seen_at_once(wrong))


def test_lateness_goes_by_gradescopes_time(room):
    root = unpacked(room)
    submit(root, answers(room, "ada"), "ada@example.edu", at="2030-07-01T09:01:00-07:00")
    assert (main(root, "hw.yaml"), results(root)["score"]) == (0, 3)


@pytest.mark.parametrize(
    ("emails", "claims", "score", "told"),
    [
        (["ada@example.edu"], "ben", 0, "names somebody else"),
        (["stranger@example.edu"], "ben", 0, "No sheet was found"),
        (["cleo@example.edu"], "cleo", 4, "was received"),
        (["ada@example.edu", "ben@example.edu"], "ben", 4, "was received"),
        ([], "ben", 4, "was received"),
    ],
    ids=["a classmate's file", "not on the roster", "no email on the roster", "a group", "staff's trial"],
)
def test_whose_sheet_is_used(room, emails, claims, score, told):
    root = unpacked(room)
    submit(root, answers(room, claims, student=claims), *emails)
    assert main(root, "hw.yaml") == 0
    found = results(root)
    assert found["score"] == score and told in found["output"]
    assert ("not a mark" in found["output"]) == (score == 0)
    assert "Sample" not in str(seen_at_once(found))


def test_our_fault_gives_no_score(room, capsys):
    root = unpacked(room)
    submit(root, answers(room, "ada"), "ada@example.edu")
    (root / "source/course/.betahat/secret").unlink()
    assert main(root, "hw.yaml") == 2
    assert "score" not in results(root) and "no fault of yours" in results(root)["output"]
    assert "secret is missing" in capsys.readouterr().err


def test_there_is_no_export_without_sheets_or_the_secret(room):
    assignment = load_assignment(room.folder / "hw.yaml")
    with pytest.raises(UserError, match="nothing has been issued"):
        export(assignment, room.folder)
    (room.folder / ".betahat/secret").unlink()
    with pytest.raises(UserError, match="secret is missing"):
        export(assignment, room.folder)
