import numpy as np


def error_variance(X: np.ndarray, y: np.ndarray) -> float:
    """Return the unbiased estimate of the errors' variance.

    X has no column of ones. Here and below, raise ValueError if there are no more rows than coefficients.
    """
    raise NotImplementedError


def standard_errors(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return the coefficients' standard errors, intercept first."""
    raise NotImplementedError


def t_statistics(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return the coefficients' t statistics, intercept first."""
    raise NotImplementedError
