"""An exam that has been typeset: finding its boxes, and stamping each copy with its own codes.

A version is typeset once. Its copies share those pages, so that they cannot differ and the class's file stays small.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from typing import TYPE_CHECKING, Any, cast

from grader.errors import UserError
from grader.issuing.record import IssuedSheet
from grader.render.pdf.typesetting import Binder
from grader.scanning.codes import PageId, code_places, code_text, printing_id
from grader.scanning.layout import AnswerBox, Area, BoxKind, Printing, around

if TYPE_CHECKING:
    from pypdf import PageObject

_POINTS = 72 / 25.4
"""In a millimetre."""
_SPOT = re.compile(r"betahat:(writing|one|several|digit|printed):(\w+)(?::\w+)?")
_EDGE = 16.0
"""So many millimetres at each side of the paper may have punched holes, staples and shadows."""
_BELOW = 3.2
"""The millimetres under a box that are clear of the next question."""
_SERIAL_FONT = "/BetahatSerial"


def measure(assignment: str, issued: IssuedSheet, pdf: bytes) -> Printing:
    """Where the boxes are in a PDF that `exam_source` made."""
    from pypdf import PdfReader

    pages = PdfReader(BytesIO(pdf)).pages
    paper = _area(pages[0], pages[0].mediabox)
    codes = code_places(paper)
    boxes = tuple(box for number, page in enumerate(pages, 1) for box in _boxes(number, page))
    for box in boxes:
        if box.area.y + box.area.height > codes[-1].y:
            raise UserError(f"the options of {box.label} do not fit on one page. Offer fewer, or shorten them.")
    id = printing_id(issued.sheet, assignment, issued.student, repr((paper, len(pages), codes, boxes)))
    return Printing(id, issued.sheet, issued.student, issued.anonymous, paper, len(pages), codes, boxes)


def _area(page: "PageObject", rectangle: Any) -> Area:
    xs, ys = sorted(map(float, rectangle[::2])), sorted(map(float, rectangle[1::2]))
    lengths = xs[0], float(page.mediabox.height) - ys[1], xs[1] - xs[0], ys[1] - ys[0]
    return _rounded(Area(*(length / _POINTS for length in lengths)))


def _boxes(number: int, page: "PageObject") -> Iterator[AnswerBox]:
    spots: defaultdict[tuple[str, ...], list[Area]] = defaultdict(list)
    for link in (each.get_object() for each in page.annotations or ()):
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


class CopyBinder(Binder):
    """Copies of an exam, one after another in one PDF."""

    def __init__(self) -> None:
        super().__init__()
        self._pages: dict[str, list[PageObject]] = {}

    def add_copy(self, name: str, pdf: bytes, printing: Printing, serial: int) -> None:
        from pypdf import PdfReader

        if printing.id not in self._pages:
            self._pages[printing.id] = list(PdfReader(BytesIO(pdf)).pages)
        start = len(self._writer.pages)
        for number, page in enumerate(self._pages[printing.id], 1):
            self._stamp(page, _stamp(printing, PageId(printing.id, serial, number)))
        self._writer.add_outline_item(title=name, page_number=start)
        if not printing.anonymous:
            self._writer.reset_translation(self._pages.pop(printing.id)[0].pdf)  # type: ignore[arg-type]

    def _stamp(self, original: "PageObject", drawing: bytes) -> None:
        from pypdf.generic import ArrayObject, DecodedStreamObject, DictionaryObject, NameObject

        def stream(content: bytes) -> Any:
            (made := DecodedStreamObject()).set_data(content)
            return self._writer._add_object(made.flate_encode())

        page = self._writer.add_blank_page(original.mediabox.width, original.mediabox.height)
        shared = original.raw_get("/Contents").clone(self._writer)
        resources = original.raw_get("/Resources").clone(self._writer)
        font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
        resources.get_object()["/Font"][NameObject(_SERIAL_FONT)] = DictionaryObject(
            {NameObject(key): NameObject(value) for key, value in font.items()}
        )
        page[NameObject("/Resources")] = resources
        page[NameObject("/Contents")] = ArrayObject([stream(drawing), shared])


def _stamp(printing: Printing, page: PageId) -> bytes:
    """PDF operators that draw the four codes, and the serial between the lower two."""
    import zxingcpp

    top, lines = printing.paper.height, [f"q 0 g {_POINTS:.5f} 0 0 {_POINTS:.5f} 0 0 cm"]
    for corner, place in enumerate(printing.codes):
        code = zxingcpp.create_barcode(code_text(page, corner), zxingcpp.BarcodeFormat.QRCode, ec_level="M")
        squares = memoryview(cast(bytes, code.to_image(add_quiet_zones=False)))
        size, pixels = squares.shape[0], squares.tobytes()  # type: ignore[index]
        lines.append(f"q {place.width / size:.5f} 0 0 {-place.height / size:.5f} {place.x} {top - place.y:.2f} cm")
        for y in range(size):
            runs = re.finditer(b"\0+", pixels[y * size : (y + 1) * size])
            lines += (f"{run.start()} {y} {len(run[0])} 1 re" for run in runs)
        lines.append("f Q")
    left, baseline = printing.paper.centre[0] - 6, top - printing.codes[-1].centre[1]
    lines.append(f"BT {_SERIAL_FONT} 3.4 Tf {left:.2f} {baseline:.2f} Td (copy {page.serial}) Tj ET Q\n")
    return "\n".join(lines).encode()
