title: Code polynomial and interaction columns
topics: [code, interactions]
prompt: |
  A model with powers and products of its inputs is still linear in its parameters: it only needs more columns. Write
  three functions in `model_terms.py`. Their array arguments are numpy arrays, which may hold integers. A result may be
  an array or a list (of rows, for a matrix). Neither matrix has a column of ones.

  - `polynomial_columns(x, degree)` takes a flat array of $n$ values and a whole number that is at least 1. It returns
    a matrix of $n$ rows and `degree` columns: $x$, then $x^2$, and so on up to the power `degree`.
  - `interaction_columns(X)` takes an $n \times p$ matrix with $p \ge 2$. It returns a matrix of $n$ rows: the $p$
    columns of `X`, and after them the product $x_j x_k$ of every pair with $j < k$, ordered by $j$ and then by $k$.
    For $p = 4$ the products are $x_1 x_2$, $x_1 x_3$, $x_1 x_4$, $x_2 x_3$, $x_2 x_4$, $x_3 x_4$.
  - `unit_effects(beta, point)` is about the model with those interactions. `beta` holds its intercept, and then a
    coefficient for each column of `interaction_columns`. `point` is a flat array of the $p$ inputs' values. Return $p$
    numbers, flat: for each input in turn, the change in the prediction when that input rises by 1 from `point` while
    the others stay fixed.

  You may use numpy and `itertools`, but not the shortcuts named below. Code that uses or even imports one earns
  nothing.
parts:
  code:
    type: code
    ask: Write the three functions. To try your code on the public examples first, run `pytest` in its folder.
    points: 4
    file: model_terms.py
    tests: hidden_tests.py
    public_tests: public_tests_model_terms.py
    starter: starter.py
    solution: solution.py
    forbid: [numpy.vander, numpy.polynomial, sklearn]
    mistakes:
      - replace: return np.column_stack([x**power for power in range(1, degree + 1)])
        by: return np.column_stack([x**power for power in range(degree)])
        feedback: >-
          Your powers run from 0 to degree - 1, so the first column is all ones and the highest power is missing. Run
          them from 1 to degree.
      - replace: return np.column_stack([x**power for power in range(1, degree + 1)])
        by: return np.column_stack([x**power for power in range(degree + 1)])
        feedback: polynomial_columns has an extra column of ones in front. Start at the first power.
      - replace: return np.column_stack([x**power for power in range(1, degree + 1)])
        by: return np.column_stack([x**power for power in range(degree, 0, -1)])
        feedback: Your powers run from the highest down. Put x first and the highest power last.
      - replace: return np.column_stack([x**power for power in range(1, degree + 1)])
        by: return np.array([x**power for power in range(1, degree + 1)])
        feedback: >-
          polynomial_columns has a row for each power. Transpose it, so that it has a row for each observation.
      - replace: products = [X[:, j] * X[:, k] for j, k in combinations(range(X.shape[1]), 2)]
        by: products = [X[:, j] + X[:, k] for j, k in combinations(range(X.shape[1]), 2)]
        feedback: >-
          Your new columns are sums of two inputs. A sum adds nothing that the model did not have, and makes the
          design singular. Multiply the two.
      - replace: return np.column_stack([X, *products])
        by: return np.column_stack(products)
        feedback: >-
          You return the products alone. Keep the columns of X in front of them, so that each input still has its own
          coefficient.
      - replace: products = [X[:, j] * X[:, k] for j, k in combinations(range(X.shape[1]), 2)]
        by: products = [X[:, j] * X[:, j + 1] for j in range(X.shape[1] - 1)]
        feedback: >-
          You multiply each column only by the next one. Every pair needs a product, such as the first column with the
          third.
      - replace: "for j, k in combinations(range(X.shape[1]), 2)"
        by: "for j in range(X.shape[1]) for k in range(j, X.shape[1])"
        feedback: >-
          You also multiply each column by itself. An interaction is between two different inputs, so start k at j +
          1.
      - file: mistakes/main_effect_only.py
        feedback: >-
          unit_effects returns each input's own coefficient, which is its effect only where the other inputs are 0.
          Add what each product with that input contributes.
      - replace: "point[k]\n        effects[k] += coefficient * point[j]"
        by: "point[j]\n        effects[k] += coefficient * point[k]"
        feedback: >-
          In unit_effects you multiply a product's coefficient by the input that rises. When one input rises by 1, the
          product rises by the value of the other.
solution: |
  `combinations` gives the pairs in the order that is asked for. For the effects, take two inputs:

  $$\hat y = \beta_0 + \beta_1 x_1 + \beta_2 x_2 + \beta_3 x_1 x_2$$

  Raising $x_1$ by 1 adds $\beta_1 + \beta_3 x_2$: its own coefficient, plus the product's coefficient times the
  *other* input. With more inputs there is one such term for each product that the input is in.

  ```python
  from itertools import combinations

  import numpy as np

  def polynomial_columns(x, degree):
      return np.column_stack([x**power for power in range(1, degree + 1)])

  def interaction_columns(X):
      products = [X[:, j] * X[:, k] for j, k in combinations(range(X.shape[1]), 2)]
      return np.column_stack([X, *products])

  def unit_effects(beta, point):
      p = len(point)
      effects = beta[1 : p + 1].astype(float)
      for coefficient, (j, k) in zip(beta[p + 1 :], combinations(range(p), 2), strict=True):
          effects[j] += coefficient * point[k]
          effects[k] += coefficient * point[j]
      return effects
  ```

  Another way needs no algebra: predict at the point, predict again with one input raised by 1, and subtract.
