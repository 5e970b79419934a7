import numpy as np


class Regressor:
    """A linear model of << {'same': 'the response', 'log': 'the logarithm of the response', 'root': 'the square root of the response'}[response] >>. Your sheet has the whole contract."""

    def fit(self, X, y):
        """Set self.coefficients, intercept first, and return self."""
        raise NotImplementedError

    def predict(self, X):
        """Return a prediction of y for each row."""
        raise NotImplementedError

    def score(self, X, y):
        """Return one number that says how well the model predicts these rows."""
        raise NotImplementedError
