title: An interval for the mean, and one for a new case
topics: [summaries]
variables:
  setting: |
    choice([
      {'y': 'delivery time', 'unit': 'minutes', 'x': 'the number of stops', 'row': 'round', 'rows': 'rounds'},
      {'y': 'height', 'unit': 'cm', 'x': 'age in weeks', 'row': 'sapling', 'rows': 'saplings'},
      {'y': 'cleaning time', 'unit': 'minutes', 'x': 'the number of desks', 'row': 'office', 'rows': 'offices'},
    ])
  n: between(12, 26)
  intercept: between(20, 60)
  slope: between(1.5, 4.5)
  s: between(4.0, 9.0)
  mean_x: between(20, 30)
  sxx: 10 * round(n * between(2.5, 5))
  x: mean_x + between(-8, 8, avoid=[-2, -1, 0, 1, 2])
  critical: round(t_quantile(0.975, n - 2), 3)
  leverage: 1 / n + (x - mean_x)**2 / sxx
  about_mean: choice([true, false])
  claim: round(intercept + slope * x + choice([1, -1]) * critical * s * (between(0.1, 0.8) if about_mean else between(0.6, 1.6)))
  fitted: intercept + slope * x
  se: s * sqrt(leverage)
  confidence: fitted + [-1, 1] * critical * se
  se_new: sqrt(s**2 + se**2)
  prediction: fitted + [-1, 1] * critical * se_new
  relevant: confidence if about_mean else prediction
  inside: relevant[0] < claim < relevant[1]
require:
  - min(abs(relevant - claim)) > 0.3
prompt: |
  In a made-up study of << n >> << setting.rows >>, $y$ is << setting.y >> in << setting.unit >> and $x$ is << setting.x >>. The
  least-squares line is $\hat y = << intercept >> + << slope >>x$, with residual standard error $s = << s >>$,
  $\bar x = << mean_x >>$ and $S_{xx} = << sxx >>$. The classical assumptions hold.

  The standard error of the fitted value at $x$ is $s\sqrt{1/n + (x - \bar x)^2 / S_{xx}}$. For 95% intervals, use
  $t = << critical >>$. All the parts are about $x = << x >>$.
parts:
  fitted:
    type: number
    ask: Find the fitted value.
    unit: << setting.unit >>
    mistakes:
      - {name: No intercept, key: slope * x, feedback: Add the intercept.}
  se:
    type: number
    ask: Find its standard error.
    tolerance: 0.01
    mistakes:
      - name: Left out the distance from the mean
        key: s / sqrt(n)
        feedback: That holds only at $\bar x$. Away from it, the uncertainty of the slope counts too.
      - {name: No square root, key: s * leverage, feedback: Take the square root before multiplying by $s$.}
  confidence:
    type: vector
    ask: Give the 95% confidence interval for the mean of $y$.
    labels: [lower, upper]
    unit: << setting.unit >>
    tolerance: 0.1
    mistakes:
      - name: The prediction interval
        key: prediction
        feedback: That is for one new << setting.row >>. The mean of many is not affected by the error of any one.
      - name: One standard error each way
        key: fitted + [-se, se]
        feedback: Multiply the standard error by $t$.
  prediction:
    type: vector
    ask: Give the 95% prediction interval for one new << setting.row >>.
    labels: [lower, upper]
    unit: << setting.unit >>
    tolerance: 0.1
    points: 2
    mistakes:
      - name: The confidence interval
        key: confidence
        feedback: That is for the mean. A new << setting.row >> also has an error of its own, with variance about $s^2$.
      - name: Took the line as known
        key: fitted + [-s, s] * critical
        feedback: That allows for the new error, but not for the uncertainty of the line. Add the two variances.
        credit: 0.25
      - name: Added standard errors
        key: fitted + [-1, 1] * critical * (s + se)
        feedback: It is the variances of independent errors that add. Square, add, and take the root.
        credit: 0.25
  verdict:
    type: choice
    ask: |
      Someone says that << f'the mean {setting.y} of all such {setting.rows} is' if about_mean else
      f'the {setting.y} of one such {setting.row}, not in the study, was' >> << claim >> << setting.unit >>. Is that surprising?
    options:
      - text: No. The confidence interval is the one to use, and it holds this value.
        correct: about_mean and inside
        feedback: That is the verdict on a claim about the mean that lies inside the confidence interval.
      - text: Yes. The confidence interval is the one to use, and it misses this value.
        correct: about_mean and not inside
        feedback: That is the verdict on a claim about the mean that lies outside the confidence interval.
      - text: No. The prediction interval is the one to use, and it holds this value.
        correct: not about_mean and inside
        feedback: That is the verdict on a single case that lies inside the prediction interval.
      - text: Yes. The prediction interval is the one to use, and it misses this value.
        correct: not about_mean and not inside
        feedback: That is the verdict on a single case that lies outside the prediction interval.
solution: |
  Both intervals are centred on $\hat y = << intercept >> + << slope >> \times << x >> = << fitted >>$. Its standard error is

  $$<< s >>\sqrt{\frac{1}{<< n >>} + \frac{<< (x - mean_x)**2 >>}{<< sxx >>}} << about(se, 3) >>,$$

  so the confidence interval is $<< fitted >> \pm << critical >> \times << fixed(se, 3) >> \approx << fixed(confidence, 2) >>$.

  A new << setting.row >> has an error of its own, independent of the line's, so the variances add:
  $\sqrt{<< s >>^2 + << fixed(se, 3) >>^2} << about(se_new, 3) >>$. The prediction interval is
  $<< fitted >> \pm << critical >> \times << fixed(se_new, 3) >> \approx << fixed(prediction, 2) >>$. More data would shrink the
  first interval towards a point, but not the second.

  The claim is about << 'the mean, so use the confidence' if about_mean else 'one case, so use the prediction' >> interval.
  As << claim >> is << 'inside it, the claim is not' if inside else 'outside it, the claim is' >> surprising.
