title: Test a group of coefficients
topics: [summaries]
variables:
  setting: |
    choice([
      {'y': 'fuel use', 'rows': 'vans', 'group': 'make', 'groups': 'makes'},
      {'y': 'milk yield', 'rows': 'cows', 'group': 'breed', 'groups': 'breeds'},
      {'y': 'weekly takings', 'rows': 'cafés', 'group': 'region', 'groups': 'regions'},
      {'y': 'drying time', 'rows': 'samples of paint', 'group': 'supplier', 'groups': 'suppliers'},
    ])
  # The 0.95 quantiles of F on 2 to 6 and 17 to 35 degrees of freedom. `verify` ties the entry used to `f_cdf`.
  quantiles: |
    [[3.59, 3.20, 2.96, 2.81, 2.70], [3.55, 3.16, 2.93, 2.77, 2.66], [3.52, 3.13, 2.90, 2.74, 2.63],
     [3.49, 3.10, 2.87, 2.71, 2.60], [3.47, 3.07, 2.84, 2.68, 2.57], [3.44, 3.05, 2.82, 2.66, 2.55],
     [3.42, 3.03, 2.80, 2.64, 2.53], [3.40, 3.01, 2.78, 2.62, 2.51], [3.39, 2.99, 2.76, 2.60, 2.49],
     [3.37, 2.98, 2.74, 2.59, 2.47], [3.35, 2.96, 2.73, 2.57, 2.46], [3.34, 2.95, 2.71, 2.56, 2.45],
     [3.33, 2.93, 2.70, 2.55, 2.43], [3.32, 2.92, 2.69, 2.53, 2.42], [3.30, 2.91, 2.68, 2.52, 2.41],
     [3.29, 2.90, 2.67, 2.51, 2.40], [3.28, 2.89, 2.66, 2.50, 2.39], [3.28, 2.88, 2.65, 2.49, 2.38],
     [3.27, 2.87, 2.64, 2.49, 2.37]]
  numeric: between(2, 4)
  levels: between(3, 6)
  n: numeric + levels + between(20, 30)
  left: n - numeric - levels
  lowest: left - between(0, 3)
  larger: between(150, 900, step=2)
  smaller: larger + round(larger * (levels - 1) / left * between(0.7, 5.3))
  tss: smaller + between(300, 1500, step=10)
  df: '[levels - 1, left]'
  sigma2: larger / df[1]
  f: (smaller - larger) / df[0] / sigma2
  critical: quantiles[left - 17][levels - 3]
  reject: f > critical
require:
  - abs(f - critical) > 0.2
verify:
  - f_cdf(critical - 0.005, *df) < 0.95 < f_cdf(critical + 0.005, *df)
prompt: |
  In a made-up study, three models of << setting.y >> are fitted to the same << n >> << setting.rows >>. Each has an
  intercept. There are << levels >> << setting.groups >>, which are coded with dummies. The classical assumptions hold.

  << table(['Inputs', 'RSS'], ['None', f'{numeric} numeric inputs', f'The same, and {setting.group}'], [tss, smaller, larger]) >>

  Test the hypothesis that the << setting.group >> does not matter once the numeric inputs are allowed for. The next table
  gives the value of $F$ that has an area of 0.05 to its right. Each column is for the numerator's degrees of freedom, and
  each row for the denominator's.

  << table(['df', 2, 3, 4, 5, 6], range(lowest, lowest + 6), *fixed(quantiles[lowest - 17:lowest - 11].T, 2)) >>
parts:
  df:
    type: vector
    ask: Give the degrees of freedom of the $F$ statistic.
    labels: [[numerator, df1], [denominator, df2, residual]]
    partial: entries
    mistakes:
      - name: A dummy for every level
        key: '[levels, left - 1]'
        feedback: One level is the baseline, so there is one dummy fewer than there are levels.
      - name: The category as one input
        key: '[1, n - numeric - 2]'
        feedback: Count coefficients, not variables. The category brings several dummies.
      - name: The smaller model's residuals
        key: '[levels - 1, n - numeric - 1]'
        feedback: The denominator comes from the larger model, in which each dummy costs a degree of freedom.
        credit: 0.5
  sigma2:
    type: number
    ask: Find the estimate of the error variance that goes in the denominator of $F$.
    places: 2
    mistakes:
      - name: From the smaller model
        key: smaller / (n - numeric - 1)
        feedback: That estimate is too large if the category matters. The larger model's is sound either way.
      - {name: Divided by n, key: larger / n, feedback: Divide by the residual degrees of freedom.}
  f:
    type: number
    ask: Find the $F$ statistic.
    tolerance: 0.02
    points: 2
    mistakes:
      - name: Not divided by the number of dummies
        key: (smaller - larger) / sigma2
        feedback: The numerator is the fall in RSS for each coefficient that is tested.
      - name: The overall test
        key: (tss - larger) / (numeric + levels - 1) / sigma2
        feedback: That tests all the slopes at once. Compare the two models that differ only in the category.
      - name: Compared with no inputs
        key: (tss - larger) / df[0] / sigma2
        feedback: That credits the category with what the numeric inputs explain. Compare the last two models.
  decision:
    type: choice
    ask: What follows at the 5% level, for << setting.rows >> with the same numeric inputs?
    options:
      - text: There is evidence that at least two << setting.groups >> differ in their mean.
        correct: reject
        feedback: That is the decision when $F$ is above the value in the table.
      - text: There is evidence that each << setting.group >> differs from all of the others.
        feedback: One level that differs is enough to make the hypothesis false. The test does not say which.
      - text: The data are consistent with one mean for all the << setting.groups >>.
        correct: not reject
        feedback: That is the decision when $F$ is below the value in the table.
      - text: The << setting.group >> must matter, since adding it to the model lowered the RSS.
        feedback: Even useless inputs lower the RSS. The test asks whether it fell by more than chance would give.
solution: |
  The << levels >> << setting.groups >> need << df[0] >> dummies. The larger model has
  $1 + << numeric >> + << df[0] >> = << numeric + levels >>$ coefficients, which leaves << left >> degrees of freedom, and
  $\hat\sigma^2 = << larger >> / << left >> << about(sigma2, 2) >>$.

  The test compares the last two models. The first plays no part.

  $$F = \frac{(<< smaller >> - << larger >>) / << df[0] >>}{<< larger >> / << left >>} << about(f, 2) >>.$$

  The table gives << fixed(critical, 2) >>. As $F$ is
  << f'above that, there is evidence that at least two {setting.groups} differ. The test does not say which.' if reject else
     f'below that, the RSS fell by no more than useless dummies might well achieve. That does not prove the {setting.groups} alike.' >>
