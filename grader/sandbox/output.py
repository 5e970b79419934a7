"""What a worker prints and warns of, held until its next message."""

import io
import logging
import os
import sys
from typing import Any

from .wire import Message


class LimitedStream(io.RawIOBase):
    """Keeps the start of what is written, and drops the rest."""

    def __init__(self, descriptor: int) -> None:
        self.room = 0
        self.kept = bytearray()
        self.text = io.TextIOWrapper(io.BufferedWriter(self), "utf-8", "replace")
        self._descriptor = descriptor

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def write(self, data: Any) -> int:
        if self.room > 0:
            self.kept += data[: self.room]
        self.room -= len(data)
        return len(data)


class CapturedOutput:
    """Standard output and standard error, each with room for `limit` bytes a case."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._streams = LimitedStream(1), LimitedStream(2)

    def install(self) -> None:
        sys.stdout, sys.stderr = (stream.text for stream in self._streams)
        logging.root.addHandler(logging.NullHandler())  # as under pytest, where what is logged is not printed

    def make_room(self, at_least: int = 0) -> None:
        for stream in self._streams:
            stream.room = max(self.limit, at_least)

    def take(self) -> Message:
        """What was printed since the last time, as fields of a message."""
        out, err = self._streams
        for stream in (out, err):
            try:  # noqa: SIM105 (this runs after every call, and `suppress` is slow)
                stream.text.flush()
            except ValueError:  # the student closed it
                pass
        if not (out.kept or err.kept) and out.room >= 0 <= err.room:
            return {}
        texts = [stream.kept.decode(errors="replace") for stream in self._streams]
        for stream in self._streams:
            stream.kept.clear()
        return {"printed": texts, "dropped": any(stream.room < 0 for stream in self._streams)}


def silence() -> None:
    """Point the standard descriptors at the null device: `input()` meets the end of its file at once."""
    null = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(null, descriptor)
    os.close(null)
