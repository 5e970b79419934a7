import numpy as np


def fit_ols(X, y):
    design = np.column_stack([np.ones(len(X)), X])
    if np.linalg.matrix_rank(design) < design.shape[1]:
        raise ValueError("the coefficients are not unique")
    centred = X - X.mean(axis=0)
    slopes = centred.T @ y / (centred**2).sum(axis=0)
    return [y.mean() - X.mean(axis=0) @ slopes, *slopes]
