from itertools import combinations

import numpy as np


def polynomial_columns(x, degree):
    return np.array([x**power for power in range(1, degree + 1)])


def interaction_columns(X):
    products = [X[:, j] * X[:, k] for j, k in combinations(range(X.shape[1]), 2)]
    return np.column_stack([X, *products])


def unit_effects(beta, point):
    p = len(point)
    effects = beta[1 : p + 1].astype(float)
    for coefficient, (j, k) in zip(beta[p + 1 :], combinations(range(p), 2), strict=True):
        effects[j] += coefficient * point[k]
        effects[k] += coefficient * point[j]
    return effects
