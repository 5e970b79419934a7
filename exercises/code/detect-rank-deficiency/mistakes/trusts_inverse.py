import numpy as np


def has_unique_fit(X):
    design = np.column_stack([np.ones(len(X)), X])
    try:
        np.linalg.inv(design.T @ design)
    except np.linalg.LinAlgError:
        return False
    return True


def redundant_inputs(X):
    kept = []
    for j in range(X.shape[1]):
        if np.linalg.matrix_rank(np.column_stack([np.ones(len(X)), X[:, [*kept, j]]])) == len(kept) + 2:
            kept.append(j)
    return [j for j in range(X.shape[1]) if j not in kept]
