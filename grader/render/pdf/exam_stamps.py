"""Copies of an exam, each stamped with its own codes.

A version is typeset once. Its copies share those pages, so that they cannot differ and the class's file stays small.
"""

import re
from io import BytesIO
from typing import cast

from pikepdf import Array, Dictionary, Name, Pdf

from grader.render.pdf.binding import Binder
from grader.scanning.codes import PageId, code_text
from grader.scanning.layout import Printing

POINTS = 72 / 25.4
"""In a millimetre."""

_SERIAL_FONT = "/BetahatSerial"


class CopyBinder(Binder):
    """Copies of an exam, one after another in one PDF."""

    def __init__(self) -> None:
        super().__init__()
        self._versions: dict[str, Pdf] = {}

    def add_copy(self, name: str, pdf: bytes, printing: Printing, serial: int) -> None:
        original = self._versions.get(printing.id) or Pdf.open(BytesIO(pdf))
        if printing.anonymous:
            self._versions[printing.id] = original
        for number, page in enumerate(self.add(name, original.pages), 1):
            stamp = self.pdf.make_stream(_stamp(printing, PageId(printing.id, serial, number)))
            page.Contents = Array([stamp, page.Contents])
            page.Resources.Font[_SERIAL_FONT] = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica)


def _stamp(printing: Printing, page: PageId) -> bytes:
    """PDF operators that draw the four codes, and the serial between the lower two."""
    import zxingcpp

    top, lines = printing.paper.height, [f"q 0 g {POINTS:.5f} 0 0 {POINTS:.5f} 0 0 cm"]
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
