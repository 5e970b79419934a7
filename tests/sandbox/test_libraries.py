"""Slow libraries are imported once, and a worker starts the same whatever classmates import."""

import os
import sys
from contextlib import closing

import pytest

from grader.sandbox import nursery
from grader.sandbox.guest import Code, Guest
from grader.sandbox.launch import Sandbox
from grader.sandbox.limits import Stopped
from grader.solver.records import Limits

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only confined workers are forked")
START = """
    import os, random, resource, sys
    import numpy as np
    drawn = random.random(), np.random.rand()
    def start():
        room = resource.getrlimit(resource.RLIMIT_AS)
        return sorted(sys.modules), room, os.listdir(), drawn
    def take(megabytes): bytes(megabytes << 20)
    parent, pid = os.getppid, os.getpid
"""
QUICK = ("decimal", "absent_library", "sqlite3", "csv", "pandas")


@pytest.fixture(scope="module")
def sandbox():
    with pytest.MonkeyPatch.context() as patch, closing(Sandbox("landlock", Limits(memory_mb=60))) as sandbox:
        patch.setattr(nursery, "SLOW_LIBRARIES", QUICK)
        patch.setattr(nursery, "MAX_ZYGOTES", 2)
        yield sandbox


def test_what_classmates_import_changes_nothing(load):
    sets = [(), ("csv",), ("csv", "decimal.Decimal"), ("sqlite3", "absent_library")]
    first = [load(START, libraries).start() for libraries in sets]
    again = [load(START, libraries).start() for libraries in reversed(sets)]
    assert again[::-1] == first
    assert ["sqlite3" in modules for modules, *_ in first] == [False, False, False, True]


def test_one_set_of_libraries_is_imported_once_in_any_order(load):
    parents = [load(START, libraries).parent() for libraries in (("csv", "decimal"), (), ("decimal", "json", "csv"))]
    assert parents[0] == parents[2] != parents[1]
    load(START, ("sqlite3",))
    assert not os.path.exists(f"/proc/{parents[0]}")


@pytest.mark.parametrize("libraries", [(), ("pandas",)])
def test_the_memory_limit_comes_on_top_of_the_libraries(load, libraries):
    student = load(START, libraries)
    student.take(55)
    with pytest.raises(Stopped, match="memory"):
        student.take(65)


def test_only_the_exercises_own_code_shares_a_worker(sandbox):
    def pid(own):
        code = Code("solver", {"solver": (compile("from os import getpid", "solver", "exec"),)})
        with closing(Guest(sandbox, code, own=own)) as guest:
            guest.load()
            return guest.module.getpid()

    model, student, wrong_solver, classmate = map(pid, (True, False, True, False))
    assert model == wrong_solver
    assert len({model, student, classmate}) == 3


def test_a_name_stands_for_the_libraries_that_it_loads(monkeypatch):
    monkeypatch.setattr(nursery, "SLOW_LIBRARIES", ("scipy.stats", "matplotlib.pyplot", "matplotlib"))
    assert nursery.slow_among(["matplotlib.pyplot", "scipy", "scipy.stats.norm"]) == (
        "scipy.stats",
        "matplotlib.pyplot",
    )
    assert nursery.slow_among(["matplotlib.cm", "scipy.statsx", "os"]) == ("matplotlib",)


def test_a_zygote_that_is_much_used_starts_the_same_workers(load):
    starts = [load(START, ("pandas",)).start() for _ in range(nursery.FORKS_BEFORE_PACKING + 1)]
    assert starts[-1] == starts[0]
