"""All that one running server holds."""

import threading
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from cachetools import LRUCache
from flask import current_app
from werkzeug.exceptions import NotFound

from grader.course.course import SETTINGS
from grader.files import MEGABYTE
from grader.solver.records import Trust
from grader.submissions.database import Work
from grader.web import limits
from grader.web.classroom import Classroom
from grader.web.code_queue import CodeQueue
from grader.web.drills import Drills
from grader.web.live_course import CourseFiles


@dataclass(frozen=True, slots=True)
class PracticeWork:
    """A visitor's practice work on one variant."""

    work: Work
    is_checked: bool = False
    unreadable: Mapping[str, str] = field(default_factory=dict)

    @property
    def size(self) -> int:
        return 2000 + sum(map(len, (*self.work.answers.values(), *self.work.files.values())))


class PracticeStore:
    """Practice is not recorded: it lives in memory, where the least recently used makes room."""

    def __init__(self) -> None:
        self._desks: LRUCache[tuple[str, str], PracticeWork] = LRUCache(64 * MEGABYTE, getsizeof=lambda desk: desk.size)
        self._lock = threading.Lock()

    def get(self, visitor: str, variant: str) -> PracticeWork:
        with self._lock:
            return self._desks.get((visitor, variant), PracticeWork(Work()))

    def put(self, visitor: str, variant: str, desk: PracticeWork) -> None:
        with self._lock:
            self._desks[visitor, variant] = desk


class Site:
    """With no `course` it offers practice alone, from the bank and the current folder."""

    def __init__(self, course: Path | None, address: str, trust: Trust) -> None:
        self.address = address
        self.closing = ExitStack()
        self.folder = (course or Path()).resolve()
        self.classroom = Classroom(self.folder, trust) if course else None
        self._files = self.classroom.files if self.classroom else None
        if not course and (self.folder / SETTINGS).is_file():
            self._files = CourseFiles(self.folder)  # its homework is kept out of practice all the same
        self._drills = Drills(self.folder, None)
        self.desks = PracticeStore()
        self.practice_code = CodeQueue(b"practice", trust, self.folder)
        self.requests = limits.Rate(limits.REQUESTS_A_MINUTE, "requests")
        self.submissions = limits.Rate(limits.SUBMISSIONS_A_MINUTE, "submissions and runs of code")
        self.bad_links = limits.Rate(limits.BAD_LINKS_A_MINUTE, "wrong links")

    @property
    def drills(self) -> Drills:
        if self._files and (snapshot := self._files.now()) is not self._drills.snapshot:
            self._drills = Drills(self.folder, snapshot)
        return self._drills

    def close(self) -> None:
        self.closing.close()
        self.practice_code.close()
        if self.classroom:
            self.classroom.close()


def site() -> Site:
    """That of the request in hand."""
    found: Site = current_app.extensions["betahat"]
    return found


def classroom() -> Classroom:
    if not (found := site().classroom):
        raise NotFound
    return found
