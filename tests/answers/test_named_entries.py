"""Vectors with names, as students type them and as statsmodels, pandas and R print them."""

import os
import pty
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

import grader
from grader.answers.question import Form
from grader.answers.reading import UnreadableAnswer
from grader.answers.registry import read

TERMS = Form("vector", labels=("Intercept", "district[T.North]", "log(area)", "I(age^2)", "age:district[T.North]"))
LINE = Form("vector", labels=("intercept", "slope"))
INTERVAL = Form("vector", labels=("lower", "upper"))
PLAIN = Form("vector")


def values(form, text):
    return [float(entry) for entry in read(form, text).value]


@pytest.fixture(scope="module")
def fit():
    chance = np.random.default_rng(1)
    data = pd.DataFrame(chance.uniform(1, 9, (30, 3)), columns=["price", "area", "age"])
    data["district"] = ["East", "North"] * 15
    return smf.ols("price ~ C(district) + np.log(area) + I(age ** 2) + age:C(district) - age", data).fit()


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " "])
def test_what_statsmodels_prints(fit, line_end):
    def pasted(printed):
        return str(printed).replace("\n", line_end)

    names = ["Intercept", "C(district)[T.North]", "np.log(area)", "I(age ** 2)", "age:C(district)[North]"]
    params, ends = fit.params[names], fit.conf_int().loc[["I(age ** 2)"]]
    for printed in params, params[::-1], params.sort_values(), params[::-1].to_dict(), dict(params), params.values:
        assert values(TERMS, pasted(printed)) == pytest.approx(list(params), abs=1e-6)
    for printed in ends, ends.iloc[0], ends.values, ends.iloc[0].to_list(), tuple(ends.values[0]):
        assert values(INTERVAL, pasted(printed)) == pytest.approx(list(ends.iloc[0]), abs=1e-6)
    for printed in repr(fit.rsquared), pd.Series([fit.rsquared]), pd.Series({"area": fit.rsquared}):
        assert float(read(Form("number"), pasted(printed)).value) == pytest.approx(fit.rsquared, abs=1e-6)


@pytest.mark.parametrize(
    ("form", "typed", "expected"),
    [
        (TERMS, "> coef(fit)\n  (Intercept) log(area) I(age^2) \n 1.0e+00 3 4 \n districtNorth districtNorth:age \n 2 5 ", [1, 2, 3, 4, 5]),
        (TERMS, "(Intercept) factor(district)North log(area) I(age^2) age:factor(district)North 1 2 3 4 5", [1, 2, 3, 4, 5]),
        (TERMS, "district_North = 2, const = 1, ln(area) = 3, age² = 4, age*district_North = 5", [1, 2, 3, 4, 5]),
        (TERMS, "North: 2; intercept: 1; log area: 3; age^2: 4; North:age: 5", [1, 2, 3, 4, 5]),
        (TERMS, "b1 = 2, b0 = 1, b2 = 3, b3 = 4, b4 = 5", [1, 2, 3, 4, 5]),
        (LINE, "hours   2\nconst   1\ndtype: float64", [1, 2]),
        (LINE, "floor area   2\nIntercept   1", [1, 2]),
        (LINE, "m = 2, c = 1", [1, 2]),
        (LINE, "m = 2, b = 1", [1, 2]),
        (LINE, "β = 2, α = 1", [1, 2]),
        (LINE, "b1 = 1, b2 = 2", [1, 2]),
        (LINE, "a = 1, b = 2", [1, 2]),
        (LINE, "w1 = 2, w0 = 1", [1, 2]),
        (Form("vector", labels=("Intercept", "area")), "slope = 2, intercept = 1", [1, 2]),
        (Form("vector", labels=("rows", "columns")), "3 columns, 189 rows", [189, 3]),
        (Form("vector", labels=("rows", "columns")), "189 rows by 3 cols", [189, 3]),
        (Form("vector", labels=("rows", "columns")), "189 rows x 3 columns", [189, 3]),
        (Form("vector", labels=("rows", "columns")), "189 rows and 3 columns.", [189, 3]),
        (INTERVAL, "   2.5 %   97.5 % \n-3.5 9.75 ", [-3.5, 9.75]),
        (INTERVAL, "     2.5 % 97.5 %\n(Intercept) -3.5 9.75", [-3.5, 9.75]),
        (INTERVAL, "   fit   lwr  upr\n1 3.125 -3.5 9.75", [-3.5, 9.75]),
        (INTERVAL, "obs_ci_upper 9.75\nobs_ci_lower -3.5\nName: 0, dtype: float64", [-3.5, 9.75]),
        (INTERVAL, "   obs_ci_lower  obs_ci_upper\n0  -3.5  9.75", [-3.5, 9.75]),
        *[(INTERVAL, typed, [3.64, 9.76]) for typed in ("3.64–9.76", "3.64-9.76", "(3.64 – 9.76)", "3.64 to 9.76", "6.7 ± 3.06", "6.7 +/- 2*1.53", r"6.7 \pm 3.06", "95% CI: 3.64 to 9.76", "between 3.64 and 9.76", "3.64 < b1 < 9.76", "3,64–9,76", "6.7 ± 3.06 = [3.64, 9.76]", "upper = 9.76, lower = 3.64")],
        (INTERVAL, "-9.76–-3.64", [-9.76, -3.64]),
        (INTERVAL, "1e-3 to 2e-3", [0.001, 0.002]),
        (INTERVAL, "-9.76 -3.64", [-9.76, -3.64]),
        (INTERVAL, "[6.7 - 3.06, 6.7 + 3.06]", [3.64, 9.76]),
        (INTERVAL._replace(unit="£"), "£3 to £9", [3, 9]),
        (PLAIN, "3.64–9.76", [3.64, 9.76]),
        (PLAIN, "xbar = 8, ybar = 26", [8, 26]),
        (PLAIN, "Σy = 14, Σxy = 43", [14, 43]),
        (PLAIN, "∑y = 14, ∑xy = 43", [14, 43]),
        (Form("vector", labels=("b0", "b1", "b2")), "a = 1, b = 2, c = 3", [1, 2, 3]),
        (Form("vector", labels=("b0", "b1", "b2")), "slope2 = 3, slope1 = 2, intercept = 1", [1, 2, 3]),
        (Form("vector", labels=("rows", "columns")), "n = 189, p = 3", [189, 3]),
        (PLAIN, "sum y = 14, sum xy = 43", [14, 43]),
        (PLAIN, "dL/db1 = 2, dL/db0 = 1", [1, 2]),
    ],
)  # fmt: skip
def test_names_and_intervals(form, typed, expected):
    assert values(form, typed) == expected


@pytest.mark.parametrize(
    ("form", "typed"),
    [
        (PLAIN, "slope = 2, intercept = 1"),
        (PLAIN, "ybar = 26, xbar = 8"),
        (LINE, "b = 2, a = 1"),
        (LINE, "cats = 2, dogs = 1"),
        (LINE, "const 1\narea 2\nage 3\ndtype: float64"),
        (TERMS, "Intercept 1\ndistrict[T.South] 2\nlog(area) 3\nI(age^2) 4\nage:district[T.North] 5"),
        (TERMS, "Intercept 1\ndistrict[T.North] 2\narea 3\nI(age^2) 4\nage:district[T.North] 5"),
        (INTERVAL, "mean_ci_lower mean_ci_upper obs_ci_lower obs_ci_upper\n1 2 0 3"),
        (INTERVAL, "1 to 2 to 3"),
        (INTERVAL, "± 3"),
    ],
)
def test_names_that_leave_the_order_in_doubt_are_refused(form, typed):
    with pytest.raises(UnreadableAnswer):
        read(form, typed)


@pytest.mark.parametrize(
    ("id", "part", "typed"),
    [
        ("normal-equations", "beta", "slope = -1.2, intercept = 7.7"),
        ("line-from-data", "means", "ybar = 26, xbar = 8"),
        ("line-from-data", "means", "ȳ = 26, x̄ = 8"),
        ("fit-in-numpy", "beta", "lamps 2.647\narea 3.122\nconst 33.506\ndtype: float64"),
        ("change-baseline", "before", "Intercept 240\nC(feed)[T.Barley] 60\nC(feed)[T.Linseed] 130\ndtype: float64"),
        ("confidence-interval", "interval", "6.7 ± 3.06"),
        ("singular-design", "shape", "189 rows, 189 columns"),
    ],
)
def test_the_banks_vectors_go_by_their_names(id, part, typed):
    assert grader.load(id).draw(1).mark({part: typed}).parts[part].verdict == "correct"


def test_an_author_can_give_an_entry_more_names(exercise):
    variant = exercise("parts: {p: {type: vector, ask: Say., key: '[1, 2]', labels: [[fee, base charge], rate]}}").draw(
        1
    )
    assert variant.mark({"p": "rate = 2, base charge = 1"}).score == 1
    assert variant.instruction("p").startswith("Type it as [fee, rate].")


def test_a_series_can_be_pasted_into_practice(exercise, tmp_path):
    exercise("parts: {p: {type: vector, ask: Fit., key: '[1, 2]', labels: [intercept, slope]}}")
    ours, terminal = pty.openpty()
    command = [sys.executable, "-P", "-m", "grader", "practice", "sample.yaml"]
    os.write(ours, b"hours 2.0\nconst 1.0\ndtype: float64\n")
    done = subprocess.run(command, cwd=tmp_path, stdin=terminal, capture_output=True, text=True, timeout=120)
    os.close(ours)
    os.close(terminal)
    assert "Correct. Read as intercept = 1, slope = 2" in done.stdout
