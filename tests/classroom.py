"""A small course on disk, driven through the real command line. Its students are made up."""

import csv
import json
import textwrap
from contextlib import chdir
from functools import partial

import pytest
from click.testing import CliRunner

from grader.cli import main

SUM = """\
title: Sums
variables:
  a: between(100, 999)
  b: between(100, 999)
prompt: Take << a >> and << b >>.
parts:
  plus: {type: number, ask: Add them., key: a + b, points: 3}
  first: {type: number, ask: Double the first., key: 2 * a}
solution: The secret working gives << a + b >>.
"""


def in_process(*args, cwd, status=0, stdin=None, env=None):
    """As the `betahat` fixture, without the half second that a new process takes to start."""
    with chdir(cwd):
        done = CliRunner().invoke(main, list(map(str, args)), stdin, env, catch_exceptions=False, prog_name="betahat")
    assert done.exit_code == status, done.output
    return done


@pytest.fixture(name="betahat")
def betahat_in_process(tmp_path):
    """Import this into a module whose commands need no process of their own."""
    return partial(in_process, cwd=tmp_path)


class Classroom:
    def __init__(self, folder, betahat=in_process, students=("ada", "ben", "cleo"), assignment="exercises: [sum]"):
        self.folder, self.betahat = folder, betahat
        self.write("course.yaml", "title: Test course\ntimezone: Europe/London\n")
        self.write(".betahat/secret", "a secret for tests only\n")
        self.write("exercises/sum.yaml", SUM)
        self.write("hw.yaml", assignment)
        self.enrol(students)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8-sig")

    def edit(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new))

    def enrol(self, students):
        self.write("roster.csv", "id,name\n" + "".join(f"{id},{id.title()} Sample\n" for id in students))

    def run(self, *args, **options):
        return self.betahat(*args, cwd=self.folder, **options)

    def generate(self, *args, **options):
        return self.run("generate", "hw.yaml", "--out", "out", *args, **options)

    def keys(self):
        found = json.loads(self.read("out/staff/keys.json"))
        return {
            id: {label: part["key"] for label, part in parts.items() if "key" in part} for id, parts in found.items()
        }

    def hand_in(self, student, source="in", **changes):
        """The student's own keys, with `changes` such as q1a='7' or sheet='abc'."""
        answers = self.keys()[student] | {name.removeprefix("q"): text for name, text in changes.items()}
        self.write(f"{source}/{student}/answers.txt", "".join(f"{label}: {text}\n" for label, text in answers.items()))

    def grade(self, *args, sources=("in",), **options):
        return self.run("grade", "hw.yaml", *sources, "--out", "res", *args, **options)

    def results(self):
        return json.loads(self.read("res/results.json"))

    def scores(self):
        return {id: student["score"] for id, student in self.results()["students"].items()}

    def attention(self):
        return [(item["kind"], item["student"]) for item in self.results()["attention"]]

    def rows(self):
        return {row["id"]: row for row in csv.DictReader(self.read("res/grades.csv").splitlines())}
