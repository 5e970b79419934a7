"""Telling ink from paper, and an empty box or a blank page from one with writing."""

from functools import reduce

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageStat

from grader.scanning.locating import Floats

Mask = NDArray[np.bool_]

SCALE = 6
"""Pixels to the millimetre in a cut-out."""
MARGIN = 5.0
"""The millimetres round a box that its cut-out takes in."""
DRIFT = 15
"""How many pixels from its expected place a printed line is looked for, since paper curls and rollers slip."""

_FAINTEST = 0.075
_DITHER_GRAIN = 32
"""How many levels darker than the paper its scattered dots can be, once blurred."""
_SPECK = 4
"""The pixels across that a speck of dust may be."""
_LEAST_HAIRLINE = 6
"""The pixels of ink in a line that are more than dust."""


def darkness(image: Image.Image) -> Floats:
    """Each pixel of a cut-out, from 0 for paper to 1 for black. A shadow is not ink."""
    return _against(image, _paper(np.asarray(image.reduce(SCALE))))


def _paper(blocks: Floats) -> Floats:
    """The shade of the paper: the lightest block nearby, with the edges of shadows then put back where they were."""
    return _nearby(np.minimum, _nearby(np.maximum, blocks))


def _nearby(extreme: np.ufunc, blocks: Floats) -> Floats:
    """The extreme of the nine by nine blocks round each."""
    blocks = np.pad(blocks, 4, mode="edge")
    for _ in "xy":
        blocks = extreme(extreme(blocks[:-2], blocks[1:-1]), blocks[2:])
        blocks = extreme(extreme(blocks[:-6], blocks[3:-3]), blocks[6:]).T
    return blocks


def _against(image: Image.Image, paper: Floats) -> Floats:
    shades = Image.fromarray(np.maximum(paper, 1)).resize(image.size, Image.Resampling.BILINEAR)
    return np.asarray(1 - np.divide(np.asarray(image), np.asarray(shades), dtype=np.float32))


def quantiles(values: Floats, *shares: float) -> list[float]:
    """The values at these shares of the way from least to greatest. `np.quantile` takes ten times as long."""
    in_order = np.sort(values, axis=None)
    return [float(in_order[int(share * len(in_order))]) for share in shares]


def is_empty_box(dark: Floats) -> bool:
    """Whether the cut-out shows the box's four sides with nothing between them."""
    rows, columns = _inside(dark.mean(axis=1)), _inside(dark.mean(axis=0))
    if not rows or not columns:
        return False
    ink = ink_above(dark[rows, columns], _FAINTEST)
    return ink is not None and not has_stroke(ink)


def ink_above(dark: Floats, faintest: float) -> Mask | None:
    """The pixels that are darker than the paper and its grain. None if the scan is too grainy to tell."""
    height, width = (side - 2 for side in dark.shape)
    sample = sum(dark[y : height + y : 5, x : width + x : 5] for y in range(3) for x in range(3))
    # The lighter half of the pixels is paper whatever is written, and shows how grainy the scan is.
    light, middle = quantiles(np.divide(sample, 9), 0.16, 0.5)
    least = middle + max(faintest, 4 * (middle - light))
    if least > 0.25:
        return None
    ink = dark[1:-1, 1:-1] > least
    y, x = np.divmod(np.flatnonzero(ink), width)
    round_each = dark[y + np.arange(3)[:, None, None], x + np.arange(3)[:, None]]
    # A pixel counts if those all round it are dark too, or those along a hairline are darker still.
    along = np.maximum(round_each[1].mean(axis=0), round_each[:, 1].mean(axis=0))
    ink[y, x] = (round_each.mean(axis=(0, 1)) > least) | (along > 1.5 * least)
    return ink


def has_stroke(ink: Mask) -> bool:
    """Whether there is more than dust: a hairline that is longer than a speck, or three specks' worth side by side."""
    if not 3 <= (total := np.count_nonzero(ink)) < ink.size / 200:
        return bool(total >= 3)
    if any(run_starts(thickened(view, 2), _LEAST_HAIRLINE).any() for view in (ink, ink.T)):
        return True
    left, specks = np.argwhere(ink), []
    while len(left):
        specks.append(left[0])
        left = left[np.abs(left - left[0]).max(axis=1) >= _SPECK]
    apart = np.linalg.norm(np.array(specks)[:, None] - specks, axis=-1)
    return bool((apart < 1.6 * SCALE).sum(axis=1).max() >= 3)


def thickened(ink: Mask, rows: int) -> Mask:
    """Where there is ink in a row or in those just under it, so that a stroke need not be quite level."""
    return reduce(np.logical_or, (ink[top : len(ink) - rows + 1 + top] for top in range(rows)))


def run_starts(ink: Mask, length: int) -> Mask:
    """Where so many pixels of ink in a row begin."""
    return reduce(np.logical_and, (ink[:, left : ink.shape[1] - length + 1 + left] for left in range(length)))


def _inside(profile: Floats) -> slice | None:
    """What lies between the two printed lines near the ends, less their blur. None if one is not there."""
    start = round(MARGIN * SCALE) - DRIFT
    ends = [side[start : start + 2 * DRIFT] for side in (profile, profile[::-1])]
    if any(end.max() - np.median(end) < 0.1 for end in ends):
        return None
    first, last = (start + int(end.argmax()) + SCALE for end in ends)
    return slice(first, len(profile) - last)


def is_blank_page(image: Image.Image) -> bool:
    """Whether there is nothing on the page but dust, punched holes, and print that shows through from the front."""
    small = image.reduce(max(1, max(image.size) // 700)).filter(ImageFilter.BoxBlur(1))
    paper, edge = _paper(np.asarray(small.reduce(3))), max(small.size) // 16
    if min(small.size) < 4 * edge or not edge:
        return False
    # What lies round the page in a photograph is darker, and does not count.
    on_page = _nearby(np.minimum, paper) > max(70, 0.6 * paper.max())
    ink = (_against(small, paper) > 0.16) & np.asarray(Image.fromarray(on_page).resize(small.size))
    return bool(on_page.mean() > 0.4 and ink[edge:-edge, edge:-edge].sum() < 100)


def without_dither(image: Image.Image) -> Image.Image:
    """The image, blurred if a black-and-white scanner has turned the paper's grey into scattered dots."""
    sample = np.asarray(image.crop((0, image.height // 2, image.width, image.height // 2 + 64)))
    black = sample == 0
    if not (black | (sample == 255)).all():
        return image
    lone = black[1:-1, 1:-1] & ~(black[:-2, 1:-1] | black[2:, 1:-1] | black[1:-1, :-2] | black[1:-1, 2:])
    if lone.sum() <= 0.004 * black.size:
        return image
    smooth = image.filter(ImageFilter.GaussianBlur(1.1))
    paper = round(ImageStat.Stat(smooth).median[0])
    return smooth.point(lambda level: paper if level > paper - _DITHER_GRAIN else level)
