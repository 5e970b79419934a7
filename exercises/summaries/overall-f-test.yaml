title: Does the model explain anything?
topics: [summaries]
variables:
  setting: |
    choice([
      {'y': 'the sugar content of grapes', 'rows': 'vineyards'},
      {'y': 'waiting time', 'rows': 'clinics'},
      {'y': 'the lifetime of a battery', 'rows': 'batches'},
      {'y': 'staff turnover', 'rows': 'hotels'},
    ])
  # The 0.95 quantiles of F on 2 to 6 and 12 to 27 degrees of freedom. `verify` ties the entry used to `f_cdf`.
  quantiles: |
    [[3.89, 3.49, 3.26, 3.11, 3.00], [3.81, 3.41, 3.18, 3.03, 2.92], [3.74, 3.34, 3.11, 2.96, 2.85],
     [3.68, 3.29, 3.06, 2.90, 2.79], [3.63, 3.24, 3.01, 2.85, 2.74], [3.59, 3.20, 2.96, 2.81, 2.70],
     [3.55, 3.16, 2.93, 2.77, 2.66], [3.52, 3.13, 2.90, 2.74, 2.63], [3.49, 3.10, 2.87, 2.71, 2.60],
     [3.47, 3.07, 2.84, 2.68, 2.57], [3.44, 3.05, 2.82, 2.66, 2.55], [3.42, 3.03, 2.80, 2.64, 2.53],
     [3.40, 3.01, 2.78, 2.62, 2.51], [3.39, 2.99, 2.76, 2.60, 2.49], [3.37, 2.98, 2.74, 2.59, 2.47],
     [3.35, 2.96, 2.73, 2.57, 2.46]]
  p: between(2, 5)
  n: p + 1 + between(15, 22)
  lowest: n - p - 1 - between(0, 3)
  rss: between(120, 900, step=5)
  tss: rss + 5 * round(rss * p / (n - p - 1) * between(1.2, 5.6) / 5)
  r_squared: 1 - rss / tss
  df: '[p, n - p - 1]'
  f: (tss - rss) / df[0] / (rss / df[1])
  critical: quantiles[n - p - 13][p - 2]
  reject: f > critical
require:
  - abs(f - critical) > 0.2
verify:
  - f_cdf(critical - 0.005, *df) < 0.95 < f_cdf(critical + 0.005, *df)
prompt: |
  In a made-up study, << setting.y >> is regressed on << p >> numeric inputs and an intercept, for << n >> << setting.rows >>.
  The total sum of squares about the mean is << tss >>, and the residual sum of squares is << rss >>. The classical
  assumptions hold. Test the hypothesis that every slope is 0.

  The table gives the value of $F$ that has an area of 0.05 to its right. Each column is for the numerator's degrees of
  freedom, and each row for the denominator's.

  << table(['df', 2, 3, 4, 5, 6], range(lowest, lowest + 6), *fixed(quantiles[lowest - 12:lowest - 6].T, 2)) >>
parts:
  r_squared:
    type: number
    ask: Find $R^2$.
    places: 3
    mistakes:
      - {name: The unexplained share, key: rss / tss, feedback: That is the share that is left unexplained.}
  df:
    type: vector
    ask: Give the degrees of freedom of the $F$ statistic.
    labels: [[numerator, df1, model], [denominator, df2, residual]]
    partial: entries
    mistakes:
      - name: Counted the intercept as tested
        key: '[p + 1, n - p - 1]'
        feedback: The hypothesis sets the slopes to 0 and leaves the intercept free, so the numerator counts only the slopes.
        credit: 0.5
      - name: n - p
        key: '[p, n - p]'
        feedback: The intercept is estimated, so it costs the residuals a degree of freedom too.
        credit: 0.5
  f:
    type: number
    ask: Find the $F$ statistic.
    tolerance: 0.02
    points: 2
    mistakes:
      - name: Sums in place of mean squares
        key: (tss - rss) / rss
        feedback: Divide each sum of squares by its degrees of freedom first.
      - name: Total on top
        key: tss / df[0] / (rss / df[1])
        feedback: The numerator has the explained sum of squares, which is the total less the residual.
      - name: Fraction upside down
        key: 1 / f
        feedback: The explained mean square goes on top, so that a large $F$ counts against the hypothesis.
  decision:
    type: choice
    ask: What follows at the 5% level?
    options:
      - text: Reject it. There is evidence that at least one slope is not 0.
        correct: reject
        feedback: That is the decision when $F$ is above the value in the table.
      - text: Reject it. There is evidence that every one of the slopes is not 0.
        feedback: One slope that is not 0 is enough to make the hypothesis false. The test does not say which, or how many.
      - text: Do not reject it. An $R^2$ of this size could well arise by chance.
        correct: not reject
        feedback: That is the decision when $F$ is below the value in the table.
      - text: Do not reject it. The test shows that none of the inputs has any effect.
        feedback: A test cannot prove its hypothesis. A small sample may fail to show real effects.
solution: |
  The inputs explain $<< tss >> - << rss >> = << tss - rss >>$, so $R^2 = << tss - rss >> / << tss >> << about(r_squared, 3) >>$.

  The hypothesis fixes << p >> slopes, and the residuals have $<< n >> - << p >> - 1 = << df[1] >>$ degrees of freedom:

  $$F = \frac{<< tss - rss >> / << p >>}{<< rss >> / << df[1] >>} << about(f, 2) >>.$$

  The table gives << fixed(critical, 2) >>. As $F$ is
  << 'above that, reject the hypothesis: at least one slope seems not to be 0, though the test does not say which.' if reject else
     'below that, do not reject the hypothesis. The same number of useless inputs could well explain this much by chance, which does not prove that these are useless.' >>
