"""The exact fit against sympy's Matrix and numpy's lstsq: time, memory, and correct digits on NIST's data sets.

Also a data exercise against statsmodels.

Run `python -m benchmarks fitting`, with BETAHAT_TEST_DATA naming a folder that holds nist/*.dat.
"""

import io
import json
import math
import os
import random
import re
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
import sympy
from statsmodels.stats.outliers_influence import variance_inflation_factor

import reference
from grader.fitting.regression import regress
from grader.fitting.summary import as_table
from grader.generate.exercise import Exercise
from grader.generate.frozen import freeze, thaw

INPUTS = 10
CERTIFIED_DIGITS = 15

Figure = tuple[str, float, str]
"""What was measured, its value and its unit."""


def measure() -> list[Figure]:
    figures = [*_against_others(), *_growth(), *_data_exercise()]
    if folder := os.environ.get("BETAHAT_TEST_DATA"):
        figures += _accuracy(Path(folder) / "nist")
    return figures


def _seconds(job: Callable[[], object], repeats: int = 1) -> float:
    """The least CPU time of some runs."""
    times = []
    for _ in range(repeats):
        start = time.thread_time()
        job()
        times.append(time.thread_time() - start)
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


def _data_exercise() -> Iterator[Figure]:
    """The worked example of docs/data.md: 6 coefficients, a partial F test, an interval, a VIF and diagnostics."""
    page = (Path(__file__).parents[1] / "docs" / "data.md").read_text(encoding="utf-8")
    source = page.split("```yaml\n")[1].split("```")[0]
    drawing = {}
    with tempfile.TemporaryDirectory() as folder:
        for rows in 200, 2000:
            path = Path(folder) / f"houses-{rows}.yaml"
            path.write_text(source.replace("size=200", f"size={rows}"), encoding="utf-8")
            drawing[rows], issuing, marking, theirs, record = _costs(Exercise.at(path))
            yield f"{rows:,}-row exercise, drawing the data and all keys", drawing[rows], "ms"
            yield f"{rows:,}-row exercise, that with its file and record", issuing, "ms"
            yield f"{rows:,}-row exercise, marking from the record", marking, "ms"
            yield f"{rows:,}-row exercise, statsmodels' numbers alone", theirs, "ms"
            yield f"{rows:,}-row exercise, one student's record", record / 1000, "kB"
    yield "drawing 2,000 rows over drawing 200", drawing[2000] / drawing[200], "times"


def _costs(exercise: Exercise) -> tuple[float, float, float, float, int]:
    """The median CPU milliseconds to draw, to issue, to mark and for statsmodels, and the bytes in the record."""
    # This thread alone is timed, since the threads of a linear-algebra library go on spinning after their work.
    drawing, issuing, marking, theirs = [], [], [], []
    for seed in range(15):
        start = time.thread_time()
        variant = exercise.draw(seed)
        keys = variant.keys
        drawing.append(time.thread_time() - start)
        text, record = variant.files["houses.csv"], json.dumps(freeze(variant))
        drawn = time.thread_time()
        thaw(exercise, json.loads(record)).mark(keys)
        issuing.append(drawn - start)
        marking.append(time.thread_time() - drawn)
        theirs.append(_seconds(partial(_by_statsmodels, pd.read_csv(io.StringIO(text)))))
    return 1000 * median(drawing), 1000 * median(issuing), 1000 * median(marking), 1000 * median(theirs), len(record)


def _by_statsmodels(houses: pd.DataFrame) -> object:
    fit = smf.ols("price ~ area + rooms + age + district", houses).fit()
    test = fit.compare_f_test(smf.ols("price ~ area + rooms + age", houses).fit())
    house = pd.DataFrame([{"area": 140, "rooms": 5, "age": 20, "district": "North"}])
    influence = fit.get_influence()
    vif = variance_inflation_factor(fit.model.exog, fit.model.exog_names.index("area"))
    return test, fit.get_prediction(house).conf_int(obs=True), vif, influence.hat_matrix_diag, influence.cooks_distance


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
