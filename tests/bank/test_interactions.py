import numpy as np
from bank.working import assert_correct, given, saying, variants


def test_interaction_effect():
    for variant in variants("interaction-effect"):
        g = given(variant, "b0 b1 b2 b3 x1 x2")
        now, later = (np.dot([g.b0, g.b1, g.b2, g.b3], [1, g.x1, x2, g.x1 * x2]) for x2 in (g.x2, g.x2 + 1))
        assert_correct(variant, {"effect": later - now, "prediction": now})


def test_write_interaction():
    for variant in variants("write-interaction"):
        g, i, j = given(variant, "b at"), variant.scope["i"], variant.scope["j"]
        unit = np.eye(3)
        points = np.array([g.at, np.zeros(3), unit[j], unit[i], unit[i] + unit[j]])
        prediction, origin, along_j, along_i, both = g.b[0] + points @ g.b[1:4] + g.b[4] * points[:, i] * points[:, j]
        at_zero, at_one = along_j - origin, both - along_i
        answers = {
            "model": f"b0 + b1x1 + b2x2 + b3x3 + b4 x{j + 1} x{i + 1}",
            "effect": f"{at_one - at_zero}x{i + 1} + {at_zero}",
            "prediction": prediction,
            "statements": saying(variant, "statements", "It is linear", "five columns", "whatever", "RSS"),
        }
        assert_correct(variant, answers)


def test_a_wrong_model_is_followed_through():
    variant = variants("write-interaction", 1)[0]
    g, j = given(variant, "b at"), variant.scope["j"]
    answers = {"model": f"b0 + b1x1 + b2x2 + b3x3 + b4 x{j + 1}^2"}
    answers["prediction"] = str(g.b @ [1, *g.at, g.at[j] ** 2])
    parts = variant.mark(answers).parts
    assert (parts["model"].verdict, parts["prediction"].verdict) == ("incorrect", "partial")


def test_slopes_by_group():
    for variant in variants("slopes-by-group"):
        g, x = given(variant, "b0 b1 b2 b3 at"), np.arange(5)
        baseline, marked = (np.polyfit(x, g.b0 + g.b1 * x + g.b2 * d + g.b3 * x * d, 1) for d in (0, 1))
        answers = {
            "marked": f"{marked[0]:.6f}x + {marked[1]:.6f}",
            "gap": np.polyval(marked - baseline, g.at),
            "crossing": np.roots(marked - baseline)[0],
        }
        assert_correct(variant, answers)
