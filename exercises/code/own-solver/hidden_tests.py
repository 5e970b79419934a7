import numpy as np
import pytest

from grader.solver.compare import Mismatch, assert_unrounded
from grader.solver.remembering import remembered


def expected(variant, X, y, given, penalty, redundant=()):
    shortest = bool(redundant) and variant.singular == "shortest"
    beta, second = solved(X, y, given, penalty, redundant, shortest, variant.third, variant.centre, variant.penalised)
    return beta if variant.intercept_first else [*beta[1:], beta[0]], second[variant.extra]


@remembered
def solved(X, y, given, penalty, redundant, shortest, third, centre, penalised):
    """By the normal equations, which the model solution does not use. `redundant` lists the dependent inputs."""
    n, p = X.shape
    w = given.astype(float) ** {"weight": 1, "sd": -2, "variance": -1}[third]
    origin = {"zero": 0, "mean": X.sum(axis=0) / n, "weighted mean": w @ X / w.sum(), "minimum": X.min(axis=0)}
    A = np.column_stack([np.ones(n), X - origin[centre]])
    spreads = (X**2).sum(axis=0) / n - origin["mean"] ** 2
    slopes = {"slopes": [1] * p, "all": [1] * p, "by rows": [n] * p, "by spread": spreads}[penalised]
    D = penalty * np.diag([penalised == "all", *slopes])
    basis = np.eye(p + 1)[:, [j for j in range(p + 1) if j - 1 not in redundant]]
    if shortest:
        basis = np.linalg.svd(A)[2][: basis.shape[1]].T  # the shortest solution lies in the row space
    beta = basis @ np.linalg.solve(basis.T @ (A.T * w @ A + D) @ basis, basis.T @ (A.T * w @ y))
    e = y - A @ beta
    return beta, {"fitted": y - e, "residuals": e, "rss": w @ e**2, "objective": w @ e**2 + beta @ D @ beta}


def pair(result):
    if not isinstance(result, tuple | list) or len(result) != 2:
        raise Mismatch("did not return a pair", repr(result))
    return result


def check(student, variant, data, penalty=0, item=0, redundant=()):
    wanted = expected(variant, *data, penalty, redundant)
    result = student.fit(*data, penalty=penalty) if penalty else student.fit(*data)
    assert_unrounded(pair(result)[item], wanted[item])


@remembered
def sample(rng, rows, inputs, *, equal=False):
    """Well-conditioned data. The secret only nudges the responses: enough to change the answers, and no mark."""
    fixed = np.random.default_rng([rows, inputs, equal])
    while True:
        X = fixed.normal(2, 2, (rows, inputs))
        if np.linalg.cond(np.insert(X, 0, 1, axis=1)) < 40:
            y = fixed.uniform(2, 9) + X @ fixed.uniform(-3, 3, inputs) + fixed.normal(size=rows)
            return X, y * rng.uniform(1, 1.02, rows), np.ones(rows) if equal else fixed.uniform(0.5, 3, rows)


# Chosen so that `inv` misses at least one design of each kind, with any of OpenBLAS's kernels for x86-64.
SEEDS = {"sum": (75, 121, 208, 361), "constant": (150, 180, 296, 332), "dummies": (254, 348, 372, 387)}


@remembered
def dependent(kind, number):
    """The three arguments, and the position of the input that depends on those before it.

    They are the same in every course: whether `inv` notices depends on rounding, and no mark should depend on luck.
    """
    fixed = np.random.default_rng([number, len(kind)])
    first, second = fixed.integers(-9, 10, (2, 16))
    group = fixed.permutation(16) < 3 + number % 11
    more = {"sum": [second, first + 3 * second], "constant": [np.full(16, 7), second], "dummies": [group, ~group]}[kind]
    X = np.column_stack([first, *more]).astype(float)
    given = fixed.integers(1, 4, 16).astype(float)
    return (X, first + fixed.normal(5, 3, 16), given), 1 if kind == "constant" else 2


@pytest.mark.parametrize("inputs", [1, 2, 4])
def test_equal_weights(student, variant, rng, inputs):
    """Finds the coefficients, in the right order, when every row has the weight 1 and there is no penalty."""
    check(student, variant, sample(rng, 14, inputs, equal=True))


@pytest.mark.parametrize("inputs", [1, 4])
def test_weights(student, variant, rng, inputs):
    """Finds the coefficients when the rows have different weights."""
    check(student, variant, sample(rng, 15, inputs))


@pytest.mark.parametrize(("inputs", "penalty", "equal"), [(1, 3, True), (3, 0.5, True), (2, 1.5, False)])
def test_penalty(student, variant, rng, inputs, penalty, equal):
    """Finds the coefficients when there is a penalty."""
    check(student, variant, sample(rng, 12, inputs, equal=equal), penalty)


@pytest.mark.parametrize(("penalty", "equal"), [(0, True), (0, False), (2.5, False)])
def test_second_item(student, variant, rng, penalty, equal):
    """Returns the right second item of the pair."""
    check(student, variant, sample(rng, 11, 2, equal=equal), penalty, item=1)


def test_integers(student, variant, rng):
    """Accepts arrays of integers, and does not round the result."""
    check(student, variant, [np.ceil(3 * values).astype(int) for values in sample(rng, 15, 2)])


@pytest.mark.parametrize("kind", ["sum", "constant", "dummies"])
def test_dependent_columns(student, variant, kind):
    """Keeps to the contract when a column depends on the others, the column of ones among them."""
    for number in SEEDS[kind]:
        (X, y, given), place = dependent(kind, number)
        if variant.singular in ("shortest", "drop"):
            check(student, variant, (X, y, given), redundant=[place])
            continue
        pair(student.fit(X[:, :1], y, given))  # this much can be fitted, so refusing everything earns nothing
        if variant.singular == "none":
            assert student.fit(X, y, given) is None
        else:
            with pytest.raises(ValueError):
                student.fit(X, y, given)


def test_dependent_columns_with_a_penalty(student, variant):
    """Fits dependent columns when there is a penalty, which makes the coefficients unique."""
    check(student, variant, dependent("dummies", 0)[0], penalty=2)
