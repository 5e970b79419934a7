title: Read a normal quantile plot
topics: [diagnostics]
variables:
  setting: |
    choice([
      {'y': 'repair time', 'rows': 'jobs', 'unit': 'minutes'},
      {'y': 'weekly spending', 'rows': 'households', 'unit': 'pounds'},
      {'y': 'weight', 'rows': 'calves', 'unit': 'kg'},
    ])
  shape: choice(['normal', 'right', 'left', 'heavy', 'light'])
  # The mean of five ordered samples wobbles too little for chance to draw a shape of its own.
  z: sum([sorted(normal(0, 1, size=60)) for each in range(5)]) / 5
  errors: |
    z if shape == 'normal' else
    round(exp(0.65 * z), 3) if shape == 'right' else
    -round(exp(-0.65 * z), 3) if shape == 'left' else
    0.5 * z + 0.2 * z**3 if shape == 'heavy' else
    round(2 * z / sqrt(1 + z**2), 3)
  residuals: round(between(6, 15) * centred(errors), 1)
  rank: between(2, 20)
  position: normal_quantile((rank - 0.5) / 60)
  reach: '[quantile(residuals, 0.5) - residuals[0], residuals[-1] - quantile(residuals, 0.5)] / (quantile(residuals, 0.75) - quantile(residuals, 0.25))'
require:
  - shape != 'normal' or (1.45 < min(reach) and max(reach) < 2.05)
  - shape != 'heavy' or max(reach) < 1.3 * min(reach)
files:
  sorted-residuals.csv: dataset(residual=residuals)
prompt: |
  A linear model of << setting.y >> was fitted to 60 made-up << setting.rows >>. Here is a normal quantile plot of its
  residuals, with a line through the quartiles. They are also in `sorted-residuals.csv`, in rising order.

  << qq_plot(residuals, y_label=f'Residual ({setting.unit})',
             alt='A normal quantile plot of 60 residuals, with a line through the quartiles. They are listed in sorted-residuals.csv.') >>
parts:
  position:
    type: number
    ask: |
      The $i$th smallest of $n$ residuals is plotted at the standard normal quantile that has the area $(i - 0.5)/n$ to its
      left. Find that quantile for $i = << rank >>$.
    tolerance: 0.01
    mistakes:
      - {name: The area, key: (rank - 0.5) / 60, feedback: That is the area. Find the value of $z$ that has this area to its left.}
      - {name: Left out the half, key: normal_quantile(rank / 60), feedback: Take 0.5 from $i$ first., credit: 0.5}
  diagnosis:
    type: choice
    ask: What does the plot suggest about the errors?
    options:
      - text: They are close to a normal distribution.
        correct: shape == 'normal'
        feedback: Normal errors keep near the line, with a little wobble at the ends.
      - text: They are skewed, with a long upper tail.
        correct: shape == 'right'
        feedback: A long upper tail bends the plot upwards, so that both ends lie above the line.
      - text: They are skewed, with a long lower tail.
        correct: shape == 'left'
        feedback: A long lower tail bends the plot downwards, so that both ends lie below the line.
      - text: Both tails are heavier than normal ones.
        correct: shape == 'heavy'
        feedback: Heavy tails put the left end below the line and the right end above it.
      - text: Both tails are lighter than normal ones.
        correct: shape == 'light'
        feedback: Light tails put the left end above the line and the right end below it.
  consequence:
    type: choice
    ask: The usual 99% prediction intervals assume normal errors. How would you expect new << setting.rows >> to fall?
    options:
      - text: About 1% outside, as often above as below.
        correct: shape == 'normal'
        feedback: That is what normal errors give.
      - text: Over 1% outside, nearly all of them above.
        correct: shape == 'right'
        feedback: That is what a long upper tail gives.
      - text: Over 1% outside, nearly all of them below.
        correct: shape == 'left'
        feedback: That is what a long lower tail gives.
      - text: Over 1% outside, as often above as below.
        correct: shape == 'heavy'
        feedback: That is what two heavy tails give.
      - text: Well under 1% outside, on either side.
        correct: shape == 'light'
        feedback: That is what two light tails give.
solution: |
  The area is $<< rank - 0.5 >> / 60 << about((rank - 0.5) / 60) >>$, and the standard normal quantile with that area to its
  left is $<< fixed(position, 2) >>$.

  << 'The points keep near the line, so the errors look normal, and the intervals should miss about as often as they claim.' if shape == 'normal' else
     'Both ends lie above the line: the largest residuals are larger than normal ones would be, and the smallest are less extreme. The upper tail is long, so the intervals will miss too often, and nearly always because a value is above them.' if shape == 'right' else
     'Both ends lie below the line: the smallest residuals are further out than normal ones would be, and the largest are less extreme. The lower tail is long, so the intervals will miss too often, and nearly always because a value is below them.' if shape == 'left' else
     'The left end lies below the line and the right end above it, so both tails reach further than normal ones. The intervals will miss too often, on both sides.' if shape == 'heavy' else
     'The left end lies above the line and the right end below it, so both tails stop short of normal ones. The intervals are wider than they need be, and will hardly ever miss.' >>
  A histogram shows the same:

  << histogram(residuals, x_label=f'Residual ({setting.unit})', alt='A histogram of the 60 residuals.') >>

  A large sample makes tests of the coefficients nearly right whatever the shape. It does not rescue a prediction interval,
  which depends on a single error.
