"""Finding an exam's page in a picture, by the codes in its corners."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import zxingcpp
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from grader.scanning.codes import PageId, parse_code
from grader.scanning.layout import Area, Printing

Floats = NDArray[np.floating]
Corners = dict[int, Floats]
"""For each code of a page that was read, the four corners of its square in the picture."""

_CLOSE_FIT = 0.22
"""In millimetres, how near to the codes' corners a simpler view must come to be preferred."""


@dataclass(frozen=True, slots=True)
class PageView:
    """A picture, and the perspective that takes a place on the printed page to a pixel of it."""

    image: Image.Image
    matrix: Floats

    def pixels(self, places: Floats) -> Floats:
        return _projected(self.matrix, places)

    def pixels_per_mm(self, area: Area) -> float:
        corners = self.pixels(np.array(area.corners))
        return float(np.linalg.norm(corners[2] - corners[0]) / np.hypot(area.width, area.height))

    def cut(self, area: Area, scale: float) -> Image.Image:
        """That part of the page, upright, at `scale` pixels to the millimetre."""
        matrix = self.matrix @ np.array([[1 / scale, 0, area.x], [0, 1 / scale, area.y], [0, 0, 1]])
        size = round(area.width * scale), round(area.height * scale)
        weights = (matrix / matrix[2, 2]).ravel()[:8].tolist()
        return self.image.transform(
            size, Image.Transform.PERSPECTIVE, weights, Image.Resampling.BILINEAR, fillcolor=255
        )

    def shrunk(self, factor: int) -> "PageView":
        return PageView(self.image.reduce(factor), np.diag([1 / factor, 1 / factor, 1]) @ self.matrix)


def find_codes(image: Image.Image) -> dict[PageId, Corners]:
    """The codes in a picture, by their page. A picture may show more than one page."""
    found: defaultdict[PageId, Corners] = defaultdict(dict)
    for attempt in _attempts(image):
        for page, corner, square in _codes(attempt):
            found[page].setdefault(corner, square * image.width / attempt.width)
        if any(len(corners) > 1 for corners in found.values()):
            break
    return found


def _attempts(image: Image.Image) -> Iterator[Image.Image]:
    yield image
    yield (smooth := image.filter(ImageFilter.BoxBlur(1)))
    for factor in 1.5, 0.6:
        yield smooth.resize((int(image.width * factor) + 1, int(image.height * factor) + 1), Image.Resampling.BILINEAR)


def _codes(image: Image.Image) -> Iterator[tuple[PageId, int, Floats]]:
    qr = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
    for code in zxingcpp.read_barcodes(image, formats=qr, try_rotate=False, try_downscale=False, try_invert=False):
        if parsed := parse_code(code.text):
            at = code.position
            square = at.top_left, at.top_right, at.bottom_right, at.bottom_left
            yield *parsed, np.array([(point.x, point.y) for point in square], float)


def locate(image: Image.Image, page: PageId, printing: Printing, found: Corners) -> PageView | None:
    """How the page lies in the picture. None if fewer than two of its codes can be read, even on a closer look."""
    corners = dict(found)
    for corner, place in enumerate(printing.codes):
        if corner not in corners:
            view = PageView(image, _perspective(printing, corners))
            if (square := _closer_look(view, place.grown(12), (page, corner))) is not None:
                corners[corner] = square
    return PageView(image, _perspective(printing, corners)) if len(corners) > 1 else None


def _closer_look(view: PageView, area: Area, wanted: tuple[PageId, int]) -> Floats | None:
    for scale, blur in (10, 0), (10, 1.5), (7, 1):
        for page, corner, square in _codes(view.cut(area, scale).filter(ImageFilter.GaussianBlur(blur))):
            if (page, corner) == wanted:
                return view.pixels(square / scale + (area.x, area.y))
    return None


def _perspective(printing: Printing, corners: Mapping[int, Floats]) -> Floats:
    """The matrix from page to picture. With a code missing, a simpler view that fits as well is preferred."""
    places = np.array([place for corner in corners for place in printing.codes[corner].corners])
    pixels = np.concatenate(list(corners.values()))
    (x, y), (u, v) = places.T, pixels.T
    one, zero = np.ones_like(x), np.zeros_like(x)

    def solved(across: list[Floats], down: list[Floats]) -> Floats:
        terms = np.concatenate([np.column_stack(across), np.column_stack(down)])
        return np.asarray(np.linalg.lstsq(terms, np.concatenate([u, v]))[0])

    a, b, c, d = solved([x, -y, one, zero], [y, x, zero, one])
    turned = np.array([[a, -b, c], [b, a, d], [0, 0, 1]])
    across, down = [x, y, one, zero, zero, zero], [zero, zero, zero, x, y, one]
    sheared = np.append(solved(across, down), [0, 0, 1]).reshape(3, 3)
    for matrix in (turned, sheared) if len(corners) < len(printing.codes) else ():
        miss = np.linalg.norm(_projected(matrix, places) - pixels, axis=1).mean()
        if len(corners) == 1 or miss < _CLOSE_FIT * np.hypot(a, b):
            return matrix
    return np.append(solved([*across, -x * u, -y * u], [*down, -x * v, -y * v]), 1).reshape(3, 3)


def _projected(matrix: Floats, places: Floats) -> Floats:
    raised = places @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(raised[:, :2] / raised[:, 2:])
