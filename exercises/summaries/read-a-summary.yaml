title: Read a regression summary
topics: [summaries]
variables:
  style: choice(['R', 'statsmodels'])
  inputs: ['temperature', 'wind', 'humidity']
  n: between(24, 48)
  temperature: normal(16, 5, size=n, places=0)
  wind: between(4, 28, size=n)
  humidity: between(50, 90, size=n)
  hires: normal(450 + between(1, 7) * temperature - between(0.2, 4.5) * wind - between(0.2, 2.5) * humidity, 40, places=0)
  fit: ols('hires ~ temperature + wind + humidity', dataset(hires, temperature, wind, humidity))
  rows: sample(inputs, 2)
  percent: choice([1, 5, 10])
  hidden: |
    [f't[{rows[0]}]', f'standard_errors[{rows[1]}]', 'df', 'adjusted_r_squared', *([] if style == 'R' else ['intervals'])]
  shown: as_printed(fit, style)
  t: shown.coefficients[rows[0]] / shown.standard_errors[rows[0]]
  se: shown.coefficients[rows[1]] / shown.t[rows[1]]
  df: n - 4
  adjusted: 1 - (1 - shown.r_squared) * (n - 1) / df
  significant: 100 * shown.p_values[1:] < percent
require:
  - min(hires) > 0 and 0.2 < fit.r_squared and min(abs(fit.t[1:])) > 0.5
  - any(significant) and not all(significant) and min(abs(100 * shown.p_values - percent)) > 0.15
verify:
  - abs(t - fit.t[rows[0]]) < 0.01 and abs(adjusted - fit.adjusted_r_squared) < 0.001
prompt: |
  A cycle scheme regresses its daily hires on temperature (°C), wind speed (km/h) and humidity (%), over << n >> days. The
  data are made up. Here is the summary, in the style of << style >>, with some numbers hidden.

  << summary(fit, style, hidden) >>
parts:
  t:
    type: number
    ask: Find [A], with its sign.
    tolerance: 0.01
    mistakes:
      - name: Fraction upside down
        key: 1 / t
        feedback: The statistic counts how many standard errors the estimate is from 0, so the estimate goes on top.
  se:
    type: number
    ask: Find [B].
    tolerance: 0.005
    mistakes:
      - name: Multiplied by t
        key: shown.coefficients[rows[1]] * shown.t[rows[1]]
        feedback: As $t$ is the estimate over its standard error, the standard error is the estimate divided by $t$.
      - name: Negative standard error
        key: -se
        feedback: The estimate and $t$ have the same sign, and a standard error is never negative.
        credit: 0.5
  df:
    type: number
    ask: How many degrees of freedom belong at [C]?
    mistakes:
      - {name: n - p, key: n - 3, feedback: The intercept is an estimated coefficient too.}
      - {name: n - 1, key: n - 1, feedback: Every estimated coefficient costs one degree of freedom.}
  adjusted:
    type: number
    ask: Find [D].
    tolerance: 0.002
    mistakes:
      - name: Not adjusted
        key: shown.r_squared
        feedback: That is $R^2$ itself. The adjustment charges for each input, so it gives a smaller number.
      - name: The unexplained share
        key: 1 - adjusted
        feedback: That is the adjusted share that is left unexplained. Take it from 1.
  significant:
    type: choice
    ask: Which inputs have a coefficient that differs significantly from 0 at the << percent >>% level, given the other two?
    multiple: true
    shuffle: false
    options:
      - {text: Temperature, correct: 'significant[0]', feedback: 'Compare its p-value with the level, not its estimate with 0.'}
      - {text: Wind speed, correct: 'significant[1]', feedback: 'Compare its p-value with the level, not its estimate with 0.'}
      - {text: Humidity, correct: 'significant[2]', feedback: 'Compare its p-value with the level, not its estimate with 0.'}
solution: |
  In each row, $t$ is the estimate over its standard error. So [A] is
  $<< shown.coefficients[rows[0]] >> / << shown.standard_errors[rows[0]] >> << about(t, 2) >>$, and [B] is
  $<< abs(shown.coefficients[rows[1]]) >> / << abs(shown.t[rows[1]]) >> << about(se, 3) >>$.

  Four coefficients are estimated, so [C] is $<< n >> - 4 = << df >>$. [D] is

  $$1 - (1 - R^2)\frac{n - 1}{n - p - 1} = 1 - (1 - << shown.r_squared >>) \times \frac{<< n - 1 >>}{<< df >>} << about(adjusted, 3) >>.$$

  The p-value is below << percent / 100 >> for << subset(inputs, significant) >> only. A larger p-value does not show that an
  input has no effect, only that these days are too few to tell its coefficient from 0.
