title: Leave one out, without refitting
topics: [model-choice]
variables:
  x: between(4, 9) + choice([[-2, -1, 0, 1, 2], [-3, -1, 0, 1, 3]])
  y: between(5, 20) + between(1, 4) * x + between(-4, 4, size=5)
  fit: ols(x, y)
  e: fit.residuals
  h: fit.leverage
  row: between(0, 4)
  rival: round(fit.leave_one_out_error * choice([between(0.55, 0.85), between(1.2, 2.5)]), 1)
  rival_training: round(min(fit.training_error, rival / 4) * between(0.4, 0.8), 2)
  training: e @ e / 5
  left_out: e[row] / (1 - h[row])
  predicted: y[row] - left_out
  all_left_out: e / (1 - h)
  error: all_left_out @ all_left_out / 5
require:
  - training > 1 and min(abs(e)) >= 0.3
verify:
  - predicted == ols(without(x, row), without(y, row)).predict(x[row]) and error == fit.leave_one_out_error
prompt: |
  A least-squares line is fitted to five made-up points. The table gives each residual $e$ and leverage $h$.

  << table(['$x$', '$y$', '$e$', '$h$'], x, y, e, h) >>

  If a point is left out and the line is fitted to the other four, that point's residual from the new line is $e / (1 - h)$.
parts:
  training:
    type: number
    ask: Find the training error, the mean of the squared residuals.
    places: 2
    mistakes:
      - {name: The sum, key: e @ e, feedback: That is the RSS. Divide by the number of points.}
      - {name: Divided by n - 2, key: e @ e / 3, feedback: That estimates the error variance. The training error is a plain mean.}
  predicted:
    type: number
    ask: The point at $x = << x[row] >>$ is left out. What does the line through the other four predict there?
    tolerance: 0.01
    mistakes:
      - name: The full line's fitted value
        key: y[row] - e[row]
        feedback: That is from the line that was fitted to all five, which this point has pulled towards itself.
      - {name: The residual, key: left_out, feedback: That is the point's residual from the new line. Take it from $y$., credit: 0.5}
      - {name: Added the residual, key: 'y[row] + left_out', feedback: 'A residual is $y$ less the prediction, so subtract it from $y$.'}
  error:
    type: number
    ask: Find the leave-one-out error, the mean of the five squared leave-one-out residuals.
    tolerance: 0.1
    points: 2
    mistakes:
      - {name: The sum, key: 5 * error, feedback: That is PRESS. Divide by the number of points., credit: 0.5}
      - name: Squared only the top
        key: sum(e**2 / (1 - h)) / 5
        feedback: Square the whole of $e / (1 - h)$, the denominator too.
  better:
    type: choice
    ask: |
      Suppose that a more flexible model of the same points has a training error of << rival_training >> and a leave-one-out
      error of << rival >>. Which of the two do these figures favour for predicting new points?
    options:
      - text: The line, as its leave-one-out error is the smaller.
        correct: error < rival
        feedback: Compare the two leave-one-out errors with each other.
      - text: The other model, as its leave-one-out error is the smaller.
        correct: rival < error
        feedback: Compare the two leave-one-out errors with each other.
      - text: The other model, as its training error is the smaller.
        feedback: Flexibility lowers the training error even when all that it fits is noise.
      - text: The line, as a simpler model always predicts new points better.
        feedback: A model can also be too simple. The leave-one-out error weighs the two risks.
solution: |
  The training error is $(<< squares(e) >>) / 5 << about(training, 2) >>$.

  At $x = << x[row] >>$ the leave-one-out residual is $<< e[row] >> / << 1 - h[row] >> << about(left_out, 3) >>$, so the line
  through the other four predicts $<< y[row] >> - << round(left_out, 3) >> << about(predicted, 2) >>$.

  << table(['$x$', '$e / (1 - h)$', 'Square'], x, fixed(all_left_out, 3), fixed(all_left_out**2, 2)) >>

  The mean of the last column is << fixed(error, 2) >>. It is above the training error because each point pulls the line towards
  itself, the more so the greater its leverage. It is << 'below' if error < rival else 'above' >> the other model's << rival >>, so
  the figures favour << 'the line' if error < rival else 'the other model' >>, though five points are little to go on.
