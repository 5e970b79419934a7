title: Ridge regression with more inputs than rows
topics: [ridge]
variables:
  n: between(8, 11)
  p: between(12, 14)
  x: normal(0, 1, size=[n + 25, p], places=1)
  y: normal(between(40, 60) + x @ normal(0, 1.5, size=p, places=1), choice([1, 3, 6]), places=1)
  rows: dataset(y, x)
  train: rows[:n]
  validation: rows[n:]
  penalties: choice([[0.1, 2, 20], [0.2, 3, 30], [0.5, 5, 50], [1, 8, 40]])
  names: ['small', 'medium', 'large']
  fits: "[ridge('y ~ .', train, penalty) for penalty in penalties]"
  first: fits[1].coefficients[:3]
  training: '[fit.training_error for fit in fits]'
  errors: '[fit.test_error(validation) for fit in fits]'
  best: index(errors, min(errors))
require:
  - sorted(errors)[1] > 1.02 * min(errors) and min(abs(first)) > 0.02
  - rank(design(x[:n])) == n
files: {feed-train.csv: train, feed-validation.csv: validation}
prompt: |
  A laboratory wants to predict the protein content of animal feed, `y`, from readings at << p >> wavelengths, `x1` to
  `x<< p >>`. The data are made up. `feed-train.csv` has only << n >> samples, and `feed-validation.csv` has 25 more.

  Fit ridge regression to `feed-train.csv`: minimise $\text{RSS} + \lambda \sum_j \beta_j^2$, where the sum leaves out the
  intercept. The readings are already on one scale, so do not standardise them. Use a small, a medium and a large penalty:
  $\lambda = << penalties[0] >>$, $<< penalties[1] >>$ and $<< penalties[2] >>$.

  You can solve $(X^\top X + \lambda D)\hat\beta = X^\top y$, where $X$ starts with a column of ones and $D$ is the identity
  with its first entry set to 0. scikit-learn's `Ridge` does the same. `glmnet`, `lm.ridge` and statsmodels'
  `fit_regularized` give other answers.
parts:
  nullity:
    type: number
    ask: First consider least squares, with an intercept, on the training rows. How many eigenvalues of $X^\top X$ are 0?
    key: p + 1 - n
    mistakes:
      - {name: Left out the intercept, key: p - n, feedback: The column of ones is a column of $X$ too.}
      - {name: The rank, key: n, feedback: That is the rank. It counts the eigenvalues that are not 0.}
  first:
    type: vector
    ask: For $\lambda = << penalties[1] >>$, give the intercept and the coefficients of `x1` and `x2`.
    labels: [Intercept, x1, x2]
    tolerance: 0.005
    partial: entries
    points: 2
    mistakes:
      - name: Penalised the intercept
        key: ridge(design(x[:n]), y[:n], penalties[1], intercept=false).coefficients[:3]
        feedback: That shrinks the intercept too, so the fit would depend on where the scale of $y$ starts.
        credit: 0.25
  training:
    type: vector
    ask: Give the mean squared error on the training rows for each penalty.
    labels: names
    figures: 2
    partial: entries
    mistakes:
      - {name: The sums, key: n * training, feedback: Those are the RSS. Divide by the number of rows., credit: 0.5}
  errors:
    type: vector
    ask: Give the mean squared error of the same three fits on the validation rows.
    labels: names
    figures: 3
    partial: entries
    points: 2
    mistakes:
      - {name: The roots, key: sqrt(errors), feedback: Those are the roots of the mean squared errors., credit: 0.5}
  chosen:
    type: choice
    ask: Which of the three penalties should be used to predict new samples?
    shuffle: false
    options:
      - {text: The small one, correct: best == 0, feedback: The smallest penalty always has the least training error. Go by the validation error.}
      - {text: The medium one, correct: best == 1, feedback: Choose the penalty with the least validation error.}
      - {text: The large one, correct: best == 2, feedback: Choose the penalty with the least validation error.}
solution: |
  $X$ has << p + 1 >> columns but only << n >> rows, and its rank is << n >>. So $X^\top X$ has
  $<< p + 1 >> - << n >> = << p + 1 - n >>$ eigenvalues of 0, and endlessly many coefficient vectors fit the training rows
  exactly. The penalty picks one solution.

  In numpy, that is `np.linalg.solve(X.T @ X + penalty * D, X.T @ y)`, and in R `solve(crossprod(X) + penalty * D, crossprod(X, y))`.
  For $\lambda = << penalties[1] >>$ it starts $<< fixed(first, 3) >>$.

  << table([r'$\lambda$', 'Training', 'Validation'], penalties, [fixed(error, 5 if error < 0.1 else 3) for error in training], fixed(errors, 2)) >>

  The training error always rises with $\lambda$, so it cannot choose. The validation error is least for the << names[best] >>
  penalty. As those rows made the choice, that error is a little optimistic: a fair estimate needs fresh rows.
