"""A real server on loopback, and a client that uses it as a browser does."""

import csv
import re
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from html import unescape
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from benchmarks.running import BETAHAT

_OF_EVERY_FORM = ("csrf", "seen", "sheet", "late", "page", "version", "turn")


@contextmanager
def serving(course: Path) -> Iterator[int]:
    """Serve the course, and give the id of the server's process."""
    with subprocess.Popen([BETAHAT, "serve", course, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            next(line for line in server.stdout or () if line.startswith("Serving"))
            yield server.pid
        finally:
            server.terminate()


def links(course: Path, file: str = "links.csv") -> dict[str, str]:
    """The sign-in links in one of the server's tables of them, by id."""
    with (course / ".betahat" / file).open(encoding="utf-8-sig") as table:
        return {row["id"]: row["link"] for row in csv.DictReader(table)}


class Browser:
    """One person, who keeps a connection open. `hidden` has the hidden fields that they were last sent."""

    def __init__(self, link: str) -> None:
        self._connection, self._cookie = HTTPConnection(urlsplit(link).netloc, timeout=120), ""
        self.page, self.hidden = "", dict[str, str]()
        self.visit(urlsplit(link).path)

    def visit(
        self, path: str, fields: Mapping[str, str] | None = None, accept: str = "text/html", *, follow: bool = True
    ) -> bool:
        """Get a page, or post these fields to it, and say whether that succeeded."""
        usual = {name: value for name, value in self.hidden.items() if name in _OF_EVERY_FORM}
        body = None if fields is None else urlencode({**usual, **fields})
        headers = {"Cookie": self._cookie, "Accept": accept, "Content-Type": "application/x-www-form-urlencoded"}
        self._connection.request("GET" if body is None else "POST", path, body, headers)
        response = self._connection.getresponse()
        self.page = response.read().decode()
        self._cookie = response.headers.get("Set-Cookie", self._cookie).split(";")[0]
        found = re.findall(r'type="hidden" name="([a-z]+)" value="([^"]*)"', self.page)
        self.hidden |= {name: unescape(value) for name, value in reversed(found)}
        if response.status == 303 and follow:
            return self.visit(response.headers["Location"])
        return response.status in (200, 303)

    def reopen(self, path: str) -> None:
        """Get a page over a new connection, since the server closes an idle one."""
        self._connection.close()
        self.visit(path)
