import numpy as np


def polynomial_columns(x: np.ndarray, degree: int) -> np.ndarray:
    """Return the columns x, x**2, ..., x**degree."""
    raise NotImplementedError


def interaction_columns(X: np.ndarray) -> np.ndarray:
    """Return the columns of X, and then the product of every pair of them."""
    raise NotImplementedError


def unit_effects(beta: np.ndarray, point: np.ndarray) -> np.ndarray:
    """Return, for each input, the change in the prediction when it alone rises by 1 from the point.

    beta holds the intercept, and then a coefficient for each column of interaction_columns.
    """
    raise NotImplementedError
