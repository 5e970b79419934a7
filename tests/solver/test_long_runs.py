"""A class's worth of submissions leaves nothing behind, and load changes no mark."""

import os
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from grader.solver.grading import CodeGrader

RIGHT = {"solver.py": b"def double(x):\n    return 2 * x"}
UNTIDY = b"""
import os, threading, time
def double(x):
    os.makedirs(f'a/{x}')
    os.mkdir(f'locked{x}', 0)
    threading.Thread(target=time.sleep, args=(100,)).start()
    return os._exit(1) if x == 4 else 2 * x
"""


def descendants(pid):
    tasks = Path(f"/proc/{pid}/task").iterdir()
    children = [int(child) for task in tasks for child in (task / "children").read_text().split()]
    return [each for child in children for each in (child, *descendants(child))]


def test_two_hundred_submissions_leak_nothing(suite_of, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    others = set(descendants(os.getpid()))

    def holdings():
        processes = {os.getpid(), *descendants(os.getpid())} - others
        return {pid: len(os.listdir(f"/proc/{pid}/fd")) for pid in processes}, sorted(tmp_path.rglob("*"))

    at_first = holdings()
    with CodeGrader(b"", "hw1") as grader:
        assert holdings() == at_first
        grader.grade(suite_of(), RIGHT)
        running = holdings()
        shares = [grader.grade(suite_of(), {"solver.py": UNTIDY} if n % 4 else RIGHT).share for n in range(200)]
        assert holdings() == running
    assert holdings() == at_first
    assert shares == [1, 0.75, 0.75, 0.75] * 50


def test_one_solver_gets_one_score_under_load_and_from_any_thread(grader, suite_of):
    hogs = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(2)]
    try:
        with ThreadPoolExecutor(4) as threads:
            results = set(threads.map(lambda _: grader.grade(suite_of(), RIGHT), range(100)))
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
    assert [result.verdict for result in results] == ["correct"]


def test_the_loss_of_our_own_process_is_an_error_and_the_next_student_is_graded(suite_of):
    others = set(descendants(os.getpid()))
    with CodeGrader(b"", "hw1") as grader:
        grader.grade(suite_of(), RIGHT)
        for victim in (0, 1):
            os.kill([pid for pid in descendants(os.getpid()) if pid not in others][victim], signal.SIGKILL)
            assert [grader.grade(suite_of(), RIGHT).verdict for _ in range(2)] == ["error", "correct"]
