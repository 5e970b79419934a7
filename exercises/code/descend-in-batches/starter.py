import numpy as np


def mse_gradient(X: np.ndarray, y: np.ndarray, beta: np.ndarray) -> np.ndarray:
    """Return the gradient of these rows' MSE at beta, intercept first. X has no column of ones."""
    raise NotImplementedError


def batch_descent(X: np.ndarray, y: np.ndarray, rate: float, steps: int) -> np.ndarray:
    """Return the coefficients after this many steps from 0, each on all the rows."""
    raise NotImplementedError


def minibatch_descent(X: np.ndarray, y: np.ndarray, rate: float, epochs: int, batch_size: int) -> np.ndarray:
    """Return the coefficients after this many passes from 0, with a step for each batch of rows in turn."""
    raise NotImplementedError
