"""The web app on loopback: a class that submits at once, and the cost of each kind of page.

python -m benchmarks.web [STUDENTS] [SECONDS]
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from benchmarks.running import BETAHAT
from benchmarks.serving import Browser, links, serving
from grader.spec.bank import BUNDLED

WORK = "/work/hw1/"
SAMPLES = 50


@dataclass(frozen=True)
class Timing:
    """How long one kind of request took, in milliseconds. `cpu` is the server's own, where the system tells it."""

    what: str
    succeeded: int
    count: int
    median: float
    p95: float
    cpu: float | None


def _make_class(course: Path, students: int) -> dict[str, dict[str, str]]:
    """Issue the homework that `init` writes, and return each student's keys."""
    subprocess.run([BETAHAT, "init", course], check=True, capture_output=True)
    rows = "".join(f"s{number},Made-up student {number}\n" for number in range(students))
    (course / "roster.csv").write_text(f"id,name\n{rows}")
    subprocess.run([BETAHAT, "generate", course / "hw1.yaml"], check=True, capture_output=True)
    keys = json.loads((course / "sheets/hw1/staff/keys.json").read_text())
    return {id: {label: part["key"] for label, part in parts.items() if "key" in part} for id, parts in keys.items()}


def _cpu_seconds(process: int) -> float | None:
    status = Path(f"/proc/{process}/stat")
    if not status.exists():
        return None
    user, system = status.read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _timed(
    what: str, server: int, people: Sequence[Browser], act: Callable[[Browser], bool], seconds: float | None = None
) -> Timing:
    """One after another, or spread evenly over `seconds` and timed from when each was due."""
    began, cpu = time.perf_counter(), _cpu_seconds(server)

    def one(index: int) -> tuple[bool, float]:
        due = time.perf_counter() if seconds is None else began + seconds * index / len(people)
        time.sleep(max(0, due - time.perf_counter()))
        return act(people[index]), 1000 * (time.perf_counter() - due)

    with ThreadPoolExecutor(1 if seconds is None else len(people)) as pool:
        outcomes, times = zip(*pool.map(one, range(len(people))), strict=True)
    used = None if cpu is None else 1000 * ((_cpu_seconds(server) or 0) - cpu) / len(people)
    p95 = sorted(times)[-1 - len(times) // 20]
    return Timing(what, sum(outcomes), len(people), statistics.median(times), p95, used)


def _measure(course: Path, server: int, keys: Mapping[str, Mapping[str, str]], seconds: float) -> list[Timing]:
    solver, timings = (BUNDLED / "code/fit-ols/solution.py").read_text(), []
    answers = {Browser(link): keys[id] for id, link in links(course).items()}
    everyone, staff = list(answers), Browser((course / ".betahat/staff-link.txt").read_text().strip())

    def rush(what: str, code: str) -> None:
        def submit(student: Browser) -> bool:
            fields = {**answers[student], "5": code, "action": "submit"}
            return student.visit(WORK, fields) and "Receipt" in student.page

        for student in everyone:
            student.reopen(WORK)
        timings.append(_timed(f"{len(everyone)} {what} in {seconds:g} s", server, everyone, submit, seconds))

    def page(what: str, people: Sequence[Browser], path: str, *request: object) -> None:
        for person in people:
            person.reopen("/")
        timings.append(_timed(what, server, people, lambda person: person.visit(path, *request)))

    rush("submit answers", "")
    some = everyone[:SAMPLES]
    some[0].visit("/practice/normal-equations/")
    page("List of assignments", some, "/")
    page("Sheet", some, WORK)
    page("Save a draft", some, WORK, {"1": "7/5"}, "application/json")
    page("Practice topics", some, "/practice/")
    page("Practice exercise", some, "/practice/normal-equations/1/")
    page("Practice feedback", some, "/practice/normal-equations/1/", {"1c": "20", "action": "check"})
    page("Staff progress, first time", [staff], "/staff/work/hw1/")
    page("Staff progress", [staff] * 10, "/staff/work/hw1/")
    page("Staff report", [staff] * 5, "/staff/work/hw1/report")
    rush("submit answers and code", solver)
    (course / "hw1.policy.yaml").write_text("release: true\n")
    time.sleep(0.3)
    while not staff.visit("/staff/work/hw1/grades.csv"):
        time.sleep(1)
    page("Marks and solutions", some, WORK)
    return timings


def main(students: int = 300, seconds: float = 10) -> None:
    with tempfile.TemporaryDirectory() as folder:
        keys = _make_class(course := Path(folder) / "course", students)
        with serving(course) as server:
            timings = _measure(course, server, keys, seconds)
    print(f"{'':40}{'succeeded':>10}{'median ms':>11}{'p95 ms':>9}{'CPU ms':>9}")
    for timing in timings:
        cpu = "" if timing.cpu is None else f"{timing.cpu:.1f}"
        done = f"{timing.succeeded}/{timing.count}"
        print(f"{timing.what:40}{done:>10}{timing.median:11.1f}{timing.p95:9.1f}{cpu:>9}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]))
