"""Output that is redirected on Windows, where it is written in a legacy encoding."""

import os
import subprocess
import sys

from classroom import Classroom


def test_characters_that_the_output_cannot_hold_stop_no_command(tmp_path):
    def printed(*args):
        command, env = [sys.executable, "-P", "-m", "grader", *args], os.environ | {"PYTHONIOENCODING": "cp1252"}
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, check=True, encoding="cp1252").stdout

    room = Classroom(tmp_path)
    room.generate()
    room.hand_in("ada", "out/students", q1a="√4 or β")
    assert "2×2" in printed("show", "normal-equations", "--solution")
    assert "or beta" in printed("precheck", "out/students/ada")
    assert "or beta" in printed("grade", "hw", "out/students/ada")
