title: Code standard errors and t statistics
topics: [code, inference]
prompt: |
  Write three functions in `uncertainty.py` for the least-squares fit of
  $y = \beta_0 + \beta_1 x_1 + \dots + \beta_p x_p + \varepsilon$. `X` is an $n \times p$ numpy array with a row for
  each observation and no column of ones, and `y` is a flat array of $n$ responses. Both may hold integers. Write $A$
  for `X` with a column of ones in front.

  - `error_variance(X, y)` returns the number $\hat\sigma^2$, the unbiased estimate of the errors' variance: the
    residual sum of squares over its degrees of freedom.
  - `standard_errors(X, y)` returns the $p + 1$ standard errors. $\mathrm{SE}(\hat\beta_j)$ is the square root of the
    diagonal entry of $\hat\sigma^2 (A^\top A)^{-1}$ that belongs to $\hat\beta_j$.
  - `t_statistics(X, y)` returns the $p + 1$ statistics $t_j$ for testing $\beta_j = 0$, each with its sign.

  The last two return a flat array or a list, intercept first. If there are no more rows than coefficients, nothing is
  left to estimate $\sigma^2$ from, and each function must raise `ValueError`. Otherwise you may assume that the
  coefficients are unique and that the fit is not perfect.

  You may use anything in numpy. Code that even imports statsmodels earns nothing.
parts:
  code:
    type: code
    ask: Write the three functions. To try your code on the public examples first, run `pytest` in its folder.
    points: 4
    file: uncertainty.py
    tests: hidden_tests.py
    public_tests: public_tests_uncertainty.py
    starter: starter.py
    solution: solution.py
    forbid: [statsmodels]
    mistakes:
      - replace: return residuals @ residuals / (n - p - 1)
        by: return residuals @ residuals / n
        credit: 1/2
        feedback: >-
          You divide RSS by n, which gives the MSE and is too small on average. Divide by the degrees of freedom: the
          rows less the coefficients.
      - replace: return residuals @ residuals / (n - p - 1)
        by: return residuals @ residuals / (n - 1)
        credit: 1/2
        feedback: >-
          You divide RSS by n - 1, as for a sample variance. That allows for estimating one number, but this fit
          estimates every coefficient.
      - replace: return residuals @ residuals / (n - p - 1)
        by: return residuals @ residuals / (n - p)
        credit: 1/2
        feedback: You divide RSS by n - p. The intercept is estimated too, and costs one more degree of freedom.
      - replace: return residuals @ residuals / (n - p - 1)
        by: return residuals @ residuals / (n - 2)
        credit: 1/2
        feedback: >-
          You divide RSS by n - 2, which is right for one input only. Each coefficient costs a degree of freedom.
      - replace: return np.sqrt(variance * np.diag(np.linalg.inv(A.T @ A)))
        by: return variance * np.diag(np.linalg.inv(A.T @ A))
        feedback: standard_errors returns the coefficients' variances. Take their square roots.
      - replace: return np.sqrt(variance * np.diag(np.linalg.inv(A.T @ A)))
        by: return variance * np.sqrt(np.diag(np.linalg.inv(A.T @ A)))
        feedback: >-
          In your standard errors the error variance stands outside the square root. Multiply first, and then take the
          root of the product.
      - replace: return np.sqrt(variance * np.diag(np.linalg.inv(A.T @ A)))
        by: return np.sqrt(variance / np.diag(A.T @ A))
        feedback: >-
          You take the reciprocals of the diagonal entries, which is not the diagonal of the inverse. Invert the whole
          matrix first.
      - replace: return coefficients(X, y) / standard_errors(X, y)
        by: return standard_errors(X, y) / coefficients(X, y)
        feedback: Your t statistics are upside down. Divide each coefficient by its standard error.
      - replace: return coefficients(X, y) / standard_errors(X, y)
        by: return coefficients(X, y) / standard_errors(X, y) ** 2
        feedback: You divide each coefficient by its variance. Divide by its standard error, the square root of that.
      - replace: return coefficients(X, y) / standard_errors(X, y)
        by: return np.abs(coefficients(X, y)) / standard_errors(X, y)
        feedback: Your t statistics are the right size, but all positive. Each keeps the sign of its coefficient.
solution: |
  Fitting $p + 1$ coefficients leaves $n - p - 1$ degrees of freedom, so $\hat\sigma^2 = \mathrm{RSS} / (n - p - 1)$.
  The diagonal of $\hat\sigma^2 (A^\top A)^{-1}$ holds the coefficients' estimated variances, and their square roots
  are the standard errors. Then $t_j = \hat\beta_j / \mathrm{SE}(\hat\beta_j)$ says how many standard errors an
  estimate lies from 0.

  ```python
  import numpy as np

  def with_ones(X):
      return np.column_stack([np.ones(len(X)), X])

  def coefficients(X, y):
      return np.linalg.lstsq(with_ones(X), y)[0]

  def error_variance(X, y):
      n, p = X.shape
      if n <= p + 1:
          raise ValueError("no degrees of freedom are left")
      residuals = y - with_ones(X) @ coefficients(X, y)
      return residuals @ residuals / (n - p - 1)

  def standard_errors(X, y):
      A, variance = with_ones(X), error_variance(X, y)
      return np.sqrt(variance * np.diag(np.linalg.inv(A.T @ A)))

  def t_statistics(X, y):
      return coefficients(X, y) / standard_errors(X, y)
  ```

  Invert the whole matrix before you take its diagonal. The entries off the diagonal are how correlated inputs make
  each other's standard errors larger.
