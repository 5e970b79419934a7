"""Tests, intervals, diagnostics and ridge on seeded random designs, against statsmodels and numpy."""

import numpy as np
import pytest
import statsmodels.api as sm

import reference


def near(expected):
    return pytest.approx(np.asarray(expected, float), rel=1e-8, abs=1e-12)


def floats(values):
    return np.array(values, float)


def sample(seed, rows=None, inputs=None):
    rng = np.random.default_rng(seed)
    X = rng.normal(3, 2, (rows or rng.integers(9, 40), inputs or rng.integers(2, 6))).round(seed % 3 + 1)
    return X, (X @ rng.normal(size=X.shape[1]) + rng.normal(size=len(X))).round(2)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("seed", range(6))
def test_a_fit_agrees_with_statsmodels(seed, intercept):
    X, y = sample(seed)
    design = sm.add_constant(X) if intercept else X
    fit, theirs = reference.fit(X, y, intercept), sm.OLS(y, design).fit()
    influence = theirs.get_influence()
    expected = {
        "adjusted_r_squared": theirs.rsquared_adj,
        "f_statistic": theirs.fvalue,
        "aic": theirs.aic,
        "bic": theirs.bic,
        "leverage": influence.hat_matrix_diag,
        "standardised_residuals": influence.resid_studentized_internal,
        "cooks_distance": influence.cooks_distance[0],
        "leave_one_out_residuals": influence.resid_press,
        "press": influence.ess_press,
        "vif": [
            1 / (1 - sm.OLS(design[:, j], np.delete(design, j, 1)).fit().rsquared)
            for j in range(intercept, design.shape[1])
        ],
    }
    for name, value in expected.items():
        assert floats(getattr(fit, name)) == near(value), name
    assert float(fit.f_p_value) == pytest.approx(theirs.f_pvalue, rel=1e-7, abs=0)
    assert floats(fit.coefficient_intervals("0.9")) == near(theirs.conf_int(0.1))

    row = X[0] + 1.5
    predicted = theirs.get_prediction([[1] * intercept + list(row)])
    assert float(fit.predict(row)) == near(predicted.predicted_mean[0])
    assert floats(fit.confidence_interval(row, 0.99)) == near(predicted.conf_int(alpha=0.01)[0])
    assert floats(fit.prediction_interval(row)) == near(predicted.conf_int(obs=True)[0])

    merged = X[:, :1] + 2 * X[:, 1:2]  # nested, though it is not one of the larger fit's columns
    test = reference.compare(
        reference.fit([reference.exact(a) + 2 * reference.exact(b) for a, b in X[:, :2]], y, intercept), fit
    )
    f, p, df = theirs.compare_f_test(sm.OLS(y, sm.add_constant(merged) if intercept else merged).fit())
    assert (floats([test.f, test.p_value]), test.df) == (near([f, p]), (df, theirs.df_resid))


@pytest.mark.parametrize(("seed", "rows", "inputs"), [(1, 20, 3), (2, 5, 9), (3, 2, 2)])
def test_ridge_is_least_squares_with_extra_rows(seed, rows, inputs):
    def solved(X, y):
        extra = np.hstack([np.zeros((inputs, 1)), np.sqrt(2.5) * np.eye(inputs)])
        return np.linalg.lstsq(np.vstack([np.c_[np.ones(len(X)), X], extra]), np.r_[y, np.zeros(inputs)])[0]

    X, y = sample(seed, rows, inputs)
    fit, beta = reference.ridge(X, y, "2.5"), solved(X, y)
    singular = np.linalg.svd(X - X.mean(0))[1]
    left_out = [y[i] - np.r_[1, X[i]] @ solved(np.delete(X, i, 0), np.delete(y, i)) for i in range(rows)]
    assert floats(fit.coefficients) == near(beta)
    assert float(fit.rss) == near(sum((y - beta[0] - X @ beta[1:]) ** 2))
    assert float(fit.effective_df) == near(sum(singular**2 / (singular**2 + 2.5)))
    assert float(fit.press) == near(np.dot(left_out, left_out))


def test_one_input_takes_a_bare_number_as_a_row():
    fit = reference.fit([0, 1, 2, 3], [1, 3, 2, 6])
    assert (fit.predict("1.5"), fit.predict(["1.5", 4])) == (3, [3, reference.exact("6.5")])
    assert fit.prediction_interval(2) == fit.prediction_interval([2])


X, Y = [[0, 1], [1, 0], [2, 0], [3, 0], [5, 0]], [1, 3, 2, 6, 4]


@pytest.mark.parametrize(
    ("attempt", "says"),
    [
        (lambda: reference.compare(reference.fit(X, Y), reference.fit([0, 1, 2, 3, 5], Y)), "smaller fit comes first"),
        (lambda: reference.compare(reference.fit([0, 1, 4, 9, 25], Y), reference.fit(X, Y)), "not nested"),
        (lambda: reference.compare(reference.fit([0, 1, 2, 3, 5], Y[::-1]), reference.fit(X, Y)), "same response"),
        (lambda: reference.fit(X, Y).cooks_distance, "Row 1 has leverage 1"),
        (lambda: reference.fit(X, Y).prediction_interval([1, 2], 95), "as 0.95 does"),
        (lambda: reference.fit(X, Y).confidence_interval([1, 1, 2]), "needs 2 values, not 3"),
        (lambda: reference.fit([1, 2, 3], [2, 4, 6]).aic, "perfect"),
        (lambda: reference.ridge(X, Y, -1), "cannot be negative"),
        (lambda: reference.ridge(X[:2], Y[:2], 0), "too few rows"),
    ],
)
def test_what_has_no_value_says_why(attempt, says):
    with pytest.raises(ValueError, match=says):
        attempt()
