"""The exercises on correlated inputs, answered by fitting both models in numpy."""

import numpy as np
from bank.working import assert_correct, given, saying, variants, with_ones


def slopes(y, *inputs):
    return np.linalg.lstsq(with_ones(*inputs), y)[0][1:]


def outcome(alone, joint):
    return "one sign to the other" if alone * joint < 0 else "towards 0" if abs(joint) < abs(alone) else "away from 0"


def test_add_a_second_input():
    outcomes = set()
    for variant in variants("add-a-second-input"):
        sheet = given(variant, "x1 x2 y")
        sums = [variant.scope[name] for name in ("s11", "s12", "s1y", "s22", "s2y")]
        assert np.allclose(5 * np.cov([sheet.x1, sheet.x2, sheet.y])[np.triu_indices(3)][:5], sums)
        [alone], both = slopes(sheet.y, sheet.x1), slopes(sheet.y, sheet.x1, sheet.x2)
        ways = ["higher" if slope > 0 else "lower" for slope in (alone, both[0])]
        sound = [f"ignored, greater x₁ goes with {ways[0]}", f"fixed, greater x₁ goes with {ways[1]}"]
        sound += ["were 0", "picks up", "both are right"]
        assert_correct(variant, {"alone": alone, "slopes": both, "reading": saying(variant, "reading", *sound)})
        outcomes.add(outcome(alone, both[0]))
    assert outcomes == {"one sign to the other", "towards 0"}


def test_borrowed_slope():
    x1, wobble, noise = np.array([[1, 2, 3, 4], [1, -1, -1, 1], [-1, 3, -3, 1]])  # orthogonal once centred
    outcomes = set()
    for variant in variants("borrowed-slope"):
        sheet = given(variant, "b0 b1 b2 a g gap")
        x2 = sheet.a + sheet.g * x1 + wobble
        y = sheet.b0 + sheet.b1 * x1 + sheet.b2 * x2 + noise
        [alone], [joint, _] = slopes(y, x1), slopes(y, x1, x2)
        chosen = saying(variant, "outcome", outcome(alone, joint))
        answers = {"held": sheet.gap * joint, "moving": sheet.gap * alone, "alone": alone, "outcome": chosen}
        assert_correct(variant, answers)
        outcomes.add(outcome(alone, joint))
    assert len(outcomes) == 3
