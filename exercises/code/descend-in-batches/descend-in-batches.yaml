title: Code batch and mini-batch gradient descent
topics: [code, gradient-descent]
prompt: |
  Write three functions in `descent.py` that fit $\hat y = \beta_0 + \beta_1 x_1 + \dots + \beta_p x_p$ by gradient
  descent. The loss on a set of $m$ rows is their mean squared error, with no factor of one half:

  $$\mathrm{MSE}(\beta) = \frac{1}{m} \sum_{i=1}^{m} (y_i - \hat y_i)^2$$

  `X` is an $n \times p$ numpy array with a row for each observation and no column of ones, and `y` is a flat array of
  $n$ responses. Both may hold integers. Each function returns $p + 1$ numbers, intercept first, as a flat array or a
  list.

  - `mse_gradient(X, y, beta)` returns the gradient of these rows' MSE at the coefficients `beta`, which come as a flat
    array with the intercept first.
  - `batch_descent(X, y, rate, steps)` starts with every coefficient at 0, takes exactly `steps` steps and returns the
    coefficients. A step subtracts `rate` times the gradient on all $n$ rows, from all the coefficients at once.
  - `minibatch_descent(X, y, rate, epochs, batch_size)` also starts at 0, and makes `epochs` passes over the rows. A
    pass goes through them in their given order, with no shuffling, `batch_size` rows at a time, and takes one step on
    the MSE of each batch. If fewer rows than that are left, they form a shorter batch, whose $m$ is its own number of
    rows. `batch_size` may be anything from 1 up, even more than $n$.

  Do not scale the inputs, change the rate or stop early, even if the steps diverge. You may use anything in numpy.
parts:
  code:
    type: code
    ask: Write the three functions. To try your code on the public examples first, run `pytest` in its folder.
    points: 4
    file: descent.py
    tests: hidden_tests.py
    public_tests: public_tests_descent.py
    starter: starter.py
    solution: solution.py
    mistakes:
      - replace: 'for start in range(0, len(X), batch_size):'
        by: 'for start in range(0, len(X) - batch_size + 1, batch_size):'
        feedback: You leave out the rows that do not fill a whole batch. Take a step on that last, shorter batch too.
      - replace: beta -= rate * mse_gradient(X[rows], y[rows], beta)
        by: beta -= rate * mse_gradient(X[rows], y[rows], beta) * len(X[rows]) / batch_size
        feedback: >-
          You divide by batch_size even in the last, shorter batch. Divide by the number of rows that the batch really
          has.
      - replace: beta -= rate * mse_gradient(X[rows], y[rows], beta)
        by: beta -= rate * mse_gradient(X[rows], y[rows], beta) * len(X[rows]) / len(X)
        feedback: >-
          You divide each batch's sum by n, the number of all the rows, so your steps are too short. Divide by the
          number of rows in the batch.
      - file: mistakes/one_batch_an_epoch.py
        feedback: >-
          You take one step in each epoch. An epoch is a whole pass over the rows, with a step for every batch.
      - replace: return 2 / len(X) * A.T @ (A @ beta - y)
        by: return A.T @ (A @ beta - y) / len(X)
        credit: 3/4
        feedback: >-
          Your gradient is half of what it should be. This loss has no factor of one half, so the 2 from
          differentiating the square stays.
      - replace: return 2 / len(X) * A.T @ (A @ beta - y)
        by: return 2 * A.T @ (A @ beta - y)
        credit: 1/2
        feedback: >-
          Yours is the gradient of the sum of squares. The loss is their mean, so divide by the number of rows.
      - replace: beta -= rate * mse_gradient(X[rows], y[rows], beta)
        by: beta += rate * mse_gradient(X[rows], y[rows], beta)
        credit: 1/2
        feedback: Your gradient is right, but you add it. It points uphill, so subtract it.
      - replace: return 2 / len(X) * A.T @ (A @ beta - y)
        by: return 2 / len(X) * A.T @ (y - A @ beta)
        credit: 1/2
        feedback: Your gradient has the wrong sign, so subtracting it climbs the loss. Use predicted minus observed.
      - replace: "beta -= rate * mse_gradient(X[rows], y[rows], beta)"
        by: "for j in range(len(beta)): beta[j] -= rate * mse_gradient(X[rows], y[rows], beta)[j]"
        feedback: >-
          You update one coefficient, and then use its new value for the next. Work out the whole gradient first, and
          then move all the coefficients together.
solution: |
  Let $A$ be the $m$ rows with a column of ones in front. The gradient of their MSE is

  $$\nabla \mathrm{MSE}(\beta) = \frac{2}{m} A^\top (A \beta - y)$$

  A slice stops at the end of the array, so the last batch needs no special case, and `mse_gradient` divides by the
  number of rows that it is given. Batch descent is mini-batch descent with a single batch.

  ```python
  import numpy as np

  def mse_gradient(X, y, beta):
      A = np.column_stack([np.ones(len(X)), X])
      return 2 / len(X) * A.T @ (A @ beta - y)

  def batch_descent(X, y, rate, steps):
      return minibatch_descent(X, y, rate, steps, len(X))

  def minibatch_descent(X, y, rate, epochs, batch_size):
      beta = np.zeros(X.shape[1] + 1)
      for _ in range(epochs):
          for start in range(0, len(X), batch_size):
              rows = slice(start, start + batch_size)
              beta -= rate * mse_gradient(X[rows], y[rows], beta)
      return beta
  ```

  Batch descent converges when the rate is positive and below $n / \lambda_{\max}(A^\top A)$. With a fixed rate,
  mini-batch descent usually ends near the least-squares solution and not on it, since each step follows only its own
  batch.
