"""The exact fit against sympy's Matrix and numpy's lstsq: time, memory, and correct digits on NIST's data sets.

Run `python benchmarks/fitting.py`, with BETAHAT_TEST_DATA naming a folder that holds nist/*.dat.
"""

import math
import os
import random
import re
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from fractions import Fraction
from pathlib import Path

import numpy as np
import sympy

import reference
from grader.fitting.regression import regress
from grader.fitting.summary import as_table

INPUTS = 10
CERTIFIED_DIGITS = 15

Figure = tuple[str, float, str]
"""What was measured, its value and its unit."""


def measure() -> list[Figure]:
    figures = [*_against_others(), *_growth()]
    if folder := os.environ.get("BETAHAT_TEST_DATA"):
        figures += _accuracy(Path(folder) / "nist")
    return figures


def _seconds(job: Callable[[], object], repeats: int = 1) -> float:
    """The least CPU time of some runs."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return min(times)


def _data(rows: int) -> list[list[str]]:
    """Decimal text as a file holds it, with the response first."""
    rng = random.Random(1)
    return [[f"{rng.gauss(50, 20):.3f}" for _ in range(1 + INPUTS)] for _ in range(rows)]


def _against_others() -> Iterator[Figure]:
    small = _seconds(lambda: [reference.fit([0, 1, 2, 3], [1, 3, 2, 6]).coefficients for _ in range(1000)], 3)
    yield "4 × 2, reference", small, "ms"

    table = [list(map(sympy.Rational, row)) for row in _data(2000)]
    X, y = [row[1:] for row in table], [row[0] for row in table]
    design, response = _matrices(X, y)
    floats = np.array(design, dtype=float), np.array(y, dtype=float)
    ours = _seconds(lambda: reference.fit(X, y).coefficients, 5)
    building = _seconds(lambda: _matrices(X, y), 3)
    solving = _seconds(lambda: (design.T * design).solve(design.T * response), 3)
    yield "2,000 × 10, reference", 1000 * ours, "ms"
    yield "2,000 × 10, sympy Matrix", 1000 * (building + solving), "ms"
    yield "2,000 × 10, numpy lstsq, inexact", 1000 * _seconds(lambda: np.linalg.lstsq(*floats), 5), "ms"
    yield "speed-up over sympy Matrix, from the same rows", (building + solving) / ours, "times"
    yield "speed-up over sympy Matrix, its matrices ready", solving / ours, "times"


def _matrices(X: list[list[sympy.Rational]], y: list[sympy.Rational]) -> tuple[sympy.Matrix, sympy.Matrix]:
    return sympy.Matrix([[1, *row] for row in X]), sympy.Matrix(y)


def _growth() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "data.csv"
        header = ["y", *(f"x{number}" for number in range(INPUTS))]
        for rows in 10_000, 100_000:
            path.write_text("\n".join(map(",".join, [header, *_data(rows)])), encoding="utf-8")
            yield f"{rows:,} × 10, CSV to coefficient table", _seconds(lambda: as_table(regress(path, "y ~ ."))), "s"
        tracemalloc.start()
        as_table(regress(path, "y ~ ."))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        yield "100,000 × 10, peak of Python's heap", peak / 1e6, "MB"


def _accuracy(folder: Path) -> Iterator[Figure]:
    for path in sorted(folder.glob("*.dat")):
        lines = path.read_text(encoding="ascii").splitlines()
        certified = {int(b[1]): Fraction(b[2]) for line in lines[30:60] if (b := re.match(r"\s*B(\d+)\s+(\S+)", line))}
        table = [list(map(Fraction, line.split())) for line in lines[60:] if line.strip()]
        y = [row[0] for row in table]
        X = [[row[1] ** b for b in certified] if len(row) == 2 else [1, *row[1:]] for row in table]
        exact = reference.fit(X, y, intercept=False).coefficients
        inexact = np.linalg.lstsq(np.array(X, dtype=float), np.array(y, dtype=float))[0]
        for name, estimates in ("reference", exact), ("numpy lstsq", inexact):
            digits = min(map(_correct_digits, estimates, certified.values()))
            yield f"NIST {path.stem}, worst coefficient, {name}", digits, "digits"


def _correct_digits(estimate: object, certified: Fraction) -> int:
    """The most significant digits to which the estimate is within half a unit of the certified value."""
    error = abs(reference.exact(estimate) - certified)
    leading = math.floor(math.log10(abs(certified)))
    units = {digits: Fraction(10) ** (leading - digits + 1) for digits in range(1, CERTIFIED_DIGITS + 1)}
    return max((digits for digits, unit in units.items() if 2 * error <= unit), default=0)


if __name__ == "__main__":
    for label, value, unit in measure():
        print(f"{label:<52}{value:>10.4g} {unit}")
