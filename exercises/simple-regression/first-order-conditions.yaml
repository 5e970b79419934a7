title: Minimise the squared error by calculus
topics: [simple-regression]
symbols: [b0, b1]
variables:
  # Values of x for which the solution's decimals end.
  x: between(0, 2) + choice([[0, 1, 2, 3], [0, 1, 3, 4], [0, 1, 1, 2], [0, 2, 2, 4], [0, 2, 4, 6]])
  y: between(1, 9, size=4)
  sum_x: sum(x)
  by_b0: 8 * b0 + 2 * sum_x * b1 - 2 * sum(y)
  by_b1: 2 * sum_x * b0 + 2 * (x @ x) * b1 - 2 * (x @ y)
  # The equations are read off the two derivatives, so that a student's own derivatives can be followed through.
  left: '[[diff(d, b0), diff(d, b1)] for d in [by_b0, by_b1]]'
  right: '[-subs(d, b0=0, b1=0) for d in [by_b0, by_b1]]'
  best: solve(left, right)
  fit: ols(x, y)
require:
  - 0 not in fit.coefficients
verify:
  - best == fit.coefficients
prompt: |
  A line with intercept $b_0$ and slope $b_1$ is to be fitted to four points.

  << table(['$x$', '$y$'], x, y, across=true) >>

  Its sum of squared errors is

  $$\text{SSE} = \sum_{i=1}^{4} (y_i - b_0 - b_1 x_i)^2.$$
parts:
  by_b0:
    type: expression
    ask: Find $\partial\,\text{SSE} / \partial b_0$ for these data. Keep any constant factor.
    mistakes:
      - name: Sign lost
        key: -by_b0
        feedback: $b_0$ is subtracted inside each bracket, so the chain rule brings a factor of $-1$.
      - name: Factor of 2 lost
        key: by_b0 / 2
        feedback: This has the right zero, but the derivative of a square has a factor of 2.
        credit: 0.5
      - name: Divided by -2
        key: -by_b0 / 2
        feedback: This is the sum of the errors. It has the right zero, but the derivative has a constant factor too.
        credit: 0.5
      - name: Intercept counted once
        key: by_b0 - 6 * b0
        feedback: $b_0$ stands in each of the four brackets, so the sum holds it four times.
  by_b1:
    type: expression
    ask: Find $\partial\,\text{SSE} / \partial b_1$ for these data. Keep any constant factor.
    mistakes:
      - name: Sign lost
        key: -by_b1
        feedback: $b_1 x_i$ is subtracted inside each bracket, so the chain rule brings a minus sign.
      - name: Chain factor lost
        key: by_b0
        feedback: The derivative of the bracket with respect to $b_1$ is $-x_i$, so each term needs its own $x_i$.
      - name: Factor of 2 lost
        key: by_b1 / 2
        feedback: This has the right zero, but the derivative of a square has a factor of 2.
        credit: 0.5
      - name: Divided by -2
        key: -by_b1 / 2
        feedback: This is the sum of $x_i$ times the errors. It has the right zero, but the derivative has a constant factor too.
        credit: 0.5
  best:
    type: vector
    ask: Find the values of $b_0$ and $b_1$ that make the SSE smallest.
    labels: [b0, b1]
    points: 2
    mistakes:
      - name: Slope first
        key: reversed(best)
        when: best[0] != best[1]
        feedback: The numbers are right, but $b_0$ comes first.
        credit: 0.5
      - name: Solved each equation alone
        key: right / diagonal(left)
        feedback: Each equation holds both unknowns, so the two must be solved together.
solution: |
  The sums needed are $\sum x_i = << sum_x >>$, $\sum y_i = << sum(y) >>$, $\sum x_i^2 = << terms(x * x) >> = << x @ x >>$
  and $\sum x_i y_i = << terms(x * y) >> = << x @ y >>$.

  By the chain rule, each square gives twice its bracket times the derivative of the bracket, which is $-1$ for $b_0$
  and $-x_i$ for $b_1$:

  $$\begin{aligned}
  \frac{\partial\,\text{SSE}}{\partial b_0} &= -2 \sum (y_i - b_0 - b_1 x_i) \\
  &= -2(<< sum(y) >> - 4b_0 - << sum_x >>b_1) \\
  \frac{\partial\,\text{SSE}}{\partial b_1} &= -2 \sum x_i (y_i - b_0 - b_1 x_i) \\
  &= -2(<< x @ y >> - << sum_x >>b_0 - << x @ x >>b_1)
  \end{aligned}$$

  At the minimum both are 0:

  $$\begin{aligned}
  4b_0 + << sum_x >>b_1 &= << sum(y) >> \\
  << sum_x >>b_0 + << x @ x >>b_1 &= << x @ y >>
  \end{aligned}$$

  To remove $b_0$, multiply the first equation by $\bar x = << sum_x / 4 >>$ and take it from the second. That leaves
  $<< x @ x - sum_x**2 / 4 >>b_1 = << x @ y - sum_x * sum(y) / 4 >>$, so $b_1 = << best[1] >>$. Then the first gives
  $b_0 = (<< sum(y) >> - << sum_x >> \times << best[1] >>) / 4 = << best[0] >>$.
