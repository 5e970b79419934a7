"""A regression as a coefficient table, as fractions, as JSON, and as a residual plot."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from flint import fmpq
from sympy import Expr

from grader.errors import UserError
from grader.fitting.regression import Regression
from grader.maths.figures import Plot, PlotLine
from grader.text import counted, without_controls
from reference import Undefined


@dataclass(frozen=True, slots=True)
class Statistics:
    """What is reported of a fit, with None for what is undefined, and the reasons among the notes."""

    by_term: dict[str, Sequence[Expr | None]]
    overall: dict[str, Expr | None]
    notes: list[str]


def _statistics(regression: Regression) -> Statistics:
    fit, notes = regression.fit, list(regression.notes)

    def defined(name: str, otherwise: Any) -> Any:
        try:
            return getattr(fit, name)
        except Undefined as error:
            notes.append(str(error))
            return otherwise

    blank = [None] * len(fit.names)
    by_term = {name: defined(name, blank) for name in ("coefficients", "standard_errors", "t", "p_values")}
    overall = {name: defined(name, None) for name in ("r_squared", "adjusted_r_squared", "sigma", "rss")}
    if not fit.intercept:
        notes.append("With no intercept, R² is measured about 0, not about the mean.")
    return Statistics(by_term, overall, list(dict.fromkeys(notes)))


def as_table(regression: Regression) -> str:
    statistics = _statistics(regression)
    rows = [
        (name, _decimal(estimate, 8), _decimal(error, 7), _decimal(t, 5), _decimal(p, 4))
        for name, estimate, error, t, p in zip(regression.fit.names, *statistics.by_term.values(), strict=True)
    ]
    r_squared, adjusted, sigma, _ = (_decimal(value, 6) for value in statistics.overall.values())
    body = [
        *_aligned([("", "Estimate", "Std. error", "t", "p-value"), *rows]),
        "",
        f"Residual standard error: {sigma} on {counted(regression.fit.df, 'degree')} of freedom",
        f"R²: {r_squared}   Adjusted R²: {adjusted}",
    ]
    return _report(regression, body, statistics.notes)


def as_fractions(regression: Regression) -> str:
    statistics, names = _statistics(regression), regression.fit.names
    width = max(map(len, names))
    body = []
    for title, key in ("Estimates", "coefficients"), ("Standard errors", "standard_errors"):
        values = zip(names, statistics.by_term[key], strict=True)
        body += [title, *(f"  {name:<{width}}  {_exact(value) or 'undefined'}" for name, value in values), ""]
    for title, key in ("RSS", "rss"), ("Residual standard error", "sigma"), ("R²", "r_squared"):
        body.append(f"{title}: {_exact(statistics.overall[key]) or 'undefined'}")
    return _report(regression, body, statistics.notes)


def as_json(regression: Regression, *, fractions: bool) -> str:
    """`fractions` adds the exact values, as text, under "exact"."""
    fit, statistics = regression.fit, _statistics(regression)
    document: dict[str, Any] = {
        "formula": str(regression.formula),
        "n": fit.n,
        "dropped_rows": regression.dropped,
        "df": fit.df,
        **{key: dict(zip(fit.names, map(_float, row), strict=True)) for key, row in statistics.by_term.items()},
        **{key: _float(value) for key, value in statistics.overall.items()},
        "notes": statistics.notes,
    }
    if fractions:
        document["exact"] = {
            key: dict(zip(fit.names, map(_exact, statistics.by_term[key]), strict=True))
            for key in ("coefficients", "standard_errors")
        } | {key: _exact(value) for key, value in statistics.overall.items()}
    return json.dumps(document, indent=2)


def residual_plot(regression: Regression) -> Plot:
    fit = regression.fit
    try:
        points = tuple(zip(fit.fitted_column.floats(), fit.residual_column.floats(), strict=True))
    except OverflowError:
        raise UserError("The values are too large to plot. Rescale the response.") from None
    alt = f"Residuals against fitted values for {regression.formula}."
    return Plot(points, (PlotLine(0, 0),), f"Fitted {regression.formula.response}", "Residual", alt)


def _report(regression: Regression, body: Sequence[str], notes: Sequence[str]) -> str:
    lines = [
        f"{regression.formula}   ({counted(regression.fit.n, 'row')})",
        "",
        *body,
        *([""] if notes else []),
        *notes,
    ]
    # A level's name comes from the data file, and must not steer the terminal.
    return "\n".join(without_controls(" ".join(line.splitlines()), " ") for line in lines)


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows]


def _decimal(value: Expr | None, digits: int) -> str:
    if value is None:
        return "undefined"
    number = _float(value)
    return (
        f"{number:.{digits}g}" if number is not None and (abs(number) > 1e-300 or not value) else str(value.n(digits))
    )


def _float(value: Expr | None) -> float | None:
    number = math.inf if value is None else float(value.n(30))
    return number if math.isfinite(number) else None


def _exact(value: Expr | None) -> str | None:
    """flint writes the digits, as Python refuses to for more than 4,300 of them."""
    if value is None:
        return None
    return str(fmpq(value.p, value.q)) if value.is_Rational else f"sqrt({_exact(value**2)})"
