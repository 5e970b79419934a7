import numpy as np


def has_unique_fit(X):
    if len(X) <= X.shape[1] or not X.std(axis=0).all():
        return False
    correlations = np.triu(np.atleast_2d(np.corrcoef(X.T)), 1)
    return np.abs(correlations).max() < 1 - 1e-12


def redundant_inputs(X):
    kept = []
    for j in range(X.shape[1]):
        if has_unique_fit(X[:, [*kept, j]]):
            kept.append(j)
    return [j for j in range(X.shape[1]) if j not in kept]
