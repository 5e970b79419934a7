title: Test a coefficient
topics: [inference]
variables:
  setting: |
    choice([
      {'y': 'the yield of a vineyard, in tonnes', 'rows': 'vineyards', 'inputs': ['Rainfall', 'Slope', 'Altitude']},
      {'y': 'the strength of concrete, in MPa', 'rows': 'batches', 'inputs': ['Ash', 'Sand', 'Temperature']},
      {'y': 'a finishing time, in minutes', 'rows': 'runners', 'inputs': ['Age', 'Height', 'Sleep']},
      {'y': 'the weekly sales of a shop, in thousands of pounds', 'rows': 'shops', 'inputs': ['Staff', 'Parking', 'Rivals']},
    ])
  sizes: [1.2, 1.6, 2, 2.4, 2.8, 3.2]
  dfs: range(4, 13)
  # P(T > size) for each of `dfs`, then for the normal distribution. `verify` ties the entry used to `t_cdf`.
  tails: |
    [[0.1482, 0.0924, 0.0581, 0.0372, 0.0244, 0.0165], [0.1419, 0.0852, 0.0510, 0.0308, 0.0190, 0.0120],
     [0.1377, 0.0804, 0.0462, 0.0266, 0.0156, 0.0093], [0.1346, 0.0768, 0.0428, 0.0237, 0.0133, 0.0075],
     [0.1322, 0.0741, 0.0403, 0.0216, 0.0116, 0.0063], [0.1304, 0.0720, 0.0383, 0.0199, 0.0104, 0.0054],
     [0.1289, 0.0703, 0.0367, 0.0187, 0.0094, 0.0047], [0.1277, 0.0690, 0.0354, 0.0176, 0.0086, 0.0042],
     [0.1266, 0.0678, 0.0343, 0.0168, 0.0080, 0.0038], [0.1151, 0.0548, 0.0228, 0.0082, 0.0026, 0.0007]]
  p: between(2, 3)
  n: p + 1 + between(4, 9)
  errors: between(0.15, 2.5, step=0.05, size=p, avoid=[1])
  estimates: errors * sample(sizes, p) * choice([1, -1], size=p)
  intercept: '[between(30, 60), between(4, 9)]'
  asked: between(0, p - 1)
  percent: choice([5, 10])
  name: setting.inputs[asked]
  df: n - p - 1
  t: estimates[asked] / errors[asked]
  place: index(sizes, abs(t))
  tail: tails[index(dfs, df)][place]
  p_value: 2 * tail
  reject: 100 * p_value < percent
require:
  - abs(100 * p_value - percent) > 0.15
verify:
  - tail == round(t_cdf(-abs(t), df), 4)
prompt: |
  A model of << setting.y >>, is fitted to << n >> << setting.rows >>. The classical assumptions hold.

  << table(['Term', 'Estimate', 'SE'], ['Intercept', *setting.inputs[:p]],
           fixed([intercept[0], *estimates], 2), fixed([intercept[1], *errors], 2)) >>

  Test the hypothesis that the coefficient of **<< name >>** is 0, against the alternative that it is not. The next table
  gives the chance that Student's $t$ is above the value at the head of each column.

  << table(['df', *fixed(sizes, 1)], [*dfs, 'Normal'], *fixed(tails.T, 4)) >>
parts:
  t:
    type: number
    ask: Find the $t$ statistic, with its sign.
    mistakes:
      - name: Fraction upside down
        key: 1 / t
        feedback: The statistic counts how many standard errors the estimate is from 0, so the estimate goes on top.
      - name: Divided by the variance
        key: t / errors[asked]
        feedback: Divide by the standard error, not by its square.
  df:
    type: number
    ask: How many degrees of freedom does it have?
    mistakes:
      - {name: n - p, key: n - p, feedback: This is one too many. The intercept is an estimated coefficient too.}
      - {name: n - 1, key: n - 1, feedback: Every estimated coefficient costs one degree of freedom.}
      - name: n - 2
        key: n - 2
        when: p > 2
        feedback: That is for a line with one input. Every estimated coefficient costs one degree of freedom.
  p_value:
    type: number
    ask: Find the p-value.
    tolerance: 0.001
    mistakes:
      - name: One tail
        key: tail
        feedback: That is one tail. A statistic as far from 0 on the other side counts against the hypothesis too.
        credit: 0.25
      - name: Normal table
        key: 2 * tails[-1][place]
        feedback: That is from the normal distribution. With $\sigma$ estimated from so few rows, the tails are heavier.
      - name: The complement
        key: 1 - p_value
        feedback: That is the chance of a statistic nearer to 0. The p-value is that of one at least as far away.
  decision:
    type: choice
    ask: What follows at the << percent >>% level?
    options:
      - text: Reject the hypothesis. There is evidence that the coefficient is positive.
        correct: reject and t > 0
        feedback: That is the decision when the p-value is below the level and the estimate is above 0.
      - text: Reject the hypothesis. There is evidence that the coefficient is negative.
        correct: reject and t < 0
        feedback: That is the decision when the p-value is below the level and the estimate is below 0.
      - text: Do not reject it. The data are consistent with a coefficient of 0.
        correct: not reject
        feedback: That is the decision when the p-value is above the level.
      - text: Do not reject it. The data prove that the coefficient is exactly 0.
        feedback: A test cannot prove its hypothesis. A small sample may simply fail to show a real effect.
      - text: Reject the hypothesis. The p-value is the chance that the coefficient is 0.
        feedback: The p-value is worked out supposing that the coefficient is 0, so it is not the chance of that.
solution: |
  For << name >>, $t = << fixed(estimates[asked], 2) >> / << fixed(errors[asked], 2) >> = << t >>$. With << p >> inputs and
  an intercept, it has $<< n >> - << p >> - 1 = << df >>$ degrees of freedom.

  In the row for << df >>, the chance of a value above << abs(t) >> is << fixed(tail, 4) >>. The other tail is the same size, so
  the p-value is $2 \times << fixed(tail, 4) >> = << fixed(p_value, 4) >>$.

  That is << 'below' if reject else 'above' >> << fixed(percent / 100, 2) >>, so
  << 'reject the hypothesis: there is evidence that the coefficient is ' + ('positive.' if t > 0 else 'negative.') if reject else
     'do not reject the hypothesis. The data are consistent with a coefficient of 0, which does not prove that it is 0.' >>
