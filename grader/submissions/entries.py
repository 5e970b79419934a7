"""Listing the files in a folder or a zip. Nothing is unpacked to disk, and no link is followed."""

import os
import re
import stat
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from grader.files import decode
from grader.text import printable

MAX_FOLDER_DEPTH = 20

_UTF8_NAME = 0x800
_ENCRYPTED = 0x1
_ZIP_FAULTS = (BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError, OverflowError)
_LINK = "is a link, and links are not followed"
_CLUTTER = re.compile(
    r"\.[^.].*(?<!\.icloud)|~\$.*|.*(~|\.pyc|\.egg-info|:Zone\.Identifier)"
    r"|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|venv|site-packages|node_modules",
    re.IGNORECASE,
)


class UnreadableFile(Exception):
    """The error for a file that was not read. Its message is the rest of a sentence that begins with the name."""


@dataclass(frozen=True, slots=True)
class FileEntry:
    """A file not yet read. `parts` is its path from the source's name on; `read(n)` gives at most n bytes."""

    parts: tuple[str, ...]
    size: int
    read: Callable[[int], bytes]


def file_entry(path: str, parts: tuple[str, ...]) -> FileEntry:
    try:
        status = os.stat(path)
    except OSError as error:
        return _refused(parts, f"cannot be read ({error.strerror})")
    if not stat.S_ISREG(status.st_mode):
        return _refused(parts, "is not an ordinary file")
    return FileEntry(parts, status.st_size, partial(_read_file, path))


def list_folder(path: str, parts: tuple[str, ...]) -> Iterator[FileEntry]:
    if len(parts) > MAX_FOLDER_DEPTH:
        yield _refused(parts, f"is more than {MAX_FOLDER_DEPTH} folders deep")
        return
    try:
        with os.scandir(path) as listing:
            children = sorted((child for child in listing if not _CLUTTER.fullmatch(child.name)), key=lambda c: c.name)
    except OSError as error:
        yield _refused(parts, f"cannot be read ({error.strerror})")
        return
    for child in children:
        below = (*parts, printable(child.name))
        if child.is_symlink():
            yield _refused(below, _LINK)
        elif child.is_dir():
            yield from list_folder(child.path, below)
        else:
            yield file_entry(child.path, below)


def list_archive(file: IO[bytes], parts: tuple[str, ...]) -> list[FileEntry]:
    """The zip's files, which can be read for as long as `file` is open."""
    try:
        archive = ZipFile(file)
    except _ZIP_FAULTS as error:
        raise UnreadableFile("is damaged, or is not a zip file") from error
    entries = (_member_entry(archive, member, parts) for member in archive.infolist())
    return sorted(filter(None, entries), key=lambda entry: entry.parts)


def _member_entry(archive: ZipFile, member: ZipInfo, above: tuple[str, ...]) -> FileEntry | None:
    name = member.filename
    if not name.isascii() and not member.flag_bits & _UTF8_NAME:
        name = decode(name.encode("cp437", "replace"))  # macOS writes UTF-8 names without saying so
    name = printable(name).replace("\\", "/")
    inside = [part for part in name.split("/") if part not in ("", ".")]
    if name.endswith("/") or not inside or any(map(_CLUTTER.fullmatch, inside)):
        return None
    parts = (*above, *inside)
    if ".." in inside or re.match(r"/|[A-Za-z]:/", name):
        return _refused(parts, "has a path that points outside the archive")
    if stat.S_ISLNK(member.external_attr >> 16):
        return _refused(parts, _LINK)
    if len(parts) > MAX_FOLDER_DEPTH:
        return _refused(parts[:MAX_FOLDER_DEPTH], f"is more than {MAX_FOLDER_DEPTH} folders deep")
    if member.flag_bits & _ENCRYPTED:
        return _refused(parts, "is protected by a password")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile puts no bound on the others' output
        return _refused(parts, "is compressed in an unusual way")
    return FileEntry(parts, member.file_size, partial(_read_member, archive, member))


def _refused(parts: tuple[str, ...], reason: str) -> FileEntry:
    def read(_: int) -> bytes:
        raise UnreadableFile(reason)

    return FileEntry(parts, 0, read)


def _read_file(path: str, limit: int) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(limit)
    except OSError as error:
        raise UnreadableFile(f"cannot be read ({error.strerror})") from error


def _read_member(archive: ZipFile, member: ZipInfo, limit: int) -> bytes:
    try:
        with archive.open(member) as file:
            return file.read(limit)
    except _ZIP_FAULTS as error:
        raise UnreadableFile("is damaged") from error
