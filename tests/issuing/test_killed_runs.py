"""Runs that the system kills at a chosen step, with no chance to tidy up."""

import json
import signal
import subprocess
import sys

import pytest
from classroom import Classroom

from grader.output import reading

KILLED_AT = """
import os, signal, sys
from grader.cli import main
replace, target = os.replace, sys.argv.pop(1)
os.replace = lambda old, new: os.kill(os.getpid(), signal.SIGKILL) if str(new).endswith(target) else replace(old, new)
main()
"""

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")


@pytest.fixture
def room(tmp_path):
    room = Classroom(tmp_path)
    room.generate()
    return room


def kill(room, before_writing, *args):
    command = [sys.executable, "-P", "-c", KILLED_AT, before_writing, *args]
    assert subprocess.run(command, cwd=room.folder, capture_output=True).returncode == -signal.SIGKILL


@pytest.mark.parametrize(
    ("step", "lines", "says"),
    [
        ("hw.jsonl", 3, "stopped before it issued anything"),
        ("plan.json", 6, "stopped after it gave new sheets to 3 students"),
        ("ben/sheet.html", 6, "stopped after it gave new sheets to 3 students"),
    ],
)
def test_a_killed_reissue_gives_everyone_a_new_sheet_or_nobody(room, step, lines, says):
    kill(room, step, "generate", "hw", "--out", "out", "--reissue")
    assert len(room.read("issued/hw.jsonl").splitlines()) == lines
    assert says in room.generate("--reissue").stdout
    record = [json.loads(line) for line in room.read("issued/hw.jsonl").splitlines()]
    assert len(record) == 6
    for line in record[3:]:
        for name in "sheet.html", "answers.txt":
            assert line["sheet"] in room.read(f"out/students/{line['student']}/{name}")
    assert not [*room.folder.glob("**/*.edited-*"), *room.folder.glob("**/*.blank")]
    assert "stopped" not in room.generate().stdout


@pytest.mark.parametrize("step", ["new/students", ".betahat-written.json"])
def test_a_first_run_that_is_killed_among_its_folders_is_finished_by_the_next_command(room, step):
    kill(room, step, "generate", "hw", "--out", "new")
    with reading(room.folder / "new") as folder, reading(room.folder / "out") as whole:
        assert folder.names() == whole.names() and "students/ben/sheet.html" in folder.names()
        assert all(folder.read(name) == whole.read(name) for name in whole.names())
    assert not (room.folder / "new/.betahat-staged").exists()


@pytest.mark.parametrize(("step", "score"), [("plan.json", 4), ("feedback/ben.html", 6)])
def test_a_reader_finds_all_of_a_killed_grading_run_or_none(room, step, score):
    for student in "ada", "ben", "cleo":
        room.hand_in(student)
    room.grade()
    before = {id: (room.folder / f"res/feedback/{id}.html").read_bytes() for id in room.scores()}
    room.edit("exercises/sum.yaml", "points: 3", "points: 5")
    kill(room, step, "grade", "hw", "in", "--out", "res")
    with reading(room.folder / "res") as folder:
        assert {folder.read(f"feedback/{id}.html") == page for id, page in before.items()} == {score == 4}
        assert not folder.edited
    assert set(room.scores().values()) == {score}
    room.edit("exercises/sum.yaml", "points: 5", "points: 7")
    room.grade()
    assert set(room.scores().values()) == {8}
    assert not list(room.folder.glob("**/*.edited-*"))
