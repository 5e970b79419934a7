title: What scaling an input changes
topics: [gradient-descent]
variables:
  setting: |
    choice([
      {'y': 'the monthly rent of a flat, in pounds', 'x': 'its area, in square metres'},
      {'y': 'the cost of a van hire, in pounds', 'x': 'the distance driven, in km'},
      {'y': 'the yield of a plot, in kg', 'x': 'the rainfall, in cm'},
    ])
  b0: between(40, 200, step=10)
  b1: between(1.5, 6, step=0.5)
  centre: between(50, 120, step=5)
  spread: between(4, 20)
  beta: '[b0 + b1 * centre, b1 * spread]'
  ratio: spread**2
  true_count: between(1, 3)
  shown: '[*sample(range(5), true_count), *sample(range(5, 10), 4 - true_count)]'
verify:
  - beta == ols([-1, 1], b0 + b1 * (centre + [-spread, spread])).coefficients
prompt: |
  Here $y$ is << setting.y >>, and $x$ is << setting.x >>. The least-squares line is $\hat y = << b0 >> + << b1 >>x$.

  In the data, $x$ has mean $\bar x = << centre >>$ and standard deviation $s = << spread >>$, where
  $s^2 = \frac{1}{n} \sum (x_i - \bar x)^2$. Before running gradient descent on the mean squared error (MSE), an analyst
  replaces $x$ by $z = (x - \bar x)/s$.
parts:
  beta:
    type: vector
    ask: To what line in $z$ does the search converge, if its step size is small enough?
    labels: [intercept, slope]
    partial: entries
    points: 2
    mistakes:
      - name: Coefficients unchanged
        key: '[b0, b1]'
        feedback: The predictions stay the same, so the coefficients must change to suit the new input.
      - name: Divided the slope by s
        key: '[beta[0], b1 / spread]'
        feedback: One unit of $z$ is $s$ units of $x$, so it changes the prediction by more, not less.
        credit: 0.5
      - name: Kept the intercept
        key: '[b0, beta[1]]'
        feedback: The new intercept is the prediction at $z = 0$, which is not where $x = 0$.
  ratio:
    type: number
    ask: |
      Suppose that $x$ were centred but not divided by $s$, so that $\hat y = a + b(x - \bar x)$. Find the second
      derivative of the MSE by $b$, divided by its second derivative by $a$.
    mistakes:
      - name: s for its square
        key: spread
        feedback: The input is a factor each time that you differentiate by $b$, so it appears squared.
      - name: Not centred
        key: ratio + centre**2
        feedback: That is for $x$ itself. Here the mean has been taken away.
      - name: Second derivative alone
        key: 2 * ratio
        feedback: That is the second derivative by $b$. Divide it by the second derivative by $a$.
  statements:
    type: choice
    ask: Which are true when $z$ replaces $x$?
    multiple: true
    options:
      - {when: 0 in shown, correct: true, text: The predictions at the minimum stay the same.}
      - {when: 1 in shown, correct: true, text: The least value of the MSE stays the same.}
      - {when: 2 in shown, correct: true, text: A larger step size can be used without diverging.}
      - {when: 3 in shown, correct: true, text: 'With a well-chosen step size, fewer steps are needed.'}
      - {when: 4 in shown, correct: true, text: New values of $x$ must be scaled with the same $\bar x$ and $s$.}
      - when: 5 in shown
        text: The predictions at the minimum become more accurate.
        feedback: The lines in $z$ are the same lines as those in $x$, so the best of them predicts just as before.
      - when: 6 in shown
        text: The search no longer risks ending in a local minimum.
        feedback: There was no such risk before. The MSE of a linear model is a single bowl, however it is scaled.
      - when: 7 in shown
        text: The search converges with every step size.
        feedback: Scaling moves the bound on the step size, but there is still a bound.
      - when: 8 in shown
        text: Each step of the search takes far fewer operations to work out.
        feedback: The design matrix has the same size, so a step costs the same.
      - when: 9 in shown
        text: The $R^2$ of the fit rises.
        feedback: The fitted values are the same, so $R^2$ is too.
solution: |
  Put $x = << centre >> + << spread >>z$ into the line:

  $$\begin{aligned} \hat y &= << b0 >> + << b1 >>(<< centre >> + << spread >>z) \\ &= << beta[0] >> + << beta[1] >>z. \end{aligned}$$

  It is the same line, so the predictions, the least MSE and $R^2$ do not change, provided that new inputs are scaled in
  the same way.

  For the centred model, the second derivative of the MSE by $a$ is 2, and that by $b$ is
  $\frac{2}{n} \sum (x_i - \bar x)^2 = 2s^2$. Their ratio is $<< spread >>^2 = << ratio >>$.

  So without scaling the one bowl is a narrow valley: its steep side limits the step size, and progress along its floor
  is slow. With $z$ both second derivatives are 2, and the bowl is round. A step costs the same, and there is still a
  bound on its size, but the bound is larger and far fewer steps are needed.
