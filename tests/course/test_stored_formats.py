"""The files in format-1/ were written by the first release. Never write them again: later releases must read them."""

import json
import shutil
from pathlib import Path

from classroom import in_process


def test_format_1_still_opens(tmp_path):
    course = shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "course")
    # The sheet said: take 87, 0.9, some cats and √2·t; the options were six, two and four.
    (course / "answers.txt").write_text("student: ada\nsheet: 9b18f6\n1a: 87.9 kg\n1b: 87, 4\n1c: sqrt(8) t\n1d: C\n")
    assert "Read as C (four)" in in_process("precheck", cwd=course).stdout

    (course / "out").mkdir()
    (course / "results.json").rename(course / "out/results.json")
    graded = in_process("grade", "hw", "answers.txt", "--out", "out", cwd=course, env={"BETAHAT_SECRET": "any"})
    assert "ada: 0 → 4" in graded.stdout
    assert json.loads((course / "out/results.json").read_text())["students"]["ada"]["score"] == 4
