from itertools import product

import numpy as np
import pandas as pd
from bank.working import assert_correct, given, least_squares, letters, saying, variants, with_ones


def crossed(m, k, numeric):
    """Random numeric inputs and full sets of dummies for two factors, with every pair of levels thrice."""
    first, second = np.array(list(product(range(m), range(k))) * 3).T
    return np.random.default_rng(0).normal(size=(len(first), numeric)), np.eye(m)[first], np.eye(k)[second]


def test_count_dummies():
    for variant in variants("count-dummies"):
        inputs, first, second = crossed(*(variant.scope[name] for name in ("m", "k", "numeric")))
        rank = np.linalg.matrix_rank
        assert_correct(
            variant, {"first": rank(with_ones(first)) - 1, "columns": rank(with_ones(inputs, first, second))}
        )


def test_encode_dummies_agrees_with_pandas():
    for variant in variants("encode-dummies"):
        groups = list(variant.scope["groups"])
        coded = pd.get_dummies(groups, drop_first=True, dtype=int)
        (baseline,) = set(groups) - set(coded.columns)
        X = with_ones(coded.to_numpy())
        assert_correct(variant, {"baseline": baseline, "X": X, "gram": X.T @ X})


def test_change_baseline():
    for variant in variants("change-baseline"):
        groups = np.repeat(variant.scope["setting"]["levels"], [2, 4, 6])
        y = np.repeat(given(variant, "means").means, [2, 4, 6]) + np.tile([7, -7], 6)
        answers, facts = {}, []
        for part in "before", "after":
            labels = variant.questions[part].form.labels
            X = with_ones(*(groups == level for level in labels[1:]))
            beta = least_squares(X, y)
            named = dict(zip(labels, beta, strict=True))
            answers[part] = ", ".join(f"{label} = {value:.6f}" for label, value in reversed(named.items()))
            facts.append(
                {
                    "The intercept": beta[0],
                    "all 0": beta[0],
                    "design": X,
                    "coefficient": named[variant.scope["names"][1]],
                }
            )
            fitted = X @ beta
            facts[-1] |= dict.fromkeys(["The prediction for", "gap", "residual", "R²"], fitted)

        def same(text, before=facts[0], after=facts[1]):
            fact = next(fact for fact in before if fact in text)
            return np.allclose(before[fact], after[fact])

        assert_correct(variant, answers | {"unchanged": letters(variant, "unchanged", same)})


def test_dummy_trap():
    for variant in variants("dummy-trap", 40):
        scope = variant.scope
        inputs, first, second = crossed(scope["m"], scope["k"], scope["numeric"])
        X = with_ones(inputs, first[:, : scope["first"]], second[:, : scope["second"]])
        X = X[:, 1:] if "without an intercept" in str(variant.prompt).replace("*", "") else X
        usual = with_ones(inputs, first[:, 1:], second[:, 1:])
        y = np.random.default_rng(1).normal(5, size=len(X))
        same = np.allclose(X @ least_squares(X, y), usual @ least_squares(usual, y))
        rank = np.linalg.matrix_rank(X)
        unique = "are unique" if rank == X.shape[1] else "not unique"
        outcome = f"{unique}, and the fitted values" if same else f"{unique}, but the RSS is usually higher"
        assert_correct(
            variant, {"columns": X.shape[1], "independent": rank, "outcome": saying(variant, "outcome", outcome)}
        )


def test_parallel_lines():
    for variant in variants("parallel-lines"):
        g = given(variant, "b0 shifts slope x")
        asked, other, sought = (variant.scope[name] for name in ("asked", "other", "sought"))
        beta = [g.b0, g.slope, *g.shifts[1:]]
        at_zero, at_one, at_x = (with_ones(np.full(3, x), np.eye(3)[:, 1:]) @ beta for x in (0, 1, g.x))
        (plot,) = [piece for piece in variant.prompt.pieces if hasattr(piece, "lines")]
        (label,) = [line.label for line in plot.lines if line.intercept == at_zero[sought]]
        assert [line.intercept for line in plot.lines] == sorted(at_zero, reverse=True)
        answers = {
            "prediction": at_x[asked],
            "own-line": [at_zero[other], at_one[other] - at_zero[other]],
            "gap": at_x[asked] - at_x[other],
            "which": label,
        }
        assert_correct(variant, answers)
