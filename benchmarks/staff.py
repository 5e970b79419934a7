"""The staff pages for a large class, each timed from the request to the whole reply on loopback.

python -m benchmarks.staff [STUDENTS]
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZipFile

from benchmarks.running import BETAHAT
from benchmarks.serving import Browser, links, serving
from grader.course.assignment import load_assignment
from grader.issuing.record import issued_record
from grader.submissions.attempts import SheetKey, Work
from grader.web.classroom import open_database

WORK, HOME = "/work/hw1/", "/staff/work/hw1/"
QUEUE = f"{HOME}mark/essay/meaning/"
ESSAY = """\
title: What a slope means
variables: {slope: 'between(2, 9)'}
prompt: Regressing exam points on hours of study gives the slope << slope >>.
parts:
  meaning:
    type: text
    ask: Say in a sentence what the slope means.
    answer: Each extra hour goes with << slope >> more points, on average.
    rubric:
      size: {text: Gives the size with its units, points: 1}
      average: {text: Says on average and claims no cause, points: 1}
"""
ASSIGNMENT = """\
title: Homework 1
due: 2098-01-01
exercises: [predict-sales, normal-equations, count-dummies, interaction-effect, essay]
"""


def make_class(course: Path, students: int) -> None:
    """Half submit online and half in a zip. Each has a written answer, a wrong one, and 1 in 10 an unreadable one."""
    subprocess.run([BETAHAT, "init", course], check=True, capture_output=True)
    rows = "".join(f"s{number},Made-up student {number},s{number}@example.org\n" for number in range(students))
    (course / "exercises").mkdir(exist_ok=True)
    (course / "roster.csv").write_text(f"id,name,email\n{rows}")
    (course / "exercises/essay.yaml").write_text(ESSAY)
    (course / "hw1.yaml").write_text(ASSIGNMENT)
    (course / "staff.csv").write_text("id,name,email,role\nines,Made-up instructor,,instructor\n")
    subprocess.run([BETAHAT, "generate", course / "hw1.yaml"], check=True, capture_output=True)
    keys = json.loads((course / "sheets/hw1/staff/keys.json").read_text())
    sheets = issued_record(load_assignment(course / "hw1.yaml")).sheets
    (upload := course / "submissions/hw1/upload-001").mkdir(parents=True)
    with closing(open_database(course / ".betahat")) as database, ZipFile(upload / "work.zip", "w") as archive:
        for number, (id, parts) in enumerate(keys.items()):
            answers = {label: part["key"] for label, part in parts.items()}
            answers |= {"2c": "3 or 4" if number % 10 == 0 else str(number), "5": f"An hour adds {number} points."}
            if number % 2:
                archive.writestr(f"{id}/answers.txt", "".join(f"{label}: {text}\n" for label, text in answers.items()))
            else:
                database.submit(SheetKey("hw1", id, sheets[id][-1].sheet), Work(answers), datetime.now(UTC))


def _time(what: str, act: Callable[[], bool], times: int = 5, before: Callable[[], object] = lambda: None) -> None:
    taken = []
    for _ in range(times):
        before()
        began = time.perf_counter()
        if not act():
            raise RuntimeError(f"{what} failed.")
        taken.append(1000 * (time.perf_counter() - began))
    print(f"{what:52}{statistics.median(taken):11.0f}{max(taken):9.0f}", flush=True)


def _decisions(staff: Browser) -> None:
    ids = (f"s{number}" for number in range(1, 10_000))

    def decide(what: str, kind: str, *hidden: str, **fields: str) -> None:
        def act() -> bool:
            given = {name: staff.hidden[name] for name in ("student", *hidden)}
            return staff.visit(f"{HOME}decide", {"kind": kind, "why": "Timing", **given, **fields}, follow=False)

        _time(what, act, before=lambda: staff.visit(f"{HOME}student?id={next(ids)}"))

    def on_page(what: str, page: str, path: str, fields: Callable[[], Mapping[str, str]], times: int = 5) -> None:
        _time(what, lambda: staff.visit(path, fields(), follow=False), times, lambda: staff.visit(page))

    decide("Extension", "extension", due="2099-01-01T12:00")
    decide("Excuse", "excuse")
    decide("Override", "override", part="2c", score="1")
    attention, history = f"{HOME}attention", f"{HOME}decisions"
    on_page("Correct an answer", attention, attention, lambda: {"item": staff.hidden["item"], "action": "correct"})
    on_page("Dismiss an item", attention, attention, lambda: {"item": staff.hidden["item"], "action": "dismiss"})
    on_page("Undo", history, f"{HOME}undo", lambda: {"entries": staff.hidden["entries"]})
    decide("Reissue", "reissue", "sheet")
    _time("Progress, first time after a reissue", lambda: staff.visit(HOME), 1)
    on_page("Void", history, f"{HOME}decide", lambda: {"kind": "void", "part": "2c"}, 1)
    on_page("Release", history, f"{HOME}decide", lambda: {"kind": "release"}, 1)
    _time("Progress, first time after a release", lambda: staff.visit(HOME), 1)


def _rewording(course: Path, staff: Browser) -> None:
    """An exercise is edited while the class works. It is tried on every sheet, and each student then gets its words."""
    students = [Browser(link) for link in list(links(course).values())[:21]]
    (course / "exercises/essay.yaml").write_text(ESSAY.replace("study", "revision"))
    time.sleep(0.3)
    _time("A student's sheet, first after an edit", lambda: students.pop().visit(WORK), 1)
    _time("Progress, first time after an edit", lambda: staff.visit(HOME), 1)
    _time("A student's sheet, newly reworded", lambda: students.pop().visit(WORK), 20)


def main(students: int = 1000) -> None:
    with tempfile.TemporaryDirectory() as folder:
        make_class(course := Path(folder) / "course", students)
        with serving(course):
            staff = Browser(links(course, "staff-links.csv")["ines"])
            print(f"{f'{students:,} students':52}{'median ms':>11}{'most ms':>9}")
            _time("Progress, first time", lambda: staff.visit(HOME), 1)
            staff.visit(QUEUE)
            mark = {"item": "size", "comment": "On average."}
            _time(
                "Save a mark and get the next",
                lambda: staff.visit(QUEUE, {"answer": staff.hidden["answer"], **mark}),
                50,
            )
            pages = ["", "?sort=student", "student?id=s0", "mark/", "mark/essay/meaning/all", "attention", "requests"]
            pages += ["uploads", "decisions?marking", "report", "grades.csv"]
            subprocess.run([BETAHAT, "grade", course / "hw1.yaml"], capture_output=True)
            for path in ["/staff/", "/staff/gradebook", "/staff/links", *(HOME + page for page in pages)]:
                _time(path, lambda path=path: staff.visit(path))
            _rewording(course, staff)
            _decisions(staff)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
