from itertools import combinations

import numpy as np


def polynomial_columns(x, degree):
    return np.column_stack([x**power for power in range(1, degree + 1)])


def interaction_columns(X):
    products = [X[:, j] * X[:, k] for j, k in combinations(range(X.shape[1]), 2)]
    return np.column_stack([X, *products])


def unit_effects(beta, point):
    return beta[1 : len(point) + 1]
