"""Random draws"""

from collections.abc import Callable
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache
from math import lcm

from grader.maths import rounding
from grader.maths.values import MAX_ITEMS, Ratio, Value, approximate, describe, from_ratios, is_rational, quotient

# The source of chance: a whole number from 0 up to, but not including, its argument. It comes last and by keyword.
Below = Callable[[int], int]
_DECIMALS = Context(prec=20)


def _no_chance(count: int) -> int:
    raise TypeError("random values are drawn only under `variables`")


def _filled(one: Callable[[], Value], size: Value) -> Value:
    if size is None:
        return one()
    rows, columns = size if type(size) is tuple else (size, None)
    if type(rows) is not int or not 0 <= rows * (columns or 1) <= MAX_ITEMS:
        raise ValueError(f"size should be a whole number, or rows and columns, for at most {MAX_ITEMS:,} entries")
    return tuple([one() if columns is None else _filled(one, columns) for _ in range(rows)])


def _listed(items: Value) -> Value:
    if type(items) is not tuple:
        raise TypeError(f"a list to draw from is needed, not {describe(items)}")
    if not items:
        raise ValueError("there is nothing to draw from")
    return items


def between(
    low: Value,
    high: Value,
    step: Value = None,
    size: Value = None,
    avoid: Value = (),
    *,
    _places: int = 0,
    _below: Below = _no_chance,
) -> Value:
    """A number from `low` to `high`, both included, that is not in the list `avoid`. `step` is one unit of the ends'
    last decimal place as written, so 0.01 for `between(1.00, 5)`, unless given. `size=4` gives a list, and
    `size=[2, 3]` a matrix."""
    if type(low) is int and type(high) is int and low <= high and step is size is None and avoid == () and not _places:
        return low + _below(high - low + 1)
    if not (is_rational(low) and is_rational(high) and (step is None or is_rational(step))):
        raise TypeError("the ends and the step of a range should be whole numbers, decimals or fractions")
    ratios = low.as_integer_ratio(), high.as_integer_ratio(), step if step is None else step.as_integer_ratio()
    first, stride, scale, count, skipped = _grid(*ratios, avoid if type(avoid) is tuple else (avoid,), _places)

    def one() -> Value:
        index = _below(count)
        for skip in skipped:
            index += index >= skip
        return quotient(first + index * stride, scale)

    return _filled(one, size)


@lru_cache(maxsize=1024)
def _grid(
    start: Ratio, end: Ratio, stride: Ratio | None, avoid: Value, places: int
) -> tuple[int, int, int, int, list[int]]:
    """A range's first value and step over a common denominator, how many values are left, and the avoided places."""
    low, high = Fraction(*start), Fraction(*end)
    digits = max(rounding.places(low), rounding.places(high), places)
    if stride is None and digits == rounding.ENDLESS:
        raise ValueError("give a step")
    step = Fraction(*stride) if stride else Fraction(1, 10**digits)
    if step <= 0 or high < low:
        raise ValueError("the range is empty: the low end comes first, and the step is positive")
    count = (high - low) // step + 1
    steps = [divmod(value - low, step) for value in avoid]
    skipped = sorted({index for index, rest in steps if not rest and 0 <= index < count})
    if len(skipped) >= count:
        raise ValueError("every value of the range is avoided")
    scale = lcm(low.denominator, step.denominator)
    return int(low * scale), int(step * scale), scale, count - len(skipped), skipped


def choice(items: Value, size: Value = None, *, _below: Below = _no_chance) -> Value:
    """One of the items; with `size`, a list of them in which one may repeat."""
    count = len(_listed(items))
    return items[_below(count)] if size is None else _filled(lambda: items[_below(count)], size)


def sample(items: Value, count: int, *, _below: Below = _no_chance) -> Value:
    """So many of the items, none twice, in random order."""
    pool = list(_listed(items))
    if not 0 <= count <= len(pool):
        raise ValueError(f"{count} cannot be drawn from a list of {len(pool)}")
    return tuple([pool.pop(_below(left)) for left in range(len(pool), len(pool) - count, -1)])


def shuffle(items: Value, *, _below: Below = _no_chance) -> Value:
    """The items in random order."""
    return sample(items, len(_listed(items)), _below=_below)


def split(size: int, training: int, *, _below: Below = _no_chance) -> Value:
    """A column of `size` labels in random order: so many 'train', and the rest 'test'. Put it in a data set, and
    take the parts with `subset`."""
    if type(size) is not int or type(training) is not int or not 0 <= training <= size <= MAX_ITEMS:
        raise ValueError("two whole numbers are needed: how many rows there are, and how many are for training")
    return shuffle(("train",) * training + ("test",) * (size - training), _below=_below)


def normal(mean: Value = 0, sd: Value = 1, size: Value = None, places: int = 2, *, _below: Below = _no_chance) -> Value:
    """A number from a normal distribution, rounded to `places`. Where `mean` or `sd` is a list there is one number
    for each entry, so `normal(3 + 2 * x, 5)` is a response with its noise. Where neither is, the number is nearly
    normal: it is a sum of twelve uniform ones, and lies within 6 `sd`."""
    if type(places) is not int or not -100 <= places <= 100:
        raise ValueError("places should be a whole number, up to 100")
    up, down = 10 ** max(places, 0), 10 ** max(-places, 0)

    def rounded(centre: Ratio, spread: Ratio, z: Ratio) -> Ratio:
        top = (centre[0] * spread[1] * z[1] + spread[0] * z[0] * centre[1]) * up
        bottom = centre[1] * spread[1] * z[1] * down
        units = (2 * abs(top) + bottom) // (2 * bottom)
        return (-units if top < 0 else units) * down, up

    lengths = {len(value) for value in (mean, sd) if type(value) is tuple}
    if not lengths:
        (centre,), (spread,) = _ratios(mean, 1), _ratios(sd, 1)
        return _filled(lambda: from_ratios([rounded(centre, spread, _nearly_normal(_below))])[0], size)
    if len(counts := lengths | ({size} - {None})) > 1:
        raise ValueError("the means, the standard deviations and the size should agree in length")
    (count,) = counts
    noise = [_standard_normal(_below).as_integer_ratio() for _ in range(count)]
    return from_ratios(map(rounded, _ratios(mean, count), _ratios(sd, count), noise))


def _nearly_normal(below: Below) -> Ratio:
    """Twelve uniform values, summed and standardised. Published seeds depend on exactly this."""
    return sum(below(2**96).to_bytes(12, "little")) - 1530, 256


def _ratios(value: Value, count: int) -> list[Ratio]:
    if type(value) is tuple:
        return [approximate(entry).as_integer_ratio() for entry in value]
    return [approximate(value).as_integer_ratio()] * count


def _standard_normal(below: Below) -> float:
    """A standard normal value, by Leva's form of the ratio of uniforms (ACM TOMS 18, 1992).

    It is the same on every platform: float arithmetic is, and the rare logarithm is Decimal's, not the C library's.
    """
    while True:
        first, second = divmod(below(2**64), 2**32)
        u, v = (first + 1) / 2**32, 1.7156 * (second / 2**32 - 0.5)
        x, y = u - 0.449871, abs(v) + 0.386595
        q = x * x + y * (0.196 * y - 0.25472 * x)
        if q < 0.27597 or (q < 0.27846 and v * v < -4 * u * u * float(Decimal(u).ln(_DECIMALS))):
            return v / u
