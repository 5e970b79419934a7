"""The kinds of file that hold scans, and taking scans out of a zip. No imaging library is loaded."""

import shutil
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from grader.errors import Place, UserError
from grader.text import printable

SUFFIXES = (".pdf", ".jpg", ".jpeg", ".png", ".tif", ".tiff", ".webp", ".bmp", ".heic")
ZIP = ".zip"
CLUTTER = (".", "__MACOSX", "Thumbs.db", "desktop.ini")
"""How the names begin of the files and folders that operating systems leave about."""

MOST_PAGES = 5_000
MOST_GIGABYTES = 8
"""The most that the scans in one zip may take up, once unpacked."""

_ZIP_FAULTS = (BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError)


class ZipContents(NamedTuple):
    """The names of the files in a zip, less the clutter."""

    scans: list[str]
    others: list[str]


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ZIP


def holds_scans(path: Path) -> bool:
    """Whether a file is a PDF, an image, or a zip with one in it."""
    return _is_scan(path.name) or (is_zip(path) and bool(zip_contents(path).scans))


def zip_contents(path: Path) -> ZipContents:
    """What a zip holds. Raises `UserError` if it is damaged, as it may hold anyone's exam."""
    with _open(path) as archive:
        names = [name for name, _ in _members(archive)]
    return ZipContents([*filter(_is_scan, names)], [name for name in names if not _is_scan(name)])


def unpacked_scans(path: Path, scratch: Path) -> Iterator[tuple[str, Path]]:
    """The name of each scan in a zip, with a copy of it in the scratch folder that lasts until the next."""
    with _open(path) as archive:
        scans = [(name, member) for name, member in _members(archive) if _is_scan(name)]
        if len(scans) > MOST_PAGES or sum(member.file_size for _, member in scans) > MOST_GIGABYTES * 10**9:
            limit = f"the limit of {MOST_PAGES:,} files or {MOST_GIGABYTES} GB"
            raise UserError(f"holds more than {limit}. Split it into several zips.", Place(path))
        for number, (name, member) in enumerate(scans):
            _unpack(archive, member, file := scratch / str(number), Place(path / name))
            yield name, file
            file.unlink()


def _is_scan(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def _open(path: Path) -> ZipFile:
    try:
        return ZipFile(path)
    except _ZIP_FAULTS as error:
        raise UserError("is damaged, or is not a zip file. Download it again.", Place(path)) from error


def _members(archive: ZipFile) -> Iterator[tuple[str, ZipInfo]]:
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        name = printable(member.filename).replace("\\", "/")
        parts = PurePosixPath(name.lstrip("/")).parts
        if parts and not name.endswith("/") and not any(part.startswith(CLUTTER) for part in parts):
            yield "/".join(parts), member


def _unpack(archive: ZipFile, member: ZipInfo, target: Path, place: Place) -> None:
    mend = "Unpack the zip yourself, and give the scans."
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile puts no bound on the others' output
        raise UserError(f"is compressed in an unusual way. {mend}", place)
    try:
        with archive.open(member) as packed, target.open("wb") as file:
            shutil.copyfileobj(packed, file)
    except _ZIP_FAULTS as error:
        raise UserError(f"is damaged, or is locked with a password. {mend}", place) from error
