import numpy as np


def centred_sums(x: np.ndarray, y: np.ndarray) -> tuple[float, float, float]:
    """Return (Sxx, Sxy, Syy)."""
    raise NotImplementedError


def fit_line(x: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    """Return (intercept, slope). Raise ValueError if all the x are equal."""
    raise NotImplementedError


def fit_from_totals(n: int, sum_x: float, sum_y: float, sum_xx: float, sum_xy: float) -> tuple[float, float]:
    """Return (intercept, slope) from the plain, uncentred totals. Raise ValueError if all the x were equal."""
    raise NotImplementedError
