"""A class's worth of submissions leaves nothing behind, and load changes no mark."""

import os
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from grader.solver import starter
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


def is_running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


def test_two_hundred_submissions_leak_nothing(suite_of, alone, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    def holdings():
        processes = [os.getpid(), *alone()]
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


@pytest.fixture
def alone(monkeypatch):
    """Gives the processes that the test's graders have started, in order. They share none with the module's grader."""
    monkeypatch.setenv("A_STARTER_OF_ITS_OWN", "1")
    others = set(descendants(os.getpid()))
    return lambda: [pid for pid in descendants(os.getpid()) if pid not in others and is_running(pid)]


def test_the_loss_of_our_own_process_is_an_error_and_the_next_student_is_graded(suite_of, alone):
    with CodeGrader(b"", "hw1") as grader:
        grader.grade(suite_of(), RIGHT)
        for victim in (3, 2):  # the session, and its zygote
            os.kill(alone()[victim], signal.SIGKILL)
            assert [grader.grade(suite_of(), RIGHT).verdict for _ in range(2)] == ["error", "correct"]


def test_the_loss_of_the_importer_costs_no_mark(suite_of, alone):
    with_library = {"solver.py": b"import scipy.special\n" + RIGHT["solver.py"]}
    other = suite_of("def test(student): assert student.double(1) == 2")
    with CodeGrader(b"", "hw1") as grader:
        grader.grade(suite_of(), RIGHT)
        os.kill(alone()[1], signal.SIGKILL)
        asked = [(suite_of(), RIGHT), (suite_of(), with_library), (other, RIGHT)]
        assert [grader.grade(*each).verdict for each in asked] == ["correct"] * 3


def test_sessions_share_one_starter_and_its_loss_costs_no_mark(suite_of, alone):
    suites = [suite_of(f"def test_{name}(student): assert student.double(1) == 2") for name in "abc"]
    with CodeGrader(b"", "hw1") as first, CodeGrader(b"", "hw2") as second:
        assert [first.grade(suites[0], RIGHT).verdict, second.grade(suites[1], RIGHT).verdict] == ["correct"] * 2
        forker, *others = alone()
        assert others == descendants(forker)
        os.kill(forker, signal.SIGKILL)
        os.waitid(os.P_PID, forker, os.WEXITED | os.WNOWAIT)
        assert [first.grade(suite, RIGHT).verdict for suite in suites] == ["correct"] * 3
    assert not [pid for pid in [*others, *alone()] if is_running(pid)]


def test_sessions_start_afresh_where_a_process_cannot_fork(suite_of, alone, monkeypatch):
    monkeypatch.setattr(starter, "CAN_FORK", False)
    with CodeGrader(b"", "hw1") as grader:
        assert grader.grade(suite_of(), RIGHT).verdict == "correct"
        assert len(alone()) == 3  # the session, its importer and a zygote
    assert not alone()


# Python leaves a signal unhandled if it comes just before a read that blocks. With this, one during the read is too.
MISSES_THE_SIGNAL = "import signal; signal.siginterrupt(signal.SIGTERM, False)"


def run_without_closing(folder, *, before="", in_session="", after=""):
    """Gives what a program prints that grades a solver and never closes its grader, and what it leaves in `folder`."""
    tests = f"{in_session}\ndef test(student): assert student.f() == 1"
    program = f"""if True:
        import gc, os, sys, threading, time
        from grader.solver import starter
        from grader.solver.grading import CodeGrader
        from grader.solver.records import SourceFile, Suite
        suite = Suite("solver.py", SourceFile("hidden.py", {tests!r}))
        def grade():
            print(grader.grade(suite, {{"solver.py": b"def f(): return 1"}}).verdict, flush=True)
        {before}
        grader = CodeGrader(b"", "hw1")
        grade()
        time.sleep(0.1)
        {after}
    """
    settings = os.environ | {"TMPDIR": str(folder)}
    done = subprocess.run([sys.executable, "-c", program], env=settings, capture_output=True, text=True, timeout=60)
    assert done.stderr == ""
    return done.stdout, list(folder.iterdir())


@pytest.mark.parametrize("ending", ["", "del grader", "grader.cycle = grader; del grader; gc.collect()"])
@pytest.mark.parametrize("can_fork", [True, False])
def test_a_program_that_never_closes_its_grader_ends_and_leaves_nothing(tmp_path, can_fork, ending):
    before = f"starter.CAN_FORK = {can_fork}"
    assert run_without_closing(tmp_path, before=before, in_session=MISSES_THE_SIGNAL, after=ending) == ("correct\n", [])


def test_a_fork_that_ends_leaves_its_parents_grader_working(tmp_path):
    after = "os.fork() or sys.exit(); os.wait(); grade()"
    assert run_without_closing(tmp_path, after=after) == ("correct\ncorrect\n", [])


def test_a_program_that_ends_while_a_thread_grades_ends_quietly(tmp_path):
    asleep = {"solver.py": b"import time; time.sleep(100)"}
    after = f"threading.Thread(target=grader.grade, args=(suite, {asleep}), daemon=True).start(); time.sleep(0.5)"
    assert run_without_closing(tmp_path, after=after) == ("correct\n", [])


def test_a_program_that_is_killed_before_its_session_is_up_leaves_no_folder(tmp_path):
    program = """if True:
        import os
        from grader.solver import grading, records, session_link
        session_link.SessionLink.ask = lambda *_: os.kill(os.getpid(), 9)
        suite = records.Suite("solver.py", records.SourceFile("hidden.py", ""))
        grading.CodeGrader(b"", "hw1").grade(suite, {"solver.py": b"x = 1"})
    """
    done = subprocess.run([sys.executable, "-c", program], env=os.environ | {"TMPDIR": str(tmp_path)}, timeout=60)
    assert (done.returncode, list(tmp_path.iterdir())) == (-signal.SIGKILL, [])
