"""An output folder in which nothing that a person wrote is lost."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from grader import files

LEDGER = ".betahat-written.json"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


class OutputFolder:
    """A ledger holds a digest of each file as we wrote it. A file that differs from that is somebody's work."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.notes: list[str] = []
        self.edited: list[Path] = []
        self._made: set[str] = set()
        self._written: dict[str, str] = {}
        with suppress(OSError, ValueError, TypeError):
            self._written = dict(json.loads((root / LEDGER).read_bytes()))

    def put(self, name: str, content: str | bytes, *, theirs: bool = False, mode: int = 0o666) -> None:
        """Write a file. If a person's file is in the way it is moved aside or, if it is `theirs` to fill in, stays."""
        data = content.encode(errors="replace") if isinstance(content, str) else content
        path, digest = f"{self.root}/{name}", _digest(data)
        self._make_parent(path)
        if os.path.exists(path):
            present = _digest(Path(path).read_bytes())
            if present == digest:
                self._written[name] = digest
                return
            if present != self._written.get(name):
                if theirs:
                    if digest != self._written.get(name):
                        fresh = Path(path).with_name(f"new-{Path(path).name}.blank")
                        files.write(fresh, data)
                        self.notes.append(f"{path} has been edited, so it was kept. The new blank one is {fresh.name}.")
                    return
                self._move_aside(Path(path))
        files.write(path, data, mode=mode)
        self._written[name] = digest

    def holds(self, name: str, content: str) -> bool:
        """Whether this is what was last written under the name."""
        return self._written.get(name) == _digest(content.encode(errors="replace"))

    def read(self, name: str) -> bytes | None:
        """A file of ours. None if it is not ours or has gone; if it has been edited, it is also put in `edited`."""
        path = self.root / name
        if name not in self._written or not path.is_file():
            return None
        if _digest(content := path.read_bytes()) == self._written[name]:
            return content
        self.edited.append(path)
        return None

    def withdraw(self, name: str) -> None:
        """Delete a file of ours that is out of date, unless it has been edited."""
        if self.read(name) is not None:
            (self.root / name).unlink()
        self._written.pop(name, None)

    def names(self) -> list[str]:
        """Our files, from this run and earlier ones."""
        return list(self._written)

    def _make_parent(self, path: str) -> None:
        if (parent := os.path.dirname(path)) not in self._made:
            os.makedirs(parent, exist_ok=True)
            self._made.add(parent)

    def _move_aside(self, path: Path) -> None:
        aside = next(name for n in count(1) if not (name := path.with_stem(f"{path.stem}.edited-{n}")).exists())
        path.rename(aside)
        self.notes.append(f"{path} was not as betahat left it, so it is kept as {aside.name}.")

    def save(self) -> None:
        if self._written:
            files.write(self.root / LEDGER, json.dumps(self._written))


@contextmanager
def writing(root: Path) -> Iterator[OutputFolder]:
    """The folder, with any other run that writes to it kept waiting."""
    with files.lock(root / ".betahat.lock"):
        folder = OutputFolder(root)
        try:
            yield folder
        finally:
            folder.save()
