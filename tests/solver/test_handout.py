"""Plain pytest in a student's folder, in a Python that cannot import betahat."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from classroom import Classroom
from web.harness import Server, Visitor

import grader

WITHOUT_US = """
import sys, pytest
class Absent:
    def find_spec(self, name, path=None, target=None):
        if name.partition(".")[0] in ("grader", "reference", "exercises"):
            raise ModuleNotFoundError(name)
sys.meta_path.insert(0, Absent())
sys.exit(pytest.main(["--strict-markers", "--disable-plugin-autoload", *sys.argv[1:]]))
"""
PUBLIC = """
import pytest
from grader.solver import compare

@pytest.mark.weight(2)
def test_doubles(student, rng):
    x = rng.normal(size=3)
    compare.assert_close(student.double(x), 2 * x)
"""


def run_pytest(folder, *arguments):
    done = subprocess.run(
        [sys.executable, "-P", "-c", WITHOUT_US, *arguments], cwd=folder, capture_output=True, text=True
    )
    return {
        word: int(count) for count, word in re.findall(r"(\d+) (passed|failed|error)", done.stdout.splitlines()[-1])
    }


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room = Classroom(
        tmp_path_factory.mktemp("course"), students=["ada"], assignment="exercises: [own-solver, fit-ols, twice]"
    )
    room.write("exercises/examples.py", PUBLIC)
    room.write("exercises/hidden.py", PUBLIC)
    room.write(
        "exercises/twice.yaml",
        "title: T\nprompt: P\nparts: {code: {type: code, ask: A, file: twice.py, tests: hidden.py, public_tests: examples.py}}",
    )
    room.generate()
    return room


def test_pytest_runs_three_exercises_in_one_folder_and_all_of_it_can_come_back(room):
    folder = shutil.copytree(room.folder / "out/students/ada", room.folder / "in/ada")
    assert run_pytest(folder) == {"failed": 10}

    shutil.copy(room.folder / "out/staff/solutions/ada/least_squares.py", folder)
    shutil.copy(room.folder / "out/staff/code/fit-ols/solver.py", folder)
    cells = [
        "from __future__ import annotations",
        "%matplotlib inline\nimport numpy as np",
        "data = open('C:/mine.csv')",
        " def double(x: Vector):\n    display(x)\n    return x + x",
    ]
    (folder / "twice.ipynb").write_text(
        json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})
    )
    assert run_pytest(folder) == {"passed": 10}
    assert run_pytest(room.folder, "in/ada/public_tests.py") == {"passed": 3}

    assert (folder / ".pytest_cache").is_dir()
    room.grade()
    assert (room.scores(), room.attention()) == ({"ada": 9}, [])


def test_a_script_has_no_display_here_as_it_has_none_in_grading(room, tmp_path):
    folder = shutil.copytree(room.folder / "out/students/ada", tmp_path / "ada")
    (folder / "twice.py").write_text("def double(x):\n    display(x)\n    return x + x")
    assert run_pytest(folder, "examples.py") == {"failed": 1}


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})


DOUBLE = "def double(x):\n    return x * len('é€')\n"
WRONG = "def double(x):\n    return x\n"
SAVED = {
    "a magic and a remainder": ({"twice.ipynb": notebook(f"{DOUBLE}odd = (3\n  % 2)\n%timeit 1")}, True),
    "help and a long shell line": ({"twice.ipynb": notebook(f"len?\n!pip install \\\n  numpy scipy\n{DOUBLE}")}, True),
    "a cell in another language": ({"twice.ipynb": notebook(DOUBLE, f"%%markdown\n{WRONG}")}, True),
    "a broken cell": ({"twice.ipynb": notebook(WRONG, f"{DOUBLE}(")}, False),
    "UTF-16": ({"twice.py": DOUBLE.replace("\n", "\r\n").encode("utf-16")}, True),
    "Windows-1252": ({"twice.py": DOUBLE.encode("cp1252")}, True),
    "a script with a shell line": ({"twice.py": f"!pip install numpy\n{DOUBLE}"}, True),
    "a missing library": ({"twice.py": "import absent, numpy\ndef double(x):\n    return numpy.add(x, x)"}, True),
    "a notebook as helper": ({"twice.py": "from mine import double", "mine.ipynb": notebook(DOUBLE)}, False),
    "a helper that fails": ({"twice.py": "from mine import *", "mine.py": f"1 / 0\n{DOUBLE}".encode("utf-16")}, True),
}


@pytest.mark.parametrize(("files", "is_right"), SAVED.values(), ids=SAVED)
def test_pytest_loads_what_the_grader_loads(room, tmp_path, files, is_right):
    folder = shutil.copytree(room.folder / "out/students/ada", tmp_path / "in/ada")
    for name, content in files.items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    assert run_pytest(folder, "examples.py") == {"passed" if is_right else "failed": 1}
    room.grade(sources=[tmp_path / "in"])
    assert room.scores() == {"ada": int(is_right)}


def test_pytest_runs_on_the_downloads_of_two_practice_pages(tmp_path):
    folder = tmp_path / "downloads"
    folder.mkdir()
    with Server(tmp_path, course=False) as server:
        visitor = Visitor(server.address)
        for id in "own-descent", "own-model":
            path, variant = f"/practice/{id}/5/", grader.load(id).draw(5)
            for link in visitor.get(path).page.select('a[download][href$=".py"]'):
                (folder / link["href"]).write_text(visitor.get(path + link["href"]).body, encoding="utf-8")
            assert (folder / variant.parts["code"].file).read_text() == variant.parts["code"].starter.text
            (folder / variant.parts["code"].file).write_text(variant.solutions["code"])
    assert run_pytest(folder) == {"passed": 11}
