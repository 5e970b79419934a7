title: Write a least-squares solver
topics: [code]
prompt: |
  Write `fit_ols(X, y)` in `solver.py`. It fits the model
  $y = \beta_0 + \beta_1 x_1 + \dots + \beta_p x_p$ by least squares.

  - `X` is an $n \times p$ numpy array with a row for each observation. It has no column of ones, and it may hold
    integers. `y` is an array of $n$ responses.
  - Return the $p + 1$ coefficients, intercept first, as a flat array or a list.
  - If the coefficients are not unique, raise `ValueError`.

  You may use anything in numpy.
parts:
  code:
    type: code
    ask: Complete the starter code. To try it on the public examples, run `pytest` in its folder.
    points: 4
    file: solver.py
    tests: hidden_tests.py
    public_tests: public_tests.py
    starter: starter.py
    solution: solution.py
    mistakes:
      - file: mistakes/no_intercept.py
        feedback: Your fit has no intercept column. Put a column of ones in front of X before you solve.
      - file: mistakes/intercept_last.py
        credit: 3/4
        feedback: Your coefficients are right, but the intercept comes last. Put the column of ones first.
      - file: mistakes/no_rank_check.py
        feedback: >-
          Where many solutions fit equally well, your code still returns numbers. lstsq and pinv pick one solution, and
          inv and solve often miss a singular matrix, because of rounding.
          Check the rank of the design, with its column of ones, and raise ValueError if it is short.
      - file: mistakes/trusts_inverse.py
        feedback: >-
          You count on inv or solve to fail when the columns are dependent, but rounding often leaves a singular matrix
          barely invertible. Check the rank of the design, with its column of ones, and raise ValueError if it is short.
      - file: mistakes/one_input_at_a_time.py
        feedback: >-
          You fit each input on its own. That gives the multiple-regression slopes only when the inputs are
          uncorrelated; solve for all the coefficients together.
      - file: mistakes/intercept_is_mean.py
        credit: 1/2
        feedback: >-
          Your slopes are right, but your intercept is the mean of y, which holds only for centred inputs.
          Subtract from it each slope times the mean of its input.
      - file: mistakes/column_vector.py
        credit: 3/4
        feedback: Your coefficients are right, but they stand in a column of shape (p + 1, 1). Flatten it with ravel().
      - file: mistakes/column_without_check.py
        credit: 1/2
        feedback: >-
          Your coefficients are right, but they stand in a column of shape (p + 1, 1): flatten it with ravel().
          Also check the rank of the design, with its column of ones, and raise ValueError if it is short.
solution: |
  Put a column of ones in front of $X$, and call the result $A$. The coefficients solve the normal equations
  $A^\top A \hat\beta = A^\top y$, which have one solution exactly when the $p + 1$ columns of $A$ are linearly
  independent. So check the rank with `np.linalg.matrix_rank`, and then solve.

  Do not count on `np.linalg.solve` to notice a singular matrix: rounding often leaves it barely invertible, and the
  result is then meaningless. On nearly dependent columns, `np.linalg.lstsq` keeps more digits than the normal
  equations do, because it never forms $A^\top A$.
