title: What sets the rent of a flat?
topics: [data-analysis]
variables:
  n: between(100, 140)
  area: between(30, 110, size=n)
  rooms: round(area / 25 + between(-0.6, 0.6, size=n) * choice([0.5, 1, 2]) + 0.5)
  age: between(1, 70, size=n)
  district: choice(['Centre', 'Harbour', 'Park'], size=n)
  gaps: choice([0, 1, 1, 1]) * between(-75, 75, size=2)
  rent: |
    normal(between(250, 450) + between(6.0, 10.0) * area + between(0, 40) * rooms - between(1.0, 2.5) * age
           + lookup(district, ['Harbour', 'Park'], gaps), between(70, 100), places=0)
  flats: dataset(rent, area, rooms, age, district)
  fit: ols('rent ~ area + rooms + age + district', flats)
  test: compare(ols('rent ~ area + rooms + age', flats), fit)
  size: between(60, 85, step=5)
  flat: "{'area': size, 'rooms': 3, 'age': between(10, 50, step=5), 'district': choice(['Harbour', 'Park'])}"
  beta: fit.coefficients
  slope: fit.coefficient_interval('area')
  interval: fit.prediction_interval(flat)
  reject: test.p_value < 0.05
require:
  - test.p_value > 0.0001 and abs(test.p_value - 0.05) > 0.01 and min(abs(beta)) > 0.1
  - fit.vif['area'] < 13
files: {flats.csv: flats}
prompt: |
  A letting agent asks what sets rents in a town, and whether the district matters. Each of the << n >> rows of `flats.csv` is a
  flat: its monthly `rent` in pounds, `area` in square metres, `rooms`, `age` in years and `district`. The data are made up.

  Regress `rent` on the other four columns, with Centre as the baseline district. Where a part asks for several numbers, you
  may paste them as your software prints them, such as the output of `params` or `coef()`.
parts:
  beta:
    type: vector
    ask: Give the coefficients.
    tolerance: 0.01
    partial: entries
    points: 2
  slope:
    type: vector
    ask: Give a 95% confidence interval for the coefficient of `area`.
    tolerance: 0.005
    mistakes:
      - name: One standard error each way
        key: beta['area'] + [-1, 1] * fit.standard_errors['area']
        feedback: Multiply the standard error by the quantile of $t$.
      - name: Normal quantile
        key: beta['area'] + [-1.96, 1.96] * fit.standard_errors['area']
        feedback: That uses 1.96. As $\sigma$ is estimated, the multiplier comes from Student's $t$.
        credit: 0.75
  vif:
    type: number
    ask: Find the variance inflation factor of `area`, from its regression on all the other inputs and an intercept.
    key: fit.vif['area']
    tolerance: 0.1
    mistakes:
      - name: The model's own R²
        key: 1 / (1 - fit.r_squared)
        feedback: That uses the $R^2$ of the rent. A VIF asks how well the other inputs explain `area`.
  f:
    type: number
    ask: Test whether the district matters, given the other three inputs. What is the $F$ statistic?
    key: test.f
    tolerance: 0.01
    mistakes:
      - name: The overall test
        key: fit.f_statistic
        feedback: That tests all the slopes at once. Compare the model with one that lacks only the district.
      - name: Not divided by the number of dummies
        key: 2 * test.f
        feedback: The district has two dummies, so divide the fall in RSS by 2.
  p_value:
    type: number
    ask: What is the p-value of that test?
    key: test.p_value
  interval:
    type: vector
    ask: |
      A flat in << flat.district >> has << flat.area >> square metres and << flat.rooms >> rooms, and is << flat.age >> years old.
      From the full model, give a 95% interval for its rent.
    unit: pounds
    tolerance: 1
    points: 2
    mistakes:
      - name: The confidence interval
        key: fit.confidence_interval(flat)
        feedback: That is for the mean rent of all such flats. One flat needs a prediction interval.
        credit: 0.25
  report:
    type: text
    ask: |
      Write four or five sentences for the agent. Say what the coefficient of `area` means and how sure it is, whether the
      district matters, and how closely the model can price the flat above.
    answer: |
      Among flats with the same rooms, age and district, each extra square metre goes with about £<< fixed(beta['area'], 2) >> more
      rent a month on average (95% interval £<< fixed(slope[0], 2) >> to £<< fixed(slope[1], 2) >>). Once area, rooms and age are
      allowed for, there is << 'evidence that rents differ between the districts' if reject else
      'no clear evidence that rents differ between the districts, though small differences cannot be ruled out' >>
      (p = << fixed(test.p_value, 4) >>). The flat would probably let for between £<< round(interval[0]) >> and
      £<< round(interval[1]) >>, so the model gives only a rough price for any one flat. These are associations among the flats
      observed, and do not show what enlarging a flat would do to its rent.
    rubric:
      area: {text: 'Gives the coefficient of area with its units, as an average with the other inputs held fixed, and its interval'}
      district:
        text: |
          << 'Finds evidence that the districts differ, from the F test and not from one dummy' if reject else
             'Finds no clear evidence that the districts differ, without claiming that they are the same' >>
      prediction: {text: 'Uses the prediction interval, and sees that one flat can be priced only roughly'}
solution: |
  In statsmodels, fit `smf.ols("rent ~ area + rooms + age + district", flats)`; in R, give `lm` the same formula.

  << summary(fit) >>

  The interval for `area` is $<< fixed(slope, 3) >>$, from `conf_int()` or `confint`. Regressing `area` on the other inputs gives
  $R^2 \approx << fixed(1 - 1 / fit.vif['area'], 4) >>$, so its VIF is << fixed(fit.vif['area'], 2) >>. Larger flats have more
  rooms, which makes the two effects harder to tell apart.

  The district has two dummies, so test them together, with `anova_lm(smaller, fit)` or `anova(smaller, fit)`. That gives
  $F << about(test.f, 2) >>$ on 2 and << fit.df >> degrees of freedom, and a p-value of << fixed(test.p_value, 4) >>. At the 5% level
  the district << 'matters' if reject else 'is not shown to matter' >>.

  The flat's predicted rent is £<< round(fit.predict(flat)) >>. The question is about one flat, so it needs the prediction
  interval, $<< fixed(interval, 1) >>$, from `get_prediction(flat).conf_int(obs=True)` or
  `predict(fit, flat, interval = "prediction")`.
