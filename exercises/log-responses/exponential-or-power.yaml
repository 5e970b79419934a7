title: Exponential growth or a power law?
topics: [log-responses]
variables:
  days: between(4, 40, size=40)
  law: choice(['exponential', 'power'])
  trend: between(2.0, 3.5) + between(0.06, 0.10) * days if law == 'exponential' else between(0.3, 1.2) + between(1.1, 1.6) * log(days)
  mass: round(exp(normal(trend, between(0.12, 0.2), places=4)), 1)
  seedlings: dataset(days, mass)
  fits: "[ols('log(mass) ~ days', seedlings), ols('log(mass) ~ log(days)', seedlings)]"
  day: between(15, 25)
  exponential: fits[0].coefficients
  power: fits[1].coefficients
  r_squared: '[fit.r_squared for fit in fits]'
  best: 0 if r_squared[0] > r_squared[1] else 1
  percent: 100 * (exp(exponential[1] * 7) - 1)
  factor: 2 ** power[1]
  on_log_scale: "fits[best].prediction_interval({'days': day})"
  interval: exp(on_log_scale)
require:
  - abs(r_squared[0] - r_squared[1]) > 0.02 and law == ['exponential', 'power'][best]
files: {seedlings.csv: seedlings}
prompt: |
  `seedlings.csv` gives the age in `days` and the dry `mass` in mg of 40 seedlings. The data are made up. Fit two models,
  with natural logarithms:

  - exponential growth: regress log(`mass`) on `days`;
  - a power law: regress log(`mass`) on log(`days`).
parts:
  exponential:
    type: vector
    ask: Give the coefficients of the exponential model.
    tolerance: 0.001
    partial: entries
    mistakes:
      - {name: Logarithm to base 10, key: exponential / log(10), feedback: Use the natural logarithm., credit: 0.5}
  power:
    type: vector
    ask: Give the coefficients of the power law.
    tolerance: 0.001
    partial: entries
    mistakes:
      - name: Logarithms to base 10
        key: '[power[0] / log(10), power[1]]'
        feedback: Use natural logarithms. The base changes the intercept, though not the slope.
        credit: 0.5
  factor:
    type: number
    ask: According to the power law, by what factor is the mass multiplied when the age doubles?
    tolerance: 0.01
    mistakes:
      - {name: Twice the slope, key: '2 * power[1]', feedback: 'The slope is an exponent: raise 2 to that power.'}
      - {name: Treated days as not logged, key: 'exp(power[1])', feedback: 'Doubling the age adds $\ln 2$ to its logarithm, not 1.'}
  better:
    type: choice
    ask: Which model describes these seedlings better?
    options:
      - text: Exponential growth, as it has the greater $R^2$ for the same response.
        correct: best == 0
        feedback: Compare the two values of $R^2$, and look for a bend in each model's residuals.
      - text: The power law, as it has the greater $R^2$ for the same response.
        correct: best == 1
        feedback: Compare the two values of $R^2$, and look for a bend in each model's residuals.
      - text: The power law, as its slope is the greater of the two.
        feedback: The slopes are in different units, and the size of a slope says nothing about the fit.
      - text: $R^2$ cannot compare them, as their inputs are on different scales.
        feedback: It is a change in the scale of the response that spoils the comparison. Both models explain log(mass).
  interval:
    type: vector
    ask: From the better model, give a 95% prediction interval for the mass of one seedling that is << day >> days old.
    unit: mg
    labels: [lower, upper]
    tolerance: 0.5
    points: 2
    mistakes:
      - {name: Left on the log scale, key: on_log_scale, feedback: That is for log(mass). Take the exponential of each end., credit: 0.5}
      - name: The confidence interval
        key: "exp(fits[best].confidence_interval({'days': day}))"
        feedback: That is for the median mass of all such seedlings. One seedling varies much more.
        credit: 0.25
      - name: The other model
        key: "exp(fits[1 - best].prediction_interval({'days': day}))"
        feedback: That is from the model that fits less well.
        credit: 0.5
solution: |
  In statsmodels the formulas are `np.log(mass) ~ days` and `np.log(mass) ~ np.log(days)`. In R, write `log`.

  << table(['Model', 'Intercept', 'Slope', '$R^2$'], ['Exponential', 'Power law'], *fixed([exponential, power].T, 4), fixed(r_squared, 3)) >>

  The first says that a week adds about << round(percent) >>% to the mass, at any age. The second says that doubling the age
  multiplies it by $2^{<< fixed(power[1], 4) >>} << about(factor, 2) >>$.

  Both have one input and the same response, so $R^2$ compares them fairly, and << ['exponential growth', 'the power law'][best] >>
  fits better.

  << plot(days, log(mass), lines=[curve(days, fits[0].fitted, 'Exponential'), curve(days, fits[1].fitted, 'Power law')],
          x_label='Age (days)', y_label='log(mass)', alt='The logarithm of mass against age, with both fitted models.') >>

  At << day >> days the better model's prediction interval for log(mass) is $<< fixed(on_log_scale, 4) >>$. The exponential of
  each end gives $<< fixed(interval, 1) >>$ mg.
