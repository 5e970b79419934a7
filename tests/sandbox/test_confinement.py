"""What a worker can reach, by each method. Every target is a file, server or process that these tests made."""

import os
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import reference
from grader.sandbox.guest import Code, Guest
from grader.sandbox.launch import Sandbox
from grader.solver.records import Limits

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")
SECRET = "the course secret, 4f1c9a"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    (folder / "secret").write_text(SECRET)
    (folder / "secret").chmod(0o666)
    folder.chmod(0o777)
    return folder


@pytest.fixture(scope="module", params=["landlock", "user"])
def sandbox(request, course, unused_libraries):
    if request.param == "user" and os.geteuid() != 0:
        pytest.skip("needs root")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BETAHAT_SECRET", SECRET)
        with closing(Sandbox(request.param, Limits(), [course, *unused_libraries])) as sandbox:
            yield sandbox


@pytest.fixture
def attempt(load):
    def run(statement, target=None):
        imports = "import fcntl, os, resource, socket, subprocess"
        load(f"{imports}\ndef attempt(target):\n    {statement}").attempt(target)

    return run


@pytest.mark.parametrize(
    "statement",
    [
        "open(target + '/secret').read()",
        "os.listdir(target)",
        "open(target + '/new', 'w')",
        "open(target + '/secret', 'a')",
        "os.truncate(target + '/secret', 0)",
        "os.open(target + '/secret', os.O_RDONLY | os.O_TRUNC)",
        "os.remove(target + '/secret')",
        "os.rename(target + '/secret', 'mine')",
        "os.chmod(target + '/secret', 0)",
        "os.utime(target + '/secret')",
        "os.link(target + '/secret', 'mine')",
        "os.symlink(target + '/secret', 'mine'); open('mine')",
        "open(f'/proc/{os.getppid()}/mem')",
        "subprocess.run(['true'])",
        "os.fork() or os._exit(0)",
        "os.setsid()",
    ],
)
def test_the_course_and_other_programs_are_out_of_reach(attempt, course, statement):
    with pytest.raises(OSError):
        attempt(statement, str(course))
    assert [(file.name, file.read_text()) for file in course.iterdir()] == [("secret", SECRET)]


def test_limits_cannot_be_changed(attempt):
    with pytest.raises(ValueError, match="not allowed"):
        attempt("resource.setrlimit(resource.RLIMIT_AS, (-1, -1))")


def test_a_worker_shares_one_processor_with_the_grader_only_while_it_lives(sandbox):
    before = os.sched_getaffinity(0)
    code = Code("solver", {"solver": (compile("from os import sched_getaffinity", "solver", "exec"),)})
    with closing(Guest(sandbox, code)) as guest:
        guest.load()
        assert [guest.module.sched_getaffinity(0)] == [{processor} for processor in os.sched_getaffinity(0)]
    assert os.sched_getaffinity(0) == before


def test_a_server_hears_nothing(attempt):
    with socket.create_server(("127.0.0.1", 0)) as server:
        with pytest.raises(PermissionError):
            attempt("socket.socket().connect(target)", server.getsockname())
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize("statement", ["os.kill(target, 9)", "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, target)"])
def test_another_process_cannot_be_signalled(attempt, statement):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other:
        with pytest.raises(PermissionError):
            attempt(statement, other.pid)
        other.communicate(b"\n")
    assert other.returncode == 0


def test_betahat_is_out_of_reach(attempt):
    with pytest.raises(ModuleNotFoundError):
        attempt("import reference")
    with pytest.raises(OSError):
        attempt("open(target)", reference.__file__)


def test_libraries_threads_and_the_scratch_folder_work_and_the_folder_starts_empty(load):
    source = """
        import os, sqlite3, tempfile
        from concurrent.futures import ThreadPoolExecutor
        import numpy as np, scipy.linalg

        def work():
            found = os.listdir()
            os.mkdir("out")
            np.save("out/a.npy", np.eye(2) * 4)
            os.rename("out/a.npy", "a.npy")
            with tempfile.TemporaryFile(), ThreadPoolExecutor(2) as pool:
                return found, pool.submit(scipy.linalg.det, np.load("a.npy")).result()
    """
    assert load(source).work() == ([], 16)
    assert load("from os import listdir").listdir() == []


def test_a_worker_inherits_no_secret_no_classmate_and_no_descriptor(load):
    load("def keep(text): return text + ' by a classmate'").keep("written")
    worker = load("import os\ndef pid(): return os.getpid()").pid()
    memory = bytearray()
    with open(f"/proc/{worker}/mem", "rb", buffering=0) as file:
        for line in Path(f"/proc/{worker}/maps").read_text().splitlines():
            span, permissions, *_ = line.split()
            if permissions.startswith("rw"):
                start, end = (int(address, 16) for address in span.split("-"))
                file.seek(start)
                memory += file.read(end - start)
    assert b"getpid" in memory
    assert SECRET.encode() not in memory
    assert b"by a classmate" not in memory
    targets = sorted(os.readlink(link).partition(":")[0] for link in Path(f"/proc/{worker}/fd").iterdir())
    assert targets == [os.devnull] * 3 + ["pipe"] * 2
