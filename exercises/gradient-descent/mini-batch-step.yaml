title: A mini-batch step
topics: [gradient-descent]
variables:
  setting: |
    choice([
      {'rows': 'orders', 'y': 'the packing time, in minutes', 'x1': 'the number of boxes', 'x2': 'the number of fragile items'},
      {'rows': 'taxi rides', 'y': 'the fare, in pounds', 'x1': 'the distance, in km', 'x2': 'the number of bags'},
      {'rows': 'repairs', 'y': 'the time taken, in hours', 'x1': 'the number of faults', 'x2': 'the number of new parts'},
    ])
  size: choice([2, 4, 4, 5])
  n: choice([100, 200, 400, 500, 1000, 2000])
  epochs: between(3, 30)
  x1: between(1, 4, size=size)
  x2: between(0, 3, size=size)
  start: between(1, 3, size=3)
  X: design(x1, x2)
  y: X @ start + between(-1, 4, size=size)
  eta: choice([0.01, 0.02, 0.05])
  errors: X @ start - y
  sums: X.T @ errors
  gradient: 2 / size * sums
  step: start - eta * gradient
  updates: epochs * n / size
require:
  - 0 not in sums
prompt: |
  The model $\hat y = \beta_0 + \beta_1x_1 + \beta_2x_2$ is fitted to << n >> << setting.rows >>, where $y$ is
  << setting.y >>, $x_1$ is << setting.x1 >>, and $x_2$ is << setting.x2 >>.

  Each step of mini-batch gradient descent takes << size >> rows, and its loss is the mean of $(\hat y - y)^2$ over those
  rows. The step size is $\eta = << eta >>$. The coefficients are now $(\beta_0, \beta_1, \beta_2) = << start >>$, and the
  next batch is:

  << table(['$x_1$', '$x_2$', '$y$'], x1, x2, y) >>
parts:
  gradient:
    type: vector
    ask: Find the gradient of this batch's loss, with the derivative by $\beta_0$ first.
    points: 2
    mistakes:
      - name: Divided by n
        key: 2 / n * sums
        feedback: The mean is over the rows of the batch, not over the whole data set.
        credit: 0.25
      - name: Did not divide
        key: 2 * sums
        feedback: That is the gradient of the batch's sum of squares. The loss is their mean.
        credit: 0.25
      - {name: Lost the 2, key: gradient / 2, feedback: Differentiating a square brings down a factor of 2., credit: 0.25}
      - name: Wrong sign
        key: -gradient
        feedback: That is the downhill direction. The gradient itself points uphill.
        credit: 0.25
  step:
    type: vector
    ask: Give the coefficients after this step.
    labels: [b0, b1, b2]
    mistakes:
      - name: Stepped uphill
        key: start + eta * gradient
        feedback: That goes uphill. Subtract the step, so that the loss falls.
      - {name: No step size, key: start - gradient, feedback: Multiply the gradient by $\eta$ before subtracting it.}
      - {name: The move alone, key: -eta * gradient, feedback: That is the move. Add it to the present coefficients.}
  updates:
    type: number
    ask: An epoch uses every row once. How many steps are there in << epochs >> epochs?
    mistakes:
      - name: One step an epoch
        key: epochs
        feedback: That is for full-batch descent. Here there is a step for every batch.
      - name: One step a row
        key: epochs * n
        feedback: That is for batches of one row. Here each step uses << size >>.
      - {name: One epoch, key: n / size, feedback: That is the number of steps in one epoch.}
solution: |
  Predict each row of the batch with the present coefficients, and write $d = \hat y - y$:

  << table([r'$\hat y$', '$d$', '$x_1d$', '$x_2d$'], X @ start, errors, x1 * errors, x2 * errors) >>

  The last three columns add up to $<< sums >>$. The mean is over the << size >> rows of the batch, so the gradient is

  $$\frac{2}{<< size >>} << column(sums) >> = << column(gradient) >>.$$

  The step goes against it:

  $$<< column(start) >> - << eta >> << column(gradient) >> = << column(step) >>.$$

  An epoch has $<< n >> / << size >> = << n / size >>$ batches, so << epochs >> epochs take
  $<< epochs >> \times << n / size >> = << updates >>$ steps.
