"""The readings and pictures of an assignment's scans, kept in the course's private folder so that each is made once.

The folder can be deleted at any time: the scans are then read again, with the same result.
"""

import hashlib
import re
import threading
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import TypeAdapter

from grader import files
from grader.course.assignment import Assignment
from grader.errors import Place, UserError
from grader.scanning.formats import is_zip, unpacked_scans
from grader.scanning.layout import Printing
from grader.scanning.readings import WHOLE_PAGE, PageReading

_READER = 3
"""The reader's version. Raise it when pages would be read differently, so that kept readings are made again."""
_READINGS = TypeAdapter(tuple[PageReading, ...], config={"defer_build": True})
_PICTURE = re.compile(r"[0-9a-f]{16}-\w{1,20}", re.ASCII)
_ONE_AT_A_TIME = threading.Lock()
"""PDFium must not be used by two threads at once."""


class ScanStore:
    """What has been read of one assignment's scans."""

    def __init__(self, assignment: Assignment) -> None:
        self._folder = assignment.course.private / "scans" / assignment.name

    def readings(self, path: Path, printings: Mapping[str, Printing]) -> tuple[PageReading, ...]:
        """Every page of the file or zip that is not blank. Raises `UserError` if it is damaged or past a limit."""
        digest = _digest(path)
        kept = self._folder / f"{digest}.{_READER}.json"
        if (pages := _kept(kept, printings)) is not None:
            return pages
        with _ONE_AT_A_TIME:
            if (pages := _kept(kept, printings)) is None:
                pages = tuple(self._read(path, digest, printings))
                files.write(kept, b"%d\n%s" % (_known(pages, printings), _READINGS.dump_json(pages)))
        return pages

    def picture(self, stamp: str, label: str = WHOLE_PAGE) -> bytes | None:
        """A JPEG of a page that has been read, or of one of its boxes."""
        path = self._folder / f"{stamp}-{label}.jpg"
        return path.read_bytes() if _PICTURE.fullmatch(f"{stamp}-{label}") and path.is_file() else None

    def serials(self) -> dict[str, int]:
        """The serial of the copy that each page which has been read came from, by the page's stamp."""
        found: dict[str, int] = {}
        for path in self._folder.glob(f"*.{_READER}.json"):
            with suppress(OSError, ValueError):
                _, pages = _parsed(path, path.stat().st_mtime_ns)
                found |= {reading.stamp: reading.page.serial for reading in pages if reading.page}
        return found

    def _read(self, path: Path, digest: str, printings: Mapping[str, Printing]) -> Iterator[PageReading]:
        _require_extra()
        from grader.scanning.images import page_images
        from grader.scanning.reader import read_picture

        self._folder.parent.parent.mkdir(mode=0o700, exist_ok=True)
        self._folder.mkdir(parents=True, exist_ok=True)
        files.write(self._folder / ".gitignore", "*\n")

        def read(file: Path, digest: str) -> Iterator[PageReading]:
            for number, scan in enumerate(page_images(file, digest), 1):
                for reading, pictures in read_picture(scan, number, printings):
                    for label, picture in pictures.items():
                        files.write(self._folder / f"{reading.stamp}-{label}.jpg", picture)
                    yield reading

        if not is_zip(path):
            yield from read(path, digest)
            return
        with TemporaryDirectory(dir=self._folder) as scratch:
            for member, file in unpacked_scans(path, Path(scratch)):
                try:
                    yield from (replace(each, member=member) for each in read(file, _digest(file)))
                except UserError as error:
                    raise UserError(error.message, Place(path / member)) from error


def _require_extra() -> None:
    if not all(map(find_spec, ("PIL", "pypdfium2", "zxingcpp"))):
        mend = "Run `pip install pillow pypdfium2 zxing-cpp` where betahat is installed."
        raise UserError(f"Reading scans needs betahat's extra `scan`, which is not installed. {mend}")


def _known(pages: tuple[PageReading, ...], printings: Mapping[str, Printing]) -> int:
    """How many of the pages the record of printings knows. When that changes, the file must be read again."""
    return sum(reading.page.printing in printings for reading in pages if reading.page)


def _kept(path: Path, printings: Mapping[str, Printing]) -> tuple[PageReading, ...] | None:
    with suppress(OSError, ValueError):
        known, pages = _parsed(path, path.stat().st_mtime_ns)
        if _known(pages, printings) == known:
            return pages
    return None


@lru_cache(maxsize=8192)
def _parsed(path: Path, version: int) -> tuple[int, tuple[PageReading, ...]]:
    known, _, content = path.read_bytes().partition(b"\n")
    return int(known), _READINGS.validate_json(content)


def _digest(path: Path) -> str:
    try:
        status = path.stat()
        return _digest_of(path.resolve(), status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    except OSError as error:
        raise UserError(f"cannot be read: {error.strerror}.", Place(path)) from error


@lru_cache(maxsize=8192)
def _digest_of(path: Path, *version: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]
