import numpy as np


def dummy_names(values: list[str], baseline: str) -> list[str]:
    """Return the levels that get a dummy, sorted. Raise ValueError if the baseline is not among the values."""
    raise NotImplementedError


def dummy_columns(values: list[str], baseline: str) -> np.ndarray:
    """Return 0s and 1s: a row for each value, and a column for each of dummy_names."""
    raise NotImplementedError


def group_coefficients(values: list[str], y: np.ndarray, baseline: str) -> np.ndarray:
    """Return the least-squares intercept, and then a coefficient for each of dummy_names."""
    raise NotImplementedError
