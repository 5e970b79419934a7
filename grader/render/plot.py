"""Draws a plot as a self-contained SVG. A plotting library would cost more than the rest of the sheet."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from importlib.resources import files
from itertools import cycle
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined, Template

from grader.maths.figures import Plot, PlotLine, Point
from grader.text import without_controls

WIDTH = 520
PLOT_HEIGHT = 270
LETTER_WIDTH = 7.4
"""A generous mean for the 13-pixel font: the viewer chooses the typeface, so text cannot be measured."""
LEGEND_ROW = 20
LEGEND_SAMPLE = 40
MAX_SEPARATE_POINTS = 2000
LARGEST = 1e300

COLOURS = ("#b3401a", "#1b7355", "#6d43a3", "#222222", "#8a6400", "#a3276e")
DASHES = ("none", "9 5", "2 4", "11 4 2 4", "18 5", "9 3 2 3 2 3", "5 9")


@dataclass(frozen=True, slots=True)
class Axis:
    """Maps the values from `low` to `high` onto the pixels from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def pixel(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return round(10 * (self.start + share * (self.end - self.start))) / 10


class Stroke(NamedTuple):
    y1: float
    y2: float
    colour: str
    dashes: str


class Key(NamedTuple):
    """An entry of the legend."""

    x: int
    y: int
    label: str
    line: int


def svg(plot: Plot) -> str:
    """The plot on its own white ground, so that it reads the same on a dark page."""
    points = [(x, y) for x, y in plot.points if abs(x) < LARGEST and abs(y) < LARGEST]
    x_low, x_high = _extent([x for x, _ in points] + list(plot.x_range or ()), 0.05 if points else 0)
    ends = [(_height(line, x_low), _height(line, x_high)) for line in plot.lines]
    y_low, y_high = _extent([y for _, y in points] + [y for pair in ends for y in pair], 0.06)

    y_ticks = _ticks(y_low, y_high, most=8)
    left = round(40 + LETTER_WIDTH * max(len(label) for _, label in y_ticks))
    legend = _legend(plot.lines, left)
    top = legend[-1].y + 16 if legend else 14
    x = Axis(x_low, x_high, left, WIDTH - 24)
    y = Axis(y_low, y_high, top + PLOT_HEIGHT, top)
    x_ticks = _ticks(x_low, x_high, most=11)
    widest = LETTER_WIDTH * max(len(label) for _, label in x_ticks) + 10
    if len(x_ticks) * widest > x.end - x.start:
        x_ticks = _ticks(x_low, x_high, most=max(3, int((x.end - x.start) / widest)))

    return _template().render(
        width=WIDTH,
        left=x.start,
        right=x.end,
        top=y.end,
        bottom=y.start,
        alt=_printable(plot.alt),
        x_label=_shortened(plot.x_label, x.end - x.start),
        y_label=_shortened(plot.y_label, PLOT_HEIGHT + 30),
        x_ticks=[(x.pixel(value), label) for value, label in x_ticks],
        y_ticks=[(y.pixel(value), label) for value, label in y_ticks],
        radius=3.6 if len(points) <= 100 else 2.6,
        dots=_thinned([(x.pixel(across), y.pixel(up)) for across, up in points]),
        strokes=[
            Stroke(y.pixel(first), y.pixel(last), colour, dashes)
            for (first, last), colour, dashes in zip(ends, cycle(COLOURS), cycle(DASHES))
        ],
        legend=legend,
    )


@cache
def _template() -> Template:
    source = files("grader.render").joinpath("templates/plot.svg").read_text(encoding="utf-8")
    return Environment(autoescape=True, trim_blocks=True, undefined=StrictUndefined).from_string(source)


def _height(line: PlotLine, x: float) -> float:
    return max(-LARGEST, min(LARGEST, line.intercept + line.slope * x))


def _extent(values: Sequence[float], margin: float) -> tuple[float, float]:
    """A range that holds the values with a share to spare at each end, and is never empty."""
    low, high = min(values, default=0.0), max(values, default=1.0)
    spare = (high - low) * margin
    if high - low <= max(abs(high) * 1e-12, 1 / LARGEST):
        spare = abs(high) / 10 if abs(high) > 1 / LARGEST else 1
    return low - spare, high + spare


def _ticks(low: float, high: float, most: int) -> list[tuple[float, str]]:
    """The multiples in the range of 1, 2 or 5 times a power of ten, with their labels."""
    rough = (high - low) / most
    power = math.floor(math.log10(rough))
    step = Decimal(next((size for size in (1, 2, 5) if size * 10.0**power > rough), 10)).scaleb(power).normalize()
    values = [count * step for count in range(math.ceil(low / float(step)), math.floor(high / float(step)) + 1)]
    plain = -6 <= step.adjusted() <= 6
    labels = [
        f"{value:f}" if plain else f"{value.normalize():e}".replace("+", "") if value else "0" for value in values
    ]
    return [(float(value), label.replace("-", "−")) for value, label in zip(values, labels, strict=True)]


def _legend(lines: Sequence[PlotLine], left: int) -> list[Key]:
    """Rows of keys above the plot, where they can hide no point."""
    keys = []
    x, y = left, LEGEND_ROW
    for index, line in enumerate(lines):
        if label := _shortened(line.label, WIDTH - left - LEGEND_SAMPLE):
            width = round(LEGEND_SAMPLE + LETTER_WIDTH * len(label))
            if x > left and x + width > WIDTH:
                x, y = left, y + LEGEND_ROW
            keys.append(Key(x, y, label, index))
            x += width + 14
    return keys


def _thinned(dots: list[Point]) -> list[Point]:
    """Of very many dots, one for each square that a dot covers: the outline and every outlier stay."""
    if len(dots) <= MAX_SEPARATE_POINTS:
        return dots
    return list({(x // 4, y // 4): (x, y) for x, y in dots}.values())


def _printable(text: str) -> str:
    """One line, without the characters that XML forbids."""
    return " ".join(without_controls(text, " ").split())


def _shortened(text: str, pixels: float) -> str:
    text, letters = _printable(text), int(pixels / (LETTER_WIDTH - 1))
    return text if len(text) <= letters else f"{text[: letters - 1]}…"
