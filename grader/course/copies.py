"""Copies of exercises as they were issued, kept under `issued/copies/` and named by their content."""

import json
import os
import re
import shutil
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from grader import files
from grader.errors import Place, UserError
from grader.generate.exercise import Exercise
from grader.generate.needed import needed_files
from grader.spec import bank

_NAME = re.compile(r"(bundled|own)/[0-9a-f]{16}(/(?!\.\.(/|$))[^/\\]+)+")
_MENTION = re.compile(rb'"(?:copy|reworded)": ?("(?:[^"\\\n]|\\.)+")')


@dataclass(frozen=True, slots=True)
class ExerciseCopy:
    """An exercise's files at one moment. `name` is the path of its spec within `issued/copies/`."""

    name: str
    contents: Mapping[str, bytes] = field(repr=False)

    @staticmethod
    def of(exercise: Exercise) -> "ExerciseCopy":
        """A copy of the exercise with its files in their places. One named by a full path comes beside the spec."""
        spec = Path(os.path.abspath(exercise.path))
        found = {spec: spec.read_bytes()}
        for name in needed_files(exercise):
            path = Path(os.path.normpath(spec.parent / name))
            if os.path.isabs(name):
                path = spec.parent / "elsewhere" / path.relative_to(path.anchor)
                found[spec] = found[spec].replace(name.encode(), path.relative_to(spec.parent).as_posix().encode())
            found[path] = (exercise.path.parent / name).read_bytes()
        # A name such as ../shared/data.csv climbs out of the spec's folder, so the copy starts as far up.
        climbs = max((Path(os.path.normpath(name)).parts.count("..") for name in needed_files(exercise)), default=0)
        top = spec.parents[min(climbs, len(spec.parents) - 1)]
        contents = {path.relative_to(top).as_posix(): content for path, content in found.items()}
        origin = "bundled" if bank.BUNDLED in spec.resolve().parents else "own"
        return ExerciseCopy(f"{origin}/{_digest(contents)}/{spec.relative_to(top).as_posix()}", contents)


def is_bundled(copy: str) -> bool:
    """Whether the copy with this name was taken from the bundled bank."""
    return copy.startswith("bundled/")


class ExerciseCopies:
    """The copies that one assignment's record names, and those that it would take today.

    `today` has a copy of each of the assignment's exercises, by id, whether or not it is on disk yet.
    """

    def __init__(self, record: Path) -> None:
        self.folder = record.parent / "copies"
        self.today: dict[str, ExerciseCopy] = {}
        self.issued = copies_named_in(record)
        self._loaded: dict[str, Exercise] = {}

    def use(self, path: Path) -> Exercise:
        """The exercise at this path or, for a bundled one that has been issued, the copy that stands in for it."""
        pinned = self.pinned(path.stem) if bank.BUNDLED in path.resolve().parents else None
        if not pinned or not (self.folder / pinned).exists():
            exercise = Exercise.at(path)
            copy = ExerciseCopy.of(exercise)
            if pinned in (None, copy.name):
                self.today[exercise.id], self._loaded[copy.name] = copy, exercise
                return exercise
        assert pinned
        self.today[path.stem] = ExerciseCopy(pinned, {})
        return self.load(pinned)

    def use_issued(self, id: str) -> Exercise | None:
        """The exercise as it was last issued, whatever has become of its files. None if it is on no sheet."""
        name = next((name for name in reversed(self.issued) if PurePosixPath(name).stem == id), None)
        if not name:
            return None
        self.today[id] = ExerciseCopy(name, {})
        return self.load(name)

    def pinned(self, id: str) -> str | None:
        """The name of the copy of the bundled exercise with this id, if it has been issued."""
        return next((name for name in self.issued if is_bundled(name) and PurePosixPath(name).stem == id), None)

    def outdated(self) -> list[str]:
        """The ids of the exercises that are graded from a copy of a bundled one that has since changed."""
        bundled = bank.specs_in(bank.BUNDLED)
        pinned = {id: copy.name for id, copy in self.today.items() if is_bundled(copy.name) and id in bundled}
        return [id for id, name in pinned.items() if ExerciseCopy.of(Exercise.at(bundled[id])).name != name]

    def load(self, name: str) -> Exercise:
        """The exercise as this copy has it. A copy that is missing or has been changed is an error."""
        if name not in self._loaded:
            home = self._home(name)
            if not (self.folder / name).is_file():
                mend = "Restore it from git, and commit all of issued/."
                raise UserError(
                    f"is missing, and holds an exercise as it was issued. {mend}", Place(self.folder / name)
                )
            if _digest({name: path.read_bytes() for name, path in _files_in(home).items()}) != home.name:
                mend = "Restore it from git. To correct an exercise, edit the course's own, which `betahat new` starts."
                raise UserError(f"has changed since it was issued. {mend}", Place(home))
            self._loaded[name] = Exercise.at(self.folder / name)
        return self._loaded[name]

    def load_issued(self) -> None:
        """Read every issued copy now, since another machine cannot. A fault is raised when that copy is needed."""
        for name in self.issued:
            with suppress(UserError):
                self.load(name)

    def keep(self, ids: Iterable[str]) -> None:
        """Put today's copies of these exercises on disk, each whole or not at all."""
        for copy in (self.today[id] for id in set(ids)):
            home = self._home(copy.name)
            if not copy.contents or all((home / name).is_file() for name in copy.contents):
                continue
            with files.lock(self.folder.with_name(".copies.lock")):
                target = home if home.exists() else home.with_suffix(".tmp")
                shutil.rmtree(home.with_suffix(".tmp"), ignore_errors=True)
                for name, content in copy.contents.items():
                    (target / name).parent.mkdir(parents=True, exist_ok=True)
                    files.write(target / name, content, durable=True)
                if target != home:
                    target.rename(home)

    def paths(self, names: Iterable[str]) -> list[Path]:
        """Every file on disk of the named copies."""
        return [path for name in names for path in _files_in(self._home(name)).values()]

    def _home(self, name: str) -> Path:
        if not _NAME.fullmatch(name):
            raise UserError(f"the record names the copy '{name}', which is damaged. Restore it.", Place(self.folder))
        return self.folder.joinpath(*name.split("/")[:2])


def copies_named_in(record: Path) -> list[str]:
    """The copies that a record's sheets use, oldest first. Searching the text is far quicker than parsing it."""
    names = []
    for quoted in dict.fromkeys(_MENTION.findall(record.read_bytes()) if record.is_file() else ()):
        with suppress(ValueError):
            names.append(json.loads(quoted))
    return [name for name in names if _NAME.fullmatch(name)]


def _files_in(home: Path) -> dict[str, Path]:
    return {path.relative_to(home).as_posix(): path for path in sorted(home.rglob("*")) if path.is_file()}


def _digest(contents: Mapping[str, bytes]) -> str:
    """A digest of the files that heeds no line ends, forms of accents, or litter from a file browser or Python."""
    kept = {
        unicodedata.normalize("NFC", name): content.replace(b"\r\n", b"\n")
        for name, content in contents.items()
        if not re.search(r"(^|/)(\.|__pycache__/|Thumbs\.db$|desktop\.ini$)|~$", name)
    }
    return files.fingerprint(*(piece for name in sorted(kept) for piece in (os.fsencode(name), kept[name])))
