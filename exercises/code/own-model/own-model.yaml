title: Write a model class to your own contract
topics: [code, prediction]
variables:
  scaling: choice(['none', 'mean', 'median', 'standard', 'range', 'largest'])
  response: choice(['same', 'log', 'root'])
  outside: choice(['extend', 'inputs', 'predictions'])
  measure: choice(['r squared', 'against training', 'adjusted', 'squared', 'absolute'])
  keeps_rows: choice([true, false])

  scaling_rule: |
    {
      'none': r'Use each input as it is: $z = x$',
      'mean': r'Take from each input its mean over the training rows: $z = x - \bar x$',
      'median': r'Take from each input its median $c$ over the training rows: $z = x - c$',
      'standard': r'Standardise each input: $z = (x - \bar x) / s$, with its mean and its standard deviation (divisor $n - 1$) over the $n$ training rows',
      'range': r'Scale each input to $z = (x - a) / (b - a)$, where $a$ and $b$ are its least and greatest values in the training rows',
      'largest': r'Scale each input to $z = x / c$, where $c$ is its largest absolute value in the training rows',
    }[scaling]
  response_rule: |
    {
      'same': r'Fit the response itself: $t = y$, and a prediction is $\hat y = \hat t$',
      'log': r'Fit the logarithm to base 2: $t = \log_2 y$, and a prediction is $\hat y = 2^{\hat t}$',
      'root': r'Fit the square root: $t = \sqrt{y}$, and a prediction is $\hat y = \hat t^2$',
    }[response]
  outside_rule: |
    {
      'extend': r'Rows beyond the range of the training rows are treated like any others',
      'inputs': r'Do not extrapolate: first move any input that is outside its range in the training rows to the nearer end of that range',
      'predictions': r'Move any prediction that is outside the range of the training responses $y$ to the nearer end of that range',
    }[outside]
  measure_rule: |
    {
      'r squared': r'$1 - \sum e_i^2 / \sum (y_i - \bar y)^2$, where $\bar y$ is the mean of the `y` that `score` is given',
      'against training': r'$1 - \sum e_i^2 / \sum (y_i - \bar y)^2$, where $\bar y$ is the mean of the *training* responses $y$',
      'adjusted': r'$1 - \frac{m - 1}{m - p - 1} \sum e_i^2 / \sum (y_i - \bar y)^2$, where $\bar y$ is the mean of the `y` that `score` is given',
      'squared': r'the mean squared error $\frac{1}{m} \sum e_i^2$',
      'absolute': r'the mean absolute error $\frac{1}{m} \sum |e_i|$',
    }[measure]
  refit_rule: |
    'adds its rows to the training rows, and fits them all afresh' if keeps_rows
    else 'forgets the earlier rows, and fits only the new ones'

  # The public examples, worked out exactly. The fitted line is t = 1 + x, and x has mean 3 and standard deviation 2.
  x: '[1, 1, 3, 5, 5]'
  t: '[3, 1, 4, 7, 5]'
  new_x: '[2, 4, 8]'
  shift: "{'none': 0, 'mean': 3, 'median': 3, 'standard': 3, 'range': 1, 'largest': 0}[scaling]"
  unit: "{'none': 1, 'mean': 1, 'median': 1, 'standard': 2, 'range': 4, 'largest': 5}[scaling]"
  new_t: "[3, 5, {'extend': 9, 'inputs': 6, 'predictions': 7}[outside]]"
  in_units: "[[{'same': v, 'log': 2 ** v, 'root': v ** 2}[response] for v in ts] for ts in [t, new_t, [2, 6, 8]]]"
  y: in_units[0]
  predictions: in_units[1]
  new_y: in_units[2]
  e: new_y - predictions
  unexplained: e @ e / sum((new_y - mean(y if measure == 'against training' else new_y)) ** 2)
  score: |
    {'r squared': 1 - unexplained, 'against training': 1 - unexplained, 'adjusted': 1 - 2 * unexplained,
     'squared': mean(e ** 2), 'absolute': mean(abs(e))}[measure]
  # At x = 2, after a second fit to the same inputs with each t higher by 2.
  higher_y: "[{'same': v, 'log': 2 ** v, 'root': v ** 2}[response] for v in t + 2]"
  again: "[{'same': v, 'log': 2 ** v, 'root': v ** 2}[response] for v in [4 if keeps_rows else 5]]"
prompt: |
  Write the class `Regressor` in `regressor.py`. Your contract is your own: a classmate's differs.

  `Regressor()` takes no arguments. In every method, `X` is a numpy array with a row for each observation, $p$ columns
  and no column of ones, and `y` is a flat array of positive responses. Both may hold integers. The columns of the
  training rows are never dependent.

  **`fit(X, y)`** fits $\hat t = \beta_0 + \beta_1 z_1 + \dots + \beta_p z_p$ by least squares, and returns the model
  itself. It sets the attribute `coefficients` to $\beta_0, \dots, \beta_p$, as a flat array or a list.

  - << scaling_rule >>.
  - << response_rule >>.
  - A later call of `fit` << refit_rule >>. Two models share nothing.

  **`predict(X)`** returns $\hat y$ for each row, as a flat array or a list. It turns $x$ into $z$ with the numbers that
  `fit` found, and does not work them out again.

  - << outside_rule >>.
  - If the model has not been fitted, raise `ValueError`.

  **`score(X, y)`** returns one number. With $e_i = y_i - \hat y_i$ from `predict` on its $m$ rows, that is
  << measure_rule >>.

  Do not round your results. You may use anything in numpy.
parts:
  code:
    type: code
    ask: Complete the starter code. To try it on the public examples, run `pytest` in its folder.
    points: 4
    file: regressor.py
    tests: hidden_tests.py
    public_tests: public_tests_regressor.py
    starter: starter.py
    solution: solution.py
    mistakes:
      - replace: "        return self\n"
        by: "        return None\n"
        feedback: Your fit does not return the model. End it with `return self`.
      - replace: "        t = self.design(X) @ self.coefficients"
        by: "        self.learn_scale(X)\n        t = self.design(X) @ self.coefficients"
        when: scaling != 'none'
        feedback: >-
          Your predict scales its rows by their own statistics. Keep the numbers that fit found, and use those.
      - replace: X.std(axis=0, ddof=1)
        by: X.std(axis=0)
        feedback: Your standard deviation has the divisor n, which is numpy's default. Pass ddof=1.
      - replace: predictions = << {'same':'t', 'log':'2**t', 'root':'t**2'}[response] >>
        by: predictions = t
        credit: 1/2
        feedback: Your predictions are on the scale of t. Turn them back into the units of y.
      - replace: np.abs(X).max(axis=0)
        by: X.max(axis=0)
        feedback: You divide by each input's greatest value. Use its largest absolute value.
      - replace: << 'self.y' if measure == 'against training' else 'y' >>.mean()
        by: << 'y' if measure == 'against training' else 'self.y' >>.mean()
        feedback: >-
          Your score measures the spread about the wrong mean. Use that of
          << 'the training responses' if measure == 'against training' else 'the y that score is given' >>.
      - replace: if << keeps_rows >>
        by: if << not keeps_rows >>
        feedback: A second call of your fit << 'forgets' if keeps_rows else 'keeps' >> the earlier rows. It should not.
      - replace: return predictions
        by: return predictions.reshape(-1, 1)
        credit: 3/4
        feedback: Your predictions stand in a column of shape (n, 1). Flatten it with ravel().
      # Its predictions are a column too. Code whose coefficients are flat matches the one above first.
      - replace: t, rcond=None)[0]
        by: t, rcond=None)[0].reshape(-1, 1)
        credit: 3/4
        feedback: >-
          Your coefficients stand in a column of shape (p + 1, 1). Flatten it with ravel(), and see that your
          predictions are flat too.
solution: |
  `fit` learns everything that depends on the training rows, and keeps it on `self`: how to scale the inputs, the
  coefficients, and any range or mean that the other methods need. `predict` only applies those. If it scaled its own
  rows afresh, a row's prediction would depend on which other rows came with it.

  Let `score` call `predict`, so that the errors are in the units of $y$ and any limit on the range applies to them too.
