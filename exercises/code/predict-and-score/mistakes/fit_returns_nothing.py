import numpy as np


class LinearModel:
    def fit(self, X, y):
        self.beta = np.linalg.lstsq(np.column_stack([np.ones(len(X)), X]), y)[0]

    def predict(self, X):
        return self.beta[0] + X @ self.beta[1:]

    def residuals(self, X, y):
        return y - self.predict(X)

    def r_squared(self, X, y):
        if y.min() == y.max():
            raise ValueError("all the y are equal")
        return 1 - np.sum(self.residuals(X, y) ** 2) / np.sum((y - y.mean()) ** 2)
