import numpy as np


def has_unique_fit(X: np.ndarray) -> bool:
    """Return whether a model with an intercept and these inputs has exactly one least-squares solution."""
    raise NotImplementedError


def redundant_inputs(X: np.ndarray) -> list[int]:
    """Return the positions, from 0, of the columns that combine the column of ones and the columns to their left."""
    raise NotImplementedError
