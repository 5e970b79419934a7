import numpy as np


def has_unique_fit(X):
    design = np.column_stack([np.ones(len(X)), X])
    return np.linalg.matrix_rank(design) == X.shape[1]


def redundant_inputs(X):
    kept = []
    for j in range(X.shape[1]):
        if has_unique_fit(X[:, [*kept, j]]):
            kept.append(j)
    return [j for j in range(X.shape[1]) if j not in kept]
