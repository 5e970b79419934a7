"""Formulas on made-up data. The expected names, and their order, are those of R's lm."""

import random

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from hypothesis import given
from hypothesis import strategies as st

from grader.errors import UserError
from grader.fitting.regression import regress


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    rng = random.Random(1)
    rows = [
        [*(rng.randint(1, 999) / 10 for _ in "yabc"), rng.choice("PQR"), rng.choice("uv"), rng.choice([2, 10, 1.5])]
        for _ in range(40)
    ]
    path = tmp_path_factory.mktemp("fit") / "data.csv"
    pd.DataFrame(rows, columns=["y", "a", "b", "c", "f", "g", "k k"]).to_csv(path)
    return path


@pytest.mark.parametrize(
    ("formula", "names"),
    [
        ("a*b*c", "(Intercept)|a|b|c|a:b|a:c|b:c|a:b:c"),
        ("b:a + a", "(Intercept)|a|b:a"),
        ("(a + b + c)^2 - a:c", "(Intercept)|a|b|c|a:b|b:c"),
        ("(a + b):(c + g)", "(Intercept)|a:c|a:gv|b:c|b:gv"),
        ("f - 1", "fP|fQ|fR"),
        ("0 + a + f + g", "a|fP|fQ|fR|gv"),
        ("-1 + f*g", "fP|fQ|fR|gv|fQ:gv|fR:gv"),
        ("f:g - 1", "fP:gu|fQ:gu|fR:gu|fP:gv|fQ:gv|fR:gv"),
        ("a:f", "(Intercept)|a:fP|a:fQ|a:fR"),
        ("a + a:f", "(Intercept)|a|a:fQ|a:fR"),
        ("a:f + a:g - 1", "a:fP|a:fQ|a:fR|a:gv"),
        ("g/a", "(Intercept)|gv|gu:a|gv:a"),
        ("a - 1 + 1", "(Intercept)|a"),
        ("1", "(Intercept)"),
        (". - b", "(Intercept)|a|c|fQ|fR|gv|`k k`"),
        ("factor(`k k`)", "(Intercept)|factor(`k k`)2|factor(`k k`)10"),
        ("relevel(factor(g),ref='v')", '(Intercept)|relevel(factor(g), ref = "v")u'),
        ("I(a ** 2) + I((a-3)*b / c) + log(a)", "(Intercept)|I(a^2)|I((a - 3) * b/c)|log(a)"),
        ("poly(a,2,raw=TRUE) - 1", "poly(a, 2, raw = TRUE)1|poly(a, 2, raw = TRUE)2"),
    ],
)
def test_names_and_order(data, formula, names):
    assert regress(data, f"y ~ {formula}").fit.names == names.split("|")


@pytest.mark.parametrize(
    ("ours", "patsy"),
    [
        ("y ~ a*f + g", "y ~ a*f + g"),
        ("y ~ f*g - 1", "y ~ f*g - 1"),
        ("y ~ (a + b + g)^2", "y ~ (a + b + g)**2"),
        ("y ~ a + a^2 + I(-b^2/c + 1)", "y ~ a + I(a**2) + I(-b**2/c + 1)"),
        ("y ~ poly(a, 3, raw = TRUE)", "y ~ a + I(a**2) + I(a**3)"),
        ("log(y) ~ sqrt(a) + I(b^0.5) + exp(c/50)", "np.log(y) ~ np.sqrt(a) + I(b**0.5) + np.exp(c/50)"),
        ('y ~ relevel(f, "R")', 'y ~ C(f, Treatment("R"))'),
        ("y ~ scale(a) + center(b)", "y ~ standardize(a, ddof=1) + center(b)"),
        *(
            (formula, formula)
            for formula in (
                'np.log(y) ~ np.log10(a) + np.power(b, 2) + Q("k k") + np.log1p(c)',
                'y ~ C(f, Treatment("Q")) + C(g, Treatment(reference="v")) + C(Q("k k"), Treatment(10))',
                "y ~ I(a > 50) * b + I((c <= 20) * c) + I(f == 'Q') + C(g, Treatment)",
                "y ~ I(a - np.mean(a)) + standardize(b) + I(c / np.std(c))",
            )
        ),
    ],
)
def test_values_agree_with_statsmodels(data, ours, patsy):
    fit, expected = regress(data, ours).fit, smf.ols(patsy, pd.read_csv(data)).fit()
    pairs = sorted(zip(map(float, fit.coefficients), map(float, fit.standard_errors), strict=True))
    assert np.array(pairs) == pytest.approx(np.array(sorted(zip(expected.params, expected.bse, strict=True))), rel=1e-6)


@pytest.mark.parametrize(
    ("formula", "note"),
    [
        ("y ~ a^2", "read as the power I(a^2)"),
        ("y ~ a/b", "For a ratio, write I(a/b)"),
        ("y ~ a - b", "removes no term"),
        ("log(y) ~ sqrt(a)", "before the exact fit: log(y), sqrt(a)"),
        ("y ~ a + b + I(a + b + c/10^15)", "dependent but for rounding"),
    ],
)
def test_surprises_are_said_aloud(data, formula, note):
    assert note in " ".join(regress(data, formula).notes)


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("y = a", "one ~"),
        ("y ~ a +", "ends too soon"),
        ("y ~ k k", "  y ~ k k\n        ^\n"),
        ("y ~ aa", "Did you mean 'a'"),
        ("y ~ 2*a", "inside I()"),
        ("y ~ (a - 1)^2", "inside I()"),
        ("y ~ (a - b)^2", "write I((a - b)^2)"),
        ("y ~ a*a", "write I(a^2)"),
        ("y ~ Y", "both sides"),
        ("y ~ 0", "nothing to fit"),
        ("f ~ a", "in the column 'f' is not a number"),
        ("y ~ f^2", "in the column 'f' is not a number"),
        ("y ~ logg(a)", "Did you mean 'log'"),
        ("y ~ log(-a)", "data.csv:2: log(-a) has no value"),
        ("y ~ I(((a^30)^30)^30)", "too large"),
        ("y ~ scale(a - a)", "the same in every row"),
        ("y ~ C(f, Treatment('Z'))", "The levels are: P, Q, R"),
        ("y ~ poly(a, 2)", "raw = TRUE"),
        ("y ~ relevel(f, 'Z')", "The levels are: P, Q, R"),
        ("y ~ a + b + I(a - 2*b)", "I(a - 2 * b) = a - 2·b"),
        ("y ~ f:g", "fR:gv = (Intercept) - fP:gu"),
        ("y ~ log(a) + log(a^3)", "dependent but for rounding: log(a), log(a^3)"),
        ("y ~ factor(a) + factor(b)", "too few rows (40)"),
        ("y ~ factor(a)*factor(b)", "The limits are 150 columns"),
        ("y ~ " + "(" * 900 + "a" + ")" * 900, "nests more than"),
    ],
    ids=lambda value: value[:30],
)
def test_faults_name_their_cause(data, formula, message):
    with pytest.raises(UserError) as caught:
        regress(data, formula)
    assert message in str(caught.value)


def test_the_deepest_formula_allowed_is_fitted(data):
    assert len(regress(data, "y ~ I(" + "-" * 90 + "a)").fit.names) == 2


@given(
    st.lists(
        st.sampled_from([*"abf.012+-*:/^(),>", "==", "scale(", "mean(", "C(", "I(", "log(", "factor(", "poly(", "'u'"]),
        max_size=8,
    )
)
def test_any_formula_gives_a_fit_or_a_message(data, pieces):
    try:
        assert regress(data, "y ~ " + " ".join(pieces)).fit.n == 40
    except UserError as error:
        assert error.message.endswith((".", "?"))
