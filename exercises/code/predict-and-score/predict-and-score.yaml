title: Code a model that predicts and scores
topics: [code, prediction]
prompt: |
  Write the class `LinearModel` in `fitted_model.py`, for the model $y = \beta_0 + \beta_1 x_1 + \dots + \beta_p x_p$.
  `LinearModel()` takes no arguments. In each method, `X` is a two-dimensional numpy array with a row for each
  observation and $p$ columns, none of them the column of ones, and `y` is a flat array with an entry for each row.
  Both may hold integers.

  - `fit(X, y)` finds the least-squares coefficients, keeps them in the object and returns `self`. You may assume that
    they are unique. Fitting again replaces them, and each object has its own.
  - `predict(X)` returns the prediction $\hat y_i$ for each row, as a flat array or a list, even for a single row.
  - `residuals(X, y)` returns the residuals, observed minus predicted, in the same form.
  - `r_squared(X, y)` returns the number $R^2 = 1 - \mathrm{RSS} / \mathrm{TSS}$. RSS is the sum of the squared
    residuals of these rows, and TSS is the sum of squares of this `y` about its own mean. If the entries of this `y`
    are all equal, raise `ValueError`.

  The last three methods are called only after `fit`. They may be given new rows, and they never change the
  coefficients. On new rows $R^2$ can be negative: return it as it is.

  You may use anything in numpy. Code that even imports a library ruled out below earns nothing.
parts:
  code:
    type: code
    ask: Write the class. To try your code on the public examples first, run `pytest` in its folder.
    points: 4
    file: fitted_model.py
    tests: hidden_tests.py
    public_tests: public_tests_fitted_model.py
    starter: starter.py
    solution: solution.py
    forbid: [sklearn, statsmodels]
    mistakes:
      - file: mistakes/fit_returns_nothing.py
        feedback: Your fit method returns nothing. End it with return self, so that calls can be chained.
      - file: mistakes/no_intercept.py
        feedback: Your model is fitted without an intercept. Put a column of ones in front of X before you solve.
      - replace: return self.beta[0] + X @ self.beta[1:]
        by: return X @ self.beta[1:]
        feedback: Your slopes are right, but every prediction is short by the intercept. Add it in predict.
      - replace: return y - self.predict(X)
        by: return self.predict(X) - y
        credit: 3/4
        feedback: >-
          Your residuals have the wrong sign. A residual is observed minus predicted, so a point above the fit has a
          positive one.
      - replace: return 1 - np.sum(self.residuals(X, y) ** 2) / np.sum((y - y.mean()) ** 2)
        by: return np.sum(self.residuals(X, y) ** 2) / np.sum((y - y.mean()) ** 2)
        feedback: r_squared returns RSS / TSS, the share that the model leaves unexplained. Subtract that from 1.
      - replace: return 1 - np.sum(self.residuals(X, y) ** 2) / np.sum((y - y.mean()) ** 2)
        by: return 1 - np.sum(self.residuals(X, y) ** 2) / np.sum(y**2)
        feedback: Your TSS is the sum of the squares of y itself. Subtract the mean of y before you square.
      - replace: return 1 - np.sum(self.residuals(X, y) ** 2) / np.sum((y - y.mean()) ** 2)
        by: return np.sum((self.predict(X) - y.mean()) ** 2) / np.sum((y - y.mean()) ** 2)
        feedback: >-
          You divide the explained sum of squares by TSS. That equals 1 - RSS / TSS only on the rows that were fitted,
          so work from the residuals.
      - replace: return 1 - np.sum(self.residuals(X, y) ** 2) / np.sum((y - y.mean()) ** 2)
        by: return np.corrcoef(y, self.predict(X))[0, 1] ** 2
        feedback: >-
          You square the correlation of y with the predictions. That equals 1 - RSS / TSS only on the rows that were
          fitted, so work from the residuals.
      - file: mistakes/mean_from_fit.py
        feedback: >-
          Your TSS is taken about the mean of the y that was fitted. Use the mean of the y that is passed to
          r_squared.
solution: |
  Only `fit` solves anything. Each later method builds on the one before it: a prediction is
  $\hat\beta_0 + \hat\beta_1 x_1 + \dots + \hat\beta_p x_p$, a residual is $y_i - \hat y_i$, and $R^2$ compares the
  squared residuals with those of simply predicting $\bar y$.

  ```python
  import numpy as np

  class LinearModel:
      def fit(self, X, y):
          self.beta = np.linalg.lstsq(np.column_stack([np.ones(len(X)), X]), y)[0]
          return self

      def predict(self, X):
          return self.beta[0] + X @ self.beta[1:]

      def residuals(self, X, y):
          return y - self.predict(X)

      def r_squared(self, X, y):
          if y.min() == y.max():
              raise ValueError("all the y are equal")
          return 1 - np.sum(self.residuals(X, y) ** 2) / np.sum((y - y.mean()) ** 2)
  ```

  On the rows that were fitted, TSS splits into RSS and the explained sum of squares, so $R^2$ is also the explained
  share, and the squared correlation of $y$ with $\hat y$. On new rows the split fails and the three differ. There
  $R^2$ is negative when the model predicts worse than those rows' own mean would.
