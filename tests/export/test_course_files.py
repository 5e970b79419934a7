"""A course carried elsewhere grades as it does at home."""

import shutil

import pytest
import yaml
from classroom import Classroom

from grader.course.assignment import load_assignment
from grader.export.course_files import course_files

DOUBLE = """\
title: Double
prompt: Write double(x). ![A line](figures/line.svg)
parts:
  code: {type: code, ask: Write it., file: twice.py, tests: hidden.py, points: 2}
"""
HIDDEN = """\
from pathlib import Path
import helpers

def test_it(student):
    number = int(Path(__file__).with_name("cases.txt").read_text())
    assert student.double(number) == helpers.twice(number)
"""


@pytest.fixture
def room(tmp_path):
    room = Classroom(tmp_path / "course", students=["ada"], assignment="exercises: [double, predict-sales]")
    room.write("exercises/double/double.yaml", DOUBLE)
    room.write("exercises/double/hidden.py", HIDDEN)
    room.write("exercises/double/helpers.py", "def twice(x):\n    return x + x\n")
    room.write("exercises/double/cases.txt", "21\n")
    room.write("exercises/double/figures/line.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>')
    room.write("exercises/double/notes.txt", "Not needed.")
    room.generate()
    return room


def test_the_carried_files_are_enough_to_grade_after_an_edit(room, tmp_path):
    room.edit("exercises/double/double.yaml", "Write it.", "Write the function.")
    room.write("times.csv", "id,submitted\nada,2027-01-01 10:00\n")
    room.write("hw.policy.yaml", "times: times.csv")
    room.write("hw.decisions.jsonl", "")
    for name in "hw.2.yaml", "issued/hw.2.jsonl":
        room.write(name, "")
    carried = course_files(load_assignment(room.folder / "hw"))
    assert {"times.csv", "hw.decisions.jsonl"} <= carried.keys()
    assert not [name for name in carried if "notes" in name or "hw.2" in name]

    away = Classroom(tmp_path / "away")
    for name, path in carried.items():
        (away.folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, away.folder / name)
    away.write("in/ada/twice.py", "def double(x):\n    return 2 * x\n")
    away.grade()
    assert away.scores() == {"ada": 2}


def test_a_new_exercise_like_another_has_its_files(room):
    room.run("new", "again", "--like", "double")
    names = {path.name for path in (room.folder / "exercises/again").rglob("*.*")}
    assert names == {"again.yaml", "hidden.py", "helpers.py", "cases.txt", "line.svg"}


def test_a_file_name_cannot_put_an_expression_in_a_workflow(tmp_path):
    room = Classroom(tmp_path)
    room.write("hw ${{ x }}.yaml", "exercises: [sum]")
    room.run("export", "hw ${{ x }}.yaml", "--to", "github", "--out", "ci")
    (workflow,) = tmp_path.glob("ci/instructor/.github/workflows/*.yml")
    assert "${{ x" not in workflow.read_text()
    assert yaml.safe_load(workflow.read_text())["env"]["ASSIGNMENT"] == "hw ${{ '${{' }} x }}.yaml"
