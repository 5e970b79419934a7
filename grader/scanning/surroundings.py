"""Looking for ink round a box or circles that are empty, so that an answer in the wrong place is not taken as blank."""

from collections.abc import Iterator
from math import ceil

import numpy as np

from grader.scanning.circles import circle_centres
from grader.scanning.codes import CIRCLE_RADIUS
from grader.scanning.ink import DRIFT, SCALE, Mask, has_stroke, ink_above, run_starts, thickened
from grader.scanning.layout import AnswerBox, Area
from grader.scanning.locating import Floats

_FAINTEST = 0.14
"""The least darkness that counts as ink. It is darker than print that shows through from the back of the paper."""
_ROUND_PRINT = 1.6
"""In millimetres, how far printed text may be from where it is expected. An exponent rises nearly as far."""
_ROUND_OPTION = 0.4
"""The same for the foot and the ends of an option, whose place its circle shows."""
_CURL = 0.008
"""How much that grows with each millimetre from the circle."""
_STRIKE = 15
"""The millimetres of unbroken ink through a line of text that must have been drawn by hand."""
_ABOVE_BASELINE = round((_ROUND_PRINT + 1.9) * SCALE)
"""The top rows of an option's cut-out, where a level stroke is no underline but perhaps a dash or a square root."""
_PIECE = 8 * SCALE
"""The pixels of a printed line that are taken to be straight."""


def has_writing_nearby(dark: Floats, box: AnswerBox, room: Area) -> bool:
    """Whether the cut-out of a box's room shows any ink that was not printed."""
    dark, origin = dark.copy(), np.array([room.x, room.y])
    options = [text for text in box.printed if box.circles and text.y >= box.area.y]
    if box.circles:
        expected = (np.array(box.circles) - origin) * SCALE
        if (centres := circle_centres(dark, expected)) is None:
            return True
        _erase_circles(dark, centres)
        origin = origin - (centres - expected).mean(axis=0) / SCALE
    else:
        _erase_frame(dark, *_pixels(box.area, origin))
    for text in options:
        printed = dark[_pixels(text.grown(_ROUND_PRINT), origin)]
        if _is_underlined(printed[_ABOVE_BASELINE:]) or _is_struck_out(printed, text.width):
            return True
    covers = [text.grown(_ROUND_PRINT) for text in box.printed if text not in options]
    for cover in (*covers, *(piece for text in options for piece in _close_round(text, box))):
        dark[_pixels(cover, origin)] = 0
    ink = ink_above(dark, _FAINTEST)
    return ink is None or has_stroke(ink)


def _close_round(option: Area, box: AnswerBox) -> Iterator[Area]:
    """The least areas that are sure to cover an option's print, a centimetre at a time."""
    for along in range(0, ceil(option.width), 10):
        margin = min(_ROUND_PRINT, _ROUND_OPTION + _CURL * (option.x + along - box.area.x))
        piece = option._replace(x=option.x + along, width=min(10, option.width - along)).grown(margin)
        yield piece._replace(y=option.y - _ROUND_PRINT, height=_ROUND_PRINT + option.height + margin)


def _pixels(area: Area, origin: Floats) -> tuple[slice, slice]:
    """The rows and columns of an area, in a cut-out that begins at `origin`."""
    x, y = origin.tolist()
    left, top, right, bottom = (
        max(0, round(length * SCALE))
        for length in (area.x - x, area.y - y, area.x + area.width - x, area.y + area.height - y)
    )
    return slice(top, bottom), slice(left, right)


def _erase_circles(dark: Floats, centres: Floats) -> None:
    reach = round((CIRCLE_RADIUS + 0.7) * SCALE)
    offsets = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1).T
    x, y = (centres.astype(int)[:, None] + offsets[np.hypot(*offsets.T) < reach]).T
    dark[y.clip(0, len(dark) - 1), x] = 0


def _erase_frame(dark: Floats, rows: slice, columns: slice) -> None:
    for view, across, along in (dark, rows, columns), (dark.T, columns, rows):
        for edge in across.start, across.stop:
            _erase_line(view, edge, along)


def _erase_line(dark: Floats, row: int, columns: slice) -> None:
    """Blank out the printed line that runs near a row, and its blur. Ink that lies beside it with a gap stays.

    The line is followed piece by piece, since paper is never flat.
    """
    top = max(0, row - DRIFT)
    row = top + int(dark[top : row + DRIFT, columns].mean(axis=1).argmax())
    top, starts = max(0, row - SCALE), np.arange(columns.start, columns.stop - _PIECE // 2, _PIECE)
    middles = top + np.add.reduceat(dark[top : row + SCALE + 1, : columns.stop], starts, axis=1).argmax(axis=0)
    along = np.arange(max(0, columns.start - DRIFT), min(dark.shape[1], columns.stop + DRIFT))
    middle = middles[((along - columns.start) // _PIECE).clip(0, len(starts) - 1)].clip(4, len(dark) - 5)
    middle += dark[middle + np.array([[-1], [0], [1]]), along].argmax(axis=0) - 1
    for way in -1, 1:
        outwards = middle + way * np.arange(1, 4)[:, None], along
        dark[outwards] -= np.minimum.accumulate(dark[outwards]).clip(0)
    dark[middle, along] = 0


def _is_underlined(printed: Floats) -> bool:
    """Whether text has a thin level stroke that is longer than any in a letter. A long fraction's bar is one."""
    thin = printed[2:-2] - np.maximum(printed[:-4], printed[4:]) > 0.18
    level = thickened(run_starts(thickened(thin, 2), 7), 2)
    return _most_in_a_row(level, 6 * SCALE) > 2.4 * SCALE


def _is_struck_out(printed: Floats, width: float) -> bool:
    """Whether a line runs through the gaps between words, or out of both ends of a short text."""
    length = round(min(_STRIKE, width + 0.5) * SCALE)
    return _most_in_a_row(thickened(printed > 0.2, 3), length) == length


def _most_in_a_row(ink: Mask, length: int) -> int:
    """The most ink in any level stretch of that length, or in any row if that is shorter."""
    sums, length = np.pad(ink, ((0, 0), (1, 0))).cumsum(axis=1, dtype=np.int16), max(1, min(length, ink.shape[1]))
    return int((sums[:, length:] - sums[:, :-length]).max(initial=0))
