import numpy as np


class LinearModel:
    """A least-squares fit with an intercept. X never has a column of ones."""

    def fit(self, X: np.ndarray, y: np.ndarray) -> "LinearModel":
        """Find the coefficients, keep them in this object, and return self."""
        raise NotImplementedError

    def predict(self, X: np.ndarray) -> np.ndarray:
        """Return a prediction for each row of X."""
        raise NotImplementedError

    def residuals(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Return observed minus predicted, for each row of X."""
        raise NotImplementedError

    def r_squared(self, X: np.ndarray, y: np.ndarray) -> float:
        """Return 1 - RSS / TSS for these rows. Raise ValueError if all the y are equal."""
        raise NotImplementedError
