title: From residuals to a t statistic
topics: [inference]
variables:
  setting: |
    choice([
      {'x': 'the hours of revision', 'y': 'the score in a quiz, in marks'},
      {'x': 'the age of a machine, in years', 'y': 'its time out of use, in days a year'},
      {'x': 'the distance from a road, in km', 'y': 'the weight of insects trapped, in grams'},
      {'x': 'the dose of a feed, in grams', 'y': 'the height of a seedling, in cm'},
    ])
  # Each pattern adds up to 0 and is orthogonal to x, so any mix of them is a set of least-squares residuals.
  layout: |
    choice([
      {'x': [0, 1, 2, 3], 'patterns': [[1, -1, -1, 1], [1, -2, 1, 0]]},
      {'x': [0, 1, 3, 4], 'patterns': [[1, -1, -1, 1], [1, -2, 2, -1]]},
      {'x': [0, 1, 2, 2, 3, 4], 'patterns': [[1, -1, 0, 0, -1, 1], [0, 0, 1, -1, 0, 0], [0, 1, -1, -1, 1, 0]]},
      {'x': [0, 0, 2, 2, 4, 4], 'patterns': [[1, -1, 0, 0, 0, 0], [0, 0, 1, -1, 1, -1], [1, 0, -1, -1, 0, 1]]},
    ])
  x: between(1, 3) + layout.x
  b0: between(10, 30)
  b1: between(1, 3, step=0.5)
  e: between(-2, 2, size=len(layout.patterns), avoid=[0]) @ layout.patterns
  y: b0 + b1 * x + e
  n: len(x)
  sxx: centred(x) @ centred(x)
  rss: e @ e
  sigma2: rss / (n - 2)
  se: sqrt(sigma2 / sxx)
  t: b1 / se
  fit: ols(x, y)
require:
  - 1/2 < b1**2 * sxx / sigma2 < 100
verify:
  - fit.coefficients == [b0, b1] and fit.rss == rss and fit.sigma2 == sigma2
  - fit.gram_inverse[1][1] == 1 / sxx
prompt: |
  Here $x$ is << setting.x >>, and $y$ is << setting.y >>.

  << table(['$x$', '$y$'], x, y, across=true) >>

  The least-squares line is $\hat y = << b0 >> + << b1 >>x$. The standard error of its slope is

  $$\text{SE}(\hat\beta_1) = \sqrt{\frac{\hat\sigma^2}{S_{xx}}}, \qquad S_{xx} = \sum (x_i - \bar x)^2.$$
parts:
  rss:
    type: number
    ask: Find the residual sum of squares.
    mistakes:
      - name: Total sum of squares
        key: fit.tss
        feedback: That measures each $y$ from the mean. A residual is measured from the line.
      - name: Absolute values
        key: sum(abs(e))
        when: sum(abs(e)) != rss
        feedback: Square each residual before adding.
  sigma2:
    type: number
    ask: Give the unbiased estimate $\hat\sigma^2$ of the error variance.
    mistakes:
      - name: Divided by n
        key: rss / n
        feedback: Divide by the degrees of freedom. Each fitted coefficient costs one.
      - name: Divided by n - 1
        key: rss / (n - 1)
        feedback: Two coefficients were fitted, and each costs one degree of freedom.
      - {name: RSS itself, key: rss, feedback: That is the sum of the squares. It has still to be divided.}
  se:
    type: number
    ask: Find the standard error of the slope.
    places: 3
    mistakes:
      - name: No root
        key: sigma2 / sxx
        when: sigma2 != sxx
        feedback: That is the variance of the slope. Take its square root.
      - name: Variance in place of the SD
        key: sqrt(sigma2**2 / sxx)
        when: sigma2 != 1
        feedback: The root covers $\hat\sigma^2$ as well as $S_{xx}$.
      - name: Uncentred sum
        key: sqrt(sigma2 / (x @ x))
        feedback: Take $\bar x$ from each $x$ before squaring.
      - name: RSS over n
        key: sqrt(rss / n / sxx)
        feedback: This uses the RSS over $n$ as $\hat\sigma^2$. Divide it by the degrees of freedom.
      - name: The intercept's standard error
        key: sqrt(sigma2 * fit.gram_inverse[0][0])
        feedback: That is the standard error of the intercept.
  t:
    type: number
    ask: Find the $t$ statistic for the hypothesis that the true slope is 0.
    tolerance: 0.05
    mistakes:
      - name: Fraction upside down
        key: se / b1
        feedback: The statistic counts how many standard errors the estimate is from 0, so the estimate goes on top.
      - name: Divided by the variance
        key: b1 * sxx / sigma2
        when: sigma2 != sxx
        feedback: Divide by the standard error, not by its square.
      - name: Divided by sigma
        key: sqrt(b1**2 / sigma2)
        feedback: $\hat\sigma$ is the spread of the errors. Divide by the standard error of the slope.
solution: |
  Take each fitted value from its $y$:

  << table([r'$\hat y$', '$e$', '$e^2$'], y - e, e, e * e, across=true) >>

  The last row adds up to $\text{RSS} = << rss >>$. Two coefficients were fitted, which leaves $<< n >> - 2 = << n - 2 >>$
  degrees of freedom, so $\hat\sigma^2 = << rss >> / << n - 2 >> = << sigma2 >>$.

  With $\bar x = << mean(x) >>$, $S_{xx} = << terms(centred(x)**2) >> = << sxx >>$. Then

  $$\begin{aligned} \text{SE}(\hat\beta_1) &= \sqrt{<< sigma2 >> / << sxx >>} << about(se, 3) >>, \\
  t &= << b1 >> / \text{SE}(\hat\beta_1) << about(t, 2) >>. \end{aligned}$$
