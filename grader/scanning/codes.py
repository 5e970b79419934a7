"""The QR codes in the corners of an exam's pages. They name the sheet, the copy and the page, and nothing else."""

import base64
import hashlib
import re
from typing import NamedTuple

from grader.scanning.layout import Area

SIDE, INSET = 12.6, 9.0
"""A code's size, and its distance from the paper's edges, in millimetres."""
CIRCLE_RADIUS = 2.3
"""The radius in millimetres of the circles that students fill in. Exams that are already printed rely on it."""

_CORNERS = "ABCD"
_TEXT = re.compile(r"([0-9A-Z]{10})\.(\d{1,6})\.(\d{1,3})([A-D])", re.ASCII)


class PageId(NamedTuple):
    """One page of one copy of a printing."""

    printing: str
    serial: int
    page: int


def printing_id(sheet: str, *content: str) -> str:
    """The sheet's code, and four characters that tell this printing of it from any other."""
    digest = hashlib.sha256("\0".join(content).encode(errors="replace")).digest()
    return sheet.upper() + base64.b32encode(digest).decode()[:4]


def code_places(paper: Area) -> tuple[Area, ...]:
    """The places of the four codes, clockwise from the top left."""
    corners = Area(INSET, INSET, paper.width - 2 * INSET - SIDE, paper.height - 2 * INSET - SIDE).corners
    return tuple(Area(round(x, 2), round(y, 2), SIDE, SIDE) for x, y in corners)


def code_text(page: PageId, corner: int) -> str:
    """What a code says. Capitals, digits and points fit the smallest QR code, whose squares are the largest."""
    return f"{page.printing}.{page.serial}.{page.page}{_CORNERS[corner]}"


def parse_code(text: str) -> tuple[PageId, int] | None:
    """The page and the corner, or None if the code is not one of ours."""
    found = _TEXT.fullmatch(text)
    return (PageId(found[1], int(found[2]), int(found[3])), _CORNERS.index(found[4])) if found else None
