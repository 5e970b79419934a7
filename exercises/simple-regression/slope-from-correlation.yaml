title: A line from summary statistics
topics: [simple-regression]
variables:
  setting: |
    choice([
      {'cases': 'students', 'x': 'the hours of revision', 'y': 'the exam mark', 'sign': 1},
      {'cases': 'commuters', 'x': 'the distance to work in kilometres', 'y': 'the journey time in minutes', 'sign': 1},
      {'cases': 'beech trees', 'x': 'the height in metres', 'y': 'the age in years', 'sign': 1},
      {'cases': 'days', 'x': 'the temperature at noon in °C', 'y': 'the number of hot drinks sold', 'sign': -1},
      {'cases': 'phones', 'x': 'the age in months', 'y': 'the battery life in hours', 'sign': -1},
    ])
  n: between(30, 120)
  r: setting.sign * between(0.35, 0.9, step=0.05)
  mean_x: between(16, 28)
  mean_y: between(50, 75)
  sd_x: choice([2, 4, 5])
  sd_y: sd_x * choice([0.8, 1.2, 1.5, 1.6, 2, 2.4, 2.5, 3])
  slope: r * sd_y / sd_x
  intercept: mean_y - slope * mean_x
  at_mean: intercept + slope * mean_x
  new_x: mean_x + between(-7, 7, avoid=[-1, 0, 1])
  prediction: intercept + slope * new_x
verify:
  # Three points with the same means, variance of x and covariance, which are all that the line depends on.
  - '[intercept, slope] == ols(mean_x + sd_x * [-1, 0, 1], mean_y + r * sd_y * [-1, 0, 1]).coefficients'
prompt: |
  In a sample of << n >> << setting.cases >>, $x$ is << setting.x >> and $y$ is << setting.y >>. Their correlation is
  $r = << r >>$.

  << table(['Variable', 'Mean', 'Standard deviation'], ['$x$', '$y$'], [mean_x, mean_y], [sd_x, sd_y]) >>
parts:
  slope:
    type: number
    ask: Find the slope of the least-squares line of $y$ on $x$.
    mistakes:
      - name: Ratio flipped
        key: r * sd_x / sd_y
        feedback: The ratio is upside down. A slope is in units of $y$ per unit of $x$.
      - name: r alone
        key: r
        feedback: The correlation has no units. It equals the slope only when the two standard deviations are equal.
      - name: Variances for standard deviations
        key: r * sd_y**2 / sd_x**2
        feedback: The ratio is of the standard deviations, not of their squares.
      - name: r squared for r
        key: r**2 * sd_y / sd_x
        feedback: The slope uses $r$ itself, with its sign, and not $r^2$.
  intercept:
    type: number
    ask: Find its intercept.
    mistakes:
      - name: Added in place of subtracting
        key: mean_y + slope * mean_x
        feedback: Check the sign. To get from $\bar x$ back to $x = 0$, you take away the slope times $\bar x$.
      - name: Swapped the means
        key: mean_x - slope * mean_y
        when: slope != -1
        feedback: The means are swapped. The slope multiplies $\bar x$.
      - name: Mean of y
        key: mean_y
        feedback: The intercept is the height of the line at $x = 0$, which is far from the middle of these data.
  at_mean:
    type: number
    ask: What does the line predict at $x = << mean_x >>$?
    mistakes:
      - name: Gave the intercept
        key: intercept
        feedback: That is the prediction at $x = 0$.
      - name: Left out the intercept
        key: slope * mean_x
        feedback: This leaves out the intercept, which is part of every prediction.
  prediction:
    type: number
    ask: What does it predict at $x = << new_x >>$?
    mistakes:
      - name: Left out the intercept
        key: slope * new_x
        feedback: This leaves out the intercept, which is part of every prediction.
      - name: Mean of y for the intercept
        key: mean_y + slope * new_x
        feedback: If you start from $\bar y$, the slope multiplies the distance from $\bar x$, not $x$ itself.
solution: |
  The slope is the correlation times the ratio of the standard deviations:

  $$\hat\beta_1 = r\,\frac{s_y}{s_x} = << r >> \times \frac{<< sd_y >>}{<< sd_x >>} = << slope >>.$$

  The line passes through $(\bar x, \bar y)$, so its intercept is $\bar y - \hat\beta_1 \bar x$:

  $$\hat\beta_0 = << mean_y >> - << slope >> \times << mean_x >> = << intercept >>.$$

  For the same reason, the prediction at $x = \bar x = << mean_x >>$ needs no arithmetic: it is $\bar y = << at_mean >>$.

  At $x = << new_x >>$ the prediction is $<< intercept >> + << slope >> \times << new_x >> = << prediction >>$.
