title: Fitted values, residuals and squared error
topics: [simple-regression]
variables:
  setting: |
    choice([
      {'cases': 'bean plants', 'x': 'Age (weeks)', 'y': 'Height (cm)', 'sign': 1},
      {'cases': 'repair jobs', 'x': 'Parts replaced', 'y': 'Time (minutes)', 'sign': 1},
      {'cases': 'springs', 'x': 'Load (kg)', 'y': 'Length (cm)', 'sign': 1},
      {'cases': 'candles', 'x': 'Time alight (hours)', 'y': 'Height (cm)', 'sign': -1},
      {'cases': 'laptops', 'x': 'Age (years)', 'y': 'Battery life (hours)', 'sign': -1},
    ])
  steps: [-2, -1, 0, 1, 2]
  x: between(3, 5) + steps
  scatter: shuffle(choice([[-1, -1, 0, 1, 1], [-2, -1, 0, 1, 2], [-2, 0, 0, 1, 1], [-1, -1, 0, 0, 2], [-2, -1, 1, 1, 1]]))
  y: between(9, 18) + setting.sign * between(1, 3) * steps + scatter
  fit: ols(x, y)
  b: fit.coefficients
  fitted: b[0] + b[1] * x
  residuals: y - fitted
  rss: residuals @ residuals
  mse: rss / 5
require:
  - b[1] * setting.sign > 0.5 and b[0] > 0 and rss > 1
verify:
  - rss == fit.rss
prompt: |
  The least-squares line for five << setting.cases >> is $\hat y = << b[0] >> + << b[1] >>x$.

  << table([setting.x + ', $x$', setting.y + ', $y$'], x, y) >>

  << plot(x, y, lines=[line(b[0], b[1])], x_label=setting.x, y_label=setting.y,
          alt='A scatter plot of the five points in the table, with the fitted line.') >>
parts:
  fitted:
    type: vector
    ask: Find the five fitted values, in the order of the table.
    partial: entries
    mistakes:
      - name: Left out the intercept
        key: b[1] * x
        feedback: The intercept is part of every fitted value.
  residuals:
    type: vector
    ask: Find the five residuals, in the same order.
    partial: entries
    mistakes:
      - name: Fitted minus observed
        key: -residuals
        feedback: A residual is observed minus fitted, so a point above the line has a positive one.
        credit: 0.25
      - name: Measured from the mean
        key: centred(y)
        feedback: These are the distances from $\bar y$. A residual is measured from the line.
      - name: Gave the fitted values
        key: fitted
        feedback: These are the heights of the line. A residual is the vertical gap between a point and the line.
  rss:
    type: number
    ask: Find the residual sum of squares, RSS.
    mistakes:
      - name: Not squared
        key: 0
        feedback: The residuals of this line add up to 0. Square each one before you add.
      - name: Absolute values
        key: sum(abs(residuals))
        when: sum(abs(residuals)) != rss
        feedback: This adds the sizes of the residuals. The RSS adds their squares.
      - name: Total sum of squares
        key: fit.tss
        feedback: This is the total sum of squares, measured from $\bar y$. Measure from the line.
      - name: Took the root
        key: sqrt(rss)
        feedback: This is the length of the residual vector. The RSS has no square root.
  mse:
    type: number
    ask: Find the line's mean squared error, MSE, averaged over the five points.
    mistakes:
      - name: Gave the RSS
        key: rss
        feedback: That is the sum of the squared residuals. The MSE is their mean.
      - name: Divided by n - 2
        key: rss / 3
        feedback: Dividing by $n - 2$ estimates the variance of the errors. The MSE here is a plain mean, over $n$.
        credit: 0.5
      - name: Divided by n - 1
        key: rss / 4
        feedback: The MSE is a plain mean, over $n$.
solution: |
  Put each $x$ into the line. The first fitted value is $<< b[0] >> + << b[1] >> \times << x[0] >> = << fitted[0] >>$,
  and its residual, observed minus fitted, is $<< y[0] >> - << fitted[0] >> = << residuals[0] >>$.

  << table(['$x$', '$y$', r'$\hat y$', r'$e = y - \hat y$', '$e^2$'], x, y, fitted, residuals, residuals**2) >>

  As a check, the residuals add up to 0. The last column adds up to $\text{RSS} = << rss >>$, and so
  $\text{MSE} = \text{RSS} / n = << rss >> / 5 = << mse >>$.
