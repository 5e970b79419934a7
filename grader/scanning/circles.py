"""Reading which circles a student chose. Whatever is not plainly one thing is left for staff."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from grader.scanning.codes import CIRCLE_RADIUS
from grader.scanning.ink import DRIFT, SCALE, quantiles
from grader.scanning.layout import BoxKind
from grader.scanning.locating import Floats
from grader.scanning.readings import BoxReading

CircleMark = Literal["empty", "filled", "tick", "cross", "faint", "unclear"]

_INSIDE = CIRCLE_RADIUS - 0.6
"""Within this many millimetres of the centre, the printed circle leaves no trace."""
_BEYOND = CIRCLE_RADIUS + 0.7
_STROKE = 0.6
"""Half the width of the broadest pen, with its blur."""
_DUST = 6
"""So many dark samples may be a speck."""

# Each circle is sampled along rays from its centre.
_RADII = np.arange(0.5, 4 * SCALE) / SCALE
_ANGLES = np.linspace(0, 2 * np.pi, 72, endpoint=False)
_NEIGHBOURS = (np.arange(len(_ANGLES))[:, None] + np.arange(-8, 9)) % len(_ANGLES)
_LEVEL = np.abs(np.sin(_ANGLES)) < 0.2
"""The rays along which a line would run that strikes out a tick or a cross."""
_RAYS = np.stack([np.outer(np.cos(_ANGLES), _RADII), np.outer(np.sin(_ANGLES), _RADII)], axis=-1)
_ROUND = np.column_stack([np.cos(_ANGLES[::3]), np.sin(_ANGLES[::3])]) * SCALE
_SQUARE = np.mgrid[-2 * SCALE : 2 * SCALE + 1, -2 * SCALE : 2 * SCALE + 1].reshape(2, -1).T
_DISC = _SQUARE[np.hypot(*_SQUARE.T) <= _INSIDE * SCALE]
_NEAR = np.mgrid[-2:3, -2:3].reshape(2, -1).T
_FAR = np.mgrid[1 - DRIFT : DRIFT : 2, 1 - DRIFT : DRIFT : 2].reshape(2, -1).T


def read_circles(dark: Floats, expected: Floats, kind: BoxKind) -> BoxReading:
    """What a group of circles says. `expected` has the pixel at which each circle's centre should be."""
    centres = circle_centres(dark, expected)
    if centres is None:
        return BoxReading(doubt="the circles are not where they were printed")
    rays, discs = _at(dark, centres, _RAYS * SCALE), _at(dark, centres, _DISC)
    marks = [_mark(*samples) for samples in zip(discs, rays, strict=True)]
    chosen = tuple(index for index, mark in enumerate(marks) if mark != "empty")
    if "faint" in marks:
        return BoxReading(doubt="a mark is faint")
    if "unclear" in marks:
        return BoxReading(doubt="a mark is crossed out or unclear")
    if len(chosen) > 1 and kind != "several":
        return BoxReading(doubt="more than one circle is marked")
    # Ticks beside crosses may mean yes and no, and so may a stroke in every circle.
    if len({marks[index] for index in chosen}) > 1 or (len(chosen) == len(marks) and "filled" not in marks):
        return BoxReading(doubt="the marks may not all mean the same")
    if any(_has_stray_ink(rays[i], centres[i], centres[list(chosen)]) for i in range(len(marks)) if i not in chosen):
        return BoxReading(doubt="there is a mark beside a circle")
    return BoxReading(chosen)


def _at(dark: Floats, centres: Floats, pattern: Floats) -> Floats:
    """The darkness at each pixel of a pattern, laid round each centre."""
    row = np.array([1, dark.shape[1]])
    return np.asarray(
        dark.take(np.add.outer(centres.astype(int) @ row, np.rint(pattern).astype(int) @ row), mode="clip")
    )


def circle_centres(dark: Floats, expected: Floats) -> Floats | None:
    """The pixel at the centre of each printed circle, or None if one is missing."""

    def fits(centres: Floats, shifts: Floats, every: int = 1) -> Floats:
        rings = (_ROUND[::every] * radius for radius in (CIRCLE_RADIUS, _BEYOND))
        on, off = (np.minimum(_at(dark, centres + shifts[:, None], ring), 0.4).mean(axis=-1) for ring in rings)
        return np.asarray(on - off)

    moved = expected + _FAR[fits(expected, _FAR, 2).sum(axis=1).argmax()]
    moved = moved + _NEAR[fits(moved, _NEAR).sum(axis=1).argmax()]
    centres = moved + _NEAR[(fits(moved, _NEAR) - 0.01 * np.hypot(*_NEAR.T)[:, None]).argmax(axis=0)]
    band = _at(dark, centres, _ROUND[:, None] * (CIRCLE_RADIUS + np.array([[-0.2], [0], [0.2]])))
    return centres if ((band.max(axis=-1) > 0.15).mean(axis=1) > 0.6).all() else None


def _mark(disc: Floats, rays: Floats) -> CircleMark:
    """What one circle holds, from the darkness inside it and along rays from its centre."""
    traces = disc > 0.16
    if traces.sum() <= _DUST and disc.mean() < 0.075:
        return "empty"
    lightest, darkest = quantiles(disc, 0.25, 0.96)
    if darkest < 0.38:
        return "faint"
    ink = disc > darkest / 2
    # Grey round a stroke is what is left of something that was rubbed out.
    if lightest < 0.12 and (mark := _strokes(_DISC[ink] / SCALE)) != "unclear":
        return "unclear" if (rays[_LEVEL][:, _RADII > _BEYOND + 0.2] > 0.15).sum() > 3 else mark
    if (disc > 0.3).mean() < 0.8:
        return "unclear"
    return "faint" if disc.mean() < 0.5 else "unclear" if _sticks_out(rays) else "filled"


def _sticks_out(rays: Floats) -> bool:
    """Whether strokes reach out of a filled circle, as when it has been crossed out."""
    ink = rays > 0.25
    reach = np.where(ink, _RADII, 0).max(axis=1)
    rim = np.clip(np.sort(reach[_NEIGHBOURS])[:, 6], CIRCLE_RADIUS, _BEYOND)
    return bool((ink & (rim[:, None] + 0.3 < _RADII)).sum() > _DUST)


def _strokes(ink: Floats) -> CircleMark:
    """Whether ink is a tick or a cross. Each is a rising stroke and a falling one, and in a cross both go on."""
    if len(ink) < 2 * _DUST or np.ptp(ink[:, 1]) < 1.3:  # a dot or a dash
        return "unclear"
    rising = _best_line(ink, range(-76, -19, 4))
    falling = _best_line(ink[np.abs(ink @ rising.normal - rising.offset) > _STROKE * 0.75], range(20, 77, 4))
    from_rising, from_falling = (ink @ line.normal - line.offset for line in (rising, falling))
    on_rising, on_falling = np.abs(from_rising) <= _STROKE, np.abs(from_falling) <= _STROKE
    if (~on_rising & ~on_falling).sum() > 3 or len(ink) > 0.7 * len(_DISC):
        return "unclear"
    upper_right, lower_left, upper_left, lower_right = (
        int(arm.sum()) >= 3
        for arm in (
            on_rising & (from_falling < -_STROKE),
            on_rising & (from_falling > _STROKE),
            on_falling & (from_rising < -_STROKE),
            on_falling & (from_rising > _STROKE),
        )
    )
    if not (upper_right and upper_left) or lower_left != lower_right:
        return "unclear"
    return "cross" if lower_left else "tick"


class _StrokeLine(NamedTuple):
    """A straight line, by the direction across it that points down the page, and its distance from the centre."""

    normal: Floats
    offset: float


def _best_line(ink: Floats, degrees: Sequence[int]) -> _StrokeLine:
    """The line at one of these slopes that runs along the most ink."""
    angles, offsets = np.radians(degrees), np.arange(-1.5, 1.51, 0.1)
    normals = np.column_stack([-np.sin(angles), np.cos(angles)])
    distances = (normals @ ink.T)[:, None] - offsets[:, None]
    nearness = np.maximum(0, 1 - (distances / 0.45) ** 2).sum(axis=-1)
    slope, shift = np.unravel_index(nearness.argmax(), nearness.shape)
    return _StrokeLine(normals[slope], float(offsets[shift]))


def _has_stray_ink(rays: Floats, centre: Floats, marked: Floats) -> bool:
    """Whether something is drawn round an empty circle, other than the tail of a neighbour's mark."""
    outer = _RADII > _BEYOND + 0.1
    if np.count_nonzero(dark := rays[:, outer] > 0.3) <= _DUST:
        return False
    ink = _RAYS[:, outer][dark] + centre / SCALE
    for neighbour in marked / SCALE:
        ink = ink[np.hypot(*(ink - neighbour).T) > 6]
    return len(ink) > _DUST
