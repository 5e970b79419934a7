"""The simple regression exercises, answered with numpy and scipy from what the sheet gives."""

import numpy as np
from bank.working import assert_correct, given, saying, variants
from scipy.stats import linregress


def residuals_of(x, y):
    return y - np.polyval(np.polyfit(x, y, 1), x)


def test_line_from_data():
    for variant in variants("line-from-data"):
        sheet = given(variant, "x y")
        fit, sums = linregress(sheet.x, sheet.y), np.cov(sheet.x, sheet.y) * (len(sheet.x) - 1)
        means = [sheet.x.mean(), sheet.y.mean()]
        answers = {"means": means, "sxx": sums[0, 0], "sxy": sums[0, 1], "slope": fit.slope, "intercept": fit.intercept}
        assert_correct(variant, answers)


def test_slope_from_correlation():
    # Two columns with mean 0, standard deviation 1 and no correlation, from which to make data with any summary.
    u, w = np.array([-1, 0, 1]), np.array([1, -2, 1]) / np.sqrt(3)
    for variant in variants("slope-from-correlation"):
        sheet = given(variant, "r mean_x mean_y sd_x sd_y new_x")
        line = np.polyfit(
            sheet.mean_x + sheet.sd_x * u, sheet.mean_y + sheet.sd_y * (sheet.r * u + np.sqrt(1 - sheet.r**2) * w), 1
        )
        at_mean, prediction = np.polyval(line, [sheet.mean_x, sheet.new_x])
        answers = {"slope": line[0], "intercept": line[1], "at_mean": at_mean, "prediction": prediction}
        assert_correct(variant, answers)


def test_first_order_conditions():
    for variant in variants("first-order-conditions"):
        sheet = given(variant, "x y")
        errors = [f"({yi} - b0 - {xi}*b1)" for xi, yi in zip(sheet.x, sheet.y, strict=True)]
        answers = {
            "by_b0": f"-2({' + '.join(errors)})",
            "by_b1": f"-2({' + '.join(f'{xi}*{error}' for xi, error in zip(sheet.x, errors, strict=True))})",
            "best": np.polyfit(sheet.x, sheet.y, 1)[::-1],
        }
        assert_correct(variant, answers)


def test_residuals_of_a_line():
    for variant in variants("residuals-of-a-line"):
        sheet = given(variant, "x y b")
        e = residuals_of(sheet.x, sheet.y)
        assert np.allclose(sheet.b, np.polyfit(sheet.x, sheet.y, 1)[::-1])
        assert_correct(variant, {"fitted": sheet.y - e, "residuals": e, "rss": e @ e, "mse": np.mean(e**2)})


def test_missing_residuals():
    x, y = np.array([1, 2, 4, 5, 9]), np.array([3, 1, 8, 4, 9])
    e = residuals_of(x, y)
    others = [e - shift - tilt * x for shift in (-0.2, 0, 0.2) for tilt in (-0.05, 0, 0.05)]
    holds = {
        "to the fitted values": np.isclose((y - e) @ e, 0),
        "to the observed values": np.isclose(y @ e, 0),
        "smaller ∑eᵢ²": all(other @ other >= e @ e for other in others),
        "smaller ∑|eᵢ|": all(abs(other).sum() >= abs(e).sum() for other in others),
        "Adding 10": np.allclose(residuals_of(x, y + 10), e),
        "another lies below": e.min() < 0 < e.max(),
        "no intercept": np.isclose(np.mean(y - x * (x @ y) / (x @ x)), 0),
        "at least one": np.isclose(e, 0).any(),
        "as many points": (e > 0).sum() == (e < 0).sum(),
    }
    for variant in variants("missing-residuals"):
        sheet = given(variant, "x e b0 b1")
        lost = list(variant.scope["lost"])
        sheet.e[lost] = 0
        sheet.e[lost] = np.linalg.solve([[1, 1], sheet.x[lost]], [-sheet.e.sum(), -sheet.x @ sheet.e])
        y = sheet.b0 + sheet.b1 * sheet.x + sheet.e
        assert np.allclose(np.polyfit(sheet.x, y, 1), [sheet.b1, sheet.b0])
        always = saying(variant, "always", *(words for words in holds if holds[words]))
        answers = {"total": sheet.e[lost].sum(), "pair": sheet.e[lost], "mean_y": y.mean(), "always": always}
        assert_correct(variant, answers)


def test_split_sums_of_squares():
    for variant in variants("split-sums-of-squares"):
        sheet = given(variant, "x y rss")
        e, r = residuals_of(sheet.x, sheet.y), linregress(sheet.x, sheet.y).rvalue
        assert np.isclose(sheet.rss, e @ e)
        answers = {
            "tss": 5 * sheet.y.var(),
            "ess": 5 * (sheet.y - e).var(),
            "r_squared": f"{r**2:.3f}",
            "r": f"{r:.2f}",
        }
        assert_correct(variant, answers)


def test_regress_x_on_y():
    for variant in variants("regress-x-on-y"):
        sheet = given(variant, "x y sxx syy sxy new_y")
        assert np.allclose(4 * np.cov(sheet.x, sheet.y), [[sheet.sxx, sheet.sxy], [sheet.sxy, sheet.syy]])
        backwards = linregress(sheet.y, sheet.x)
        answers = {
            "y_on_x": linregress(sheet.x, sheet.y).slope,
            "x_on_y": backwards.slope,
            "r_squared": f"{backwards.rvalue**2:.3f}",
            "predicted_x": backwards.intercept + backwards.slope * sheet.new_y,
        }
        assert_correct(variant, answers)
