"""The tables that `betahat fit` adds on request: analysis of variance, diagnostics and predictions."""

import math
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import Any

from grader.errors import UserError
from grader.fitting.frame import FileFrame
from grader.fitting.regression import Regression
from grader.tables import CellTable, DecimalMark, Row, columns_named, read_table
from reference import Fit, Undefined, f_p_value

MAX_PREDICTIONS = 10_000


@dataclass(frozen=True, slots=True)
class FitSection:
    """An extra table in a fit's report. `columns` maps each JSON key to its heading; None in a row is undefined."""

    key: str
    title: str
    columns: dict[str, str]
    rows: Sequence[Sequence[Any]]
    notes: tuple[str, ...] = ()


def anova(regression: Regression[Fit]) -> FitSection:
    """Each term's sum of squares after the terms before it, as R's `anova` gives them."""
    fit = regression.fit
    squares = iter(fit.sequential_squares[fit.intercept :])
    variance = fit.rss / fit.df if fit.df else None
    rows: list[Sequence[Any]] = []
    for term, df in zip(regression.model.terms, regression.design.widths, strict=True):
        total: Any = sum(islice(squares, df))
        f = total / df / variance if variance else None
        rows.append(
            (":".join(map(str, term)), df, total, total / df, f, None if f is None else f_p_value(f, df, fit.df))
        )
    rows.append(("Residuals", fit.df, fit.rss, variance, "", ""))
    columns = {
        "term": "",
        "df": "Df",
        "sum_of_squares": "Sum of squares",
        "mean_square": "Mean square",
        "f": "F",
        "p_value": "p-value",
    }
    return FitSection("anova", "Analysis of variance, with each term added after those above it", columns, rows)


def diagnostics(regression: Regression[Fit]) -> Iterator[FitSection]:
    """Each input's VIF; each row's residual, leverage and influence; and the leave-one-out error."""
    fit = regression.fit
    assert isinstance(regression.frame, FileFrame)
    if fit.model_df:
        factors = list(zip(fit.names[fit.intercept :], fit.vif, strict=True))
        yield FitSection("vif", "Variance inflation", {"input": "", "vif": "VIF"}, factors)

    standardised = distances = [None] * fit.n
    try:
        with suppress(Undefined):  # the summary's notes say why
            standardised, distances = _floats(fit.standardised_ratios), _floats(fit.cooks_ratios)
        roots = [square and math.copysign(math.sqrt(abs(square)), square) for square in standardised]
        values = [column.floats() for column in (fit.fitted_column, fit.residual_column, fit.leverage_column)]
        left_out = _floats(fit.leave_one_out_ratios)
        press = None if None in left_out else math.fsum(error**2 for error in left_out)
    except OverflowError:
        raise UserError("The values are too large for diagnostics. Rescale the response.") from None
    rows = list(zip(regression.frame.lines, *values, roots, distances, strict=True))
    columns = {
        "line": "Line",
        "fitted": "Fitted",
        "residual": "Residual",
        "leverage": "Leverage",
        "standardised_residual": "Standardised",
        "cooks_distance": "Cook's distance",
    }
    notes = ("A row of leverage 1 has no standardised residual, Cook's distance or leave-one-out error.",)
    yield FitSection("diagnostics", "Rows, by their line in the file", columns, rows, notes * (press is None))
    errors = [("PRESS", press), ("Mean squared error", press and press / fit.n)]
    yield FitSection("leave_one_out", "Leaving each row out in turn", {"measure": "", "value": ""}, errors)


def _floats(ratios: Sequence[tuple[int, int]]) -> list[Any]:
    return [top / bottom if bottom else None for top, bottom in ratios]


def predictions(
    regression: Regression[Fit], requests: Sequence[str], level: Fraction, decimal: DecimalMark | None
) -> FitSection:
    """The prediction and its two intervals at each request: values such as "x=2, g=North", or a file of rows."""
    fit, rows = regression.fit, []
    notes: list[str] = []
    for request in requests:
        for label, inputs in _requested(regression, request, decimal, notes):
            limits = (
                [*fit.confidence_interval(inputs, level), *fit.prediction_interval(inputs, level)]
                if fit.df
                else [None] * 4
            )
            rows.append((label, fit.predict([inputs])[0], *limits))
    columns = {
        "at": "",
        "prediction": "Prediction",
        "confidence_lower": "Mean from",
        "confidence_upper": "to",
        "prediction_lower": "New value from",
        "prediction_upper": "to",
    }
    title = f"Predictions of {regression.formula.response}, with {float(100 * level):g}% intervals"
    return FitSection("predictions", title, columns, rows, tuple(notes))


def _requested(
    regression: Regression[Fit], request: str, decimal: DecimalMark | None, notes: list[str]
) -> Iterator[tuple[str, Any]]:
    """A label and the design's row for each row of a request. Dropped rows are added to `notes`."""
    names = regression.model.names()
    typed = "=" in request and not os.path.isfile(request)
    if typed:
        pairs = [pair.partition("=") for pair in re.split(r"[,;](?=[^,;=]+=)", request)]
        header, cells = (tuple(pair[side].strip(" `'\"") for pair in pairs) for side in (0, 2))
        sheet = CellTable("--predict", header, (Row(1, cells),))
    elif os.path.exists(request):
        sheet = read_table(Path(request), is_header=lambda row: all(columns_named(row, name) for name in names))
    else:
        example = ", ".join(f"{name}=…" for name in names)
        raise UserError(
            f"--predict takes a file of rows, or values such as \"{example}\". There is no file '{request}'."
        )
    if len(sheet.rows) > MAX_PREDICTIONS:
        raise UserError(f"{request} has more than the limit of {MAX_PREDICTIONS:,} rows to predict. Split it.")
    try:
        frame = FileFrame(sheet, {name: sheet.index(name) for name in names}, decimal, regression.frame)
        inputs = regression.input_rows(frame)
    except UserError as error:
        raise (UserError(f'--predict "{request}": {error.message}') if typed else error) from None
    notes += [f"{request}: {note}" for note in frame.notes]
    return zip([request] if typed else [f"{request}:{line}" for line in frame.lines], inputs, strict=True)
