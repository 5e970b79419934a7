"""Draws a plot as a self-contained SVG. A plotting library would cost more than the rest of the sheet."""

import re
from collections.abc import Sequence
from html import escape
from itertools import chain

from grader.maths.figures import Plot, Point
from grader.render.plot_axes import LARGEST, Axis, Ticks, extent, ticks
from grader.render.plot_marks import (
    COLOURS,
    LETTER_WIDTH,
    WIDTH,
    PlotSeries,
    legend,
    markers,
    one_line,
    repeated,
    shortened,
    styles,
)

FONT = 15
"""At this size in this width, letters are 11 pixels high on a phone 360 pixels wide."""
PLOT_HEIGHT = 230
MAX_SEPARATE_POINTS = 2000

_TYPEFACES = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', 'Libertinus Serif', sans-serif"


def svg(plot: Plot) -> str:
    """The plot on its own white ground, so that it reads the same on a dark page."""
    groups = _grouped(plot)
    curves = [_finite(curve.points) for curve in plot.curves]
    bars = [PlotSeries((bar.low, bar.high), (0.0, bar.height)) for bar in plot.bars]
    xs, ys = (
        list(chain(*column))
        for column in zip(PlotSeries(plot.x_range or ()), *groups.values(), *curves, *bars, strict=True)
    )
    x_low, x_high = extent(xs, 0.05 if plot.points or bars else 0)
    ends = [[_bounded(line.intercept + line.slope * at) for at in (x_low, x_high)] for line in plot.lines]
    ys += chain(*ends)
    y_low, y_high = extent(ys, 0.06)
    if bars:
        y_low = min(ys)
    y_ticks = ticks(y_low, y_high, most=min(8, int(y_high) + 1) if bars else 8)  # counts are whole numbers
    left = round(36 + LETTER_WIDTH * max(map(len, y_ticks.labels)))
    strokes, keys = styles(plot, list(groups))
    legend_rows, top = legend(keys)
    x, y = Axis(x_low, x_high, left, WIDTH - 20), Axis(y_low, y_high, top + PLOT_HEIGHT, top)

    parts = [_frame(plot, x, y, _fitting_ticks(x), y_ticks), *(_bar(bar, x, y) for bar in bars)]
    for group, series in enumerate(groups.values()):
        dots = _thinned(PlotSeries(x.pixels(series.xs), y.pixels(series.ys)))
        parts.append(markers(group, dots, 3.4 if len(plot.points) <= 100 else 2.4))
    parts.append('<g stroke-width="2">')
    for (first, last), stroke in zip(map(y.pixels, ends), strokes, strict=False):
        parts.append(f'<line x1="{left}" y1="{first:.1f}" x2="{x.end}" y2="{last:.1f}" {stroke}/>')
    for series, stroke in zip(curves, strokes[len(ends) :], strict=True):
        path = repeated(" %.1f,%.1f", x.pixels(series.xs), y.pixels(series.ys)).lstrip()
        parts.append(f'<polyline points="{path}" fill="none" {stroke}/>')
    return "\n".join([*parts, *legend_rows, "</g>\n</svg>"])


def _bounded(value: float) -> float:
    return max(-LARGEST, min(LARGEST, value))


def _finite(points: Sequence[Point]) -> PlotSeries:
    return PlotSeries(*zip(*[point for point in points if abs(point[0]) < LARGEST > abs(point[1])], strict=True))


def _grouped(plot: Plot) -> dict[str, PlotSeries]:
    """The points by group. Groups are in order of name, so that every student's plot marks a group alike."""
    if not plot.groups:
        return {"": _finite(plot.points)}
    names = sorted(set(plot.groups), key=lambda name: re.sub(r"\d+", lambda digits: digits[0].zfill(20), name))
    members = list(zip(plot.points, plot.groups, strict=True))
    return {name: _finite([point for point, group in members if group == name]) for name in names}


def _fitting_ticks(x: Axis) -> Ticks:
    found = ticks(x.low, x.high, most=11)
    widest = LETTER_WIDTH * max(map(len, found.labels)) + 10
    if len(found.labels) * widest > x.end - x.start:
        return ticks(x.low, x.high, most=max(3, int((x.end - x.start) / widest)))
    return found


def _frame(plot: Plot, x: Axis, y: Axis, x_ticks: Ticks, y_ticks: Ticks) -> str:
    """The opening of the SVG, with its grid, axes and labels."""
    left, right, top, bottom = x.start, x.end, y.end, y.start
    across, up = x.pixels(x_ticks.values), y.pixels(y_ticks.values)
    grid = repeated(f"M%.1f {top}V{bottom}", across) + repeated(f"M{left} %.1fH{right}", up)
    x_texts = repeated('<text x="%.1f">%s</text>', across, x_ticks.labels)
    y_texts = repeated('<text y="%.1f">%s</text>', up, y_ticks.labels)
    alt, height = escape(one_line(plot.alt)), bottom + 52
    x_label, y_label = escape(shortened(plot.x_label, WIDTH - left)), escape(shortened(plot.y_label, height - 20))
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


def _bar(bar: PlotSeries, x: Axis, y: Axis) -> str:
    (low, high), (foot, head) = x.pixels(bar.xs), y.pixels(bar.ys)
    outline = f"M{low:.1f} {foot:.1f}V{head:.1f}H{high:.1f}V{foot:.1f}z"
    return f'<path class="bar" d="{outline}" fill="#c5d8ee" stroke="{COLOURS[0]}"/>'


def _thinned(dots: PlotSeries) -> PlotSeries:
    """Of very many dots, one for each square that a dot covers: the outline and every outlier stay."""
    if len(dots.xs) <= MAX_SEPARATE_POINTS:
        return dots
    return _finite(list({(x // 4, y // 4): (x, y) for x, y in zip(*dots, strict=True)}.values()))
