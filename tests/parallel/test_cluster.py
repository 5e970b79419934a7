import os
import signal
import subprocess
import sys
import threading
import time

import pytest
from classroom import Classroom

distributed = pytest.importorskip("distributed")

SOLVER = """\
import time
import numpy as np
time.sleep(0.05)
def fit_ols(X, y):
    return np.linalg.lstsq(np.column_stack([np.full(len(y), {constant}), X]), y)[0]
"""


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two worker processes on loopback, which work in a folder of their own."""
    (tmp_path / "elsewhere").mkdir()
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=0, processes=False, protocol="tcp", **options) as scheduler:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address]
        command += ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--host", "127.0.0.1"]
        command += ["--dashboard-address", "127.0.0.1:0"]
        workers = [subprocess.Popen(command, cwd=tmp_path / "elsewhere", stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            with distributed.Client(scheduler, set_as_default=False) as client:
                client.wait_for_workers(2, timeout=60)
                yield scheduler.scheduler_address, client
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_cluster_gives_a_local_runs_results_though_a_worker_is_killed(tmp_path, betahat, cluster):
    address, client = cluster
    room = Classroom(tmp_path / "course", betahat, [f"s{n}" for n in range(12)], "exercises: [sum, fit-ols]")
    room.generate()
    for n, student in enumerate(room.keys()):
        room.hand_in(student, **({"q1b": "1"} if n % 3 else {}))
        room.write(f"in/{student}/solver.py", SOLVER.format(constant=1 + n % 2))
    room.grade("--jobs", 1)
    local = room.results()
    assert len(set(room.scores().values())) == 4

    pids, killed = client.run(os.getpid), []

    def kill_a_busy_worker():
        deadline = time.monotonic() + 120
        while not killed and time.monotonic() < deadline:
            killed.extend([worker for worker, tasks in client.processing().items() if tasks][:1])
            time.sleep(0.01)
        for worker in killed:
            os.kill(pids[worker], signal.SIGKILL)

    (room.folder / "res/results.json").unlink()
    killer = threading.Thread(target=kill_a_busy_worker, daemon=True)
    killer.start()
    room.grade("--cluster", address)
    killer.join()
    assert killed
    assert room.results() == local
