"""Formulas, tables, plots and pictures as plain records, which any output format can draw."""

import base64
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from grader.errors import Place

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Table:
    """Rows of values under a header. With `across` it is shown on its side, the headings down the left."""

    header: tuple[Any, ...]
    rows: tuple[tuple[Any, ...], ...]
    across: bool = False

    def laid_out(self) -> tuple[tuple[Any, ...], ...]:
        """Every cell, headings included, in the rows that are shown."""
        rows = (self.header, *self.rows)
        return tuple(zip(*rows, strict=True)) if self.across else rows


@dataclass(frozen=True, slots=True)
class PlotLine:
    """The line y = intercept + slope·x, across the whole plot."""

    intercept: float
    slope: float
    label: str = ""


@dataclass(frozen=True, slots=True)
class PlotCurve:
    """A line that joins points in their order."""

    points: tuple[Point, ...]
    label: str = ""


class PlotBar(NamedTuple):
    """A histogram's bar, which stands on the x axis from `low` to `high`."""

    low: float
    high: float
    height: float


@dataclass(frozen=True, slots=True)
class Plot:
    """Points, lines, curves and bars on one pair of axes.

    `groups` is empty, or names each point's group. `x_range` is needed only where there is nothing but lines.
    """

    points: tuple[Point, ...]
    lines: tuple[PlotLine, ...]
    x_label: str
    y_label: str
    alt: str
    x_range: tuple[float, float] | None = None
    groups: tuple[str, ...] = ()
    curves: tuple[PlotCurve, ...] = ()
    bars: tuple[PlotBar, ...] = ()

    @property
    def numbers(self) -> tuple[object, ...]:
        """What the plot tells its reader, without its wording. Issued records hold a digest of this."""
        numbers = self.points, [(line.intercept, line.slope) for line in self.lines]
        if not (self.groups or self.curves or self.bars):
            return numbers
        order = {name: index for index, name in enumerate(dict.fromkeys(self.groups))}
        groups = [order[name] for name in self.groups]
        return *numbers, groups, [curve.points for curve in self.curves], list(map(tuple, self.bars))


@dataclass(frozen=True, slots=True)
class Picture:
    """An author's own image. `kind` is png, jpeg or svg, and `size` is in pixels; an SVG has none."""

    kind: str
    data: bytes = field(repr=False)
    size: tuple[int, int] | None = None
    alt: str = ""

    @property
    def uri(self) -> str:
        """The image as a `data:` address."""
        return f"data:image/{self.kind.replace('svg', 'svg+xml')};base64,{base64.b64encode(self.data).decode()}"


@dataclass(frozen=True, slots=True)
class Printout:
    """Lines of fixed-width text whose columns must stay aligned, such as a program's output."""

    text: str


class Maths(NamedTuple):
    """A formula in LaTeX, and where in its spec it stands."""

    latex: str
    display: bool = False
    place: Place | None = None
