"""Formulas, tables and plots as plain records, which any output format can draw."""

from dataclasses import dataclass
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
class Plot:
    """Points and lines on one pair of axes. `x_range` is needed only where there are no points."""

    points: tuple[Point, ...]
    lines: tuple[PlotLine, ...]
    x_label: str
    y_label: str
    alt: str
    x_range: tuple[float, float] | None = None


class Maths(NamedTuple):
    """A formula in LaTeX, and where in its spec it stands."""

    latex: str
    display: bool = False
    place: Place | None = None
