"""Tables and plots as plain records, which any output format can draw."""

from dataclasses import dataclass
from typing import Any

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Table:
    """Rows of values under a header."""

    header: tuple[str, ...]
    rows: tuple[tuple[Any, ...], ...]


@dataclass(frozen=True, slots=True)
class Line:
    """The line y = intercept + slope·x, across the whole plot."""

    intercept: float
    slope: float
    label: str = ""


@dataclass(frozen=True, slots=True)
class Plot:
    """Points and lines on one pair of axes. `x_range` is needed only where there are no points."""

    points: tuple[Point, ...]
    lines: tuple[Line, ...]
    x_label: str
    y_label: str
    alt: str
    x_range: tuple[float, float] | None = None
