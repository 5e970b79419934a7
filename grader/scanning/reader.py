"""Reading one picture: which page of which copy it shows, what is in each box, and pictures of it for people."""

from collections.abc import Iterator, Mapping
from io import BytesIO

import numpy as np
from PIL import Image

from grader.files import fingerprint
from grader.scanning.circles import read_circles
from grader.scanning.images import PageImage
from grader.scanning.ink import MARGIN, SCALE, darkness, is_blank_page, is_empty_box, quantiles, without_dither
from grader.scanning.layout import NAME, AnswerBox, Area, Printing, around
from grader.scanning.locating import Floats, PageView, find_codes, locate
from grader.scanning.readings import HANDWRITTEN, OUTSIDE, WHOLE_PAGE, BoxReading, PageReading
from grader.scanning.streaks import without_streak
from grader.scanning.surroundings import has_writing_nearby

Pictures = dict[str, bytes]
"""JPEG files: the whole page, and by label a cut-out of each box that a person may have to read."""

_PAGE_SCALE = 4.3
"""About how many pixels to the millimetre the picture of a whole page has."""
_ASKEW = 0.04
"""How far out of square a picture for people may be, as a share of its length."""
_TEXT_WIDTH = 150
_TURNS = (None, Image.Transpose.ROTATE_90, Image.Transpose.ROTATE_180, Image.Transpose.ROTATE_270)


def read_picture(
    scan: PageImage, number: int, printings: Mapping[str, Printing]
) -> Iterator[tuple[PageReading, Pictures]]:
    """The reading and pictures of each exam page in a picture: none for a blank one, and two for a spread."""
    image = scan.image and without_dither(scan.image)
    found = find_codes(image) if image else {}
    # A code or two of another page may show from underneath.
    shown = [page for page, corners in found.items() if len(corners) > 2 or len(found) == 1]
    if not image or not shown:
        if not image or found or not is_blank_page(image):
            yield PageReading(scan.stamp, number), _as_scanned(image)
        return
    for page in shown:
        stamp = scan.stamp if len(shown) == 1 else fingerprint(f"{scan.stamp}/{page}".encode())
        printing = printings.get(page.printing)
        view = locate(image, page, printing, found[page]) if printing else None
        if printing and view:
            boxes, pictures = _read_page(view, printing, page.page)
            yield PageReading(stamp, number, page, boxes), pictures
        else:
            yield PageReading(stamp, number, page), _as_scanned(image)


def _read_page(view: PageView, printing: Printing, page: int) -> tuple[dict[str, BoxReading], Pictures]:
    fineness = view.pixels_per_mm(printing.paper)
    small = view.shrunk(max(1, round(fineness / _PAGE_SCALE)))
    if fineness > 1.9 * SCALE:
        view = view.shrunk(2)
    black = _blackness(view, printing)
    readings: dict[str, BoxReading] = {}
    pictures = {WHOLE_PAGE: _jpeg(_upright(small, printing.paper))}
    boxes = printing.on_page(page)
    if grid := [box for box in boxes if box.kind == "digit"]:
        area = around(box.area for box in grid).grown(MARGIN)
        dark = _ink(view.cut(area, SCALE), black)
        readings |= {box.label: _read_box(box, dark, area) for box in grid}
    for box in (box for box in boxes if box.kind != "digit"):
        readings[box.label], picture = _read_answer(view, box, black)
        if box.label == NAME:
            picture = _upright(small, around(each.area for each in (box, *grid)).grown(1.6 * MARGIN))
        if picture:
            pictures[box.label] = _jpeg(picture)
    return readings, pictures


def _read_answer(view: PageView, box: AnswerBox, black: float) -> tuple[BoxReading, Image.Image | None]:
    """What a box holds, with a picture if a person must read it. An empty box is blank only if its room is too."""
    area = box.area.grown(MARGIN)
    cut_out = view.cut(area, SCALE)
    reading = _read_box(box, _ink(cut_out, black), area)
    if reading.doubt:
        return reading, view.cut(area._replace(width=_TEXT_WIDTH), SCALE) if box.circles else cut_out
    if box.room and not reading.chosen:
        # The margin lets a shadow that only just reaches the room be seen for what it is.
        room, rim = view.cut(box.room.grown(MARGIN), SCALE), round(MARGIN * SCALE)
        if has_writing_nearby(_ink(room, black)[rim:-rim, rim:-rim], box, box.room):
            return BoxReading(doubt=OUTSIDE), room
    return reading, None


def _ink(cut_out: Image.Image, black: float) -> Floats:
    """The darkness of each pixel, where the printer's black is 1."""
    return without_streak(darkness(cut_out) / black)


def _read_box(box: AnswerBox, dark: Floats, area: Area) -> BoxReading:
    if box.kind == "writing":
        return BoxReading() if is_empty_box(dark) else BoxReading(doubt=HANDWRITTEN)
    return read_circles(dark, (np.array(box.circles) - (area.x, area.y)) * SCALE, box.kind)


def _blackness(view: PageView, printing: Printing) -> float:
    """How dark the printer's black has come out, so that a pale scan is read like any other."""
    codes = (np.asarray(view.cut(code.grown(1), 3)) for code in printing.codes)
    levels = [1 - dark / max(light, 1) for dark, light in (quantiles(code, 0.05, 0.95) for code in codes)]
    return float(np.clip(max(levels), 0.3, 1))


def _upright(view: PageView, area: Area) -> Image.Image:
    """That part of the page alone. If it lies nearly square it is only cropped and turned, which is far quicker."""
    corners = view.pixels(np.array(area.corners))
    left, top, right, bottom = np.clip([corners.min(axis=0), corners.max(axis=0)], 0, view.image.size).ravel().tolist()
    frame = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
    for turns, turn in enumerate(_TURNS):
        if np.abs(np.roll(frame, -turns, axis=0) - corners).max() < _ASKEW * max(right - left, bottom - top):
            cropped = view.image.crop((left, top, right, bottom))
            return cropped if turn is None else cropped.transpose(turn)
    return view.cut(area, min(view.pixels_per_mm(area), _PAGE_SCALE))


def _as_scanned(image: Image.Image | None) -> Pictures:
    return {WHOLE_PAGE: _jpeg(image.reduce(max(1, max(image.size) // 1100)))} if image else {}


def _jpeg(image: Image.Image) -> bytes:
    image.save(out := BytesIO(), "JPEG", quality=60)
    return out.getvalue()
