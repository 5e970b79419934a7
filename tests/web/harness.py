"""A real server on a made-up course, and a visitor with no browser."""

import csv
import json
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

from bs4 import BeautifulSoup

from grader.spec.bank import BUNDLED

SOLVER = (BUNDLED / "code/fit-ols/solution.py").read_text()
NO_INTERCEPT = (BUNDLED / "code/fit-ols/mistakes/no_intercept.py").read_text()
HOSTILE = "<script>window.hacked=1</script>"

# The key of 1a is 7007 times the printed number, so no page holds it by chance.
SUMS = """\
title: Sums
variables:
  n: between(100, 999)
  product: 7007 * n
prompt: Let n be << n >>.
parts:
  product: {type: number, ask: Multiply n by seven thousand and seven.}
  sign:
    type: choice
    ask: What is its sign?
    shuffle: false
    options: [{text: Positive, correct: true}, {text: Negative, feedback: Two positives make a positive.}]
solution: The secret method gives << product >>.
"""


def run_betahat(*args, cwd):
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "grader", *map(str, args)],
        cwd=cwd,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def hours(count):
    return f"{datetime.now(UTC) + timedelta(hours=count):%Y-%m-%d %H:%M:%S}"


def make_course(folder, students, assignments):
    """`students` gives names by id, and `assignments` the text of each file by its name."""
    from click.testing import CliRunner

    from grader.cli import main

    CliRunner().invoke(main, ["init", str(folder)], catch_exceptions=False)
    for path in folder.glob("hw1*.yaml"):
        path.unlink()
    with (folder / "roster.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("id", "name", "email"), *((id, name, "") for id, name in students.items())])
    (folder / "exercises").mkdir(exist_ok=True)
    (folder / "exercises/sums.yaml").write_text(SUMS)
    for name, text in assignments.items():
        (folder / f"{name}.yaml").write_text(text)
        done = CliRunner().invoke(main, ["generate", str(folder / name), "--jobs", "1"])
        assert done.exit_code == 0, done.output
    return folder


class Server:
    def __init__(self, folder, *options, course=True):
        self.folder = folder
        self._process = run_betahat("serve", *([folder] if course else []), "--port", 0, *options, cwd=folder)
        self.log = ""
        while "Serving" not in self.log:
            line = self._process.stdout.readline()
            assert line, self.log
            self.log += line
        self.address = re.search(r"at (http://\S+)/ ", self.log)[1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        if self._process.returncode is None:
            self._process.terminate()
            self.log += self._process.communicate(timeout=60)[0]

    def kill(self):
        self._process.kill()
        self._process.wait()
        self._process.stdout.close()

    def link(self, student=None):
        """The staff's, if no student is named."""
        if student is None:
            return (self.folder / ".betahat/staff-link.txt").read_text().strip()
        with (self.folder / ".betahat/links.csv").open(encoding="utf-8-sig") as file:
            return next(row["link"] for row in csv.DictReader(file) if row["id"] == student)

    def visitor(self, student=None):
        visitor = Visitor(self.address)
        assert visitor.get(urlsplit(self.link(student)).path).status == 200
        return visitor

    def keys(self, assignment, student):
        """As `betahat generate` wrote them for staff."""
        parts = json.loads((self.folder / "sheets" / assignment / "staff/keys.json").read_text())[student]
        return {label: part["key"] for label, part in parts.items() if "key" in part}

    def edit(self, name, text):
        (self.folder / name).write_text(text)
        time.sleep(0.25)  # the server looks at its files five times a second at most


@dataclass
class Reply:
    status: int
    headers: dict
    body: str
    path: str

    @property
    def page(self):
        return BeautifulSoup(self.body, "html.parser")

    @property
    def text(self):
        return " ".join(self.page.get_text().split())

    @property
    def receipt(self):
        return self.page.select_one(".receipt").text


class Visitor:
    """Keeps its cookie, follows redirects, and sends back the hidden fields of the last page."""

    def __init__(self, address):
        self.address, self.cookie, self.hidden = address, "", {}

    def request(self, method, path, body=None, headers=None, follow=True):
        connection = HTTPConnection(urlsplit(self.address).netloc, timeout=60)
        try:
            connection.request(method, path, body, {"Cookie": self.cookie, **(headers or {})})
            response = connection.getresponse()
            reply = Reply(response.status, dict(response.headers), response.read().decode("utf-8-sig"), path)
        finally:
            connection.close()
        self.cookie = reply.headers.get("Set-Cookie", self.cookie).split(";")[0]
        self.hidden |= dict(re.findall(r'type="hidden" name="(csrf|sheet)" value="([^"]*)"', reply.body))
        return self.get(reply.headers["Location"].split("#")[0]) if follow and reply.status == 303 else reply

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, fields=None, **options):
        body = urlencode(self.hidden | (fields or {}))
        return self.request("POST", path, body, {"Content-Type": "application/x-www-form-urlencoded"}, **options)

    def submit(self, assignment, answers, action="submit"):
        self.get(f"/work/{assignment}/")
        return self.post(f"/work/{assignment}/", answers | {"action": action})

    def when_ready(self, path):
        """The page, once no code is waiting to be run for it."""
        for _ in range(300):
            reply = self.get(path)
            if reply.status != 503 and 'class="waiting"' not in reply.body:
                return reply
            time.sleep(0.2)
        raise AssertionError(reply.text)
