"""The prediction exercises, answered with numpy from what the sheet gives."""

import numpy as np
import pytest
from bank.working import assert_correct, given, saying, variants

import grader


def test_predict_sales():
    for variant in variants("predict-sales"):
        sheet = given(variant, "b0 b_tv b_radio tv radio")
        answers = {"sales": np.dot([sheet.b0, sheet.b_tv, sheet.b_radio], [1, sheet.tv, sheet.radio])}
        assert_correct(variant, answers)


def test_interpret_coefficient():
    for variant in variants("interpret-coefficient"):
        sheet = given(variant, "b0 b gap")
        step = np.array([entry == variant.scope["moved"] for entry in variant.scope["inputs"]])
        before, after, further = (1000 * (sheet.b0 + sheet.b @ (3 + steps * step)) for steps in (0, 1, sheet.gap))
        sound = ("higher" if after > before else "lower", "left out", "are 0", "equally far")
        letter = saying(variant, "reading", *sound)
        assert_correct(variant, {"effect": after - before, "difference": further - before, "reading": letter})


def test_write_fitted_equation():
    for variant in variants("write-fitted-equation"):
        sheet = given(variant, "b held at")
        answers = {
            "model": f"y = {sheet.b[0]} {sheet.b[1]:+}x1 {sheet.b[2]:+}x2",
            "reduced": f"{sheet.b[1]} x1 + {sheet.b @ [1, 0, sheet.held]:.4f}",
            "prediction": sheet.b @ [1, sheet.at, sheet.held],
        }
        assert_correct(variant, answers)


def test_a_wrong_equation_is_followed_through_to_the_prediction():
    variant = grader.load("write-fitted-equation").draw(1)
    sheet = given(variant, "b held at")
    answers = {
        "model": f"{sheet.b[0]} + {sheet.b[1]}x1 + {-sheet.b[2]}x2",
        "prediction": f"{np.abs(sheet.b) @ [1, sheet.at, sheet.held]:.4f}",
    }
    assert variant.mark(answers).parts["prediction"].score == pytest.approx(0.5)


def test_change_units():
    sizes = {"metres": 1, "kilometres": 1000, "hundreds of metres": 100, "centimetres": 0.01, "millimetres": 0.001}
    sizes |= {"litres": 100, "centilitres": 1, "pounds": 100, "pence": 1}
    sizes |= {"hours": 60, "minutes": 1, "kilograms": 1000, "grams": 1}
    X = np.column_stack([np.ones(6), np.random.default_rng(0).uniform(1, 9, (6, 2))])
    for variant in variants("change-units"):
        sheet = given(variant, "b more less")
        setting = variant.scope["setting"]
        per_x, per_y = (sizes[setting[f"{axis}_old"]] / sizes[setting[f"{axis}_new"]] for axis in "xy")
        answers = {
            "difference": sheet.b @ [1, 5 + sheet.more, 5 - sheet.less] - sheet.b @ [1, 5, 5],
            "new_input": np.linalg.lstsq(X * [1, per_x, 1], X @ sheet.b)[0],
            "new_response": np.linalg.lstsq(X * [1, per_x, 1], X @ sheet.b * per_y)[0],
        }
        assert_correct(variant, answers)
