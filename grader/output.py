"""An output folder that changes all at once, and in which nothing that a person wrote is lost."""

import hashlib
import json
import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from grader import files

LEDGER = ".betahat-written.json"

_STAGE = ".betahat-staged"
_held: set[tuple[int, Path]] = set()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


class StagedFile(NamedTuple):
    """A file that waits for the run to finish. `theirs` is one for a person to fill in."""

    digest: str
    theirs: bool


class OutputFolder:
    """A folder with a ledger of each file as we wrote it. A file that differs from that is somebody's work.

    Changes are staged, and none is seen before `commit`. A commit that is killed is finished by the next command.
    `notes` tells of the files that were kept or moved aside, and is complete only after the commit.
    """

    def __init__(self, root: Path) -> None:
        self.root = root
        self.notes: list[str] = []
        self.edited: list[Path] = []
        self._stage = root / _STAGE
        self._plan = self._stage / "plan.json"
        self._waiting = f"{self._stage}/files"
        self._folders: set[str] = set()
        self._staged: dict[str, StagedFile | None] = {}
        self._written: dict[str, str] = {}
        with suppress(OSError, ValueError, TypeError):
            self._written = dict(json.loads((root / LEDGER).read_bytes()))

    def put(self, name: str, content: str | bytes, *, theirs: bool = False, mode: int = 0o666) -> None:
        """Write a file. If a person's file is in the way it is moved aside or, if it is `theirs` to fill in, stays."""
        digest = _digest(data := files.encoded(content))
        self._unstage(name)
        if self._written.get(name) == digest == self._present(name):
            return
        if (folder := name.rpartition("/")[0]) not in self._folders:
            os.makedirs(f"{self._waiting}/{folder}", exist_ok=True)
            self._folders.add(folder)
        files.create(f"{self._waiting}/{name}", data, mode=mode)
        self._staged[name] = StagedFile(digest, theirs)

    def withdraw(self, name: str) -> None:
        """Delete a file of ours that is out of date, unless it has been edited."""
        self._unstage(name)
        if name in self._written:
            self._staged[name] = None

    def _unstage(self, name: str) -> None:
        if self._staged.pop(name, None):
            os.unlink(f"{self._waiting}/{name}")

    def read(self, name: str) -> bytes | None:
        """A file of ours, as last committed. None if it is not ours, has gone, or is edited; `edited` lists those."""
        if name not in self._written or not (path := self.root / name).is_file():
            return None
        if _digest(content := path.read_bytes()) == self._written[name]:
            return content
        self.edited.append(path)
        return None

    def names(self) -> list[str]:
        """Our files, as last committed."""
        return list(self._written)

    def commit(self) -> None:
        """Put every staged change in place."""
        if self._staged:
            os.makedirs(self._waiting, exist_ok=True)
            files.write(self._plan, json.dumps(self._staged))
            self._apply()

    def settle(self) -> None:
        """Finish a commit that was killed, and throw away whatever was staged and never committed."""
        if self._plan.exists():
            plan = json.loads(self._plan.read_bytes())
            self._staged = {name: staged and StagedFile(*staged) for name, staged in plan.items()}
            self._apply()
            self.notes.append(f"An earlier run was stopped while it wrote to {self.root}. Its files are now all there.")
        shutil.rmtree(self._stage, ignore_errors=True)

    def _apply(self) -> None:
        """Carry out the plan. Each step can be taken twice, since the ledger changes last."""
        self._move_new_folders(self._waiting, str(self.root))
        for name, staged in self._staged.items():
            if staged:
                self._place(name, staged)
            elif name in self._written and self._written.pop(name) == self._present(name):
                (self.root / name).unlink()
        files.write(self.root / LEDGER, json.dumps(self._written))
        self._plan.unlink()
        shutil.rmtree(self._stage)
        self._staged, self._folders = {}, set()

    def _move_new_folders(self, source: str, target: str) -> None:
        """Move whole each staged folder that is not there yet, since nothing can be in the way of its files."""
        for folder in [entry for entry in os.scandir(source) if entry.is_dir()]:
            if os.path.lexists(path := f"{target}/{folder.name}"):
                self._move_new_folders(folder.path, path)
            else:
                os.replace(folder.path, path)

    def _place(self, name: str, staged: StagedFile) -> None:
        source, path = f"{self._waiting}/{name}", f"{self.root}/{name}"
        if os.access(source, os.F_OK):
            if self._present(name) not in (None, staged.digest, self._written.get(name)):
                if staged.theirs:
                    self._offer_blank(name, staged)
                    return
                self._move_aside(Path(path))
            os.replace(source, path)
        self._written[name] = staged.digest

    def _offer_blank(self, name: str, staged: StagedFile) -> None:
        """Put a new blank beside a file that a person has filled in, unless it is the one that they had."""
        if staged.digest != self._written.get(name):
            path = self.root / name
            os.replace(f"{self._waiting}/{name}", fresh := path.with_name(f"new-{path.name}.blank"))
            self.notes.append(f"{path} has been edited, so it was kept. The new blank one is {fresh.name}.")

    def _present(self, name: str) -> str | None:
        try:
            with open(f"{self.root}/{name}", "rb", buffering=0) as file:
                return _digest(file.read())
        except FileNotFoundError:
            return None

    def _move_aside(self, path: Path) -> None:
        aside = next(name for n in count(1) if not (name := path.with_stem(f"{path.stem}.edited-{n}")).exists())
        path.rename(aside)
        self.notes.append(f"{path} was not as betahat left it, so it is kept as {aside.name}.")


@contextmanager
def writing(root: Path) -> Iterator[OutputFolder]:
    """The folder, with any other run kept waiting. Its changes are committed at the end, or dropped on an error."""
    with _holding(root) as folder:
        try:
            yield folder
            folder.commit()
        finally:
            if not (root / _STAGE / "plan.json").exists():
                shutil.rmtree(root / _STAGE, ignore_errors=True)


@contextmanager
def reading(root: Path) -> Iterator[OutputFolder]:
    """The folder as a whole run left it, with any run that would change it kept waiting."""
    with ExitStack() as stack:
        can_change = os.access(root, os.W_OK) and (threading.get_ident(), root.resolve()) not in _held
        yield stack.enter_context(_holding(root)) if can_change else OutputFolder(root)


@contextmanager
def _holding(root: Path) -> Iterator[OutputFolder]:
    with files.lock(root / ".betahat.lock"):
        _held.add(holder := (threading.get_ident(), root.resolve()))
        try:
            folder = OutputFolder(root)
            folder.settle()
            yield folder
        finally:
            _held.remove(holder)
