"""A run on local workers can always be stopped."""

import os
import select
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

PROGRAM = """
import signal, time
from grader.parallel.pool import local_pool

def slow():
    print("working", flush=True)
    time.sleep(600)

signal.signal(signal.SIGINT, signal.default_int_handler)
with local_pool(2) as (pool, _):
    pool.submit(slow).result()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the workers must be forks")
def test_pressing_ctrl_c_again_ends_the_run_and_its_workers():
    command = [sys.executable, "-c", PROGRAM]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as run:
        try:
            assert run.stdout.readline() == b"working\n"
            for _ in range(2):
                os.killpg(run.pid, signal.SIGINT)
                with suppress(subprocess.TimeoutExpired):
                    run.wait(0.5)
            # The pipe ends only when the workers, which hold it too, have gone.
            assert select.select([run.stdout], [], [], 30)[0] and run.stdout.read() == b""
        finally:
            with suppress(ProcessLookupError):
                os.killpg(run.pid, signal.SIGKILL)


INTERRUPTED_AT_BIRTH = """
import os, signal
from grader.parallel.pool import local_pool

signal.signal(signal.SIGINT, signal.default_int_handler)
os.register_at_fork(after_in_child=lambda: signal.raise_signal(signal.SIGINT))
with local_pool(2) as (pool, _):
    print(pool.submit(signal.pthread_sigmask, signal.SIG_BLOCK, []).result())
    print(signal.pthread_sigmask(signal.SIG_BLOCK, []))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the workers must be forks")
def test_ctrl_c_passes_by_a_worker_that_is_still_starting():
    run = subprocess.run([sys.executable, "-c", INTERRUPTED_AT_BIRTH], capture_output=True, text=True, timeout=60)
    assert run.stderr == ""
    assert run.stdout == "set()\nset()\n"  # and no signal is left blocked, in the worker or the run
