title: Read a residual plot
topics: [residual-plots]
variables:
  setting: |
    choice([
      {'y': 'weekly rent', 'rows': 'flats', 'unit': 'pounds'},
      {'y': 'monthly electricity use', 'rows': 'homes', 'unit': 'kWh'},
      {'y': 'journey time', 'rows': 'lorry trips', 'unit': 'minutes'},
      {'y': 'weight', 'rows': 'cattle', 'unit': 'kg'},
    ])
  pattern: choice(['band', 'curve', 'funnel'])
  # A U or an arch; a funnel that opens or one that closes.
  way: choice([1, 1, -1])
  steps: range(48)
  fitted: between(150, 400, step=10) + 5 * steps + between(0, 4, size=48)
  # Every run of four points spans the whole spread, so that chance cannot draw a pattern of its own.
  noise: '[value for run in range(12) for value in shuffle([-10, -3, 3, 10])] + between(-4, 4, size=48)'
  errors: |
    2 * noise if pattern == 'band' else
    noise + way * ((2 * steps - 47)**2 // 32) if pattern == 'curve' else
    noise * (3 + (steps if way > 0 else 47 - steps)) / 12
  residuals: round(ols(fitted, errors).residuals, 1)
files:
  residuals.csv: table(['fitted', 'residual'], fitted, residuals)
prompt: |
  A linear model of << setting.y >> was fitted to 48 << setting.rows >>. The plot shows its residuals against its
  fitted values. The same points are in `residuals.csv`, in order of fitted value.

  << plot(fitted, residuals, lines=[line(0, 0)], x_label=f'Fitted value ({setting.unit})', y_label=f'Residual ({setting.unit})',
          alt='Residuals against fitted values for 48 observations, with a line at zero. The points are listed in residuals.csv.') >>
parts:
  diagnosis:
    type: choice
    ask: What does the plot suggest?
    options:
      - text: The model misses a non-linear relationship.
        correct: pattern == 'curve'
        feedback: A missed non-linearity shows as a bend in the average level of the residuals, as in a U or an arch.
      - text: The variance of the errors is not constant.
        correct: pattern == 'funnel'
        feedback: Non-constant variance shows as a vertical spread that grows or shrinks from left to right.
      - text: Neither linearity nor constant variance is in doubt.
        correct: pattern == 'band'
        feedback: That is the reading when the points form a level band of even width about zero.
      - text: The model is poor, as the residuals do not rise with the fit.
        feedback: Least squares with an intercept leaves no straight-line trend in this plot, however good the model is.
  action:
    type: choice
    ask: On this evidence, what is the most sensible next step?
    options:
      - text: Add a term such as the square of an input, and fit again.
        correct: pattern == 'curve'
        feedback: A new term helps when the average residual depends on the fitted value.
      - text: Keep the coefficients, but correct the standard errors.
        correct: pattern == 'funnel'
        feedback: That is the step when the mean is modelled well but the spread is uneven.
      - text: Keep both the coefficients and the usual standard errors.
        correct: pattern == 'band'
        feedback: That is the step when neither the level nor the spread of the residuals changes across the plot.
      - text: Discard the coefficients, since uneven spread has biased them.
        feedback: Uneven spread does not bias least squares. It is the usual standard errors that it spoils.
solution: |
  Read the plot from left to right, and ask whether the level of the residuals changes, and whether their spread does.
  Here are the residuals in each third of the plot:

  << table(['Third', 'Mean', 'Min', 'Max'], ['Left', 'Middle', 'Right'],
           fixed([mean(residuals[i:i + 16]) for i in [0, 16, 32]], 1),
           fixed([min(residuals[i:i + 16]) for i in [0, 16, 32]], 1),
           fixed([max(residuals[i:i + 16]) for i in [0, 16, 32]], 1)) >>

  << 'Neither does: the points form a shapeless band about zero. That is what a healthy model leaves, so this plot gives no reason to change the coefficients or their standard errors.' if pattern == 'band' else
     ('The level bends in a U' if way > 0 else 'The level bends in an arch') + ', so the model errs one way in the middle and the other way at both ends. It misses a non-linear relationship, which a term such as a square can supply.' if pattern == 'curve' else
     'The level stays near zero, but the spread ' + ('grows' if way > 0 else 'shrinks') + ' in a funnel: the variance of the errors is not constant. The coefficients are still unbiased, but the usual standard errors assume one variance and need correcting.' >>
