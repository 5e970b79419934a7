"""Exercises on a student's own data set. The expected values come from statsmodels, run on the handed-out file."""

import io
import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import stats
from statsmodels.stats.outliers_influence import variance_inflation_factor

from grader import UserError
from grader.generate.check import check
from grader.generate.frozen import freeze, thaw

MANUAL = (Path(__file__).parents[2] / "docs" / "data.md").read_text("utf-8")
HOUSES, CARS, SUMMARY, RIDGE = EXAMPLES = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture(autouse=True)
def cars(tmp_path):
    """Made-up rows 5 to 24. Only speeds 10 and 20 have a note, and speed 7 has no distance."""
    rows = [f"{s},{'' if s == 7 else s * s // 5 + s % 3},{'' if s % 10 else 'wet'}" for s in range(5, 25)]
    (tmp_path / "cars.csv").write_text("\n".join(["speed,distance,note", *rows]))


@pytest.fixture
def drawn(exercise):
    def draw(variables, rest="", seed=1):
        lines = "".join(f"  {line}\n" for line in variables.strip().split("\n"))
        return exercise(f"variables:\n{lines}{rest}\nparts: {{k: {{type: number, ask: a, key: 1}}}}").draw(seed)

    return draw


def table(variant):
    (text,) = variant.files.values()
    return pd.read_csv(io.StringIO(text))


def verdicts(variant, **answers):
    return {name: part.verdict for name, part in variant.mark(answers).parts.items() if name in answers}


def floats(value):
    return np.array(value, float)


@pytest.mark.parametrize("spec", EXAMPLES, ids=lambda spec: spec.split("\n")[0])
def test_the_manuals_specs_pass_check(exercise, spec):
    findings = check(exercise(spec), 6)
    assert (findings.draws, findings.faults) == (6, {})


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_what_statsmodels_prints_earns_full_marks(exercise, seed):
    houses = exercise(HOUSES)
    record = json.dumps(freeze(issued := houses.draw(seed)))
    data = table(issued)
    fit = smf.ols("price ~ area + rooms + age + C(district)", data).fit()
    f, p, _ = fit.compare_f_test(smf.ols("price ~ area + rooms + age", data).fit())
    house = pd.DataFrame([{"area": 140, "rooms": 5, "age": 20, "district": "North"}])
    influence = fit.get_influence()
    answers = {
        "beta": fit.params,
        "f": f,
        "p": p,
        "range": fit.get_prediction(house).conf_int(obs=True)[0],
        "vif": variance_inflation_factor(fit.model.exog, 3),
        "leverage": influence.hat_matrix_diag.max(),
        "row": influence.cooks_distance[0].argmax() + 1,
        "cook": influence.cooks_distance[0].max(),
    }
    variant = thaw(houses, json.loads(record))
    assert variant.mark({name: str(answer) for name, answer in answers.items()}).score == houses.points
    assert variant.files == issued.files
    assert len(record) < 5000


def test_a_log_model_is_right_and_follows_a_slip(exercise):
    variant = exercise(CARS).draw(4)
    slope = smf.ols("np.log(distance) ~ np.log(speed)", table(variant)).fit().params.iloc[1]
    assert set(verdicts(variant, power=f"{slope:.2f}", doubled=f"{2**slope:.2f}").values()) == {"correct"}
    slip = round(slope + 0.1, 2)
    assert variant.mark({"power": str(slip), "doubled": f"{2**slip:.2f}"}).parts["doubled"].followed


def test_ridge_on_more_inputs_than_rows(exercise):
    variant = exercise(RIDGE).draw(1)
    data = table(variant)
    train, test = (data[data["set"] == name].drop(columns="set").to_numpy() for name in ("train", "test"))
    X = train[:, 1:] - train[:, 1:].mean(0)
    slopes = np.linalg.solve(X.T @ X + variant.scope["lambda"] * np.eye(12), X.T @ train[:, 0])
    intercept = np.mean(train[:, 0] - train[:, 1:] @ slopes)
    errors = [np.mean((rows[:, 0] - intercept - rows[:, 1:] @ slopes) ** 2) for rows in (train, test)]
    assert (len(train), floats(variant.scope["errors"])) == (10, pytest.approx(errors))


DATA = """
x: normal(5, 1, size=40)
z: normal(x, 1)
g: choice(['a', 'b', 'c'], size=40)
y: normal(20 + x + z, 1)
d: dataset(y, x, z, g)
"""


def test_predictions_keep_the_training_scale_and_levels(drawn):
    more = "fit: ols('log(y) ~ standardize(x) * g + I(z > 5)', d[:30])\nat: fit.predict(d[30:])\none: fit.predict(d[39])\nerror: fit.test_error(d[30:])"
    variant = drawn(DATA + more, "files: {d.csv: d}")
    data, scope = table(variant), variant.scope
    theirs = smf.ols("np.log(y) ~ standardize(x) * g + I(z > 5)", data[:30]).fit()
    expected = theirs.predict(data[30:]).to_numpy()
    assert floats([*scope["at"], scope["one"]]) == pytest.approx([*expected, expected[-1]])
    assert float(scope["error"]) == pytest.approx(np.mean((np.log(data.y[30:]) - expected) ** 2))


def test_irrational_inputs_agree_by_every_route_to_thirty_digits(drawn):
    more = """
Z: design(centred(x) / sd(x), scale(z), log(x), sqrt(y), intercept=false)
by_hand: inverse(scale(Z).T @ scale(Z) + 2 * identity(4)) @ scale(Z).T @ centred(log(y))
formula: ridge('log(y) ~ scale(x) + scale(z) + scale(log(x)) + scale(sqrt(y))', d, 2).coefficients[1:]
same: by_hand == formula and formula == ridge(scale(Z), log(y), 2).coefficients[1:] and variance(scale(x)) == 1
differs: by_hand != formula * (1 + 1e-25)
back: exp(log(x)) == x and sum(scale(z)) == 0 and index([0.5, sqrt(y)[0]], sqrt(y)[0]) == 1
"""
    scope = drawn(DATA + more).scope
    assert (scope["same"], scope["differs"], scope["back"]) == (True, True, True)


def test_diagnostics_and_names(drawn):
    more = """
fit: ols('y ~ x * g', d)
beta: round(fit.coefficients[1:], 9)
picked: "[beta['gb'], beta['g[T.c]'], fit.t['gb:x'], *fit.coefficient_interval('x', 0.9), fit.leave_one_out_error, mean(fit.cooks_distance), quantile(y, 0.3), diagonal(fit.hat)[3]]"
"""
    variant = drawn(DATA + more, "files: {d.csv: d}")
    theirs = smf.ols("y ~ x * g", data := table(variant)).fit()
    influence = theirs.get_influence()
    expected = [*theirs.params[["g[T.b]", "g[T.c]"]], theirs.tvalues["x:g[T.b]"], *theirs.conf_int(0.1).loc["x"]]
    expected += [
        influence.ess_press / 40,
        influence.cooks_distance[0].mean(),
        data.y.quantile(0.3),
        influence.hat_matrix_diag[3],
    ]
    assert floats(variant.scope["picked"]) == pytest.approx(expected)
    assert floats(variant.scope["fit"].member("standardised_residuals")) == pytest.approx(influence.resid_studentized)
    assert set(variant.spec.variables["beta"].entry_names(variant.scope)) == set(theirs.params.index) - {"Intercept"}


def test_the_statsmodels_summary_has_the_rows_that_statsmodels_prints(drawn):
    variant = drawn(DATA + "text: summary(ols('y ~ x + g', d), 'statsmodels')", "files: {d.csv: d}")
    theirs = smf.ols("y ~ x + g", table(variant)).fit()
    ours, printed = variant.scope["text"].text, str(theirs.summary())
    rows = [line.split() for line in printed.splitlines() if line.startswith(("Intercept", "x ", "g["))]
    for name, *cells in rows:
        line = next(line for line in ours.splitlines() if line.startswith(f"{name} "))
        assert floats(line.split()[1:]) == pytest.approx(floats(cells), abs=0.0006)
    assert len(rows) == 4
    assert f"{theirs.rsquared_adj:.3f}" in ours
    assert len({len(line) for line in ours.splitlines() if line.startswith(("Intercept", "x ", "g["))}) == 1


@pytest.mark.parametrize("style", ["R", "statsmodels"])
def test_a_hidden_cell_leaves_no_trace(drawn, style):
    """Scaling x changes its estimate, standard error and limits, and nothing else in the summary."""
    hide = ["coefficients[x]", "standard_errors[x]", "p_values", *["intervals[x]"] * (style != "R")]
    texts = [
        drawn(
            DATA + f"fit: ols('y ~ x + z', dataset(d, x=x * {factor}))",
            f"prompt: << summary(fit, '{style}', {hide}) >>",
        ).prompt
        for factor in (1, 10**9)
    ]
    assert texts[0] == texts[1]
    assert re.search(r"x +\[A\] +\[B\] +[\d.]+ +\?", str(texts[0]))
    assert "*" not in re.sub("Signif.*", "", str(texts[0]))


def test_keys_come_from_the_summary_as_printed(exercise):
    variant = exercise(SUMMARY).draw(2)
    estimate, error = map(float, re.search(r"hours +(\S+) +(\S+) +\[A\]", str(variant.prompt)).groups())
    assert float(variant.scope["t"]) == pytest.approx(estimate / error, rel=1e-14)


def test_only_columns_in_use_cost_rows_and_issued_sheets_keep_theirs(exercise):
    spec = "data: {cars: cars.csv}\nparts: {k: {type: number, ask: a, key: 'sum(cars.speed)'}}\n"
    variant = exercise(spec).draw(1)
    assert variant.keys["k"] == str(sum(range(5, 25)))
    edited = exercise(spec + "solution: << max(cars.distance) >>")
    assert edited.draw(1).keys["k"] == str(sum(range(5, 25)) - 7)
    record = freeze(variant)
    assert thaw(exercise(spec + "solution: << len(cars.note) >>"), record).keys == variant.keys
    del record["complete_in"]  # as 0.1.0 wrote it
    assert thaw(exercise(spec), record).keys["k"] == "30"


@pytest.mark.parametrize(
    "text",
    [
        "town,people,note\nA,10,\nB,20,\nTotal,30,\n",
        "year,people\n1990,10\n2000,20\nTotal,30\n",
        "year,people\n1990,10\nSubtotal,10\n1995,0\n2000,20\n2005,0\nTotal,30\nSource: made up\n",
    ],
)
def test_a_row_of_totals_is_not_data(exercise, tmp_path, text):
    (tmp_path / "towns.csv").write_text(text)
    key = "sum(t.people)" + " + 0 * sum(t.year)" * ("year" in text)
    assert (
        exercise(f"data: {{t: towns.csv}}\nparts: {{k: {{type: number, ask: a, key: {key}}}}}").draw(1).keys["k"]
        == "30"
    )


def test_a_sample_is_handed_out_and_recorded_with_its_empty_cells(exercise):
    spec = exercise(CARS.replace("sample(select(cars, 'speed', 'distance'), 15)", "sample(cars, 19)"))
    variant = thaw(spec, json.loads(json.dumps(freeze(spec.draw(1)))))
    assert sorted(table(variant).speed) == [speed for speed in range(5, 25) if speed != 7]
    assert table(variant).note.count() == 2


def test_normal_is_normal_and_the_same_everywhere(drawn):
    values = drawn("v: normal(repeat(0, 20000), places=6)").scope["v"]
    assert stats.kstest(floats(values), "norm").pvalue > 0.01
    assert abs(stats.kurtosis(floats(values))) < 0.07
    assert [str(float(value)) for value in values[:3]] == ["0.16224", "1.971873", "-0.742653"]


def test_a_seed_draws_the_normal_values_that_it_drew_in_the_first_release(drawn):
    variant = drawn("v: '[normal(5, sqrt(2)), normal(0, 128, places=0), normal(1000, 300, places=-2)]'")
    assert floats(variant.scope["v"]).tolist() == [7.13, -58, 1400]


def test_rounding_a_long_list_moves_no_value_across_a_boundary(drawn):
    lines = """
x: range(1, 41)
back: sqrt(x)**2
whole: floor(back) == x and ceil(back) == x and int(exp(log(x))) == x and round(back / 2) == ceil(x / 2)
ordered: all(back >= x) and all(back <= x) and t_p_value(90, 99) < t_p_value(80, 99)
"""
    scope = drawn(lines).scope
    assert (scope["whole"], scope["ordered"]) == (True, True)


@pytest.mark.parametrize(
    ("ends", "count"), [("1.00, 1.10", 11), ("-1.0, 1", 21), ("low, 2", 11), ("1.00, 3, step=1", 3), ("1, 3", 3)]
)
def test_between_steps_by_the_last_place_as_written(drawn, ends, count):
    assert len(set(drawn(f"low: 1.0\nv: between({ends}, size=300)").scope["v"])) == count


def test_lambda_is_a_name(drawn):
    scope = drawn("k: subs(1 / (2.5 + lambda), lambda=1.5)\ntext: r'\\lambda'", "symbols: [lambda]").scope
    assert (scope["k"] * 4, scope["text"]) == (1, r"\lambda")


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("ols('y ~ xx', d)", "there is no column 'xx'. Did you mean 'x'?"),
        ("ols('y ~ x +', d)", "ends too soon"),
        ("ols('log(-y) ~ x', d)", "has no value in row 1"),
        ("ols('y ~ x + I(2 * x)', d)", "the design is singular"),
        ("ols('y ~ x', y)", "a data set is needed, not a list of 40"),
        ("ols('y ~ x', subset(d, g='d'))", "has no rows"),
        ("subset(d, g == 'a')", "subset(data, column=value)"),
        ("dataset(y, x**2)", "needs a name"),
        ("dataset(y, short=x[1:])", "y has 40, short has 39"),
        ("ols('y ~ g', d).coefficients['gd']", "The entries are Intercept, g[T.b], g[T.c]"),
        ("ols(x, y).coefficients['x']", "have no names"),
        ("ols('y ~ g', d).predict(dataset(g=['d']))", "no level 'd'"),
        ("ols('y ~ x + z', d).prediction_interval([1, 5, 5])", "needs 2 values, not 3"),
        ("ols('y ~ x', d).predcit(1)", "Did you mean 'predict'"),
        ("ridge('y ~ x', d, 1).p_values", "a ridge fit has no 'p_values'"),
        ("compare(ols('y ~ g', d), ols('y ~ x * z', d))", "not nested"),
        ("summary(ols(x, y))", "needs the fit of a formula"),
        ("summary(ols('y ~ x', d), hide=['t[z]'])", "there is no entry 'z'"),
        ("summary(ols('y ~ x', d), hide=['aic'])", "'aic' cannot be hidden"),
        ("normal(x, 1, size=3)", "agree in length"),
    ],
)
def test_a_fault_names_its_line_and_cause(drawn, source, says):
    with pytest.raises(UserError) as caught:
        drawn(f"{DATA}v: {source}")
    assert "sample.yaml:7: " in str(caught.value)
    assert says in str(caught.value)


def test_check_names_the_lines_of_a_level_that_is_spelt_in_several_ways(exercise, tmp_path):
    regions = ["North", "South", "north", "North ", "South", "North.", "north", "North", "South"]
    rows = (f"{i * i % 7},{region},{'Xx'[i % 2]}\n" for i, region in enumerate(regions))
    (tmp_path / "sales.csv").write_text("y,region,unused\n" + "".join(rows))
    spec = "data: {sales: sales.csv}\nvariables: {k: \"len(ols('y ~ %s', sales).coefficients)\"}\nparts: {k: {type: number, ask: a}}"
    (fault,) = check(exercise(spec % "region"), 1).faults.values()
    assert (fault.place.file.name, fault.place.line) == ("sales.csv", 4)
    assert "Write 'north' (lines 4, 8) as 'North', 'North.' (line 7) as 'North'." in fault.message
    assert exercise(spec % "region").draw(1).keys == {"k": "4"}
    assert not check(exercise(spec % "factor(region)"), 1).faults
