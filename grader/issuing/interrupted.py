"""The marker from which `generate` learns how far a run that was killed had got."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from grader import files
from grader.issuing.record import IssuedRecord, IssuedSheet
from grader.text import counted, listing


class RunMarker:
    """A file beside the record that is there from the start of a run until its handouts are in place.

    `recorded` holds the students who got their current sheet from an earlier run that never finished.
    """

    def __init__(self, record: IssuedRecord) -> None:
        self._path = record.path.with_name(f".{record.path.stem}.issuing.tmp")
        self._found = self._path.exists()
        self.recorded: dict[str, str] = {}
        with suppress(OSError, ValueError, TypeError):
            drawn = dict(json.loads(self._path.read_bytes()))
            current = {id: sheets[-1].sheet for id, sheets in record.sheets.items()}
            self.recorded = {id: sheet for id, sheet in drawn.items() if current.get(id) == sheet}

    @contextmanager
    def running(self) -> Iterator[None]:
        """Note that a run is under way. One that ends with an error has said so itself."""
        self.mark()
        try:
            yield
        except Exception:
            if not self.recorded:
                self.clear()
            raise

    def mark(self, sheets: Iterable[IssuedSheet] = ()) -> None:
        """Note the sheets that the run is about to record."""
        files.write(self._path, json.dumps(self.recorded | {each.student: each.sheet for each in sheets}), durable=True)

    def clear(self) -> None:
        self._path.unlink(missing_ok=True)

    @property
    def notes(self) -> list[str]:
        """What to tell whoever runs `generate` next."""
        if self.recorded:
            who = f"{counted(len(self.recorded), 'student')} ({listing(self.recorded, 8)})"
            return [f"An earlier run was stopped after it gave new sheets to {who}. They keep those sheets."]
        return ["An earlier run was stopped before it issued anything."] if self._found else []
