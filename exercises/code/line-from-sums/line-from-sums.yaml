title: Code a line from its sums
topics: [code, simple-regression]
prompt: |
  Write three functions in `line_fit.py` that fit $y = \beta_0 + \beta_1 x$ by least squares, from sums alone. `x` and
  `y` are flat numpy arrays of one length $n \ge 2$, and they may hold integers.

  - `centred_sums(x, y)` returns $(S_{xx}, S_{xy}, S_{yy})$, in that order, where
    $S_{xy} = \sum (x_i - \bar x)(y_i - \bar y)$, and $S_{xx}$ and $S_{yy}$ are defined in the same way.
  - `fit_line(x, y)` returns $(\hat\beta_0, \hat\beta_1)$, intercept first.
  - `fit_from_totals(n, sum_x, sum_y, sum_xx, sum_xy)` returns the same pair when the data are gone, and all that you
    have is $n$, $\sum x_i$, $\sum y_i$, $\sum x_i^2$ and $\sum x_i y_i$.

  Return each result as a tuple, a list or a flat array, and do not round it. If all the $x_i$ are equal there is no
  single best line, and both fitting functions must raise `ValueError`. If only the $y_i$ are all equal, the line is
  flat.

  You may use numpy, but not the ready-made fits named below. Code that uses or even imports one earns nothing.
parts:
  code:
    type: code
    ask: Write the three functions. To try your code on the public examples first, run `pytest` in its folder.
    points: 4
    file: line_fit.py
    tests: hidden_tests.py
    public_tests: public_tests_line_fit.py
    starter: starter.py
    solution: solution.py
    forbid:
      - numpy.polyfit
      - numpy.polynomial
      - numpy.linalg.lstsq
      - numpy.linalg.pinv
      - statistics.linear_regression
      - scipy
      - sklearn
      - statsmodels
    mistakes:
      - replace: return line(n, sum_x / n, sum_y / n, sum_xx - sum_x**2 / n, sum_xy - sum_x * sum_y / n)
        by: return line(n, sum_x / n, sum_y / n, sum_xx, sum_xy)
        feedback: >-
          fit_from_totals takes the plain totals for Sxx and Sxy. Centre them first: from the total of x times y
          subtract sum_x * sum_y / n, and likewise for x squared.
      - replace: "dx, dy = x - x.mean(), y - y.mean()"
        by: "dx, dy = x, y"
        feedback: Your sums are of the raw values. Subtract the mean from x, and from y, before you multiply.
      - replace: return dx @ dx, dx @ dy, dy @ dy
        by: return [total / (len(x) - 1) for total in (dx @ dx, dx @ dy, dy @ dy)]
        feedback: >-
          centred_sums returns the sample variances and covariance, as np.cov does. Sxx, Sxy and Syy are plain sums,
          so do not divide by n - 1.
      - file: mistakes/mixed_divisors.py
        feedback: >-
          Your slope is too large by a factor of n / (n - 1). np.cov divides by n - 1 and np.var by n, so their ratio
          is not Sxy / Sxx. Use the sums themselves.
      - replace: slope = sxy / sxx
        by: slope = sxx / sxy
        feedback: Your slope is upside down. Sxy goes on top, and Sxx underneath.
      - replace: "sxx, sxy, _ = centred_sums(x, y)"
        by: "_, sxy, sxx = centred_sums(x, y)"
        feedback: You divide Sxy by Syy, which gives the slope of x on y. For y on x, divide by Sxx.
      - replace: return mean_y - slope * mean_x, slope
        by: return mean_y + slope * mean_x, slope
        credit: 1/2
        feedback: >-
          Your slope is right, but you add the slope times the mean of x to the mean of y. The line passes through the
          two means, so subtract it.
      - replace: return mean_y - slope * mean_x, slope
        by: return slope, mean_y - slope * mean_x
        credit: 3/4
        feedback: Both numbers are right, but the slope comes first. Return the intercept first.
      - file: mistakes/no_check.py
        feedback: >-
          When all the x are equal, Sxx is 0 and your code divides by it. Test for that first, and raise ValueError.
solution: |
  The slope is $\hat\beta_1 = S_{xy} / S_{xx}$. The line passes through $(\bar x, \bar y)$, so
  $\hat\beta_0 = \bar y - \hat\beta_1 \bar x$. Multiplying out the brackets gives the centred sums from the totals:

  $$S_{xx} = \sum x_i^2 - \frac{(\sum x_i)^2}{n}$$

  $$S_{xy} = \sum x_i y_i - \frac{\sum x_i \sum y_i}{n}$$

  ```python
  def centred_sums(x, y):
      dx, dy = x - x.mean(), y - y.mean()
      return dx @ dx, dx @ dy, dy @ dy

  def fit_line(x, y):
      sxx, sxy, _ = centred_sums(x, y)
      return line(len(x), x.mean(), y.mean(), sxx, sxy)

  def fit_from_totals(n, sum_x, sum_y, sum_xx, sum_xy):
      return line(n, sum_x / n, sum_y / n, sum_xx - sum_x**2 / n, sum_xy - sum_x * sum_y / n)

  def line(n, mean_x, mean_y, sxx, sxy):
      if sxx <= 1e-12 * n * mean_x**2:
          raise ValueError("all the x are equal")
      slope = sxy / sxx
      return mean_y - slope * mean_x, slope
  ```

  $S_{xx}$ is 0 exactly when all the $x_i$ are equal. Rounding can leave it a little off 0, so the code asks whether it
  is tiny beside $n \bar x^2$. Centre first when you have the data: the formulas for totals subtract two large numbers,
  and lose digits when $\bar x$ is far from 0.
