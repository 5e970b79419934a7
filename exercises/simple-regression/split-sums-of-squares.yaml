title: Sums of squares, R² and the correlation
topics: [simple-regression]
variables:
  setting: |
    choice([
      {'cases': 'orchards', 'x': 'the number of beehives', 'y': 'the crop in tonnes', 'sign': 1},
      {'cases': 'shops', 'x': 'the number of staff', 'y': 'the number of sales in an hour', 'sign': 1},
      {'cases': 'trainees', 'x': 'the number of weeks of practice', 'y': 'the number of typing errors in a test', 'sign': -1},
      {'cases': 'hill farms', 'x': 'the altitude in hundreds of metres', 'y': 'the temperature in °C', 'sign': -1},
    ])
  steps: choice([[-2, -1, 0, 1, 2], [-3, -1, 0, 1, 3]])
  x: between(4, 7) + steps
  scatter: shuffle(choice([[-2, -1, 0, 1, 2], [-2, 0, 0, 1, 1], [-2, -1, -1, 1, 3], [-3, -1, 0, 2, 2], [-2, -2, 1, 1, 2]]))
  y: between(10, 18) + setting.sign * between(1, 2) * steps + scatter
  fit: ols(x, y)
  b: fit.coefficients
  rss: fit.rss
  tss: centred(y) @ centred(y)
  ess: tss - rss
  r_squared: ess / tss
  size_of_r: sqrt(r_squared)
  r: sign(b[1]) * size_of_r
require:
  - b[1] * setting.sign > 0 and b[0] > 0
  - 0.2 < r_squared < 0.96
verify:
  - ess == fit.ess and r_squared == fit.r_squared
prompt: |
  For five << setting.cases >>, $x$ is << setting.x >> and $y$ is << setting.y >>.

  << table(['$x$', '$y$'], x, y, across=true) >>

  The least-squares line is $\hat y = << b[0] >> + << b[1] >>x$, and its residual sum of squares is
  $SS_{\text{res}} = << rss >>$.
parts:
  tss:
    type: number
    ask: Find the total sum of squares, $SS_{\text{tot}}$.
    mistakes:
      - name: Not centred
        key: y @ y
        feedback: This is $\sum y_i^2$. The total sum of squares is measured from $\bar y$.
      - name: Divided by n - 1
        key: tss / 4
        feedback: This is the sample variance of $y$. A sum of squares has no divisor.
  ess:
    type: number
    ask: Find the regression sum of squares, $SS_{\text{reg}}$, which is the part that the line explains.
    mistakes:
      - name: Parts swapped
        key: rss
        feedback: That is the part that the line leaves unexplained.
      - name: Added the sums
        key: tss + rss
        feedback: The total is the largest of the three sums. The other two add up to it.
  r_squared:
    type: number
    ask: Find $R^2$.
    places: 3
    mistakes:
      - name: Unexplained share
        key: rss / tss
        feedback: This is the share that the line leaves unexplained.
      - name: r for R²
        key: size_of_r
        feedback: This is the size of the correlation. $R^2$ is a ratio of sums of squares, with no root.
      - name: Divided by the residual sum
        key: ess / rss
        feedback: $R^2$ is a share of the total sum of squares, so divide by that.
      - name: Total not centred
        key: 1 - rss / (y @ y)
        feedback: The total sum of squares is measured from $\bar y$, not from 0.
      - name: Adjusted R²
        key: 1 - (rss / 3) / (tss / 4)
        feedback: This is the adjusted $R^2$. The plain one uses no degrees of freedom.
  r:
    type: number
    ask: Find the correlation $r$ between $x$ and $y$.
    places: 2
    mistakes:
      - name: Sign lost
        key: size_of_r
        when: b[1] < 0
        feedback: A square root gives only the size of $r$. Its sign is the sign of the slope.
        credit: 0.5
      - name: No root
        key: sign(b[1]) * r_squared
        feedback: In simple regression $R^2 = r^2$, so a square root is needed.
solution: |
  The mean of $y$ is $<< sum(y) >> / 5 = << mean(y) >>$, and the deviations from it are $<< centred(y) >>$. So

  $$SS_{\text{tot}} = << terms(centred(y)**2) >> = << tss >>.$$

  With an intercept, $SS_{\text{tot}} = SS_{\text{reg}} + SS_{\text{res}}$. So
  $SS_{\text{reg}} = << tss >> - << rss >> = << ess >>$, and

  $$R^2 = \frac{SS_{\text{reg}}}{SS_{\text{tot}}} = \frac{<< ess >>}{<< tss >>} << about(r_squared, 3) >>.$$

  With one input, $R^2 = r^2$, and $r$ has the sign of the slope, which is << 'positive' if b[1] > 0 else 'negative' >>:

  $$r = << '' if b[1] > 0 else '-' >>\sqrt{<< ess >> / << tss >>} << about(r, 2) >>.$$
