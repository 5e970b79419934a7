"""Reading the files of one source, and the zips inside it, within limits."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from io import BytesIO
from typing import TypeVar

from grader.course.people import Ids
from grader.files import MEGABYTE, STAMPED_BYTES, content_stamp, decode, fingerprint
from grader.solver.filenames import CODE
from grader.submissions import names
from grader.submissions.downloads import Sender
from grader.submissions.entries import FileEntry, UnreadableFile, list_archive
from grader.submissions.placements import Placements
from grader.submissions.senders import Senders

MAX_FILE = 5 * MEGABYTE
MAX_STUDENT_BYTES = 50 * MEGABYTE
MAX_STUDENT_FILES = 1_000
MAX_SOURCE_BYTES = 1_000 * MEGABYTE
MAX_SOURCE_FILES = 200_000
MAX_NESTING = 3
MAX_INNER_ENTRIES = 50_000

_ZIP_ENTRY = b"PK\x01\x02"
_TEXT_BOX = re.compile(r"^Submission Field:\n(.*)^Comments:$", re.MULTILINE | re.DOTALL)
_NOT_TEXT = (b"PK\x03\x04", b"{\\rtf", b"%PDF", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")

Key = TypeVar("Key")


@dataclass(frozen=True, slots=True)
class ReceivedFile:
    """A file that was sent. `file` is what its sender called it; only text and code have their `data` kept."""

    parts: tuple[str, ...]
    file: str
    sender: Sender | None
    stamp: str = ""
    data: bytes | None = None
    fault: str | None = None
    vouched: bool = False

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def text(self) -> str:
        text = decode(self.data or b"")
        return _typed_text(text) if self.file.lower() == names.ONLINE_TEXT else text

    @property
    def is_code(self) -> bool:
        return self.data is not None and names.extension(self.file) in CODE

    @property
    def is_text(self) -> bool:
        return self.data is not None and not self.is_code

    @property
    def is_named_answers(self) -> bool:
        return "answer" in self.file.lower()

    @property
    def content_stamp(self) -> str:
        return self.stamp if self.data is None else content_stamp(len(self.data), self.data)


def grouped_by(
    key: Callable[[ReceivedFile], Key | None], files: Iterable[ReceivedFile]
) -> dict[Key, list[ReceivedFile]]:
    """The files under their keys. One whose key is None is left out."""
    groups: dict[Key, list[ReceivedFile]] = {}
    for file in files:
        if (found := key(file)) is not None:
            groups.setdefault(found, []).append(file)
    return groups


@dataclass(slots=True)
class _Allowance:
    """What may still be read for one student, so that their files cannot use up anyone else's share."""

    size: int = MAX_STUDENT_BYTES
    files: int = MAX_STUDENT_FILES


class SourceReader:
    """Reads the files of one source. Senders are looked for from part `start` of each path."""

    def __init__(self, senders: Senders, decisions: Placements, start: int) -> None:
        self._senders = senders
        self._decisions = decisions
        self._start = start
        self._allowances: dict[Ids, _Allowance] = defaultdict(_Allowance)
        self._allowances[()] = _Allowance(MAX_SOURCE_BYTES // 4, MAX_SOURCE_FILES)
        self._total = 0

    def read(self, entries: Iterable[FileEntry], nesting: int = 0) -> Iterator[ReceivedFile]:
        for entry in entries:
            if self._decisions.ignores(entry.parts):
                continue
            received = self._identify(entry.parts)
            allowance = self._allowances[received.sender.ids if received.sender else ()]
            allowance.files -= 1
            if allowance.files == -1:
                yield replace(received, fault="and the files after it are past the limit on the number of files")
            elif allowance.files >= 0:
                try:
                    yield from self._open(entry, received, allowance, nesting)
                except UnreadableFile as fault:
                    yield replace(received, fault=str(fault), stamp=f"{entry.size} {fault}")

    def _identify(self, parts: tuple[str, ...]) -> ReceivedFile:
        sender = self._senders.of(parts, self._start)
        if owner := self._decisions.owner(parts):
            sender = replace(sender or Sender((), owner, 1), ids=(owner,))
        file = sender.file if sender and sender.file and sender.depth == len(parts) else parts[-1]
        return ReceivedFile(parts, file, sender, vouched=self._decisions.vouches_for(parts))

    def _open(
        self, entry: FileEntry, received: ReceivedFile, allowance: _Allowance, nesting: int
    ) -> Iterator[ReceivedFile]:
        extension = names.extension(received.file)
        if extension == ".zip":
            if nesting >= MAX_NESTING:
                raise UnreadableFile(f"is a zip inside zips, past the limit of {MAX_NESTING}")
            data = self._take(entry, allowance, allowance.size)
            if data.count(_ZIP_ENTRY) > MAX_INNER_ENTRIES:
                raise UnreadableFile(f"lists more than the limit of {MAX_INNER_ENTRIES:,} files")
            if not (inside := list_archive(BytesIO(data), entry.parts)):
                raise UnreadableFile("is an empty zip")
            yield from self.read(inside, nesting + 1)
        elif extension in names.TEXT + CODE or received.file.lower() == names.ONLINE_TEXT:
            data = self._take(entry, allowance, MAX_FILE)
            if received.file == names.RECEIPT:
                yield from _text_box(received, decode(data))
            else:
                yield replace(received, stamp=fingerprint(data), data=None if data.startswith(_NOT_TEXT) else data)
        else:
            yield replace(received, stamp=content_stamp(entry.size, entry.read(min(entry.size + 1, STAMPED_BYTES))))

    def _take(self, entry: FileEntry, allowance: _Allowance, limit: int) -> bytes:
        if entry.size > limit:
            raise UnreadableFile(f"is larger than the limit of {limit / MEGABYTE:.0f} MB")
        if entry.size > allowance.size:
            raise UnreadableFile("is past the limit on the total size of one sender's files")
        if self._total + entry.size > MAX_SOURCE_BYTES:
            raise UnreadableFile(f"is past the limit of {MAX_SOURCE_BYTES // MEGABYTE:,} MB for one source")
        allowance.size -= entry.size
        self._total += entry.size
        data = entry.read(entry.size + 1)
        if len(data) != entry.size:
            raise UnreadableFile("is damaged, or changed while it was being read")
        return data


def _text_box(receipt: ReceivedFile, text: str) -> Iterator[ReceivedFile]:
    """What the student typed into Blackboard's text box, which is all of a receipt that can be work."""
    box = _TEXT_BOX.search(text)
    if box and (typed := box[1].strip()) and not typed.startswith("There is no student submission text"):
        yield replace(receipt, file=names.ONLINE_TEXT, stamp=fingerprint(typed.encode()), data=typed.encode())


def _typed_text(html: str) -> str:
    """What a student typed into an LMS's text box, a line for each paragraph."""
    from bs4 import BeautifulSoup

    page = BeautifulSoup(f"<div>{html}</div>", "html.parser")
    for element in page.find_all(["head", "script", "style", "h1"]):
        element.extract()
    for element in page.find_all(["p", "div", "br", "li", "tr"]):
        element.insert(0, "\n")
        element.append("\n")
    for element in page.find_all(["td", "th"]):
        element.append(" ")
    for element in page.find_all("sup"):  # else 10<sup>3</sup> would be 103
        element.insert(0, "^(")
        element.append(")")
    return page.get_text()
