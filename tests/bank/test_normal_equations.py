"""The exercises on the normal equations, answered with numpy and statsmodels from what the sheet gives."""

import io

import numpy as np
import statsmodels.api as sm
from bank.working import assert_correct, given, letters, variants, with_ones
from numpy.linalg import inv, lstsq, matrix_rank
from scipy.linalg import null_space


def holding(variant, part, holds):
    """The options that hold. Each is looked up by the first key of `holds` that it contains."""
    return letters(variant, part, lambda text: next(holds[words] for words in holds if words in text))


def gives(expected, calculation):
    try:
        result = calculation()
        return np.shape(result) == expected.shape and np.allclose(result, expected)
    except ValueError:
        return False


def test_build_design_matrix():
    for variant in variants("build-design-matrix"):
        sheet = given(variant, "readings y")
        X = with_ones(*sheet.readings[list(variant.scope["used"])])
        full = with_ones(np.zeros((variant.scope["n"], variant.scope["p"])))
        answers = {"X": X, "moment": X.T @ sheet.y, "shape": full.shape, "gram_shape": (full.T @ full).shape}
        assert_correct(variant, answers)


def test_normal_equations():
    for variant in variants("normal-equations"):
        sheet = given(variant, "x y")
        X = with_ones(sheet.x)
        answers = {"gram": X.T @ X, "moment": X.T @ sheet.y, "d": np.linalg.det(X.T @ X), "beta": lstsq(X, sheet.y)[0]}
        assert_correct(variant, answers)


def test_gradient_and_inverse():
    for variant in variants("gradient-and-inverse"):
        sheet = given(variant, "X y trial gram moment")
        assert np.allclose(sheet.X.T @ np.column_stack([sheet.X, sheet.y]), np.column_stack([sheet.gram, sheet.moment]))
        # A central difference is exact for a quadratic.
        ahead, behind = (
            ((sheet.y[:, None] - sheet.X @ (sheet.trial + way * np.eye(2)).T) ** 2).sum(axis=0) for way in (1, -1)
        )
        answers = {
            "gradient": (ahead - behind) / 2,
            "inverted": inv(sheet.gram),
            "beta": lstsq(sheet.X, sheet.y)[0],
            "identities": holding(variant, "identities", equations_that_hold()),
        }
        assert_correct(variant, answers)


def equations_that_hold():
    X, y = with_ones([0, 1, 2, 3]), np.array([[1], [3], [2], [6]])
    b = lstsq(X, y)[0]
    return {
        "XᵀXβ̂ = Xᵀy": gives(X.T @ y, lambda: X.T @ X @ b),
        "Xᵀŷ = Xᵀy": gives(X.T @ y, lambda: X.T @ (X @ b)),
        "Xᵀ(y - Xβ̂) = 0": np.allclose(X.T @ (y - X @ b), 0),
        "y - Xβ̂ = 0": np.allclose(y - X @ b, 0),
        "(XᵀX)⁻¹Xᵀy": gives(b, lambda: inv(X.T @ X) @ X.T @ y),
        "(XXᵀ)⁻¹Xᵀy": gives(b, lambda: inv(X @ X.T) @ X.T @ y),
        "Xᵀy (XᵀX)⁻¹": gives(b, lambda: X.T @ y @ inv(X.T @ X)),
        "(XᵀX)Xᵀy": gives(b, lambda: X.T @ X @ X.T @ y),
        "X⁻¹y": gives(b, lambda: inv(X) @ y),
    }


def test_dependent_columns():
    rng = np.random.default_rng(0)
    for variant in variants("dependent-columns"):
        sheet = given(variant, "X y found")
        [v] = null_space(sheet.X).T
        v = -3 * v / v[2]
        rss, rss_without_x2 = (np.sum((sheet.y - A @ lstsq(A, sheet.y)[0]) ** 2) for A in (sheet.X, sheet.X[:, :2]))
        assert np.isclose(np.sum((sheet.y - sheet.X @ sheet.found) ** 2), rss)
        true = {
            "Leaving out": np.allclose(sheet.X[:, :2] @ lstsq(sheet.X[:, :2], sheet.y)[0], sheet.X @ sheet.found),
            "rank 2": matrix_rank(sheet.X) == 2,
            "One more": matrix_rank([*sheet.X, [1, 0, 0]]) == 3,
            "No vector": not np.allclose(sheet.X.T @ sheet.X @ sheet.found, sheet.X.T @ sheet.y),
            "negative": rss < 0,
            "twice": matrix_rank([*sheet.X, *sheet.X]) == 3,
            "is smaller": rss < rss_without_x2 - 1e-6,
            "ridge": False,
        }
        rows = variant.scope["rows"]
        a, b = rng.uniform(1, 9, (2, rows))
        inputs = {
            "pupil": (a, a + 4),
            "°F": (a, 1.8 * a + 32),
            "total": (a, b, a + b),
            "dose": (a, np.full(rows, 4)),
            "separately measured": rng.normal(size=(rows, rows)),
            "correlation": (a, a + 0.2 * b),
            "square": (a, a**2),
            "product": (a, b, a * b),
            "logarithm": (a, np.log(a)),
        }
        singular = {words: matrix_rank(with_ones(*columns)) <= len(columns) for words, columns in inputs.items()}
        meaning, designs = holding(variant, "meaning", true), holding(variant, "designs", singular)
        assert_correct(variant, {"v": v, "other": sheet.found + v / 2, "meaning": meaning, "designs": designs})


def test_a_near_miss_is_neither_a_null_vector_nor_a_solution():
    for variant in variants("dependent-columns"):
        v, other = (np.array(variant.scope[name], dtype=float) + np.array([0.5, 0, 0]) for name in ("v", "other"))
        assert variant.mark({"v": str(v.tolist())}).score == 0
        assert variant.mark({"other": str(other.round(4).tolist())}).score == 0


def test_singular_design():
    for variant in variants("singular-design", 12):
        n, p = variant.scope["n"], variant.scope["p"]
        X = with_ones(np.random.default_rng(0).normal(size=(n, p)))
        rank = matrix_rank(X)
        unique, perfect = rank == X.shape[1], rank == n
        true = {
            "many sets": not unique and perfect,
            "whatever the responses": unique and perfect,
            "leave some residuals": unique and not perfect,
            "no set": False,
        }
        assert_correct(variant, {"shape": X.shape, "outcome": holding(variant, "outcome", true), "most": n - 1})


def test_fit_in_numpy():
    for variant in variants("fit-in-numpy"):
        data = np.loadtxt(io.StringIO(variant.files["observations.csv"]), delimiter=",", skiprows=1)
        X, y = with_ones(data[:, :2]), data[:, 2]
        fit = sm.OLS(y, X).fit()
        answers = {
            "beta": fit.params.round(3),
            "rss": fit.ssr.round(1),
            "prediction": (fit.params @ [1, *variant.scope["new"]]).round(1),
            "alone": np.polyfit(data[:, 0], y, 1)[::-1].round(3),
            "code": holding(variant, "code", lines_that_work(X, y, fit.params)),
        }
        assert_correct(variant, answers)


def lines_that_work(X, y, b):
    return {
        "solve(X.T @ X, X.T @ y)`": gives(b, lambda: np.linalg.solve(X.T @ X, X.T @ y)),
        "solve(X.T * X, X.T * y)`": gives(b, lambda: np.linalg.solve(X.T * X, X.T * y)),
        "solve(X, y)`": gives(b, lambda: np.linalg.solve(X, y)),
        "lstsq(X, y)[0]`": gives(b, lambda: lstsq(X, y)[0]),
        "lstsq(X, y)`": gives(b, lambda: lstsq(X, y)),
        "inv(X.T @ X) @ X.T @ y`": gives(b, lambda: inv(X.T @ X) @ X.T @ y),
        "inv(X @ X.T) @ (X.T @ y)`": gives(b, lambda: inv(X @ X.T) @ (X.T @ y)),
    }
