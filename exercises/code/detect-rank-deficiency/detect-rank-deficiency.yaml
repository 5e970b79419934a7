title: Code a check for rank deficiency
topics: [code, normal-equations]
prompt: |
  Write two functions in `rank_check.py` that examine the inputs of the model
  $y = \beta_0 + \beta_1 x_1 + \dots + \beta_p x_p$ before it is fitted. `X` is an $n \times p$ numpy array with a row
  for each observation. The model has an intercept, but `X` comes without its column of ones. Any $n \ge 2$ and
  $p \ge 1$ can occur.

  - `has_unique_fit(X)` returns `True` if least squares has exactly one solution for the $p + 1$ coefficients, and
    `False` if it has many.
  - `redundant_inputs(X)` returns the positions of the redundant columns of `X`, counted from 0 and in rising order, as
    a list or a flat array. A column is redundant if it is a linear combination of the column of ones and the columns
    *to its left*. If no column is redundant, the list is empty.

  Neither function raises an exception. There are no borderline cases: `X` holds whole numbers of at most three digits,
  as integers or as floats, and a column that is not redundant differs from every such combination by a vector of
  length 0.1 or more. Your own arithmetic may still round, so do not expect a computed 0 to be exact.

  You may use anything in numpy.
parts:
  code:
    type: code
    ask: Write the two functions. To try your code on the public examples first, run `pytest` in its folder.
    points: 4
    file: rank_check.py
    tests: hidden_tests.py
    public_tests: public_tests_rank_check.py
    starter: starter.py
    solution: solution.py
    mistakes:
      - replace: return np.linalg.matrix_rank(design) == design.shape[1]
        by: return np.linalg.matrix_rank(design) == X.shape[1]
        feedback: >-
          Your verdicts are mostly reversed, as happens when the rank is compared with p. With its column of ones the
          design has p + 1 columns, and the fit is unique when its rank is p + 1.
      - file: mistakes/no_column_of_ones.py
        feedback: >-
          You test X without the column of ones. That misses a constant column, a shifted copy such as x2 = x1 + 3,
          and the dummy trap. Put the ones in front first.
      - file: mistakes/counts_rows.py
        feedback: >-
          You only compare the numbers of rows and columns. Enough rows are needed, but they prove nothing: the
          columns must also be linearly independent. Check the rank.
      - replace: return np.linalg.matrix_rank(design) == design.shape[1]
        by: return np.linalg.matrix_rank(design) == min(design.shape)
        feedback: >-
          You compare the rank with the smaller side of the design. With fewer rows than coefficients that can hold,
          and the fit is still not unique. Compare it with the number of columns.
      - file: mistakes/pairs_only.py
        feedback: >-
          You find a column that depends on one other, but not one that combines several, as x3 = x1 + x2 does. Check
          the rank of all the columns together.
      - file: mistakes/correlated_is_singular.py
        feedback: >-
          You reject inputs that are only strongly correlated. Their coefficients are uncertain, but still unique.
          Only an exact linear dependence lowers the rank.
      - file: mistakes/trusts_inverse.py
        feedback: >-
          You miss some singular designs, as code does that waits for inv or solve to fail, or for a determinant of
          exactly 0. Rounding often leaves a singular matrix barely invertible. Use np.linalg.matrix_rank.
      - replace: return [j for j in range(X.shape[1]) if j not in kept]
        by: return [j + 1 for j in range(X.shape[1]) if j not in kept]
        credit: 3/4
        feedback: >-
          You find the right columns, but each position is 1 too high. Count the columns of X from 0, without the
          column of ones.
solution: |
  The solution is unique exactly when the design, with its column of ones, has rank $p + 1$. That one test covers a
  constant column, a shifted copy, the dummy trap and too few rows. To find the redundant columns, go from left to
  right, and keep a column only if the fit is still unique with it.

  ```python
  import numpy as np

  def has_unique_fit(X):
      design = np.column_stack([np.ones(len(X)), X])
      return np.linalg.matrix_rank(design) == design.shape[1]

  def redundant_inputs(X):
      kept = []
      for j in range(X.shape[1]):
          if has_unique_fit(X[:, [*kept, j]]):
              kept.append(j)
      return [j for j in range(X.shape[1]) if j not in kept]
  ```

  `matrix_rank` allows for rounding. Waiting for `solve` or `inv` to fail does not, and nor does comparing a
  determinant with 0: rounding often leaves a singular $X^\top X$ barely invertible. Correlation is no test either.
  Strongly correlated inputs can have a unique fit, and a column can be the sum of several others without being close
  to any.
