"""A fit's summary as R or statsmodels prints it, with any cells blanked.

Each cell is written from its own value alone, and the widths from what is shown, so a blank gives nothing away.
"""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from grader.fitting.regression import Regression
from grader.maths import inexact, rounding
from grader.maths.values import Rational, approximate, tidy
from grader.text import printable
from reference import Fit

Cell = tuple[str, int | None]
"""The fit's name for a quantity, and which coefficient it belongs to, if any."""
Writer = Callable[[Rational], str]

COLUMNS = ("coefficients", "standard_errors", "t", "p_values", "intervals")
SQUARES = {"standard_errors": "variances", "t": "t_squares", "sigma": "sigma2"}
"""The quantities that are roots, each with its signed square, from which its digits are quicker to find."""
SMALLEST_P = Fraction(22, 10**17)
STARS = ((Fraction(1, 1000), "***"), (Fraction(1, 100), "**"), (Fraction(1, 20), "*"), (Fraction(1, 10), "."))


def _scientific(value: Rational, figures: int) -> str:
    power = rounding.magnitude(rounding.rounded(value, rounding.places_for_figures(value, figures)))
    return f"{rounding.fixed(value / Fraction(10) ** power, figures - 1)}e{power:+03}"


def _places(count: int, least: Rational = 0) -> Writer:
    """A writer of numbers to so many places. One that is huge, or would lose its digits, gets four figures."""

    def write(value: Rational) -> str:
        return (
            rounding.fixed(value, count) if not value or least <= abs(Fraction(value)) < 10**7 else _figures(4)(value)
        )

    return write


def _figures(count: int) -> Writer:
    def write(value: Rational) -> str:
        if value and not Fraction(1, 10**4) <= abs(Fraction(value)) < 10**7:
            return _scientific(value, count)
        near = rounding.rounded(value, rounding.places_for_figures(value, count))
        return rounding.fixed(value, max(0, rounding.places_for_figures(near, count)))

    return write


_ESTIMATE = _places(4, Fraction(1, 100))
_COMMON: Mapping[str, Writer] = {
    "coefficients": _ESTIMATE,
    "standard_errors": _ESTIMATE,
    "t": _places(3),
    "df": str,
    "model_df": str,
}
WRITERS: Mapping[str, Mapping[str, Writer]] = {
    "r": {
        **_COMMON,
        **dict.fromkeys(("sigma", "r_squared", "adjusted_r_squared", "f_statistic"), _figures(4)),
        "p_values": lambda p: "< 2e-16" if p < SMALLEST_P else _figures(3)(p),
        "f_p_value": lambda p: "< 2.2e-16" if p < SMALLEST_P else _figures(4)(p),
    },
    "statsmodels": {
        **_COMMON,
        **dict.fromkeys(("p_values", "r_squared", "adjusted_r_squared"), _places(3)),
        **dict.fromkeys(("aic", "bic", "log_likelihood"), _places(2)),
        "intervals": _places(3, Fraction(1, 100)),
        "f_statistic": _figures(4),
        "f_p_value": _figures(3),
        "n": str,
    },
}
"""For each style, how it writes each quantity that it shows."""


def cell_text(fit: Fit, style: str, cell: Cell) -> str:
    """One number of a fit's summary, as the software of this style prints it."""
    name, index = cell
    value = getattr(fit, SQUARES.get(name, name))
    number = approximate(tidy(value if index is None else value[index]))
    if name in SQUARES:
        top, bottom = number.as_integer_ratio()
        size = approximate(tidy(inexact.power((abs(top), bottom), (1, 2))))
        number = -size if top < 0 else size
    return WRITERS[style][name](number)


def printout(regression: Regression[Fit], style: str, blanks: Mapping[Cell, str]) -> str:
    """The summary, with the given marks in place of some cells."""
    fit = regression.fit

    def text(name: str, index: int | None = None) -> str:
        return blanks.get((name, index)) or cell_text(fit, style, (name, index))

    lines = (_as_r if style == "r" else _as_statsmodels)(regression, text, blanks)
    return "\n".join(printable(line).rstrip() for line in lines)


def _as_r(regression: Regression[Fit], text: Callable[..., str], blanks: Mapping[Cell, str]) -> list[str]:
    fit = regression.fit

    def stars(index: int) -> str:
        p = approximate(fit.p_values[index])
        return "" if ("p_values", index) in blanks else next((mark for limit, mark in STARS if p < limit), "")

    rows = [[name, *(text(column, index) for column in COLUMNS[:4])] for index, name in enumerate(fit.names)]
    head, *body = aligned([["", "Estimate", "Std. Error", "t value", "Pr(>|t|)"], *rows])
    lines = [
        "Call:",
        f"lm(formula = {regression.formula})",
        "",
        "Coefficients:",
        head,
        *(f"{line} {stars(index)}" for index, line in enumerate(body)),
        "---",
        "Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1",
        "",
        f"Residual standard error: {text('sigma')} on {text('df')} degrees of freedom",
        f"Multiple R-squared:  {text('r_squared')},  Adjusted R-squared:  {text('adjusted_r_squared')}",
    ]
    if fit.model_df:
        degrees = f"{text('model_df')} and {text('df')}"
        lines.append(f"F-statistic: {text('f_statistic')} on {degrees} DF,  p-value: {text('f_p_value')}")
    return lines


def _as_statsmodels(regression: Regression[Fit], text: Callable[..., str], blanks: Mapping[Cell, str]) -> list[str]:
    fit = regression.fit
    names = regression.patsy_names
    write = WRITERS["statsmodels"]["intervals"]
    rows = [
        [
            name,
            *(text(column, index) for column in COLUMNS[:4]),
            *(blanks.get(("intervals", index)) or write(approximate(limit)) for limit in limits),
        ]
        for index, (name, limits) in enumerate(zip(names, fit.coefficient_intervals(), strict=True))
    ]
    table = aligned([["", "coef", "std err", "t", "P>|t|", "[0.025", "0.975]"], *rows])
    left = [
        ("Dep. Variable:", str(regression.formula.response)),
        ("Model:", "OLS"),
        ("Method:", "Least Squares"),
        ("No. Observations:", text("n")),
        ("Df Residuals:", text("df")),
        ("Df Model:", text("model_df")),
        ("Covariance Type:", "nonrobust"),
    ]
    about = "" if fit.intercept else " (uncentered)"
    right = [
        (f"R-squared{about}:", text("r_squared")),
        (f"Adj. R-squared{about}:", text("adjusted_r_squared")),
        ("F-statistic:", text("f_statistic") if fit.model_df else "nan"),
        ("Prob (F-statistic):", text("f_p_value") if fit.model_df else "nan"),
        ("Log-Likelihood:", text("log_likelihood")),
        ("AIC:", text("aic")),
        ("BIC:", text("bic")),
    ]
    halves = list(zip(aligned(left), aligned(right), strict=True))
    width = max(len("   ".join(halves[0])), len(table[0]))
    top = [first + second.rjust(width - len(first)) for first, second in halves]
    title, rule = "OLS Regression Results".center(width), "=" * width
    return [title, rule, *top, rule, table[0], "-" * width, *table[1:], rule]


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Rows of cells as lines, with the first column to the left and the others to the right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows]
