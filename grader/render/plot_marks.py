"""What tells a plot's groups and lines apart: their markers, their strokes and the legend.

Groups differ in shape and lines in their dashes, so that nothing depends on colour.
"""

from collections.abc import Sequence
from functools import lru_cache
from html import escape
from itertools import chain, cycle
from typing import NamedTuple

from grader.maths.figures import Plot
from grader.text import without_controls

WIDTH = 400
LETTER_WIDTH = 8.4
"""A generous mean for the font: the viewer chooses the typeface, so text cannot be measured."""
LEGEND_ROW = 21

COLOURS = ("#1f5fa8", "#b3401a", "#1b7355", "#6d43a3", "#222222", "#8a6400", "#a3276e", "#0f6d7a")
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


class PlotSeries(NamedTuple):
    """Some points, by coordinate."""

    xs: Sequence[float] = ()
    ys: Sequence[float] = ()


class LegendKey(NamedTuple):
    """An entry of the legend: the number of its group, if it has one, and the attributes of its line."""

    label: str
    group: int | None
    stroke: str


def repeated(pattern: str, *columns: Sequence[object]) -> str:
    """The pattern once for each row of the columns, filled in with that row."""
    return pattern * len(columns[0]) % tuple(chain.from_iterable(zip(*columns, strict=True)))


def markers(group: int, dots: PlotSeries, radius: float) -> str:
    """A group's marker at each of these pixels."""
    (path, is_filled), colour = _MARKERS[group % len(_MARKERS)], COLOURS[group % len(COLOURS)]
    paint = f'fill="{colour}" fill-opacity="0.75"' if is_filled else f'fill="none" stroke="{colour}" stroke-width="1.5"'
    if path:
        return f'<g {paint}><path d="{repeated(f"M%.1f %.1f{path}", *dots)}"/></g>'
    circles = repeated(f'<circle cx="%.1f" cy="%.1f" r="{radius}"/>', *dots)
    return f"<g {paint}>{circles}</g>"


def styles(plot: Plot, groups: list[str]) -> tuple[list[str], list[LegendKey]]:
    """The attributes of each line and then each curve, and the legend. A line with a group's name shares its key."""
    keys = [LegendKey(name, group, "") for group, name in enumerate(groups)]
    strokes = []
    labels = [line.label for line in plot.lines] + [curve.label for curve in plot.curves]
    for index, (label, dashes) in enumerate(zip(labels, cycle(_DASHES)), len(groups)):
        group = groups.index(label) if label and label in groups else None
        colour = COLOURS[(index if group is None else group) % len(COLOURS)]
        strokes.append(stroke := f'stroke="{colour}" stroke-dasharray="{dashes}"')
        if group is None or keys[group].stroke:
            keys.append(LegendKey(label, None, stroke))
        else:
            keys[group] = LegendKey(label, group, stroke)
    return strokes, keys


def legend(keys: Sequence[LegendKey]) -> tuple[list[str], int]:
    """Rows of keys above the plot, where they can hide no point, and the height that they take."""
    parts: list[str] = []
    x, y = 12, LEGEND_ROW
    for key in keys:
        sample = 16 * (key.group is not None) + 38 * bool(key.stroke)
        if label := shortened(key.label, WIDTH - 12 - sample):
            width = round(sample + LETTER_WIDTH * len(label))
            if parts and x + width > WIDTH:
                x, y = 12, y + LEGEND_ROW
            if key.group is not None:
                parts.append(markers(key.group, PlotSeries([x + 5], [y - 5]), 3.4))
            if key.stroke:
                parts.append(f'<path d="M{x + sample - 38} {y - 5}h33" {key.stroke}/>')
            parts.append(f'<text x="{x + sample}" y="{y}">{escape(label)}</text>')
            x += width + 14
    return parts, y + 16 if parts else 14


@lru_cache(maxsize=1024)
def one_line(text: str) -> str:
    """The text on one line, without the characters that XML forbids."""
    return " ".join(without_controls(text, " ").split())


@lru_cache(maxsize=1024)
def shortened(text: str, pixels: float) -> str:
    """The text on one line, cut to about this width."""
    text, letters = one_line(text), int(pixels / (LETTER_WIDTH - 1.2))
    return text if len(text) <= letters else f"{text[: letters - 1]}…"
