"""What a running server holds for its LMS, and the totals that are due there."""

from collections.abc import Sequence

from flask import current_app

from grader.errors import UserError
from grader.lti.client import LmsTotal
from grader.lti.connection import LmsConnection
from grader.lti.platforms import LmsPlatform
from grader.lti.sending import TotalsSender
from grader.submissions.database import Database
from grader.web import limits
from grader.web.classroom import LiveClassroom
from grader.web.links import guest_holder

_LAUNCHES_A_MINUTE = 30


class ServedLms:
    """The connection to a class's LMS, and the thread that sends it totals."""

    def __init__(self, classroom: LiveClassroom, platforms: Sequence[LmsPlatform]) -> None:
        self._classroom = classroom
        self.connection = LmsConnection(classroom.files.now().course, platforms)
        self.launches = limits.RateLimit(_LAUNCHES_A_MINUTE, "launches")
        self.sender = TotalsSender(self.connection, self._due_totals)
        self.sender.start()

    def close(self) -> None:
        self.sender.close()
        self.connection.close()

    def _due_totals(self, assignment: str) -> dict[str, LmsTotal | None]:
        """Each student's total if they have one and may see it. Those whose code is being run are left out."""
        snapshot = self._classroom.files.now()
        if not (served := snapshot.assignments.get(assignment)):
            raise UserError(f"No assignment called '{assignment}' is being served.")
        due: dict[str, LmsTotal | None] = dict.fromkeys(snapshot.people)
        for id, marks in self._classroom.marks.of_class(served).items():
            grade = marks.grade
            if marks.is_waiting:
                due.pop(id, None)
            elif grade.total is not None and grade.points and self._classroom.standing(served, id).sees_marks:
                due[id] = LmsTotal(float(grade.total), float(grade.points))
        return due


def disconnect(connection: LmsConnection, database: Database, code: str) -> None:
    """Forget one of the LMS's courses, and sign out the staff who came from it."""
    for guest in connection.store.forget_course(code):
        database.revoke(guest_holder(guest))


def lms() -> ServedLms:
    """The LMS of the class that the current request belongs to."""
    found: ServedLms = current_app.extensions["lti"]
    return found
