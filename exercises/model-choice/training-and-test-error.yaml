title: Training, leave-one-out and test error
topics: [model-choice]
variables:
  degrees: [1, 2, 3, 5]
  names: ['degree 1', 'degree 2', 'degree 3', 'degree 5']
  shape: choice([1, 2, 3])
  # The training rows are spread over the whole range, so that the test rows need no extrapolation.
  x: '[*shuffle(range(-19, 20, 2) / 10), *between(-1.9, 1.9, size=30)]'
  y: |
    normal(between(40, 70) + between(3, 6) * x - (between(2.0, 4.0) * x**2 if shape > 1 else 0)
           - (between(2.0, 3.0) * x**3 if shape > 2 else 0), between(2.0, 3.5), places=1)
  rows: dataset(x, y)
  train: rows[:20]
  test: rows[20:]
  fits: |
    [ols('y ~ x', train), ols('y ~ x + I(x^2)', train), ols('y ~ x + I(x^2) + I(x^3)', train),
     ols('y ~ x + I(x^2) + I(x^3) + I(x^4) + I(x^5)', train)]
  training: '[fit.training_error for fit in fits]'
  leave_one_out: '[fit.leave_one_out_error for fit in fits]'
  best: index(leave_one_out, min(leave_one_out))
  test_error: fits[best].test_error(test)
require:
  - sorted(leave_one_out)[1] > 1.03 * min(leave_one_out)
files: {kiln-train.csv: train, kiln-test.csv: test}
prompt: |
  A kiln is run at $x$ hundred degrees above its usual temperature, and $y$ is the strength of the tiles in MPa. The data are
  made up. `kiln-train.csv` has 20 firings, and `kiln-test.csv` has 30 more.

  Using `kiln-train.csv` alone, fit polynomials in $x$ of degrees 1, 2, 3 and 5 by least squares. Each has an intercept and all
  the lower powers. Every error below is a mean of squared residuals.
parts:
  training:
    type: vector
    ask: Give the four training errors.
    labels: names
    figures: 3
    partial: entries
    mistakes:
      - {name: The sums, key: 20 * training, feedback: Those are the RSS. Divide by the number of rows., credit: 0.5}
      - name: Divided by the degrees of freedom
        key: 20 * training / (19 - degrees)
        feedback: Those estimate the error variance, as statsmodels' `mse_resid` does. The training error is the RSS over $n$.
        credit: 0.5
  leave_one_out:
    type: vector
    ask: Give the four leave-one-out errors on the training rows. A row's leave-one-out residual is $e / (1 - h)$.
    labels: names
    figures: 3
    partial: entries
    points: 2
    mistakes:
      - {name: The sums, key: 20 * leave_one_out, feedback: Those are PRESS. Divide by the number of rows., credit: 0.5}
  chosen:
    type: choice
    ask: Which degree should be chosen, on the evidence of the training rows?
    shuffle: false
    options:
      - {text: Degree 1, correct: best == 0, feedback: Choose the degree with the least leave-one-out error.}
      - {text: Degree 2, correct: best == 1, feedback: Choose the degree with the least leave-one-out error.}
      - {text: Degree 3, correct: best == 2, feedback: Choose the degree with the least leave-one-out error.}
      - {text: Degree 5, correct: best == 3, feedback: The highest degree always has the least training error. Go by the leave-one-out error.}
  test_error:
    type: number
    ask: Use the chosen fit, as it stands, to predict the rows of `kiln-test.csv`. What is its test error?
    figures: 3
    points: 2
    mistakes:
      - {name: The root, key: sqrt(test_error), feedback: That is the root of the mean squared error., credit: 0.5}
      - name: The highest degree
        key: fits[3].test_error(test)
        when: best < 3
        feedback: That is the test error of degree 5, which is not the degree with the least leave-one-out error.
        credit: 0.5
solution: |
  For degree 2 in statsmodels, `fit = smf.ols("y ~ x + I(x**2)", train).fit()` has the training error `fit.ssr / 20` and the
  leave-one-out error `fit.get_influence().ess_press / 20`. In R they are `mean(resid(fit)^2)` and
  `mean((resid(fit) / (1 - hatvalues(fit)))^2)`.

  << table(['Degree', 'Training', 'Leave-one-out'], degrees, fixed(training, 3), fixed(leave_one_out, 3)) >>

  The training error falls with every degree, as it must, so it cannot choose. The leave-one-out error is least at degree
  << degrees[best] >>.

  << plot(train.x, train.y, lines=[curve(train.x, fits[best].fitted, f'Degree {degrees[best]}')],
          x_label='x (hundred degrees)', y_label='Strength (MPa)', alt='The training rows, with the chosen polynomial.') >>

  That fit's mean squared error on the test rows is << fixed(test_error, 3) >>. Those rows played no part in fitting or in
  choosing, so this is a fair estimate of its error on new firings, if a rough one.
