title: Fit a line from centred sums
topics: [simple-regression]
variables:
  setting: |
    choice([
      {'cases': 'students', 'x': 'hours of revision', 'y': 'mark in a test', 'sign': 1},
      {'cases': 'saplings', 'x': 'age in years', 'y': 'girth in centimetres', 'sign': 1},
      {'cases': 'deliveries', 'x': 'distance in kilometres', 'y': 'time in minutes', 'sign': 1},
      {'cases': 'winter days', 'x': 'temperature in °C', 'y': 'number of bowls of soup that a café sold', 'sign': -1},
      {'cases': 'used drills', 'x': 'age in years', 'y': 'price in pounds', 'sign': -1},
    ])
  # Both means are whole, and Sxx is 10, 20, 40 or 50, so that the slope's decimals end.
  x: |
    between(6, 9) + choice([[-2, -1, 0, 1, 2], [-3, -1, 0, 1, 3], [-4, -2, 0, 2, 4], [-3, -2, -1, 1, 5],
                            [-5, -1, 1, 2, 3], [-4, -3, 0, 3, 4], [-5, -2, 1, 2, 4], [-4, -2, -1, 2, 5]])
  scatter: shuffle(choice([[-1, -1, 0, 1, 1], [-2, -1, 0, 1, 2], [-2, 0, 0, 1, 1], [-2, -1, -1, 1, 3]]))
  y: between(20, 32) + setting.sign * between(1, 2) * centred(x) + scatter
  means: '[mean(x), mean(y)]'
  dx: x - means[0]
  dy: y - means[1]
  sxx: dx @ dx
  sxy: dx @ dy
  slope: sxy / sxx
  intercept: means[1] - slope * means[0]
  end_to_end: (y[-1] - y[0]) / (x[-1] - x[0])
require:
  - slope * setting.sign > 0.4
verify:
  - '[intercept, slope] == ols(x, y).coefficients'
prompt: |
  For five << setting.cases >>, $x$ is the << setting.x >> and $y$ is the << setting.y >>. Find the least-squares line
  $\hat y = \hat\beta_0 + \hat\beta_1 x$.

  << table(['$x$', '$y$'], x, y, across=true) >>
parts:
  means:
    type: vector
    ask: Find the means $\bar x$ and $\bar y$, in that order.
    labels: [xbar, ybar]
    partial: entries
    mistakes:
      - name: Sums for means
        key: '[sum(x), sum(y)]'
        feedback: These are the totals. Divide each by the number of observations.
  sxx:
    type: number
    ask: Find the centred sum of squares $S_{xx}$.
    mistakes:
      - name: Not centred
        key: x @ x
        feedback: This is $\sum x_i^2$. Subtract the mean from each value before you square it.
      - name: Divided by n - 1
        key: sxx / 4
        feedback: This is the sample variance. $S_{xx}$ is a plain sum, with no divisor.
      - name: Squared the sum of deviations
        key: 0
        feedback: Deviations from a mean always add up to 0. Square each one first, then add.
  sxy:
    type: number
    ask: Find the centred sum of products $S_{xy}$.
    mistakes:
      - name: Not centred
        key: x @ y
        feedback: This is $\sum x_i y_i$. Subtract the means before you multiply.
      - name: Divided by n - 1
        key: sxy / 4
        feedback: This is the sample covariance. $S_{xy}$ is a plain sum, with no divisor.
      - name: Multiplied the sums of deviations
        key: 0
        feedback: Multiply each pair of deviations first, then add.
  slope:
    type: number
    ask: Find the slope $\hat\beta_1$.
    mistakes:
      - name: Upside down
        key: sxx / sxy
        when: abs(slope) != 1
        feedback: The fraction is upside down. A slope is in units of $y$ per unit of $x$.
      - name: Divided by Syy
        key: sxy / (dy @ dy)
        feedback: This divides by $S_{yy}$, which gives the slope of $x$ on $y$.
      - name: Not centred
        key: x @ y / (x @ x)
        feedback: Sums that are not centred give the slope of a line forced through the origin.
      - name: Joined the end points
        key: end_to_end
        when: end_to_end != slope
        feedback: This joins the first point to the last. Least squares uses every point.
      - name: Mixed divisors
        key: slope * 5 / 4
        feedback: You seem to have divided one sum by $n - 1$ and the other by $n$. Neither needs a divisor.
  intercept:
    type: number
    ask: Find the intercept $\hat\beta_0$.
    mistakes:
      - name: Added in place of subtracting
        key: means[1] + slope * means[0]
        feedback: The line passes through the means, so $\bar y = \hat\beta_0 + \hat\beta_1\bar x$. Check the sign when you solve it.
      - name: Swapped the means
        key: means[0] - slope * means[1]
        when: slope != -1
        feedback: The means are swapped. The slope multiplies $\bar x$.
      - name: Mean of y
        key: means[1]
        feedback: That is the height of the line at $\bar x$. The intercept is its height at $x = 0$.
      - name: First observed y
        key: y[0]
        feedback: That is one observation. The intercept is the height of the fitted line at $x = 0$.
solution: |
  The means are $\bar x = << sum(x) >> / 5 = << means[0] >>$ and $\bar y = << sum(y) >> / 5 = << means[1] >>$. Subtract
  them from the data:

  << table([r'$x - \bar x$', r'$y - \bar y$', 'Product'], dx, dy, dx * dy, across=true) >>

  $S_{xx}$ adds up the squares of the first row, and $S_{xy}$ adds up the products:

  $$\begin{aligned}
  S_{xx} &= << terms(dx * dx) >> = << sxx >> \\
  S_{xy} &= << terms(dx * dy) >> = << sxy >>
  \end{aligned}$$

  The slope is their ratio, and the intercept puts the line through the means:

  $$\begin{aligned}
  \hat\beta_1 &= S_{xy} / S_{xx} = << sxy >> / << sxx >> = << slope >> \\
  \hat\beta_0 &= \bar y - \hat\beta_1 \bar x \\
  &= << means[1] >> - << slope >> \times << means[0] >> = << intercept >>
  \end{aligned}$$

  The fitted line is $\hat y = << intercept >> + << slope >>x$.
