"""Slow libraries are imported once, and a worker starts the same whatever classmates import."""

import os
import select
import sys
from contextlib import ExitStack, closing, contextmanager

import pytest

from grader.sandbox import nursery
from grader.sandbox.guest import Code, Guest
from grader.sandbox.importer import MAX_BRANCHES
from grader.sandbox.importer_link import ImporterLink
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
    with open(os.pidfd_open(parents[1]), "rb", buffering=0) as oldest:
        load(START, ("sqlite3",))
        assert select.select([oldest], [], [], 30)[0]  # it has ended


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """Installs a slow library with this source. Its `STAMP` differs each time that it is imported."""
    packages = tmp_path / "site-packages"
    packages.mkdir()
    monkeypatch.syspath_prepend(packages)
    monkeypatch.setattr(nursery, "SLOW_LIBRARIES", ())

    def install(name, source=""):
        (packages / f"{name}.py").write_text(f"import os, time\nSTAMP = time.monotonic_ns()\n{source}")
        nursery.SLOW_LIBRARIES += (name,)

    return install


def evaluated(sandbox, expression, *libraries):
    source = f"import os, sys, tempfile\ndef value(): return {expression}"
    with closing(Guest(sandbox, Code("solver", {"solver": (compile(source, "solver", "exec"),)}, libraries))) as guest:
        guest.load()
        guest.begin(10)
        return guest.module.value()


@contextmanager
def two_sandboxes(second_limits=Limits()):  # noqa: B008 (it is frozen)
    with ExitStack() as stack:
        importer = stack.enter_context(closing(ImporterLink.for_all()))
        each = (Sandbox("landlock", limits, importer=importer) for limits in (Limits(), second_limits))
        yield [stack.enter_context(closing(sandbox)) for sandbox in each]


STAMP = "sys.modules['slow'].STAMP"


def test_sandboxes_share_an_import_and_not_their_folders(installed):
    installed("slow", "import tempfile; tempfile.gettempdir()")
    with two_sandboxes() as (first, second):
        assert evaluated(first, STAMP, "slow") == evaluated(second, STAMP, "slow")
        for sandbox in (first, second):
            [folder] = evaluated(sandbox, "{os.getcwd(), os.path.expanduser('~'), tempfile.gettempdir()}", "slow")
            assert folder.startswith(str(sandbox.folder))
        for attempt in (f"os.listdir({folder!r})", f"os.mkdir({folder!r} + '/mine')"):
            with pytest.raises(PermissionError):
                evaluated(first, attempt, "slow")


def test_another_sandboxs_import_does_not_lift_the_time_limit(installed):
    installed("slow", "while time.process_time() < 0.3: pass")
    with two_sandboxes(Limits(library_seconds=0.1)) as (patient, hasty):
        evaluated(patient, STAMP, "slow")
        with pytest.raises(Stopped, match="libraries"):
            evaluated(hasty, STAMP, "slow")


def test_an_import_that_hangs_holds_up_no_other_sandbox(installed):
    installed("slow", "time.sleep(1000)")
    with two_sandboxes(Limits(library_seconds=0.1, wall_seconds=0.1)) as (other, hasty):
        with pytest.raises(Stopped, match="wall"):
            evaluated(hasty, STAMP, "slow")
        assert evaluated(other, "1 + 1") == 2


def test_the_importer_keeps_only_so_many_libraries_and_a_zygote_outlives_its_own(installed):
    others = [f"other{number}" for number in range(MAX_BRANCHES)]
    for name in ("slow", *others):
        installed(name)
    with two_sandboxes() as (first, second):
        stamp = evaluated(first, STAMP, "slow")
        for name in others:
            evaluated(second, "0", name)
        assert evaluated(first, STAMP, "slow") == stamp != evaluated(second, STAMP, "slow")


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
