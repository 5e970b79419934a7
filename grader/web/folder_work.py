"""The work in an assignment's submissions folder, kept while the server runs."""

import threading
import time
from datetime import UTC, datetime

from grader.errors import UserError
from grader.issuing.record import IssuedRecord
from grader.submissions.finding_sources import named_paths, offline_sources
from grader.submissions.sources import ReceivedWork, WorkSource, combined
from grader.web.live_assignment import LiveAssignment
from grader.web.stamps import Stamps, stamped

_SECONDS_BETWEEN_LOOKS = 0.2
_REST_AFTER_A_LOOK = 20  # times as long as it took, so that a folder of thousands of files is not forever being listed
_USUALLY_HEEDED = ("assign", "ignore")


class FolderWork:
    """The work in one submissions folder, as it was last read.

    A source is read again only when a file, the assignment, or a kind of decision that it `heeds` has changed.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._next_look = 0.0
        self._files: Stamps = {}
        self._found_for: object = None
        self._record: IssuedRecord | None = None
        self._sources: list[WorkSource] = []
        self._read: dict[int, tuple[object, ReceivedWork | UserError]] = {}
        self._whole: ReceivedWork | None = None

    def look_soon(self) -> None:
        """Have the next reading look at the files, since one has just been changed."""
        with self._lock:
            self._next_look = 0

    def read(self, served: LiveAssignment, *, for_marks: bool) -> ReceivedWork:
        """The work as it stands. It is the very same object until that changes. Raises `UserError`.

        Unless it is `for_marks`, it is not read again merely because someone's sheet was reworded or replaced.
        """
        with self._lock:
            if time.monotonic() > self._next_look:
                began, self._files = time.monotonic(), stamped(served.assignment.submissions_folder.rglob("*"))
                took = time.monotonic() - began
                self._next_look = began + max(_SECONDS_BETWEEN_LOOKS, _REST_AFTER_A_LOOK * took)
            found_for = served.issued.decisions, self._files
            if self._found_for != found_for or (for_marks and self._record is not served.record):
                self._sources = offline_sources(served.assignment, named_paths(served.assignment, []))
                self._found_for, self._record, self._read, self._whole = found_for, served.record, {}, None
            received = [self._received(served, place) for place in range(len(self._sources))]
            self._whole = self._whole or combined(served.issued, received)
            return self._whole

    def _received(self, served: LiveAssignment, place: int) -> ReceivedWork:
        source, kinds = self._sources[place], getattr(self._sources[place], "heeds", _USUALLY_HEEDED)
        heeded = [entry for entry in served.issued.decisions.journal.in_force().values() if entry.kind in kinds]
        if place not in self._read or self._read[place][0] != heeded:
            self._whole = None
            try:
                self._read[place] = heeded, source.read(served.issued, datetime.now(UTC))
            except UserError as error:
                self._read[place] = heeded, error
        if isinstance(found := self._read[place][1], UserError):
            raise UserError(found.message, found.place)
        return found
