"""Draws a plot as a self-contained SVG. A plotting library would cost more than the rest of the sheet.

Groups differ in shape and lines in their dashes, so that nothing depends on colour.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import escape
from itertools import cycle
from typing import NamedTuple

from grader.maths.figures import Plot, Point
from grader.render.plot_axes import LARGEST, Axis, Ticks, extent, ticks
from grader.text import without_controls

WIDTH = 400
FONT = 15
"""At this size in this width, letters are 11 pixels high on a phone 360 pixels wide."""
PLOT_HEIGHT = 230
LETTER_WIDTH = 8.4
"""A generous mean for the font: the viewer chooses the typeface, so text cannot be measured."""
LEGEND_ROW = 21
MAX_SEPARATE_POINTS = 2000

_TYPEFACES = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', 'Libertinus Serif', sans-serif"
_COLOURS = ("#1f5fa8", "#b3401a", "#1b7355", "#6d43a3", "#222222", "#8a6400", "#a3276e", "#0f6d7a")
_DASHES = ("none", "9 5", "2 4", "11 4 2 4", "18 5", "9 3 2 3 2 3", "5 9")
# Each group's marker, as a path from the point and whether it is filled. An empty path is a circle.
_TRIANGLE, _SQUARE = "m0-4.6 4.2 7.4h-8.4z", "m-3.3-3.3h6.6v6.6h-6.6z"
_MARKERS = (
    ("", True),
    (_TRIANGLE, False),
    ("m-3.5-3.5 7 7m0-7-7 7", False),
    (_SQUARE, False),
    ("m0-5 4.2 5-4.2 5-4.2-5z", True),
    ("m-4.6 0h9.2m-4.6-4.6v9.2", False),
    ("", False),
    (_TRIANGLE, True),
)


class _LegendKey(NamedTuple):
    """An entry of the legend: the number of its group, if it has one, and the attributes of its line."""

    label: str
    group: int | None
    stroke: str


def svg(plot: Plot) -> str:
    """The plot on its own white ground, so that it reads the same on a dark page."""
    groups = _grouped(plot)
    curves = [_finite(curve.points) for curve in plot.curves]
    corners = [corner for bar in plot.bars for corner in ((bar.low, 0.0), (bar.high, bar.height))]
    drawn = [point for points in (*groups.values(), *curves, corners) for point in points]
    x_low, x_high = extent([x for x, _ in drawn] + list(plot.x_range or ()), 0.05 if plot.points or corners else 0)
    ends = [[_bounded(line.intercept + line.slope * at) for at in (x_low, x_high)] for line in plot.lines]
    heights = [y for _, y in drawn] + [y for pair in ends for y in pair]
    y_low, y_high = extent(heights, 0.06)
    if corners:
        y_low = min(heights)
    y_ticks = ticks(y_low, y_high, most=min(8, int(y_high) + 1) if corners else 8)  # counts are whole numbers
    left = round(36 + LETTER_WIDTH * max(len(label) for _, label in y_ticks))
    strokes, keys = _styles(plot, list(groups))
    legend, top = _legend(keys)
    x, y = Axis(x_low, x_high, left, WIDTH - 20), Axis(y_low, y_high, top + PLOT_HEIGHT, top)

    parts = [_frame(plot, x, y, _fitting_ticks(x), y_ticks), *_bars(plot, x, y)]
    for group, points in enumerate(groups.values()):
        dots = list(zip(x.pixels([at for at, _ in points]), y.pixels([up for _, up in points]), strict=True))
        parts.append(_markers(group, _thinned(dots), 3.4 if len(plot.points) <= 100 else 2.4))
    parts.append('<g stroke-width="2">')
    for (first, last), stroke in zip(map(y.pixels, ends), strokes, strict=False):
        parts.append(f'<line x1="{left}" y1="{first}" x2="{x.end}" y2="{last}" {stroke}/>')
    for points, stroke in zip(curves, strokes[len(ends) :], strict=True):
        path = " ".join(map("{},{}".format, x.pixels([at for at, _ in points]), y.pixels([up for _, up in points])))
        parts.append(f'<polyline points="{path}" fill="none" {stroke}/>')
    return "\n".join([*parts, *legend, "</g>\n</svg>"])


def _bounded(value: float) -> float:
    return max(-LARGEST, min(LARGEST, value))


def _finite(points: Sequence[Point]) -> list[Point]:
    return [(x, y) for x, y in points if -LARGEST < x < LARGEST and -LARGEST < y < LARGEST]


def _grouped(plot: Plot) -> dict[str, list[Point]]:
    """The points by group. Groups are in order of name, so that every student's plot marks a group alike."""
    if not plot.groups:
        return {"": _finite(plot.points)}
    names = sorted(set(plot.groups), key=lambda name: re.sub(r"\d+", lambda digits: digits[0].zfill(20), name))
    members = list(zip(plot.points, plot.groups, strict=True))
    return {name: _finite([point for point, group in members if group == name]) for name in names}


def _styles(plot: Plot, groups: list[str]) -> tuple[list[str], list[_LegendKey]]:
    """The attributes of each line and then each curve, and the legend. A line with a group's name shares its key."""
    keys = [_LegendKey(name, group, "") for group, name in enumerate(groups)]
    strokes = []
    labels = [line.label for line in plot.lines] + [curve.label for curve in plot.curves]
    for index, (label, dashes) in enumerate(zip(labels, cycle(_DASHES)), len(groups)):
        group = groups.index(label) if label and label in groups else None
        colour = _COLOURS[(index if group is None else group) % len(_COLOURS)]
        strokes.append(stroke := f'stroke="{colour}" stroke-dasharray="{dashes}"')
        if group is None or keys[group].stroke:
            keys.append(_LegendKey(label, None, stroke))
        else:
            keys[group] = _LegendKey(label, group, stroke)
    return strokes, keys


def _legend(keys: Sequence[_LegendKey]) -> tuple[list[str], int]:
    """Rows of keys above the plot, where they can hide no point, and the height that they take."""
    parts: list[str] = []
    x, y = 12, LEGEND_ROW
    for key in keys:
        sample = 16 * (key.group is not None) + 38 * bool(key.stroke)
        if label := _shortened(key.label, WIDTH - 12 - sample):
            width = round(sample + LETTER_WIDTH * len(label))
            if parts and x + width > WIDTH:
                x, y = 12, y + LEGEND_ROW
            if key.group is not None:
                parts.append(_markers(key.group, [(str(x + 5), str(y - 5))], 3.4))
            if key.stroke:
                parts.append(f'<path d="M{x + sample - 38} {y - 5}h33" {key.stroke}/>')
            parts.append(f'<text x="{x + sample}" y="{y}">{escape(label)}</text>')
            x += width + 14
    return parts, y + 16 if parts else 14


def _fitting_ticks(x: Axis) -> Ticks:
    found = ticks(x.low, x.high, most=11)
    widest = LETTER_WIDTH * max(len(label) for _, label in found) + 10
    if len(found) * widest > x.end - x.start:
        return ticks(x.low, x.high, most=max(3, int((x.end - x.start) / widest)))
    return found


def _frame(plot: Plot, x: Axis, y: Axis, x_ticks: Ticks, y_ticks: Ticks) -> str:
    """The opening of the SVG, with its grid, axes and labels."""
    left, right, top, bottom = x.start, x.end, y.end, y.start
    across, up = x.pixels([value for value, _ in x_ticks]), y.pixels([value for value, _ in y_ticks])
    grid = "".join([f"M{at} {top}V{bottom}" for at in across] + [f"M{left} {at}H{right}" for at in up])
    x_texts = "".join([f'<text x="{at}">{label}</text>' for at, (_, label) in zip(across, x_ticks, strict=True)])
    y_texts = "".join([f'<text y="{at}">{label}</text>' for at, (_, label) in zip(up, y_ticks, strict=True)])
    alt, height = escape(_one_line(plot.alt)), bottom + 52
    x_label, y_label = escape(_shortened(plot.x_label, WIDTH - left)), escape(_shortened(plot.y_label, height - 20))
    return f"""<svg xmlns="http://www.w3.org/2000/svg" class="plot" role="img" aria-label="{alt}" width="{WIDTH}" \
height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="{_TYPEFACES}" font-size="{FONT}" fill="#222222">
<title>{alt}</title>
<rect width="{WIDTH}" height="{height}" rx="6" fill="#ffffff"/>
<path stroke="#e2e5e9" d="{grid}"/>
<path stroke="#6b7280" fill="none" d="M{left} {top}V{bottom}H{right}"/>
<g class="x-ticks" text-anchor="middle" transform="translate(0 {bottom + 19})">{x_texts}</g>
<g class="y-ticks" text-anchor="end" transform="translate({left - 6} 5)">{y_texts}</g>
<text x="{(left + right) / 2}" y="{bottom + 42}" text-anchor="middle">{x_label}</text>
<text transform="translate(18 {(top + bottom) / 2}) rotate(-90)" text-anchor="middle">{y_label}</text>"""


def _bars(plot: Plot, x: Axis, y: Axis) -> Iterator[str]:
    for bar in plot.bars:
        (low, high), (foot, head) = x.pixels(bar[:2]), y.pixels((0, bar.height))
        yield f'<path class="bar" d="M{low} {foot}V{head}H{high}V{foot}z" fill="#c5d8ee" stroke="{_COLOURS[0]}"/>'


def _markers(group: int, dots: Sequence[tuple[str, str]], radius: float) -> str:
    (path, is_filled), colour = _MARKERS[group % len(_MARKERS)], _COLOURS[group % len(_COLOURS)]
    paint = f'fill="{colour}" fill-opacity="0.75"' if is_filled else f'fill="none" stroke="{colour}" stroke-width="1.5"'
    if path:
        return f'<g {paint}><path d="{"".join([f"M{x} {y}{path}" for x, y in dots])}"/></g>'
    end = f'" r="{radius}"/>'
    return f"<g {paint}>" + "".join([f'<circle cx="{x}" cy="{y}{end}' for x, y in dots]) + "</g>"


def _thinned(dots: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Of very many dots, one for each square that a dot covers: the outline and every outlier stay."""
    if len(dots) <= MAX_SEPARATE_POINTS:
        return dots
    return list({(float(x) // 4, float(y) // 4): (x, y) for x, y in dots}.values())


@lru_cache(maxsize=1024)
def _one_line(text: str) -> str:
    """The text on one line, without the characters that XML forbids."""
    return " ".join(without_controls(text, " ").split())


def _shortened(text: str, pixels: float) -> str:
    text, letters = _one_line(text), int(pixels / (LETTER_WIDTH - 1.2))
    return text if len(text) <= letters else f"{text[: letters - 1]}…"
