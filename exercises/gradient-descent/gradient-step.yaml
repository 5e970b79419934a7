title: One step of gradient descent
topics: [gradient-descent]
variables:
  setting: |
    choice([
      {'x': 'the number of parcels', 'y': 'the packing time, in minutes'},
      {'x': 'the days since sowing', 'y': 'the length of a root, in mm'},
      {'x': 'the hours of rain', 'y': 'the rise of a stream, in cm'},
    ])
  x: choice([[0, 1, 2, 3], [1, 2, 3, 4], [0, 1, 3, 4], [0, 1, 2, 4], [0, 2, 3, 4], [0, 1, 2, 3, 4]])
  n: len(x)
  y: x + between(1, 6, size=n)
  start: '[between(0, 3), between(0, 3)]'
  eta: choice([0.01, 0.02, 0.05, 0.1])
  X: design(x)
  errors: X @ start - y
  gradient: 2 / n * (X.T @ errors)
  step: start - eta * gradient
require:
  - 0 not in gradient
verify:
  - gradient == 2 / n * (X.T @ X @ (start - ols(x, y).coefficients))
prompt: |
  Here $x$ is << setting.x >>, and $y$ is << setting.y >>.

  << table(['$x$', '$y$'], x, y, across=true) >>

  The line $\hat y = \beta_0 + \beta_1 x$ is fitted by gradient descent on the mean squared error,

  $$L(\beta) = \frac{1}{n} \sum_{i=1}^n (\hat y_i - y_i)^2.$$

  The search starts at $\beta_0 = << start[0] >>$, $\beta_1 = << start[1] >>$, and the step size is $\eta = << eta >>$.
parts:
  errors:
    type: vector
    ask: List the errors $\hat y_i - y_i$ at the start, in the table's order.
    mistakes:
      - name: Observed minus fitted
        key: -errors
        feedback: These are $y_i - \hat y_i$. Subtract the other way round.
        credit: 0.5
  gradient:
    type: vector
    ask: Find the gradient of $L$ at the start, with the derivative by $\beta_0$ first.
    points: 2
    mistakes:
      - {name: Lost the 2, key: gradient / 2, feedback: Differentiating a square brings down a factor of 2., credit: 0.25}
      - name: Did not divide by n
        key: n * gradient
        feedback: That is the gradient of the sum of squares. This loss is their mean.
        credit: 0.25
      - name: Wrong sign
        key: -gradient
        feedback: That is the downhill direction. The gradient itself points uphill.
        credit: 0.25
      - name: Lost the factor x
        key: '[gradient[0], gradient[0]]'
        when: gradient[0] != gradient[1]
        feedback: By the chain rule, the derivative by $\beta_1$ weights each error by its $x_i$.
  step:
    type: vector
    ask: Give the coefficients after one step.
    labels: [b0, b1]
    mistakes:
      - name: Stepped uphill
        key: start + eta * gradient
        feedback: That goes uphill. Subtract the step, so that the loss falls.
      - name: Lost the 2
        key: start - eta * gradient / 2
        feedback: This step is half as long as it should be. The gradient has a factor of 2.
      - name: Did not divide by n
        key: start - eta * n * gradient
        feedback: This step uses the gradient of the sum of squares. The loss is their mean.
      - name: No step size
        key: start - gradient
        feedback: Multiply the gradient by $\eta$ before subtracting it.
      - name: One coefficient at a time
        key: '[step[0], start[1] - eta * 2 / n * (x @ (errors - eta * gradient[0]))]'
        feedback: This moves $\beta_0$ first and then finds a new gradient. Both moves use the gradient at the start.
      - name: The move alone
        key: -eta * gradient
        when: start != 0
        feedback: That is the move. Add it to the starting point.
solution: |
  At the start, $\hat y = << start[0] >> + << start[1] >> \times x$. Write $d_i = \hat y_i - y_i$:

  << table([r'$\hat y$', '$d$', '$xd$'], X @ start, errors, x * errors, across=true) >>

  The gradient is $\frac{2}{n} X^\top (X\beta - y)$, whose entries are

  $$\begin{aligned} \frac{2}{n} \sum d_i &= \frac{2}{<< n >>} \times << sum(errors) >> = << gradient[0] >>, \\
  \frac{2}{n} \sum x_i d_i &= \frac{2}{<< n >>} \times << x @ errors >> = << gradient[1] >>. \end{aligned}$$

  Both coefficients move against it at once:

  $$\begin{aligned} \beta_0 &= << start[0] >> - << eta >> \times << gradient[0] >> = << step[0] >>, \\
  \beta_1 &= << start[1] >> - << eta >> \times << gradient[1] >> = << step[1] >>. \end{aligned}$$
