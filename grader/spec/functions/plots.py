"""Plots"""

import math
from bisect import bisect_right
from collections import Counter
from fractions import Fraction
from itertools import pairwise

from grader.maths import printing
from grader.maths.figures import Plot, PlotBar, PlotCurve, PlotLine, Point
from grader.maths.symbolic import as_sympy
from grader.maths.values import Value, approximate, is_symbolic

_MOST_GROUPS = 8
_MOST_BINS = 200
_CURVE_STEPS = 60


def _float(x: Value) -> float:
    top, bottom = approximate(x).as_integer_ratio()
    return top / bottom


def _points(x: Value, y: Value) -> tuple[Point, ...]:
    if len(x) != len(y):
        raise ValueError(f"x has {len(x)} values and y has {len(y)}; they should be of one length")
    return tuple(zip(map(_float, x), map(_float, y), strict=True))


def _strokes(lines: Value) -> tuple[tuple[PlotLine, ...], tuple[PlotCurve, ...]]:
    if type(lines) is not tuple or not all(type(entry) in (PlotLine, PlotCurve) for entry in lines):
        raise TypeError("`lines` should be a list of line(intercept, slope) or curve(x, y)")
    return tuple([each for each in lines if type(each) is PlotLine]), tuple([c for c in lines if type(c) is PlotCurve])


def line(intercept: Value, slope: Value, label: str = "") -> PlotLine:
    """A straight line for `plot`."""
    return PlotLine(_float(intercept), _float(slope), str(label))


def curve(x: Value, y: Value, label: str = "") -> PlotCurve:
    """A curve for `plot` or `histogram`. With two lists it joins their points from left to right.
    `curve([0, 5], 1 + t**2)` draws an expression in one symbol over a range."""
    if is_symbolic(y):
        y = as_sympy(y)
        if len(y.free_symbols) != 1 or len(x) != 2:
            raise ValueError("the curve of an expression needs a range [low, high], and exactly one symbol")
        from sympy import Rational

        (symbol,), (low, high) = y.free_symbols, (Fraction(approximate(end)) for end in x)
        x = [low + (high - low) * step / _CURVE_STEPS for step in range(_CURVE_STEPS + 1)]
        y = [y.xreplace({symbol: Rational(at)}).evalf() for at in x]
        if undefined := [at for at, height in zip(x, y, strict=True) if not (height.is_real and height.is_finite)]:
            raise ValueError(f"the curve has no value at {float(undefined[0]):g}. Give a range that avoids it")
        return PlotCurve(tuple(zip(map(float, x), map(float, y), strict=True)), str(label))
    if len(points := sorted(_points(x, y))) < 2:
        raise ValueError("a curve needs at least two points")
    return PlotCurve(tuple(points), str(label))


def plot(
    x: Value = (),
    y: Value = (),
    *,
    alt: str,
    groups: Value = (),
    lines: Value = (),
    x_label: str = "x",
    y_label: str = "y",
    x_range: Value = None,
) -> Plot:
    """A scatter plot. `groups` names each point's group, and `lines` lists lines and curves. `alt` describes it to a
    reader who cannot see it, and must not give the answer away. A plot of lines alone needs `x_range=[low, high]`."""
    straight, curves = _strokes(lines)
    if not (x or x_range or curves):
        raise ValueError("a plot needs points, a curve or an x_range")
    if groups and (isinstance(groups, str) or len(groups) != len(x)):
        raise ValueError("`groups` should be a list with an entry for each point")
    names = tuple(map(printing.plain, groups))
    if len(set(names)) > _MOST_GROUPS:
        raise ValueError(f"a plot can tell at most {_MOST_GROUPS} groups apart, and this has {len(set(names))}")
    span = (_float(x_range[0]), _float(x_range[1])) if x_range else None
    return Plot(_points(x, y), straight, str(x_label), str(y_label), str(alt), span, names, curves)


def _edges(low: Fraction, high: Fraction, count: int) -> list[Fraction]:
    """About `count` bins that cover the range, each as wide as 1, 2 or 5 times a power of ten."""
    rough = (high - low) / count or Fraction(1)
    power = Fraction(10) ** math.floor(math.log10(rough))
    width = min((size * power for size in (1, 2, 5, 10)), key=lambda width: max(width / rough, rough / width))
    first = math.floor(low / width)
    return [step * width for step in range(first, max(math.ceil(high / width), first + 1) + 1)]


def histogram(
    x: Value, *, alt: str, bins: Value = None, lines: Value = (), x_label: str = "x", y_label: str = "Count"
) -> Plot:
    """A histogram of counts. `bins` is how many bars of equal width there are, or a list of their edges; by default the
    edges are round numbers. A value on an edge counts in the bar to its right, or in the last bar."""
    if not (values := [Fraction(approximate(entry)) for entry in x]):
        raise ValueError("a histogram needs at least one value")
    low, high = min(values), max(values)
    if bins is None:
        edges = _edges(low, high, math.ceil(math.log2(len(values))) + 1)
    elif type(bins) is int and 0 < bins <= _MOST_BINS:
        edges = [low + (high - low or Fraction(1)) * step / bins for step in range(bins + 1)]
    elif type(bins) is tuple and 1 < len(bins) <= _MOST_BINS + 1:
        edges = [Fraction(approximate(edge)) for edge in bins]
    else:
        raise ValueError(f"`bins` should be a whole number from 1 to {_MOST_BINS}, or a list of edges")
    if any(left >= right for left, right in pairwise(edges)) or low < edges[0] or high > edges[-1]:
        raise ValueError(f"the edges in `bins` should rise, and reach from {float(low):g} to {float(high):g}")
    counts = Counter(min(bisect_right(edges, value), len(edges) - 1) for value in values)
    bars = tuple(PlotBar(float(left), float(right), counts[i]) for i, (left, right) in enumerate(pairwise(edges), 1))
    straight, curves = _strokes(lines)
    return Plot((), straight, str(x_label), str(y_label), str(alt), curves=curves, bars=bars)


def qq_plot(x: Value, *, alt: str, x_label: str = "Normal quantile", y_label: str = "Sample quantile") -> Plot:
    """A normal quantile plot with a line through the quartiles, as R's `qqnorm` and `qqline` draw it."""
    from statistics import NormalDist, quantiles

    if (n := len(x)) < 2:
        raise ValueError("a quantile plot needs at least two values")

    def normal(share: float) -> float:
        return round(NormalDist().inv_cdf(share), 6)  # rounded, so that every machine's record of it is the same

    ordered, offset = sorted(map(_float, x)), 3 / 8 if n <= 10 else 1 / 2
    points = tuple((normal((rank - offset) / (n + 1 - 2 * offset)), value) for rank, value in enumerate(ordered, 1))
    lower, _, upper = quantiles(ordered, method="inclusive")
    through = PlotLine((lower + upper) / 2, (upper - lower) / (2 * normal(3 / 4)))
    return Plot(points, (through,), str(x_label), str(y_label), str(alt))
