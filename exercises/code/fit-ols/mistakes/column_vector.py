import numpy as np


def fit_ols(X, y):
    design = np.column_stack([np.ones(len(X)), X])
    if np.linalg.matrix_rank(design) < design.shape[1]:
        raise ValueError("the coefficients are not unique")
    return np.linalg.lstsq(design, y.reshape(-1, 1))[0]
