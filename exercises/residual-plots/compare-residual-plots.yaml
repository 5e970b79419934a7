title: Compare three residual plots
topics: [residual-plots]
variables:
  setting: |
    choice([
      {'y': 'daily takings', 'rows': 'cafés', 'unit': 'pounds'},
      {'y': 'daily water use', 'rows': 'farms', 'unit': 'litres'},
      {'y': 'daily output', 'rows': 'bakeries', 'unit': 'loaves'},
    ])
  patterns: shuffle(['band', 'curve', 'funnel'])
  # A U or an arch, and a funnel that opens or one that closes.
  ways: choice([1, 1, -1], size=2)
  steps: range(40)
  fitted: '[between(200, 500, step=10) + 6 * steps + between(0, 5, size=40) for pattern in patterns]'
  # Every run of four points spans the whole spread, so that chance cannot draw a pattern of its own.
  noise: |
    [[value for run in range(10) for value in shuffle([-10, -3, 3, 10])] + between(-4, 4, size=40) for pattern in patterns]
  errors: |
    [2 * own if pattern == 'band' else
     own + ways[0] * ((2 * steps - 39)**2 // 20) if pattern == 'curve' else
     own * (1 + (steps if ways[1] > 0 else 39 - steps)) / 8
     for pattern, own in zip(patterns, noise)]
  residuals: '[round(ols(x, y).residuals) for x, y in zip(fitted, errors)]'
  plots: |
    [plot(fitted[i], residuals[i], lines=[line(0, 0)], x_label=f'Model {i + 1}: fitted value ({setting.unit})',
          y_label=f'Residual ({setting.unit})',
          alt=f'Residuals against fitted values for model {i + 1}, with a line at zero. The points are listed in three-models.csv.')
     for i in range(3)]
  band: index(patterns, 'band') + 1
  curve: index(patterns, 'curve') + 1
  funnel: index(patterns, 'funnel') + 1
  true_count: between(1, 3)
  shown: '[*sample(range(4), true_count), *sample(range(4, 8), 4 - true_count)]'
files:
  three-models.csv: |
    table(['model', 'fitted', 'residual'], [i for i in [1, 2, 3] for step in steps],
          [value for own in fitted for value in own], [value for own in residuals for value in own])
prompt: |
  Three << setting.rows >> each fit a linear model, with an intercept, to 40 days of their own << setting.y >>. The plots
  show each model's residuals against its fitted values. The same points are in `three-models.csv`.

  << plots[0] >>

  << plots[1] >>

  << plots[2] >>
parts:
  curve:
    type: choice
    ask: Which model would gain most from a new term, such as the square of an input?
    shuffle: false
    options:
      - {text: Model 1, correct: curve == 1, feedback: &bend 'A missing term shows in the average level of the residuals, not in their spread.'}
      - {text: Model 2, correct: curve == 2, feedback: *bend}
      - {text: Model 3, correct: curve == 3, feedback: *bend}
  funnel:
    type: choice
    ask: For which model is the assumption of constant error variance most in doubt?
    shuffle: false
    options:
      - {text: Model 1, correct: funnel == 1, feedback: &spread 'The variance shows in the vertical spread of neighbouring points, not in their level.'}
      - {text: Model 2, correct: funnel == 2, feedback: *spread}
      - {text: Model 3, correct: funnel == 3, feedback: *spread}
  statements:
    type: choice
    ask: Which are true of such plots in general?
    multiple: true
    options:
      - {when: 0 in shown, correct: true, text: 'With an intercept, the residuals average zero even if the model is wrong.'}
      - {when: 1 in shown, correct: true, text: Uneven spread can make the usual standard errors misleading.}
      - {when: 2 in shown, correct: true, text: A point above the zero line was under-predicted.}
      - {when: 3 in shown, correct: true, text: A model with a high $R^2$ can still leave a clear pattern.}
      - when: 4 in shown
        text: A plot that shows no pattern at all is a sign that the model fits poorly.
        feedback: A pattern is something that the model has missed. No pattern is what one hopes for.
      - when: 5 in shown
        text: Uneven spread by itself makes the coefficients biased.
        feedback: Least squares is unbiased whenever the errors have mean zero at every input, whatever their variance.
      - when: 6 in shown
        text: A point above the zero line was over-predicted.
        feedback: A residual is observed minus fitted, so it is positive when the prediction is too low.
      - when: 7 in shown
        text: A pattern left by a missing term fades as more rows are collected.
        feedback: More rows only make the pattern clearer. It is the model that has to change.
solution: |
  - In model << curve >>, the level of the residuals bends in << 'a U' if ways[0] > 0 else 'an arch' >>. The model has
    missed a curve, which a new term can supply.
  - In model << funnel >>, the level stays near zero but the spread << 'grows' if ways[1] > 0 else 'shrinks' >> in a
    funnel. The variance is not constant, which leaves the coefficients unbiased but spoils the usual standard errors.
  - In model << band >>, the residuals form a shapeless band, which is what a healthy model leaves.

  A residual is observed minus fitted, so a point above the line was under-predicted. With an intercept the residuals
  always average zero, and a high $R^2$ says only that they are small beside the spread of $y$. Neither rules out a
  pattern, and more rows would only make one clearer.
