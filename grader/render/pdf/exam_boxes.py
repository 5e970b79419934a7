"""Finding the boxes and circles of an exam that has been typeset."""

import re
from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from typing import Any, cast

from pikepdf import Page, Pdf

from grader.errors import UserError
from grader.issuing.record import IssuedSheet
from grader.render.pdf.exam_stamps import POINTS
from grader.scanning.codes import code_places, printing_id
from grader.scanning.layout import AnswerBox, Area, BoxKind, Printing, around

_SPOT = re.compile(r"betahat:(writing|one|several|digit|printed):(\w+)(?::\w+)?")
_EDGE = 16.0
"""So many millimetres at each side of the paper may have punched holes, staples and shadows."""
_BELOW = 3.2
"""The millimetres under a box that are clear of the next question."""


def measure(assignment: str, issued: IssuedSheet, pdf: bytes) -> Printing:
    """Where the boxes are in a PDF that `exam_source` made."""
    with Pdf.open(BytesIO(pdf)) as opened:
        pages = list(opened.pages)
        paper = _area(pages[0], pages[0].mediabox)
        boxes = tuple(box for number, page in enumerate(pages, 1) for box in _boxes(number, page))
    codes = code_places(paper)
    for box in boxes:
        if box.area.y + box.area.height > codes[-1].y:
            raise UserError(f"the options of {box.label} do not fit on one page. Offer fewer, or shorten them.")
    id = printing_id(issued.sheet, assignment, issued.student, repr((paper, len(pages), codes, boxes)))
    return Printing(id, issued.sheet, issued.student, issued.anonymous, paper, len(pages), codes, boxes)


def _area(page: Page, rectangle: Any) -> Area:
    """A PDF's rectangle in millimetres from the top left of its page."""
    corners = list(map(float, rectangle))
    xs, ys = sorted(corners[::2]), sorted(corners[1::2])
    lengths = xs[0], float(page.mediabox[3]) - ys[1], xs[1] - xs[0], ys[1] - ys[0]
    return _rounded(Area(*(length / POINTS for length in lengths)))


def _boxes(number: int, page: Page) -> Iterator[AnswerBox]:
    spots: defaultdict[tuple[str, ...], list[Area]] = defaultdict(list)
    for link in page.obj.get("/Annots") or ():
        if spot := _SPOT.fullmatch(str(link["/A"].get("/URI")) if "/A" in link else ""):
            spots[spot.groups()].append(_area(page, link["/Rect"]))
    for (kind, label), areas in spots.items():
        if kind == "printed":
            continue
        printed = tuple(spots.get(("printed", label), ()))
        circles = () if kind == "writing" else tuple((round(a.centre[0], 2), round(a.centre[1], 2)) for a in areas)
        room = _room(around([*areas, *printed]), _area(page, page.mediabox)) if printed else None
        yield AnswerBox(label, cast(BoxKind, kind), number, _rounded(around(areas)), circles, room, printed)


def _room(answer: Area, paper: Area) -> Area:
    """The band across the page from an answer's directions to just under its box."""
    return _rounded(Area(_EDGE, answer.y, paper.width - 2 * _EDGE, answer.height + _BELOW))


def _rounded(area: Area) -> Area:
    return Area(*(round(length, 2) for length in area))
