"""A plot's axes: the range that each covers, its ticks, and where a value falls on it."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

LARGEST = 1e300


class Ticks(NamedTuple):
    """The values that an axis marks, and their labels."""

    values: tuple[float, ...]
    labels: tuple[str, ...]


class Axis(NamedTuple):
    """Maps the values from `low` to `high` onto the pixels from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def pixels(self, values: Iterable[float]) -> list[float]:
        """Where each value falls."""
        low, high, start, end = self
        span, length = high - low, end - start
        return [start + (value - low) / span * length for value in values]


def extent(values: Sequence[float], margin: float) -> tuple[float, float]:
    """A range that holds the values with a share to spare at each end, and is never empty."""
    low, high = (min(values), max(values)) if values else (0.0, 1.0)
    spare = (high - low) * margin
    if high - low <= max(abs(high) * 1e-12, 1 / LARGEST):
        spare = abs(high) / 10 if abs(high) > 1 / LARGEST else 1
    return low - spare, high + spare


def ticks(low: float, high: float, most: int) -> Ticks:
    """The multiples in the range of 1, 2 or 5 times a power of ten, with their labels."""
    rough = (high - low) / most
    power = math.floor(math.log10(rough))
    size = next((size for size in (1, 2, 5) if size * 10.0**power > rough), 10)
    step = float(f"{size}e{power}")
    return _labelled(size, power, math.ceil(low / step), math.floor(high / step))


@lru_cache(maxsize=1024)
def _labelled(size: int, power: int, first: int, last: int) -> Ticks:
    step = Decimal(size).scaleb(power).normalize()
    values = [count * step for count in range(first, last + 1)]
    plain = -6 <= step.adjusted() <= 6
    labels = [
        f"{value:f}" if plain else f"{value.normalize():e}".replace("+", "") if value else "0" for value in values
    ]
    return Ticks(tuple(map(float, values)), tuple(label.replace("-", "−") for label in labels))
