import doctest
import json
from decimal import Decimal
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import openpyxl
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from classroom import betahat_in_process  # noqa: F401
from statsmodels.stats.anova import anova_lm
from sympy import Rational

from grader.errors import UserError
from grader.fitting.regression import regress
from grader.fitting.sections import diagnostics, predictions
from grader.fitting.summary import as_fractions, as_json, as_table

LINE = "x,y\n0,1\n1,3\n2,2\n3,6\n"


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "data.csv").write_text(text, encoding="utf-8")
        return tmp_path / "data.csv"

    return write


@pytest.mark.parametrize(
    ("name", "formula", "coefficients", "errors", "r_squared"),
    [
        ("Advertising", "Sales ~ Newspaper", "12.351407 0.054693098", "0.6214202 0.01657572", "0.052120"),
        (
            "Advertising",
            "Sales ~ .",
            "2.9388894 0.045764645 0.18853002 -0.001037493",
            "0.3119082 0.001394897 0.008611234 0.00587101",
            "0.897211",
        ),
        (
            "Advertising",
            "Sales ~ TV*Radio",
            "6.7502202 0.019101074 0.02886034 0.0010864947",
            "0.2478714 0.001504146 0.008905273 0.0000524204",
            "0.967791",
        ),
        ("Credit", "Balance ~ Ethnicity", "531 -18.686275 -12.502513", "46.31868 65.02107 56.68104", "0.000219"),
    ],
)
def test_the_fits_of_an_introduction_to_statistical_learning(
    betahat, outside_data, name, formula, coefficients, errors, r_squared
):
    result = json.loads(betahat("fit", outside_data / "isl" / f"{name}.csv", formula, "--json").stdout)
    values = [*result["coefficients"].values(), *result["standard_errors"].values(), result["r_squared"]]
    expected = list(map(Decimal, f"{coefficients} {errors} {r_squared}".split()))
    assert [Decimal(value).quantize(printed) for value, printed in zip(values, expected, strict=True)] == expected


def test_table_dropped_rows_and_plot(betahat, file, tmp_path):
    output = betahat("fit", file(LINE + "4,NA\n,5\n"), "y ~ x", "--plot", "residuals.svg").stdout
    assert ["x", "1.4", "0.6480741", "2.1602", "0.1633"] in map(str.split, output.splitlines())
    assert "Dropped 2 rows of 6 for missing values (lines 6, 7)." in output
    assert len(ElementTree.parse(tmp_path / "residuals.svg").findall(".//{*}circle")) == 4


def test_a_plot_never_replaces_the_data(betahat, file):
    path = file(LINE)
    assert ".svg" in betahat("fit", path, "y ~ x", "--plot", path, status=2).stderr
    assert path.read_text() == LINE


def test_a_singular_design_is_explained_in_column_names(betahat, file):
    path = file("y,Age,Born\n1,20,2007\n3,30,1997\n2,45,1982\n6,50,1977\n")
    assert "Born = 2027·(Intercept) - Age" in betahat("fit", path, "y ~ Age + Born", status=2).stderr


def test_fractions(betahat, file):
    lines = list(map(str.split, betahat("fit", file(LINE), "y ~ x", "--fractions").stdout.splitlines()))
    assert all(line in lines for line in (["x", "7/5"], ["x", "sqrt(21/50)"], ["R²:", "7/10"]))


def test_fractions_of_thousands_of_digits(file):
    regression = regress(file("x,y\n1e-900,1\n1,3\n2e900,2\n3,6\n5,1e900\n"), "y ~ x")
    assert len(as_fractions(regression)) > 10_000
    assert "e+899" in as_table(regression)


def test_what_is_undefined_is_null_and_explained(file):
    result = json.loads(as_json(regress(file("x,y\n0,1\n2,2\n"), "y ~ x"), fractions=True))
    assert (result["coefficients"]["x"], result["exact"]["coefficients"]["x"]) == (0.5, "1/2")
    assert result["standard_errors"] == {"(Intercept)": None, "x": None}
    assert "no degrees of freedom" in result["notes"][0]


@pytest.mark.parametrize(
    "text",
    [
        "Results, 2027\n\nX;Y\n0,0;1,0\n1;3\n;\n2;2\n3;6\n",
        "who,x,y\na,0,1\nb,1,3\nc,2,2\nd,3,6\nTotal,6,12\n",
        "x,y,unused\n0,$1,\n1,$3,NA\n2,$2,\n3,$6,\nSource: made up\n",
        "who,x,y\nMax,0,1\nb,1,3\nc,2,2\nSD,3,6\nTotal,6,12\nSD,1.3,2.2\nSource: made up\n",
        "who,x,y\na,0,1\nb,1,3\nSubtotal,1,4\nc,2,2\nMax,3,6\n",
        "| x | y |\n|---:|:---|\n| 0 | 1 |\n| 1 | 3 |\n| 2 | 2 |\n| 3 | 6 |\n",
        LINE + "4,-\n",
        "x \ty\n0\t1\n 1  3\n2\t 2\n3 6\n",
    ],
)
def test_an_untidy_file_gives_the_same_fit(file, text):
    assert regress(file(text), "y ~ x").fit.coefficients == [Rational(9, 10), Rational(7, 5)]


def test_a_workbook_gives_decimals_as_typed(tmp_path):
    book = openpyxl.Workbook()
    for row in ["x", "y"], [0, 0.1], [1, 0.3], [2, 0.2], [3, 0.6]:
        book.active.append(row)
    book.save(tmp_path / "data.xlsx")
    assert regress(tmp_path / "data.xlsx", "y ~ x").fit.coefficients == [Rational(9, 100), Rational(7, 50)]


def test_spellings_of_a_level_are_merged_unless_factor_is_asked_for(file):
    path = file("g,y\nWest,1\nWest,2\nwest.,3\nNone,10\n")
    merged = regress(path, "y ~ g")
    assert (merged.fit.names[1:], merged.fit.coefficients) == (["gWest"], [10, -8])
    assert "'west.' as 'West'" in merged.notes[0]
    assert len(regress(path, "y ~ factor(g)").fit.names) == 3


def test_a_column_of_reciprocals_is_rounded_once_it_is_too_long_to_keep_exact(file):
    path = file("x,y\n" + "".join(f"{x},{2 + 3 / x}\n" for x in range(1, 4000)))
    regression = regress(path, "y ~ I(1/x)")
    assert list(map(float, regression.fit.coefficients)) == pytest.approx([2, 3])
    assert "Rounded" in regression.notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LINE + "4o,5\n", "data.csv:6: '4o' in the column 'x' is not a number"),
        ("x,y\n", "no rows"),
        ("x,y\n,1\n,2\n", "no row has a value for x"),
        ("x,y\na,1\na,2\n", "is 'a' in every row"),
    ],
)
def test_bad_data_is_named(file, text, message):
    with pytest.raises(UserError, match=message):
        regress(file(text), "y ~ x")


def test_the_manual_shows_what_the_code_does(file):
    manual = Path(__file__).parents[2] / "docs" / "fit.md"
    assert as_table(regress(file(LINE), "y ~ x")) in manual.read_text(encoding="utf-8")
    assert doctest.testfile(str(manual), module_relative=False, encoding="utf-8") == (0, 7)


def test_anova_diagnostics_and_predictions_agree_with_statsmodels(betahat, outside_data, file):
    path, formula = outside_data / "isl" / "Credit.csv", "np.log(Limit) ~ Ethnicity + Income + I(Age - np.mean(Age))"
    new = file("Ethnicity,Income,Age\nAsian,50.5,30\n")
    requests = ["--predict", new, "--predict", "age = 30; ethnicity=asian, Income=50,5", "--level", "90%"]
    ours = json.loads(betahat("fit", path, formula, "--json", "--anova", "--diagnostics", *requests).stdout)
    data = pd.read_csv(path)
    theirs = smf.ols(formula, data).fit()
    influence = theirs.get_influence()

    assert [ours[key] for key in ("f_statistic", "aic", "bic")] == pytest.approx(
        [theirs.fvalue, theirs.aic, theirs.bic]
    )
    assert pd.DataFrame(ours["anova"]).iloc[:, 1:].to_numpy() == pytest.approx(anova_lm(theirs).to_numpy(), nan_ok=True)
    expected = [
        theirs.fittedvalues,
        theirs.resid,
        influence.hat_matrix_diag,
        influence.resid_studentized,
        influence.cooks_distance[0],
    ]
    assert pytest.approx(np.array([range(2, 402), *expected])) == pd.DataFrame(ours["diagnostics"]).to_numpy().T
    assert ours["leave_one_out"][0]["value"] == pytest.approx(influence.ess_press)
    # patsy would take the mean of the new rows alone.
    limits = theirs.get_prediction([[1, 1, 0, 50.5, 30 - data.Age.mean()]], transform=False).summary_frame(0.1)
    for prediction in ours["predictions"]:
        assert list(prediction.values())[1:] == pytest.approx(list(limits.drop(columns="mean_se").iloc[0]))


def test_a_row_of_leverage_one_leaves_the_others_their_diagnostics(file):
    regression = regress(file("g,y\na,1\na,3\nb,5\n"), "y ~ g")
    lines = list(map(str.split, as_table(regression, list(diagnostics(regression))).splitlines()))
    assert ["2", "2", "-1", "0.5", "-1", "0.5"] in lines
    assert ["4", "5", "0", "1", "undefined", "undefined"] in lines


def test_a_comparison_with_another_baseline_predicts_its_groups_mean(file):
    section = predictions(regress(file(LINE), 'y ~ relevel(I(x > 1), "TRUE")'), ["x=9", "x=0"], 0.95, None)
    assert [row[1] for row in section.rows] == [4, 2]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("z=1", "there is no column 'x'"),
        ("x=one", "'one' in the column 'x' is not a number"),
        *((text, 'such as "x=…"') for text in ("2", "", "é" * 300)),
    ],
    ids=lambda text: text[:20],
)
def test_a_faulty_request_to_predict_is_named(file, rows, message):
    with pytest.raises(UserError, match=message):
        predictions(regress(file(LINE), "y ~ x"), [rows], 0.95, None)
