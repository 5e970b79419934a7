import numpy as np


class Regressor:
    def __init__(self):
        self.X = self.y = None

    def fit(self, X, y):
        if << keeps_rows >>:
            if self.X is not None:
                X, y = np.vstack([self.X, X]), np.append(self.y, y)
        self.X, self.y = np.array(X, dtype=float), np.array(y, dtype=float)
        if << scaling != 'none' >>:
            self.learn_scale(self.X)
        t = << {'same': 'y', 'log': 'np.log2(y)', 'root': 'np.sqrt(y)'}[response] >>
        self.coefficients = np.linalg.lstsq(self.design(self.X), t, rcond=None)[0]
        return self

    if << scaling != 'none' >>:
        def learn_scale(self, X):
            if << scaling == 'mean' >>:
                self.shift, self.unit = X.mean(axis=0), 1
            elif << scaling == 'median' >>:
                self.shift, self.unit = np.median(X, axis=0), 1
            elif << scaling == 'standard' >>:
                self.shift, self.unit = X.mean(axis=0), X.std(axis=0, ddof=1)
            elif << scaling == 'range' >>:
                self.shift, self.unit = X.min(axis=0), np.ptp(X, axis=0)
            else:
                self.shift, self.unit = 0, np.abs(X).max(axis=0)

    def design(self, X):
        return np.column_stack([np.ones(len(X)), << 'X' if scaling == 'none' else '(X - self.shift) / self.unit' >>])

    def predict(self, X):
        if self.X is None:
            raise ValueError("the model has not been fitted")
        if << outside == 'inputs' >>:
            X = np.clip(X, self.X.min(axis=0), self.X.max(axis=0))
        t = self.design(X) @ self.coefficients
        predictions = << {'same':'t', 'log':'2**t', 'root':'t**2'}[response] >>
        if << outside == 'predictions' >>:
            predictions = np.clip(predictions, self.y.min(), self.y.max())
        return predictions

    def score(self, X, y):
        errors = y - np.ravel(self.predict(X))
        if << measure == 'squared' >>:
            return np.mean(errors**2)
        elif << measure == 'absolute' >>:
            return np.mean(np.abs(errors))
        else:
            unexplained = np.sum(errors**2) / np.sum((y - << 'self.y' if measure == 'against training' else 'y' >>.mean()) ** 2)
            return 1 - unexplained<< ' * (len(y) - 1) / (len(y) - X.shape[1] - 1)' if measure == 'adjusted' else '' >>
