"""The web app on loopback: a class that submits at once, and the cost of each kind of page.

python benchmarks/web.py [STUDENTS] [SECONDS]
"""

import csv
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from grader.spec.bank import BUNDLED

BETAHAT = (sys.executable, "-P", "-m", "grader")
WORK = "/work/hw1/"
SAMPLES = 50


@dataclass(frozen=True)
class Timing:
    """Times are in milliseconds. `cpu` is the server's own for one request, where the system tells it."""

    what: str
    succeeded: int
    count: int
    median: float
    p95: float
    cpu: float | None


class Browser:
    """One person, who keeps a connection open as a browser does."""

    def __init__(self, link: str, answers: Mapping[str, str]) -> None:
        self.answers = answers
        self._connection = HTTPConnection(urlsplit(link).netloc, timeout=120)
        self._cookie, self._hidden = "", dict[str, str]()
        self.page = ""
        self.visit(urlsplit(link).path)

    def visit(self, path: str, fields: Mapping[str, str] | None = None, accept: str = "text/html") -> bool:
        body = None if fields is None else urlencode({**self._hidden, **fields})
        headers = {"Cookie": self._cookie, "Accept": accept, "Content-Type": "application/x-www-form-urlencoded"}
        self._connection.request("GET" if body is None else "POST", path, body, headers)
        response = self._connection.getresponse()
        self.page = response.read().decode()
        self._cookie = response.headers.get("Set-Cookie", self._cookie).split(";")[0]
        self._hidden |= dict(re.findall(r'type="hidden" name="([a-z]+)" value="([^"]*)"', self.page))
        return self.visit(response.headers["Location"]) if response.status == 303 else response.status == 200

    def submit(self, code: str = "") -> bool:
        """From the click to the receipt's page."""
        return self.visit(WORK, {**self.answers, "5": code, "action": "submit"}) and "Receipt" in self.page

    def reopen(self, path: str) -> None:
        self._connection.close()
        self.visit(path)


@contextmanager
def _server(course: Path, students: int) -> Iterator[int]:
    subprocess.run([*BETAHAT, "init", course], check=True, capture_output=True)
    rows = "".join(f"s{number},Made-up student {number}\n" for number in range(students))
    (course / "roster.csv").write_text(f"id,name\n{rows}")
    subprocess.run([*BETAHAT, "generate", course / "hw1.yaml"], check=True, capture_output=True)
    with subprocess.Popen([*BETAHAT, "serve", course, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            next(line for line in server.stdout or () if line.startswith("Serving"))
            yield server.pid
        finally:
            server.terminate()


def _class(course: Path) -> list[Browser]:
    keys = json.loads((course / "sheets/hw1/staff/keys.json").read_text())
    with (course / ".betahat/links.csv").open(encoding="utf-8-sig") as file:
        return [
            Browser(row["link"], {label: part["key"] for label, part in keys[row["id"]].items() if "key" in part})
            for row in csv.DictReader(file)
        ]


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


def measure(students: int = 300, seconds: float = 10) -> list[Timing]:
    """The first timing is that of the whole class submitting typed answers within `seconds`."""
    solver = (BUNDLED / "code/fit-ols/solution.py").read_text()
    with tempfile.TemporaryDirectory() as folder, _server(course := Path(folder) / "course", students) as server:
        everyone, staff = _class(course), Browser((course / ".betahat/staff-link.txt").read_text().strip(), {})
        timings = []

        def rush(what: str, act: Callable[[Browser], bool]) -> None:
            for student in everyone:
                student.reopen(WORK)
            timings.append(_timed(f"{students} {what} in {seconds:g} s", server, everyone, act, seconds))

        def page(what: str, people: Sequence[Browser], path: str, *request: object) -> None:
            for person in people:
                person.reopen("/")
            timings.append(_timed(what, server, people, lambda person: person.visit(path, *request)))

        rush("submit answers", Browser.submit)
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
        rush("submit answers and code", lambda student: student.submit(solver))
        (course / "hw1.policy.yaml").write_text("release: true\n")
        time.sleep(0.3)
        while not staff.visit("/staff/work/hw1/grades.csv"):
            time.sleep(1)
        page("Marks and solutions", some, WORK)
    return timings


if __name__ == "__main__":
    print(f"{'':40}{'succeeded':>10}{'median ms':>11}{'p95 ms':>9}{'CPU ms':>9}")
    for timing in measure(*map(int, sys.argv[1:3])):
        cpu = "" if timing.cpu is None else f"{timing.cpu:.1f}"
        done = f"{timing.succeeded}/{timing.count}"
        print(f"{timing.what:40}{done:>10}{timing.median:11.1f}{timing.p95:9.1f}{cpu:>9}")
