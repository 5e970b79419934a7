title: Code dummies with a baseline
topics: [code, dummies]
prompt: |
  Write three functions in `dummy_coding.py` that put a categorical input into a regression with an intercept. `values`
  is a list of $n$ strings, such as `["West", "East", "West", "South"]`, with $k \ge 2$ different levels. `baseline` is
  the level that gets no dummy, and it can be any of them.

  - `dummy_names(values, baseline)` returns a list of the $k - 1$ levels that get a dummy, in alphabetical order, as
    `sorted` gives it.
  - `dummy_columns(values, baseline)` returns the $n \times (k - 1)$ matrix of dummies, as an array or a list of rows.
    Its rows are in the order of `values`, its columns are in the order of `dummy_names`, and it has no column of ones.
    Its entries are the numbers 0 and 1, not `False` and `True`.
  - `group_coefficients(values, y, baseline)` fits the $n$ responses in the numpy array `y` by least squares, on an
    intercept and these dummies alone. It returns the $k$ coefficients as a flat array or a list: the intercept first,
    then the rest in the order of `dummy_names`. `y` may hold integers.

  If `baseline` is not among `values`, each function must raise `ValueError`.

  You may use anything in numpy.
parts:
  code:
    type: code
    ask: Write the three functions. To try your code on the public examples first, run `pytest` in its folder.
    points: 4
    file: dummy_coding.py
    tests: hidden_tests.py
    public_tests: public_tests_dummy_coding.py
    starter: starter.py
    solution: solution.py
    mistakes:
      - replace: return np.array([[int(value == name) for name in names] for value in values])
        by: return np.array([[value == name for name in names] for value in values])
        feedback: >-
          Your dummies are in the right places, but they are False and True. Then D.T @ D gives True where it should
          count rows. Convert them with int or astype(int).
      - file: mistakes/no_check.py
        feedback: >-
          When the baseline is not among the values, your code gives every level a dummy. Check for that first, and
          raise ValueError.
      - replace: return sorted(set(values) - {baseline})
        by: return sorted(set(values))
        feedback: >-
          You give every level a dummy, the baseline too. Those columns add up to the column of ones, which is the
          dummy trap. Leave the baseline out.
      - file: mistakes/drops_first_level.py
        feedback: >-
          You always leave out the first level in sorted order, as get_dummies(drop_first=True) does. Leave out the
          level that is named as the baseline.
      - replace: return sorted(set(values) - {baseline})
        by: return [level for level in dict.fromkeys(values) if level != baseline]
        credit: 1/2
        feedback: Your levels come in the order in which they first appear. Sort them.
      - replace: return np.array([[int(value == name) for name in names] for value in values])
        by: return np.array([[int(value == name) for name in names] for value in values]).T
        feedback: Your matrix has a row for each dummy. Transpose it, so that it has a row for each observation.
      - replace: return [means[baseline], *(means[name] - means[baseline] for name in names)]
        by: return [means[baseline], *(means[name] for name in names)]
        feedback: >-
          Your coefficients are the groups' means. Only the intercept is a mean: a dummy's coefficient is how far its
          group's mean lies above the baseline's.
      - replace: return [means[baseline], *(means[name] - means[baseline] for name in names)]
        by: return [means[baseline], *(means[baseline] - means[name] for name in names)]
        feedback: Your dummies' coefficients have the wrong sign. Subtract the baseline's mean from the level's mean.
      - replace: return [means[baseline], *(means[name] - means[baseline] for name in names)]
        by: return [y.mean(), *(means[name] - means[baseline] for name in names)]
        feedback: >-
          Your intercept is the mean of all of y. It is the prediction when every dummy is 0, so it comes from the
          baseline's rows alone.
solution: |
  Every level but the baseline gets a column, which is 1 in that level's rows, so a baseline row is all zeros. With no
  other input, least squares predicts each group's mean. The intercept is then the baseline's mean, and a dummy's
  coefficient is its level's mean minus the baseline's.

  ```python
  import numpy as np

  def dummy_names(values, baseline):
      if baseline not in values:
          raise ValueError("the baseline is not among the values")
      return sorted(set(values) - {baseline})

  def dummy_columns(values, baseline):
      names = dummy_names(values, baseline)
      return np.array([[int(value == name) for name in names] for value in values])

  def group_coefficients(values, y, baseline):
      names = dummy_names(values, baseline)
      means = {level: y[np.array(values) == level].mean() for level in set(values)}
      return [means[baseline], *(means[name] - means[baseline] for name in names)]
  ```

  Putting a column of ones in front of the dummies and solving gives the same coefficients. A dummy for all $k$ levels
  would not: those columns add up to the column of ones, so the solution would not be unique.
