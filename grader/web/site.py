"""The state of one running server, and how a request finds it."""

from contextlib import ExitStack
from pathlib import Path

from flask import current_app
from werkzeug.exceptions import NotFound

from grader.course.course import SETTINGS
from grader.solver.records import Trust
from grader.web import limits
from grader.web.classroom import LiveClassroom
from grader.web.code_queue import CodeQueue
from grader.web.desks import PracticeStore
from grader.web.drills import PracticeExercises
from grader.web.live_course import CourseFiles


class Site:
    """One server's class, practice and rate limits. With no `course` it offers practice alone."""

    def __init__(self, course: Path | None, address: str, trust: Trust) -> None:
        self.address = address
        self.closing = ExitStack()
        self.folder = (course or Path()).resolve()
        self.classroom = LiveClassroom(self.folder, trust) if course else None
        self._files = self.classroom.files if self.classroom else None
        if not course and (self.folder / SETTINGS).is_file():
            self._files = CourseFiles(self.folder)  # its homework is kept out of practice all the same
        self._drills = PracticeExercises(self.folder, None)
        self.desks = PracticeStore()
        self.practice_code = CodeQueue(b"practice", trust, self.folder)
        self.requests = limits.RateLimit(limits.REQUESTS_A_MINUTE, "requests")
        self.submissions = limits.RateLimit(limits.SUBMISSIONS_A_MINUTE, "submissions and runs of code")
        self.bad_links = limits.RateLimit(limits.BAD_LINKS_A_MINUTE, "wrong links")

    @property
    def drills(self) -> PracticeExercises:
        if self._files and (snapshot := self._files.now(patient=False)) is not self._drills.snapshot:
            self._drills = PracticeExercises(self.folder, snapshot, self._drills)
        return self._drills

    def close(self) -> None:
        self.closing.close()
        self.practice_code.close()
        if self.classroom:
            self.classroom.close()


def site() -> Site:
    """The site that the current request belongs to."""
    found: Site = current_app.extensions["betahat"]
    return found


def classroom() -> LiveClassroom:
    """The class that the current request belongs to. A server for practice alone has none."""
    if not (found := site().classroom):
        raise NotFound
    return found
