import numpy as np


def with_ones(X):
    return np.column_stack([np.ones(len(X)), X])


def coefficients(X, y):
    return np.linalg.lstsq(with_ones(X), y)[0]


def error_variance(X, y):
    n, p = X.shape
    if n <= p + 1:
        raise ValueError("no degrees of freedom are left")
    residuals = y - with_ones(X) @ coefficients(X, y)
    return residuals @ residuals / (n - 1)


def standard_errors(X, y):
    A, variance = with_ones(X), error_variance(X, y)
    return np.sqrt(variance * np.diag(np.linalg.inv(A.T @ A)))


def t_statistics(X, y):
    return coefficients(X, y) / standard_errors(X, y)
