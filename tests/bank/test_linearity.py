import re
from fractions import Fraction

import numpy as np
from bank.working import assert_correct, given, least_squares, variants, with_ones

from grader.answers import reading

SYMBOLS = ("b0", "b1", "b2", "x", "x1", "x2")
CURVES = {"x^2": np.square, r"\sqrt{x}": np.sqrt, r"\log_2 x": np.log2, "(1/x)": np.reciprocal}


def is_linear(latex):
    """Whether the formula is additive in its parameters. Sine and cosine are replaced by other curved functions."""
    text = re.sub(r"\\(log|sin|cos) x", r"\\\1(x)", latex).replace("e^", "exp").replace("{", "(").replace("}", ")")
    text = (
        text.replace(r"\cdot", "*")
        .replace(r"\sin", "sqrt")
        .replace(r"\cos", "cbrt")
        .replace(r"\beta_", "b")
        .replace("\\", "")
    )
    formula = reading.read_expression(text, reading.Context("point", symbols=SYMBOLS))
    first, second, both = (
        float(formula.at(dict(zip(SYMBOLS, map(Fraction, (*beta, 5, 3, 7)), strict=True))))
        for beta in ((1, 2, 3), (2, 1, 2), (3, 3, 5))
    )
    return np.isclose(first + second, both)


def test_every_model_is_in_the_right_pool():
    scope = variants("linear-in-parameters", 1)[0].scope
    assert [model["f"] for model in scope["linear"] if not is_linear(model["f"])] == []
    assert [model["f"] for model in scope["nonlinear"] if is_linear(model["f"])] == []


def test_linear_in_parameters():
    for variant in variants("linear-in-parameters"):
        shown = [variant.scope["models"][index]["f"] for index in variant.questions["models"].order]
        right = [letter for letter, latex in zip("ABCDEF", shown, strict=True) if is_linear(latex)]
        assert_correct(variant, {"models": ", ".join(right)})


def test_fit_a_curve():
    for variant in variants("fit-a-curve", 40):
        g, curve = given(variant, "x y new_x"), CURVES[variant.scope["curve"]["f"]]
        X = with_ones(curve(g.x))
        beta = least_squares(X, g.y)
        assert_correct(variant, {"X": X, "beta": beta, "prediction": beta @ [1, curve(g.new_x)]})
