"""No acknowledged submission is lost, and `betahat grade` gives the web app's marks."""

import itertools
import json
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException

import pytest
from classroom import betahat_in_process  # noqa: F401
from web.harness import NO_INTERCEPT, SOLVER, Server, make_course

SLOW_SOLVER = f"import time\ntime.sleep(0.3)\n{SOLVER}"
CODE = {"s2": NO_INTERCEPT, "s1": SLOW_SOLVER, "s0": SLOW_SOLVER}


def query(folder, statement):
    with closing(sqlite3.connect(folder / ".betahat/web.sqlite3")) as database:
        return database.execute(statement).fetchall()


def scores(folder):
    students = json.loads((folder / "results/hw/results.json").read_text())["students"]
    return {id: student["score"] for id, student in students.items()}


def test_a_kill_under_load_loses_no_acknowledged_submission(tmp_path, betahat):
    students = {f"s{number}": f"Made-up {number}" for number in range(16)}
    folder = make_course(tmp_path / "course", students, {"hw": "exercises: [sums, fit-ols]"})
    acknowledged, enough = {}, threading.Event()

    def keep_submitting(student, visitor):
        with suppress(OSError, HTTPException):
            for number in itertools.count():
                reply = visitor.post("/work/hw/", {"1a": number, "action": "submit"}, follow=False)
                if reply.status == 303:
                    acknowledged[reply.headers["Location"].rpartition("receipt-")[2]] = student, str(number)
                if len(acknowledged) >= 150:
                    enough.set()

    with Server(folder) as server, ThreadPoolExecutor(len(students)) as pool:
        visitors = {student: server.visitor(student) for student in students}
        for visitor in visitors.values():
            visitor.get("/work/hw/")
        senders = [pool.submit(keep_submitting, *each) for each in visitors.items() if each[0] not in CODE]
        enough.wait(60)
        for student, code in CODE.items():  # last, so that the kill finds code waiting
            assert visitors[student].post("/work/hw/", {"2": code, "action": "submit"}, follow=False).status == 303
        server.kill()
    assert [sender.exception() for sender in senders] == [None] * len(senders)
    assert len(acknowledged) >= 150

    marked = "SELECT COUNT(*) FROM code_results"
    assert query(folder, marked)[0][0] < 3
    with Server(folder) as server:
        rows = query(folder, "SELECT receipt, student, answers FROM submissions")
        stored = {receipt: (student, json.loads(answers).get("1a")) for receipt, student, answers in rows}
        assert acknowledged.items() <= stored.items()
        assert query(folder, "PRAGMA integrity_check") == [("ok",)]
        for _ in range(600):  # nobody asks for a page: the restart alone gets the waiting code marked
            if query(folder, marked) == [(3,)]:
                break
            time.sleep(0.1)
        assert query(folder, marked) == [(3,)]

        betahat("grade", folder / "hw.yaml")
        assert scores(folder)["s0"] == 4
        online = server.visitor().when_ready("/staff/work/hw/grades.csv").body
        assert online == (folder / "results/hw/grades.csv").read_bytes().decode("utf-8-sig")


@pytest.fixture(scope="module")
def submitted(tmp_path_factory):
    """Ada has both parts right online, and one right in a folder. Ben has one right, in the folder alone."""
    folder = tmp_path_factory.mktemp("graded") / "course"
    make_course(folder, {"ada": "Ada Sample", "ben": "Ben Sample"}, {"hw": "exercises: [sums]", "x": "exercises: sums"})
    with Server(folder) as server:
        server.visitor("ada").submit("hw", server.keys("hw", "ada"))
    for student in "ada", "ben":
        (folder / "inbox" / student).mkdir(parents=True)
        (folder / "inbox" / student / "answers.txt").write_text("1b: A\n")
    return folder


@pytest.mark.parametrize(
    ("sources", "ada", "ben"),
    [
        ([], 2, None),
        (["."], 2, None),
        ([".betahat"], 2, None),
        (["inbox"], 1, 1),
        (["inbox", ".betahat/web.sqlite3"], 2, 1),
    ],
)
def test_grade_reads_the_database_among_other_sources(submitted, betahat, sources, ada, ben):
    printed = betahat("grade", "hw.yaml", *sources, "--drop", cwd=submitted).stdout
    assert scores(submitted)["ada"] == ada
    assert (scores(submitted)["ben"] or None) == ben
    assert ("in the web app" in printed and " and also " in printed) == ("inbox" in sources)


def test_grade_needs_a_source_when_nothing_was_submitted_online(submitted, betahat):
    assert "Name the folders" in betahat("grade", "x.yaml", cwd=submitted, status=2).stderr


def test_a_newer_or_damaged_database_is_refused(submitted, betahat, tmp_path):
    with closing(sqlite3.connect(tmp_path / "newer.sqlite3")) as database:
        database.execute("PRAGMA user_version = 99")
    (tmp_path / "damaged.sqlite3").write_text("not a database, though it has the name of one\n" * 40)
    assert "newer betahat" in betahat("grade", submitted / "hw.yaml", "newer.sqlite3", status=2).stderr
    assert "backup" in betahat("grade", submitted / "hw.yaml", "damaged.sqlite3", status=2).stderr
