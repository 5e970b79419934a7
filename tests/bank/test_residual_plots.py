import io

import numpy as np
from bank.working import assert_correct, saying, variants


def table(variant, name):
    return np.loadtxt(io.StringIO(variant.files[name].lstrip("\ufeff")), delimiter=",", skiprows=1)


def plotted(variant):
    return [piece for piece in variant.prompt.pieces if hasattr(piece, "points")]


def pattern(points):
    """The shape of a residual plot. It fails on one that is not clearly a single shape."""
    fitted, residuals = points.T
    assert abs(residuals.mean()) < 0.5
    assert abs(np.corrcoef(fitted, residuals)[0, 1]) < 0.04
    rest = residuals - np.polyval(np.polyfit(fitted, residuals, 2), fitted)
    bend = 1 - rest.var() / residuals.var()
    low, high = sorted(third.std() for third in np.array_split(rest if bend > 0.5 else residuals, 3)[::2])
    shapes = {
        "band": bend < 0.15 and high < 1.6 * low,
        "curve": bend > 0.75 and high < 1.8 * low,
        "funnel": bend < 0.2 and high > 2.2 * low,
    }
    (shape,) = [name for name, clear in shapes.items() if clear]
    return shape


def test_read_residual_plot():
    readings = {
        "band": ("Neither linearity", "Keep both"),
        "curve": ("non-linear", "Add a term"),
        "funnel": ("not constant", "correct the standard errors"),
    }
    alts = set()
    for variant in variants("read-residual-plot", 60):
        points, (plot,) = table(variant, "residuals.csv"), plotted(variant)
        assert np.array_equal(points, plot.points)
        alts.add(plot.alt)
        diagnosis, action = readings[pattern(points)]
        answers = {"diagnosis": saying(variant, "diagnosis", diagnosis), "action": saying(variant, "action", action)}
        assert_correct(variant, answers)
    assert len(alts) == 1


def test_compare_residual_plots():
    alts = set()
    for variant in variants("compare-residual-plots", 30):
        rows, models = table(variant, "three-models.csv"), {}
        for number, plot in enumerate(plotted(variant), 1):
            points = rows[rows[:, 0] == number, 1:]
            assert np.array_equal(points, plot.points)
            alts.add(plot.alt)
            models[pattern(points)] = f"Model {number}"
        assert len(models) == 3
        statements = saying(variant, "statements", "average zero", "misleading", "under-predicted", "clear pattern")
        assert_correct(variant, {"curve": models["curve"], "funnel": models["funnel"], "statements": statements})
    assert len(alts) == 3
