"""What was read on a scanned page. These records are all that grading needs, and they load no imaging library."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from grader.scanning.codes import PageId

HANDWRITTEN = "it is handwritten"
OUTSIDE = "something is written outside it"
WHOLE_PAGE = "page"
"""Names the picture of a page, among the cut-outs of its boxes."""


@dataclass(frozen=True, slots=True)
class BoxReading:
    """What one box holds: the circles that were chosen, or why a person must read it. With neither, it is empty."""

    chosen: tuple[int, ...] = ()
    doubt: str = ""


@dataclass(frozen=True, slots=True)
class PageReading:
    """One scanned page. `stamp` stands for that very scan, and `number` is its place in its file.

    `page` is None if no code could be read. `boxes`, by label, is None unless the page was read. `member` names the
    file inside a zip.
    """

    stamp: str
    number: int
    page: PageId | None = None
    boxes: Mapping[str, BoxReading] | None = field(default=None, hash=False)
    member: str = ""


def written_answer(stamp: str) -> str:
    """What stands for a written answer on paper. Staff's mark is tied to this text, and so to that very scan."""
    return f"(handwritten, scan {stamp})"


def scan_of(answer: str) -> str | None:
    """The stamp in a text that `written_answer` made."""
    found = re.fullmatch(r"\(handwritten, scan ([0-9a-f]{16})\)", answer)
    return found[1] if found else None
