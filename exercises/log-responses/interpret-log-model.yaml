title: Interpret a model of a logarithm
topics: [log-responses]
variables:
  setting: |
    choice([
      {'y': 'price', 'rows': 'used cars', 'row': 'car', 'x': 'age', 'z': 'power', 'unit': 'kW', 'way': -1},
      {'y': 'price', 'rows': 'used boats', 'row': 'boat', 'x': 'age', 'z': 'displacement', 'unit': 'hundred kg', 'way': -1},
      {'y': 'value', 'rows': 'stands of young timber', 'row': 'stand', 'x': 'age', 'z': 'area', 'unit': 'hundred square metres', 'way': 1},
    ])
  beta: '[between(5.5, 6.8), setting.way * between(0.06, 0.16), between(0.45, 0.85)]'
  years: between(3, 6)
  rise: choice([20, 25, 40, 50, 60, 75])
  age: between(2, 9)
  size: between(60, 140, step=5)
  s: between(0.30, 0.55)
  older: 100 * (exp(years * beta[1]) - 1)
  larger: 100 * (exp(beta[2] * log(1 + rise / 100)) - 1)
  fitted: beta[0] + beta[1] * age + beta[2] * log(size)
  median: exp(fitted)
  average: median * exp(s**2 / 2)
prompt: |
  In a made-up study of << setting.rows >>, $y$ is the << setting.y >> in pounds, $x$ is the << setting.x >> in years and $z$ is the
  << setting.z >> in << setting.unit >>. The fitted model is

  $$\widehat{\ln y} = << beta[0] >> + << beta[1] >>x + << beta[2] >> \ln z.$$

  Its errors look normal, with a residual standard error of $s = << s >>$. Give exact percentage changes, not the
  approximation for small changes, and give a fall as a negative number.
parts:
  older:
    type: number
    ask: By what percentage does the predicted << setting.y >> change when $x$ is << years >> years greater and $z$ is the same?
    unit: '%'
    tolerance: 0.1
    mistakes:
      - name: The approximation
        key: 100 * years * beta[1]
        feedback: That is close only for small changes. Adding $d$ to $\ln y$ multiplies $y$ by $e^d$.
        credit: 0.25
      - name: Did not compound
        key: 100 * years * (exp(beta[1]) - 1)
        feedback: Each year multiplies the << setting.y >> by the same factor, so the changes compound.
        credit: 0.25
      - {name: The ratio, key: older + 100, feedback: That is the new value as a percentage of the old. Take away 100., credit: 0.5}
  larger:
    type: number
    ask: By what percentage does it change when $z$ is << rise >>% greater and $x$ is the same?
    unit: '%'
    tolerance: 0.1
    mistakes:
      - name: The approximation
        key: rise * beta[2]
        feedback: That is close only for small changes. Multiplying $z$ by $c$ multiplies $y$ by $c$ to the power of the coefficient.
        credit: 0.25
      - name: Treated z as not logged
        key: 100 * (exp(beta[2] * rise / 100) - 1)
        feedback: It is $\ln z$ that is in the model, and it rises by $\ln << 1 + rise / 100 >>$.
  fitted:
    type: number
    ask: Predict $\ln y$ for a << setting.row >> with $x = << age >>$ and $z = << size >>$.
    places: 3
    mistakes:
      - name: Logarithm to base 10
        key: beta[0] + beta[1] * age + beta[2] * log(size) / log(10)
        feedback: Use the natural logarithm of $z$.
      - {name: No logarithm of z, key: 'beta @ [1, age, size]', feedback: 'The coefficient multiplies $\ln z$, not $z$.'}
  average:
    type: number
    ask: |
      If $\ln y$ is normal with mean $m$ and variance $s^2$, then $y$ has the mean $e^{m + s^2/2}$. Estimate the mean
      << setting.y >> of all << setting.rows >> with the $x$ and $z$ of the previous part.
    unit: pounds
    figures: 3
    mistakes:
      - name: The median
        key: median
        feedback: Undoing the logarithm gives the median. The long upper tail of $y$ puts its mean higher.
        credit: 0.5
      - {name: Did not square s, key: median * exp(s / 2), feedback: 'The correction has the variance, $s^2$.', credit: 0.25}
solution: |
  Adding to $\ln y$ multiplies $y$. Another << years >> years add $<< years >> \times << beta[1] >> = << years * beta[1] >>$, which
  multiplies the << setting.y >> by $e^{<< years * beta[1] >>} << about(1 + older / 100) >>$. That is a change of $<< fixed(older, 1) >>$%.

  Multiplying $z$ by << 1 + rise / 100 >> multiplies the << setting.y >> by
  $<< 1 + rise / 100 >>^{<< beta[2] >>} << about(1 + larger / 100) >>$, a change of << fixed(larger, 1) >>%.

  For the << setting.row >> described,

  $$\widehat{\ln y} = << beta[0] >> + << beta[1] >> \times << age >> + << beta[2] >> \ln << size >> << about(fitted) >>.$$

  Its exponential, about << round(median) >> pounds, estimates the median. The mean is greater by the factor
  $e^{<< s >>^2/2} << about(exp(s**2 / 2)) >>$, which gives about << round(average) >> pounds.
