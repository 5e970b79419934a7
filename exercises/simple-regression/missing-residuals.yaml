title: Recover two lost residuals
topics: [simple-regression]
variables:
  setting: |
    choice([
      {'y': 'the length of a spring in centimetres', 'x': 'its load in kilograms'},
      {'y': 'the height of a shoot in centimetres', 'x': 'its age in weeks'},
      {'y': 'a taxi fare in pounds', 'x': 'the distance in kilometres'},
      {'y': 'the time to pack an order in minutes', 'x': 'the number of items'},
    ])
  x: sorted(sample(range(1, 9), 5))
  b0: between(5, 14)
  b1: between(1.2, 3.5)
  # Each row is orthogonal to the ones and to x, so any mixture of the rows can be the residuals.
  bends: |
    [[x[2] - x[1], x[0] - x[2], x[1] - x[0], 0, 0],
     [0, x[3] - x[2], x[1] - x[3], x[2] - x[1], 0],
     [0, 0, x[4] - x[3], x[2] - x[4], x[3] - x[2]]]
  e: between(-0.5, 0.5, size=3, avoid=[0]) @ bends
  lost: sorted(sample(range(5), 2))
  kept: '[i for i in range(5) if i not in lost]'
  kept_x: '[x[i] for i in kept]'
  kept_e: '[e[i] for i in kept]'
  total: -sum(kept_e)
  weighted: -(kept_x @ kept_e)
  x_u: x[lost[0]]
  x_v: x[lost[1]]
  pair: solve([[1, 1], [x_u, x_v]], [total, weighted])
  mean_y: b0 + b1 * mean(x)
  sound: sample(['fitted', 'squares', 'shift', 'sides'], between(1, 3))
  unsound: sample(['y', 'no intercept', 'zero', 'half', 'sizes'], 4 - len(sound))
  fit: ols(x, b0 + b1 * x + e)
require:
  - total != 0 and 0 not in pair
verify:
  - fit.coefficients == [b0, b1] and pair == [fit.residuals[i] for i in lost]
prompt: |
  A student regressed $y$, << setting.y >>, on $x$, << setting.x >>. The least-squares line through five observations
  was $\hat y = << b0 >> + << b1 >>x$. The values of $y$ have since been lost, and so have two of the residuals, marked
  $u$ and $v$.

  << table(['$x$', 'Residual'], x, ['$u$' if i == lost[0] else '$v$' if i == lost[1] else e[i] for i in range(5)],
           across=true) >>
parts:
  total:
    type: number
    ask: What is $u + v$?
    mistakes:
      - name: Sign lost
        key: -total
        feedback: That is the sum of the other three. The lost residuals must cancel it.
      - name: Took the residuals to be zero
        key: 0
        feedback: It is all five residuals together that add up to 0, not each one or each pair.
  pair:
    type: vector
    ask: Find $u$ and $v$.
    labels: [u, v]
    points: 2
    mistakes:
      - name: Signs lost
        key: -pair
        feedback: Both signs are wrong. The known terms change sign when they move to the other side of an equation.
      - name: Shared the total equally
        key: '[total / 2, total / 2]'
        when: pair[0] != pair[1]
        feedback: The sum alone does not settle them. The residuals are also orthogonal to $x$, which gives a second equation.
      - name: Took the residuals to be zero
        key: [0, 0]
        feedback: Least squares makes certain sums of the residuals 0. It does not make each residual 0.
  mean_y:
    type: number
    ask: What was the mean of the five values of $y$?
    mistakes:
      - name: Gave the intercept
        key: b0
        feedback: That is the height of the line at $x = 0$. Think of a point that the line always passes through.
      - name: Left out the intercept
        key: b1 * mean(x)
        feedback: The height of the line at $\bar x$ includes the intercept.
  always:
    type: choice
    ask: Which statements hold for **every** least-squares line? It has an intercept unless the statement says otherwise.
    multiple: true
    options:
      - text: The residuals are orthogonal to the fitted values, so $\sum \hat y_i e_i = 0$.
        correct: true
        when: "'fitted' in sound"
      - text: No other straight line has a smaller $\sum e_i^2$.
        correct: true
        when: "'squares' in sound"
      - text: Adding 10 to every $y_i$ and fitting again leaves the residuals as they were.
        correct: true
        when: "'shift' in sound"
      - text: If one point lies above the line, then another lies below it.
        correct: true
        when: "'sides' in sound"
      - text: The residuals are orthogonal to the observed values, so $\sum y_i e_i = 0$.
        when: "'y' in unsound"
        feedback: Since $y_i = \hat y_i + e_i$, the sum $\sum y_i e_i$ is the RSS, which is 0 only for a perfect fit.
      - text: If the line is fitted with no intercept, its residuals have a mean of 0.
        when: "'no intercept' in unsound"
        feedback: It is the equation for the intercept that makes the residuals add up to 0. Without one they need not.
      - text: The line passes through at least one of the data points, so some residual is 0.
        when: "'zero' in unsound"
        feedback: The line can miss every data point, so that no residual is 0.
      - text: There are as many points above the line as there are below it.
        when: "'half' in unsound"
        feedback: The residuals balance in size, not in number. One large one can cancel several small ones.
      - text: No other straight line has a smaller $\sum |e_i|$.
        when: "'sizes' in unsound"
        feedback: Least squares minimises the sum of squares. Another line usually has a smaller sum of sizes.
solution: |
  With an intercept, the residuals obey two identities: $\sum e_i = 0$ and $\sum x_i e_i = 0$.

  The known residuals add up to $<< terms(kept_e) >> = << -total >>$, and their products with $x$ add up to
  $<< terms(kept_x * kept_e) >> = << -weighted >>$. So

  $$\begin{aligned} u + v &= << total >> \\ << x_u >>u + << x_v >>v &= << weighted >> \end{aligned}$$

  Putting $u = << total >> - v$ into the second equation gives $<< x_v - x_u >>v = << weighted - x_u * total >>$. So
  $u = << pair[0] >>$ and $v = << pair[1] >>$.

  The line passes through $(\bar x, \bar y)$, and $\bar x = << sum(x) >> / 5 = << mean(x) >>$. So
  $\bar y = << b0 >> + << b1 >> \times << mean(x) >> = << mean_y >>$.

  << join([{'fitted': 'The fitted values are a mixture of the ones and $x$, so the residuals are orthogonal to them too.',
            'squares': 'By its definition, the line has the least sum of squared residuals.',
            'shift': 'A constant added to $y$ goes into the intercept, and the residuals stay.',
            'sides': 'Since the residuals add up to 0, a positive one needs a negative one.'}[name] for name in sound], ' ') >>
  Each of the other statements fails for some data.
