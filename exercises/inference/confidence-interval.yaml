title: A confidence interval for a coefficient
topics: [inference]
variables:
  setting: |
    choice([
      {'y': 'monthly rent', 'rows': 'flats', 'x': 'floor area', 'unit': 'pounds per square metre'},
      {'y': 'crop yield', 'rows': 'plots', 'x': 'fertiliser', 'unit': 'kg per bag'},
      {'y': 'daily gas use', 'rows': 'schools', 'x': 'thermostat setting', 'unit': 'kWh per degree'},
      {'y': 'delivery time', 'rows': 'rounds', 'x': 'the number of stops', 'unit': 'minutes per stop'},
    ])
  levels: [90, 95, 99]
  # The 0.95, 0.975 and 0.995 quantiles of t on 5 to 24 degrees of freedom. `verify` ties the entry used to `t_cdf`.
  quantiles: |
    [[2.015, 2.571, 4.032], [1.943, 2.447, 3.707], [1.895, 2.365, 3.499], [1.860, 2.306, 3.355], [1.833, 2.262, 3.250],
     [1.812, 2.228, 3.169], [1.796, 2.201, 3.106], [1.782, 2.179, 3.055], [1.771, 2.160, 3.012], [1.761, 2.145, 2.977],
     [1.753, 2.131, 2.947], [1.746, 2.120, 2.921], [1.740, 2.110, 2.898], [1.734, 2.101, 2.878], [1.729, 2.093, 2.861],
     [1.725, 2.086, 2.845], [1.721, 2.080, 2.831], [1.717, 2.074, 2.819], [1.714, 2.069, 2.807], [1.711, 2.064, 2.797]]
  p: between(2, 3)
  n: p + 1 + between(8, 17)
  lowest: n - p - 1 - between(0, 3)
  dfs: range(lowest, lowest + 8)
  rows: quantiles[lowest - 5:lowest + 3]
  level: choice([90, 95, 95, 99])
  estimate: between(6, 18, step=0.1)
  se: between(0.4, 1.8, step=0.05, avoid=[1])
  claim: round(estimate + se * choice([1, -1]) * between(0.5, 5), 1)
  df: n - p - 1
  place: index(levels, level)
  critical: rows[index(dfs, df)][place]
  margin: critical * se
  interval: estimate + [-margin, margin]
  inside: interval[0] <= claim <= interval[1]
require:
  - claim > 0 and min(abs(interval - claim)) > 0.05
verify:
  - t_cdf(critical - 0.0005, df) < (100 + level) / 200 < t_cdf(critical + 0.0005, df)
prompt: |
  A model of << setting.y >>, with an intercept and << p >> numeric inputs, is fitted to << n >> << setting.rows >>. The
  coefficient of << setting.x >> is estimated as << estimate >> << setting.unit >>, with a standard error of << se >>.
  The classical assumptions hold.

  The table gives the value of Student's $t$ that has the stated area to its right.

  << table(['df', '0.05', '0.025', '0.005'], dfs, *fixed(rows.T, 3)) >>
parts:
  critical:
    type: number
    ask: Which value from the table is needed for a two-sided << level >>% confidence interval for this coefficient?
    places: 3
    mistakes:
      - name: One tail
        key: rows[index(dfs, df)][0]
        when: level == 95
        feedback: That leaves 5% in one tail. The interval must leave 5% in the two tails together.
      - name: Normal table
        key: '[1.645, 1.96, 2.576][place]'
        feedback: That is from the normal distribution. As $\sigma$ is estimated, the value comes from Student's $t$.
      - name: n - p degrees of freedom
        key: rows[index(dfs, n - p)][place]
        feedback: That is the wrong row. The intercept costs a degree of freedom too.
      - name: n - 1 degrees of freedom
        key: rows[index(dfs, n - 1)][place]
        feedback: That is the wrong row. Every estimated coefficient costs one degree of freedom.
  interval:
    type: vector
    ask: Give the interval.
    labels: [lower, upper]
    tolerance: 0.01
    points: 2
    mistakes:
      - name: One standard error each way
        key: estimate + [-se, se]
        feedback: Multiply the standard error by the value from the table.
      - name: Left out the standard error
        key: estimate + [-critical, critical]
        feedback: The value from the table counts standard errors, so multiply the two.
      - name: Divided by the root of n
        key: estimate + [-margin, margin] / round(sqrt(n), 6)
        feedback: The standard error already allows for the size of the sample. Do not divide it by $\sqrt{n}$.
      - name: Upper end first
        key: reversed(interval)
        feedback: The numbers are right, but the lower end comes first.
        credit: 0.5
  verdict:
    type: choice
    ask: |
      A colleague says that the true coefficient is << claim >>. What does a two-sided test at the << 100 - level >>% level
      say about that claim?
    options:
      - text: It is not rejected, though other values are plausible too.
        correct: inside
        feedback: That is the verdict on a value inside the interval.
      - text: It is rejected as too high, though the test could be mistaken.
        correct: claim > interval[1]
        feedback: That is the verdict on a value above the interval.
      - text: It is rejected as too low, though the test could be mistaken.
        correct: claim < interval[0]
        feedback: That is the verdict on a value below the interval.
      - text: It is not rejected, so it is true with probability << level >>%.
        feedback: The << level >>% is how often such intervals catch the true value. It is not the chance of any one value.
      - text: It is rejected, so it cannot possibly be true.
        feedback: In << 100 - level >>% of samples the interval misses the true value, so a rejection is never certain.
solution: |
  There are $<< n >> - << p >> - 1 = << df >>$ degrees of freedom. A << level >>% interval leaves an area of
  << (100 - level) / 200 >> in each tail, for which the table gives << fixed(critical, 3) >>.

  The margin is $<< fixed(critical, 3) >> \times << se >> << about(margin, 3) >>$, so the interval is

  $$<< estimate >> \pm << fixed(margin, 3) >> \approx << fixed(interval, 2) >>.$$

  The test rejects exactly the values outside this interval. As << claim >> is
  << 'inside it, the claim is not rejected. Nor is any other value inside it, so the claim is not proved.' if inside else
     ('above' if claim > estimate else 'below') + f' it, the claim is rejected. That is not certain: {100 - level}% of such intervals miss the true value.' >>
