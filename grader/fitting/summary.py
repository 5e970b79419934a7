"""A regression as a coefficient table, as fractions, as JSON, and as a residual plot."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from flint import fmpq
from sympy import Expr

from grader.errors import UserError
from grader.fitting.printout import aligned
from grader.fitting.regression import Regression
from grader.fitting.sections import FitSection
from grader.maths.figures import Plot, PlotLine
from grader.text import counted, without_controls
from reference import Fit, Undefined

OVERALL = ("r_squared", "adjusted_r_squared", "sigma", "rss", "f_statistic", "f_p_value", "aic", "bic")


@dataclass(frozen=True, slots=True)
class FitStatistics:
    """The statistics that a report gives of a fit. One that is undefined is None, and a note says why."""

    by_term: dict[str, Sequence[Expr | None]]
    overall: dict[str, Expr | None]
    notes: list[str]


def _statistics(regression: Regression[Fit]) -> FitStatistics:
    fit, notes = regression.fit, list(regression.notes)

    def defined(name: str, otherwise: Any) -> Any:
        try:
            return getattr(fit, name)
        except Undefined as error:
            notes.append(str(error))
            return otherwise

    blank = [None] * len(fit.names)
    by_term = {name: defined(name, blank) for name in ("coefficients", "standard_errors", "t", "p_values")}
    overall = {name: defined(name, None) for name in OVERALL}
    if not fit.intercept:
        notes.append("With no intercept, R² is measured about 0, not about the mean.")
    return FitStatistics(by_term, overall, list(dict.fromkeys(notes)))


def as_table(regression: Regression[Fit], sections: Sequence[FitSection] = ()) -> str:
    """The report as text, with a table of coefficients in decimals."""
    statistics = _statistics(regression)
    rows = [
        (name, _decimal(estimate, 8), _decimal(error, 7), _decimal(t, 5), _decimal(p, 4))
        for name, estimate, error, t, p in zip(regression.fit.names, *statistics.by_term.values(), strict=True)
    ]
    r_squared, adjusted, sigma, _, f, _, aic, bic = (_decimal(value, 6) for value in statistics.overall.values())
    degrees, p = f"{regression.fit.model_df} and {regression.fit.df}", _decimal(statistics.overall["f_p_value"], 4)
    body = [
        *aligned([("", "Estimate", "Std. error", "t", "p-value"), *rows]),
        "",
        f"Residual standard error: {sigma} on {counted(regression.fit.df, 'degree')} of freedom",
        f"R²: {r_squared}   Adjusted R²: {adjusted}",
        f"F: {f} on {degrees} degrees of freedom   p-value: {p}",
        f"AIC: {aic}   BIC: {bic}",
    ]
    return _report(regression, body, statistics.notes, sections)


def as_fractions(regression: Regression[Fit], sections: Sequence[FitSection] = ()) -> str:
    """The report as text, with exact values."""
    statistics, names = _statistics(regression), regression.fit.names
    width = max(map(len, names))
    body = []
    for title, key in ("Estimates", "coefficients"), ("Standard errors", "standard_errors"):
        values = zip(names, statistics.by_term[key], strict=True)
        body += [title, *(f"  {name:<{width}}  {_exact(value) or 'undefined'}" for name, value in values), ""]
    for title, key in ("RSS", "rss"), ("Residual standard error", "sigma"), ("R²", "r_squared"), ("F", "f_statistic"):
        body.append(f"{title}: {_exact(statistics.overall[key]) or 'undefined'}")
    return _report(regression, body, statistics.notes, sections)


def as_json(regression: Regression[Fit], sections: Sequence[FitSection] = (), *, fractions: bool) -> str:
    """The report as JSON. `fractions` adds the exact values, as text, under "exact"."""
    fit, statistics = regression.fit, _statistics(regression)
    document: dict[str, Any] = {
        "formula": str(regression.formula),
        "n": fit.n,
        "dropped_rows": regression.frame.dropped,
        "df": fit.df,
        "model_df": fit.model_df,
        **{key: dict(zip(fit.names, map(_float, row), strict=True)) for key, row in statistics.by_term.items()},
        **{key: _float(value) for key, value in statistics.overall.items()},
        **{section.key: _section_records(section) for section in sections},
        "notes": [*statistics.notes, *(note for section in sections for note in section.notes)],
    }
    if fractions:
        document["exact"] = {
            key: dict(zip(fit.names, map(_exact, statistics.by_term[key]), strict=True))
            for key in ("coefficients", "standard_errors")
        } | {key: _exact(statistics.overall[key]) for key in OVERALL[:5]}
    return json.dumps(document, indent=2)


def residual_plot(regression: Regression[Fit]) -> Plot:
    """The residuals against the fitted values."""
    fit = regression.fit
    try:
        points = tuple(zip(fit.fitted_column.floats(), fit.residual_column.floats(), strict=True))
    except OverflowError:
        raise UserError("The values are too large to plot. Rescale the response.") from None
    alt = f"Residuals against fitted values for {regression.formula}."
    return Plot(points, (PlotLine(0, 0),), f"Fitted {regression.formula.response}", "Residual", alt)


def _report(
    regression: Regression[Fit], body: Sequence[str], notes: Sequence[str], sections: Sequence[FitSection]
) -> str:
    lines = [
        f"{regression.formula}   ({counted(regression.fit.n, 'row')})",
        "",
        *body,
        *([""] if notes else []),
        *notes,
        *(line for section in sections for line in _section_lines(section)),
    ]
    # A level's name comes from the data file, and must not steer the terminal.
    return "\n".join(without_controls(" ".join(line.splitlines()), " ") for line in lines)


def _section_lines(section: FitSection) -> list[str]:
    def written(key: str, value: Any) -> str:
        return str(value) if type(value) in (str, int) else _decimal(value, 4 if key == "p_value" else 6)

    rows = [list(map(written, section.columns, row)) for row in section.rows]
    head = [list(section.columns.values())] if any(section.columns.values()) else []
    return ["", section.title, *(line.rstrip() for line in aligned([*head, *rows])), *section.notes]


def _section_records(section: FitSection) -> list[dict[str, Any]]:
    def plain(value: Any) -> Any:
        return None if value == "" else value if type(value) in (str, int) else _float(value)

    return [dict(zip(section.columns, map(plain, row), strict=True)) for row in section.rows]


def _decimal(value: Expr | None, digits: int) -> str:
    if value is None:
        return "undefined"
    if type(value) is float:
        return f"{value:.{digits}g}"
    number = _float(value)
    return (
        f"{number:.{digits}g}" if number is not None and (abs(number) > 1e-300 or not value) else str(value.n(digits))
    )


def _float(value: Expr | None) -> float | None:
    number = math.inf if value is None else value if type(value) is float else float(value.n(30))
    return number if math.isfinite(number) else None


def _exact(value: Expr | None) -> str | None:
    """A value as a fraction, or the root of one. flint writes the digits, as Python stops at 4,300 of them."""
    if value is None:
        return None
    return str(fmpq(value.p, value.q)) if value.is_Rational else f"sqrt({_exact(value**2)})"
