title: Leverage and influence of one point
topics: [diagnostics]
variables:
  setting: |
    choice([
      {'y': 'blood pressure', 'x': 'age', 'row': 'patient', 'rows': 'patients'},
      {'y': 'stopping distance', 'x': 'speed', 'row': 'trial', 'rows': 'trials'},
      {'y': 'final mark', 'x': 'coursework mark', 'row': 'student', 'rows': 'students'},
    ])
  n: between(18, 25)
  mean_x: between(40, 60)
  sxx: between(600, 900, step=10)
  x: mean_x + choice([1, -1]) * choice([between(4, 7), between(14, 19)])
  s: between(3.0, 8.0)
  e: round(choice([1, -1]) * s * choice([between(0.5, 1.3), between(2.0, 2.6)]), 1)
  leverage: 1 / n + (x - mean_x)**2 / sxx
  standardised: e / (s * sqrt(1 - leverage))
  cook: standardised**2 * leverage / (2 * (1 - leverage))
  remote: leverage > 4 / n
  outlier: abs(standardised) > 2
require:
  - abs(abs(standardised) - 2) > 0.1 and abs(standardised) < 3.5 and cook > 0.03
prompt: |
  In a made-up study, << setting.y >> is regressed on << setting.x >>, $x$, for << n >> << setting.rows >>. They have
  $\bar x = << mean_x >>$ and $S_{xx} = << sxx >>$, and the residual standard error is $s = << s >>$. One of these
  << setting.rows >> has $x = << x >>$ and the residual $e = << e >>$.

  A point with leverage $h$ has the standardised residual $r$ and Cook's distance $D$, where $k$ counts the coefficients:

  $$r = \frac{e}{s\sqrt{1 - h}}, \qquad D = \frac{r^2}{k} \cdot \frac{h}{1 - h}.$$
parts:
  leverage:
    type: number
    ask: Find this point's leverage.
    places: 3
    mistakes:
      - name: Left out 1/n
        key: (x - mean_x)**2 / sxx
        feedback: Add $1/n$, the leverage that even a point at $\bar x$ has.
        credit: 0.25
      - name: Distance not squared
        key: 1 / n + abs(x - mean_x) / sxx
        feedback: Square the distance from $\bar x$.
  standardised:
    type: number
    ask: Find its standardised residual.
    tolerance: 0.01
    mistakes:
      - name: Divided by s alone
        key: e / s
        feedback: A point pulls the line towards itself, so its residual varies less than its error. Divide by $\sqrt{1 - h}$ too.
      - {name: No square root, key: e / (s * (1 - leverage)), feedback: Take the square root of $1 - h$.}
  cook:
    type: number
    ask: Find its Cook's distance.
    tolerance: 0.01
    mistakes:
      - {name: Did not count the intercept, key: 2 * cook, feedback: 'A line has two coefficients, so $k = 2$.', credit: 0.5}
  verdict:
    type: choice
    ask: Call a leverage high if it is over twice the average leverage, and a point an outlier if $|r| > 2$. What is this point?
    options:
      - text: An outlier with high leverage, which pulls the line hard.
        correct: remote and outlier
        feedback: That needs both $h > 4/n$ and $|r| > 2$.
      - text: A point of high leverage that lies fairly near the line.
        correct: remote and not outlier
        feedback: That needs $h > 4/n$ and $|r| < 2$.
      - text: An outlier, but with too little leverage to tilt the line far.
        correct: outlier and not remote
        feedback: That needs $h < 4/n$ and $|r| > 2$.
      - text: An ordinary point, in both its leverage and its residual.
        correct: not remote and not outlier
        feedback: That needs both $h < 4/n$ and $|r| < 2$.
solution: |
  Leverage depends on $x$ alone:

  $$h = \frac{1}{n} + \frac{(x - \bar x)^2}{S_{xx}} = \frac{1}{<< n >>} + \frac{<< (x - mean_x)**2 >>}{<< sxx >>} << about(leverage, 4) >>.$$

  So $r = << e >> / (<< s >>\sqrt{<< fixed(1 - leverage, 4) >>}) << about(standardised, 3) >>$ and, with $k = 2$,

  $$D = \frac{<< fixed(standardised**2, 3) >>}{2} \times \frac{<< fixed(leverage, 4) >>}{<< fixed(1 - leverage, 4) >>} << about(cook, 3) >>.$$

  The leverages add up to $k$, so twice their average is $4 / << n >> << about(4 / n, 3) >>$. This point's leverage is
  << 'high' if remote else 'not high' >>, and it is << 'an' if outlier else 'not an' >> outlier. Cook's distance multiplies the
  two: a point moves the line most when it is far out in $x$ and also far from the line.
