"""Reading people's files and writing ours."""

import csv
import hashlib
import io
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.errors import Place, UserError

MEGABYTE = 1_000_000
STAMPED_BYTES = 65_536

_FORMULA = re.compile(r"\s*(?!-\d+(\.\d+)?\Z)[=+\-@＝＋－＠]|[\t\r]")


def decode(data: bytes) -> str:
    """Text as editors and spreadsheets save it (UTF-8, UTF-16 or Windows-1252), with plain line ends."""
    from bs4.dammit import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup if data else ""
    return (text or "").replace("\r\n", "\n").replace("\r", "\n")


def encoded(content: str | bytes) -> bytes:
    """The content as it is written to a file: text in UTF-8, and bytes as they are."""
    return content.encode(errors="replace") if isinstance(content, str) else content


def read_bytes(path: Path, limit: int) -> bytes:
    """The file's content, refused if it is longer than `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise UserError(f"cannot be read: {error.strerror}.", Place(path)) from error
    if len(data) > limit:
        raise UserError(f"is larger than the limit of {limit / MEGABYTE:g} MB.", Place(path))
    return data


def write(path: Path | str, content: str | bytes, *, durable: bool = False, mode: int = 0o666) -> None:
    """Replace the file in one step, so that a reader or a crash never meets half of it.

    `durable` also waits for the disk, for what cannot be made again.
    """
    scratch = f"{path}.{os.urandom(4).hex()}.tmp"
    try:
        create(scratch, content, durable=durable, mode=mode)
        os.replace(scratch, path)
        if durable:
            sync_folder(Path(path).parent)
    except BaseException:
        Path(scratch).unlink(missing_ok=True)
        raise


def create(path: str, content: str | bytes, *, durable: bool = False, mode: int = 0o666) -> None:
    """Write a file that is not there yet. It is not buffered, which saves three system calls."""
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), mode)
    try:
        rest = memoryview(encoded(content))
        while rest:
            rest = rest[os.write(descriptor, rest) :]
        if durable:
            os.fsync(descriptor)
    finally:
        os.close(descriptor)


def sync_folder(folder: Path) -> None:
    """Wait until the names of the folder's files are on disk. Windows has no need, and no way."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def spreadsheet_csv(rows: Iterable[Iterable[object]]) -> str:
    """CSV for a person to open. Its byte-order mark tells Excel and Word that accented names are UTF-8."""
    return "\ufeff" + csv_text(rows)


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """CSV in which no cell can run as a formula: one that starts like a formula gets an apostrophe in front."""
    return plain_csv(map(harmless, row) for row in rows)


def plain_csv(rows: Iterable[Iterable[object]]) -> str:
    """CSV of cells that are numbers or are `harmless` already."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def harmless(value: object) -> str:
    """A cell's text, which no spreadsheet will run as a formula."""
    cell = "" if value is None else str(value)
    return cell if cell[:1].isalnum() or not _FORMULA.match(cell) else f"'{cell}"


@contextmanager
def lock(path: Path) -> Iterator[None]:
    """Wait for any other process that holds this lock. The system frees it if its holder is killed."""
    from filelock import FileLock

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path):
        yield


def fingerprint(*contents: bytes) -> str:
    """A short text that changes when any of the contents does."""
    return hashlib.sha256(b"".join([hashlib.sha256(content).digest() for content in contents])).hexdigest()[:16]


def content_stamp(size: int, start: bytes) -> str:
    """A stamp of a file of any size, for which only its `start`, of `STAMPED_BYTES`, need be read."""
    return fingerprint(b"%d" % size, start[:STAMPED_BYTES])
