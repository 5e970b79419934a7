"""Looking for an answer round a box or circles that are empty, so that one in the wrong place is not taken as blank."""

import numpy as np

from grader.scanning.circles import circle_centres
from grader.scanning.codes import CIRCLE_RADIUS
from grader.scanning.ink import SCALE, erase_line, has_stroke, ink_above
from grader.scanning.layout import AnswerBox, Area
from grader.scanning.locating import Floats

_FAINTEST = 0.14
"""The least darkness that counts as ink. It is darker than print that shows through from the back of the paper."""
_ROUND_PRINT = 1.6
"""In millimetres, how far printed text may be from where it is expected."""
_UNDERLINE = 30
"""The millimetres of unbroken ink along a line of text that must have been drawn by hand, as no word is so long."""
_ONE_LINE = 5
"""The height in millimetres that a single line of text stays under."""


def has_writing_nearby(dark: Floats, box: AnswerBox, room: Area) -> bool:
    """Whether the cut-out of a box's room shows any ink that was not printed."""
    dark, origin = dark.copy(), np.array([room.x, room.y])
    if box.circles:
        expected = (np.array(box.circles) - origin) * SCALE
        if (centres := circle_centres(dark, expected)) is None:
            return True
        rows, columns = np.ogrid[: dark.shape[0], : dark.shape[1]]
        for x, y in centres:
            dark[(columns - x) ** 2 + (rows - y) ** 2 < ((CIRCLE_RADIUS + 0.7) * SCALE) ** 2] = 0
        origin = origin - (centres - expected).mean(axis=0) / SCALE
    else:
        _erase_frame(dark, *_pixels(box.area, origin))
    for text in box.printed:
        printed = dark[_pixels(text.grown(_ROUND_PRINT), origin)]
        if box.circles and text.height < _ONE_LINE and _is_underlined(printed):
            return True
    for text in box.printed:
        dark[_pixels(text.grown(_ROUND_PRINT), origin)] = 0
    ink = ink_above(dark, _FAINTEST)
    return ink is None or has_stroke(ink)


def _pixels(area: Area, origin: Floats) -> tuple[slice, slice]:
    """The rows and columns of an area, in a cut-out that begins at `origin`."""
    (left, top), _, (right, bottom), _ = np.maximum(0, np.rint((area.corners - origin) * SCALE)).astype(int)
    return slice(top, bottom), slice(left, right)


def _erase_frame(dark: Floats, rows: slice, columns: slice) -> None:
    for view, across, along in (dark, rows, columns), (dark.T, columns, rows):
        for edge in across.start, across.stop:
            erase_line(view, edge, along)


def _is_underlined(printed: Floats) -> bool:
    gaps = np.flatnonzero(np.pad(printed.max(axis=0, initial=0) < _FAINTEST, 1, constant_values=True))
    return bool(np.diff(gaps).max() > _UNDERLINE * SCALE)
