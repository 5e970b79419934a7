"""Keeping the LMS's gradebook equal to the totals that students may see.

The queue needs no saving: it is every cell whose confirmed content differs from what is due there now.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from grader import files
from grader.errors import UserError
from grader.lti.client import LmsTotal
from grader.lti.connection import LmsConnection
from grader.lti.store import Delivery, LmsCourse
from grader.lti.transport import LmsFailure

SECONDS_BETWEEN_ROUNDS = 10.0
_SECONDS_BETWEEN_LISTS = 600
_MOST_SECONDS_BETWEEN_TRIES = 900
_SECONDS_A_ROUND = 10
_FAILURES_A_ROUND = 3

DueTotals = Callable[[str], Mapping[str, LmsTotal | None]]
"""An assignment's totals by student: None where the LMS should hold none, and no entry where that is not known yet.
It raises `UserError` while nothing can be said of the assignment."""

log = logging.getLogger("betahat")


class GradebookCell(NamedTuple):
    """One user's place in a column, and the total that is due there."""

    course: LmsCourse
    url: str
    user: str
    student: str
    total: LmsTotal | None


@dataclass(slots=True)
class ColumnState:
    """How far a gradebook column is up to date. A `fault` stops it from changing."""

    course: LmsCourse
    assignment: str
    sent: int = 0
    waiting: list[GradebookCell] = field(default_factory=list)
    fault: str = ""


class _Setback(NamedTuple):
    """Why something failed, how many times running, and when to try it again."""

    message: str = ""
    times: int = 0
    retry: float = 0


class TotalsSender:
    """Sends totals in rounds, on a thread of its own once it is started."""

    def __init__(self, connection: LmsConnection, due: DueTotals) -> None:
        self._connection, self._store, self._due = connection, connection.store, due
        self._setbacks: dict[GradebookCell | str, _Setback] = {}
        self._listed: dict[str, float] = {}
        self._woken, self._is_closing = threading.Event(), False
        self._thread = threading.Thread(target=self._run, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._is_closing = True
        self._woken.set()
        if self._thread.is_alive():
            self._thread.join()

    def hurry(self) -> None:
        """Read the LMS's lists and try everything again now."""
        self._listed.clear()
        self._setbacks = {key: setback._replace(retry=0) for key, setback in self._setbacks.copy().items()}
        self._woken.set()

    @property
    def held_up(self) -> int:
        """How many totals have been tried without success."""
        return sum(isinstance(what, GradebookCell) for what in self._setbacks.copy())

    def trouble(self, what: GradebookCell | str) -> str:
        """Why a cell could not be sent, or the lists of the course with this code could not be read."""
        return self._setbacks.get(what, _Setback()).message

    def columns(self) -> Iterator[ColumnState]:
        """Each known gradebook column, with the cells that differ from what is due there."""
        for course in self._connection.connected():
            students = self._store.matches(course.issuer)
            users = [account.user for account in self._store.accounts(course)]
            for url, assignment in self._store.columns(course).items():
                state = ColumnState(course, assignment)
                try:
                    due = {"": None, **self._due(assignment)}
                except UserError as error:
                    due, state.fault = {}, str(error)
                delivered = self._store.deliveries(url)
                for user in users:
                    student, last = students.get(user, ""), delivered.get(user, Delivery(None, None, True))
                    if student in due and last != _delivery(due[student], True):
                        state.waiting.append(GradebookCell(course, url, user, student, due[student]))
                    elif last.is_confirmed and last.score is not None:
                        state.sent += 1
                yield state

    def send_round(self) -> bool:
        """Send what is waiting. Returns whether time ran out first, as totals must not grow stale in the queue."""
        with files.lock(self._connection.private / "lti-totals.lock"):
            for course in self._connection.connected():
                self._read_lists(course)
            cells = [cell for state in self.columns() for cell in state.waiting]
            known = self._setbacks.copy()
            for sent in known.keys() - {*cells, *self._listed}:
                self._setbacks.pop(sent, None)
            failures, ends = dict.fromkeys(self._connection.clients, 0), time.monotonic() + _SECONDS_A_ROUND
            # A cell that keeps failing goes last, where it holds up no other.
            for cell in sorted(cells, key=lambda cell: known.get(cell, _Setback()).times):
                if self._is_closing or time.monotonic() > ends:
                    return not any(failures.values())
                if failures[cell.course.platform] < _FAILURES_A_ROUND and self._may_try(cell):
                    failures[cell.course.platform] += self._send(cell)
        return False

    def _may_try(self, what: GradebookCell | str) -> bool:
        return time.monotonic() >= self._setbacks.get(what, _Setback()).retry

    def _send(self, cell: GradebookCell) -> bool:
        """Send one total, and return whether it failed in a way that suggests trouble with the whole LMS."""
        # Noted first, since a request that gets no answer may have been obeyed.
        self._store.note_delivery(cell.url, cell.user, _delivery(cell.total, False))
        try:
            self._connection.clients[cell.course.platform].send(cell.url, cell.user, cell.total)
        except LmsFailure as failure:
            self._set_back(cell, failure)
            if failure.status == 404:
                self._forget_if_deleted(cell)
            return failure.status not in (400, 409, 422)
        self._store.note_delivery(cell.url, cell.user, _delivery(cell.total, True))
        self._setbacks.pop(cell, None)
        return False

    def _forget_if_deleted(self, cell: GradebookCell) -> None:
        with suppress(LmsFailure):
            if (listed := self._connection.read_columns(cell.course)) is not None and cell.url not in listed:
                self._store.forget_column(cell.url)

    def _read_lists(self, course: LmsCourse) -> None:
        is_fresh = time.monotonic() < self._listed.get(course.code, 0)
        if self._is_closing or not self._may_try(course.code) or (is_fresh and not self.trouble(course.code)):
            return
        self._listed[course.code] = time.monotonic() + _SECONDS_BETWEEN_LISTS
        try:
            self._connection.read_columns(course)
            if course.members_url:
                self._connection.read_members(course)
            self._setbacks.pop(course.code, None)
        except UserError as error:
            self._set_back(course.code, error)

    def _set_back(self, what: GradebookCell | str, error: UserError) -> None:
        times = self._setbacks.get(what, _Setback()).times + 1
        wait = min(_MOST_SECONDS_BETWEEN_TRIES, 2 ** min(times, 10))
        self._setbacks[what] = _Setback(str(error), times, time.monotonic() + wait)

    def _run(self) -> None:
        while not self._is_closing:
            self._woken.clear()
            began, has_more = time.thread_time(), False
            try:
                has_more = self.send_round()
            except Exception:
                log.exception("Sending totals to the LMS failed.")
            # In a large course the rounds space out, so that they take a twentieth of the processor at most.
            if not (has_more or self._is_closing):
                self._woken.wait(max(SECONDS_BETWEEN_ROUNDS, 20 * (time.thread_time() - began)))


def _delivery(total: LmsTotal | None, is_confirmed: bool) -> Delivery:
    return Delivery(total.score, total.points, is_confirmed) if total else Delivery(None, None, is_confirmed)
