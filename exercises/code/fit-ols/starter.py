import numpy as np


def fit_ols(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return the least-squares coefficients, intercept first.

    X has n rows and p columns, with no column of ones; y has n entries.
    Raise ValueError if the coefficients are not unique.
    """
    raise NotImplementedError
