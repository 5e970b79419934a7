import numpy as np


def has_unique_fit(X):
    design = np.column_stack([np.ones(len(X)), X])
    if np.linalg.matrix_rank(design) < design.shape[1]:
        return False
    return np.abs(np.triu(np.atleast_2d(np.corrcoef(X.T)), 1)).max() < 0.99


def redundant_inputs(X):
    kept = []
    for j in range(X.shape[1]):
        if has_unique_fit(X[:, [*kept, j]]):
            kept.append(j)
    return [j for j in range(X.shape[1]) if j not in kept]
