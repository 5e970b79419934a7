"""The projection exercises, answered with numpy from what the sheet gives."""

import numpy as np
from bank.working import assert_correct, given, saying, variants
from numpy.linalg import lstsq, norm


def hat(X):
    Q = np.linalg.qr(X).Q
    return Q @ Q.T


def test_hat_matrix():
    for variant in variants("hat-matrix"):
        sheet = given(variant, "X y adjugated d")
        i, cases, p = (variant.scope[name] for name in ("i", "cases", "p"))
        assert np.allclose(sheet.adjugated / sheet.d, np.linalg.inv(sheet.X.T @ sheet.X))
        answers = {
            "row": hat(sheet.X)[i],
            "fitted": sheet.X[i] @ lstsq(sheet.X, sheet.y)[0],
            "own_weights": np.diag(hat(sheet.X)),
            "shape": hat(np.eye(cases, p + 1)).shape,
        }
        assert_correct(variant, answers)


def test_project_onto_columns():
    for variant in variants("project-onto-columns"):
        sheet = given(variant, "X y k m")
        H = hat(sheet.X)
        e = sheet.y - H @ sheet.y
        holds = {
            "Xᵀe = 0": np.allclose(sheet.X.T @ e, 0),
            "H(Hy) = Hy": np.allclose(H @ H @ sheet.y, H @ sheet.y),
            "He = 0": np.allclose(H @ e, 0),
            "He = e": np.allclose(H @ e, e),
            "yᵀe = 0": np.isclose(sheet.y @ e, 0),
            "‖y‖² =": np.isclose(sheet.y @ sheet.y, norm(H @ sheet.y) ** 2 + e @ e),
            "‖y‖ =": np.isclose(norm(sheet.y), norm(H @ sheet.y) + norm(e)),
            "nearer": np.allclose(sheet.X @ lstsq(sheet.X, sheet.y)[0], H @ sheet.y),
            "identity": np.allclose(H, np.eye(4)),
            "row space": len(H @ sheet.y) == len(sheet.X[0]),
            "coefficients": len(H @ sheet.y) == len(lstsq(sheet.X, sheet.y)[0]),
        }
        facts = saying(variant, "facts", *(words for words in holds if holds[words]))
        answers = {
            "fitted": H @ sheet.y,
            "residuals": e,
            "image": H @ (sheet.k * sheet.y + sheet.m * sheet.X[:, 1]),
            "facts": facts,
        }
        assert_correct(variant, answers)
