"""A made-up course with its web app in this process, so that a test can stop and start it cheaply."""

import csv
import io
import json
import re
import shutil
import sqlite3
import zipfile
from contextlib import ExitStack, closing
from functools import cache
from types import SimpleNamespace
from unittest.mock import patch

from bs4 import BeautifulSoup
from classroom import Classroom
from flask import Flask
from jinja2 import MemcachedBytecodeCache

from grader.course.assignment import load_assignment
from grader.export import gradescope
from grader.issuing.issued_assignment import open_issued
from grader.web.app import create_app
from grader.web.links import STAFF
from grader.web.site import Site
from grader.workflows import gradescope_run

PAST, FUTURE, LATER = "2020-01-01", "2098-01-01", "2099-01-01"

# Each test makes an app of its own, and compiling the templates again would be a third of its time.
_compiled = {}
_store = SimpleNamespace(get=_compiled.get, set=_compiled.__setitem__)
Flask.jinja_options = {"bytecode_cache": MemcachedBytecodeCache(_store)}
_MADE_ONCE = {name: cache(getattr(gradescope, name)) for name in ("own_wheel", "pinned_libraries")}


class World(Classroom):
    def __init__(self, folder, terms="", exercises="[sum]", students=("ada", "ben"), files=None, issue=()):
        super().__init__(folder, students=students)
        self.students, self.exercises, self.site = students, exercises, None
        for name, text in (files or {}).items():
            self.write(name, text)
        self.write("roster.csv", "id,name,email\n" + "".join(f"{id},{id} Sample,{id}@example.org\n" for id in students))
        self.terms(terms)
        self.issued_as = self.generate(*issue)

    def terms(self, text):
        self.write("hw.yaml", f"exercises: {self.exercises}\n{text}")

    def policy(self, text):
        self.write("hw.policy.yaml", text)

    def stop(self):
        if self.site:
            self.site.close()
        self.site = None

    def close(self):
        self.stop()

    def visitor(self, person):
        if not self.site:
            self.site = Site(self.folder, "http://localhost", "others")
            self.site.submissions.spend = self.site.requests.spend = lambda caller: None
            self.app, self.visitors = create_app(self.site, None), {}
        for served in self.site.classroom.files.now(at_once=True).assignments.values():
            self.site.classroom.marks.look_soon(served)
        if person not in self.visitors:
            self.visitors[person] = self.app.test_client()
            self.visitors[person].get(f"/link/{self.site.classroom.database.token(person)}")
        return self.visitors[person]

    def get(self, person, path="/work/hw/"):
        return self.visitor(person).get(path, follow_redirects=True)

    def text(self, person, path="/work/hw/"):
        return " ".join(BeautifulSoup(self.get(person, path).text, "html.parser").get_text().split())

    def post(self, person, fields, path="/work/hw/"):
        page = BeautifulSoup(self.get(person).text, "html.parser")
        hidden = {each["name"]: each["value"] for each in page.select("input[type=hidden]")}
        return self.visitor(person).post(path, data=hidden | fields, follow_redirects=True)

    def submit(self, person, answers):
        return self.post(person, answers | {"action": "submit-anyway", "late": "yes"})

    def own_keys(self, person):
        """Worked out from the two numbers on the student's page."""
        keys = {}
        for number, (a, b) in enumerate(re.findall(r"Take (\d+) and (\d+)", self.text(person)), 1):
            keys |= {f"{number}a": str(int(a) + int(b)), f"{number}b": str(2 * int(a))}
        return keys

    def run_out_the_clocks(self):
        with closing(sqlite3.connect(self.folder / ".betahat/web.sqlite3")) as database, database:
            database.execute("UPDATE starts SET at = at - 601")

    def staff_scores(self):
        table = self.get(STAFF, "/staff/work/hw/grades.csv").get_data().decode("utf-8-sig")
        return {row["id"]: float(row["score"]) if row["score"] else None for row in csv.DictReader(io.StringIO(table))}

    def graded(self, *flags):
        (self.folder / "empty").mkdir(exist_ok=True)
        self.grade(*flags, sources=["empty"])
        return self.scores()

    def items(self):
        return [item for item in self.attention() if item[0] != "empty-source"]

    def publish(self, *flags, **options):
        return self.run("publish", "hw", "--out", "site", "--sheets", "out", "--results", "res", *flags, **options)

    def published(self, student, name):
        links = {row["id"]: row["link"] for row in csv.DictReader(self.read("out/staff/links.csv").splitlines())}
        path = (self.folder / "site" / links[student]).with_name(name)
        return path.read_text("utf-8") if path.exists() else None

    def decisions(self):
        return open_issued(load_assignment(self.folder / "hw.yaml")).decisions

    def on_gradescope(self, student, answers):
        """The results of the exported autograder, less the copy of betahat, on a submission made just now."""
        root = self.folder.parent / "autograder"
        shutil.rmtree(root, ignore_errors=True)
        with patch.multiple(gradescope, **_MADE_ONCE):
            self.run("export", "hw.yaml", "--to", "gradescope", "--out", self.folder.parent / "autograder.zip")
        with zipfile.ZipFile(self.folder.parent / "autograder.zip") as archive:
            archive.extractall(root / "source", [name for name in archive.namelist() if name.startswith("course/")])
        (root / "submission").mkdir()
        (root / "submission/answers.txt").write_text("".join(f"{label}: {text}\n" for label, text in answers.items()))
        (root / "submission_metadata.json").write_text(json.dumps({"users": [{"email": f"{student}@example.org"}]}))
        assert gradescope_run.main(root, "hw.yaml") == 0
        return json.loads((root / "results/results.json").read_text())


def maker(kind, tmp_path):
    """The body of a fixture that makes a test's one course, and closes it afterwards."""
    with ExitStack() as made:

        def make(*args, **options):
            (tmp_path / "course").mkdir()
            return made.enter_context(closing(kind(tmp_path / "course", *args, **options)))

        yield make
