title: Choose a model by adjusted R² and BIC
topics: [model-choice]
variables:
  setting: |
    choice([
      {'y': 'the price of a wine', 'rows': 'vintages'},
      {'y': 'river flow', 'rows': 'catchments'},
      {'y': 'attendance', 'rows': 'matches'},
      {'y': 'heating cost', 'rows': 'libraries'},
    ])
  names: ['M1', 'M2', 'M3', 'M4']
  n: between(20, 36)
  p: '[1, between(2, 3), between(4, 5), between(6, 8)]'
  tss: between(1000, 4000, step=100)
  # Each step keeps a share of the RSS. Its F statistic is about this, and adjusted R² rises just when that is above 1.
  gains: '[choice([0.3, 0.6, 2, 7, 10]), choice([0.2, 0.5, 0.7, 2, 6]), choice([0.2, 0.4, 0.6, 0.7, 2, 5])]'
  kept: 1 / (1 + gains * (p[1:] - p[:-1]) / (n - p[1:] - 1))
  rss: round(tss * between(0.25, 0.8) * [1, kept[0], kept[0] * kept[1], kept[0] * kept[1] * kept[2]])
  adjusted: 1 - rss / (n - p - 1) / (tss / (n - 1))
  misfit: round(n * log(rss / n), 1)
  bic: misfit + (p + 1) * log(n)
  by_adjusted: index(adjusted, max(adjusted))
  by_bic: index(bic, min(bic))
require:
  - min(adjusted) > 0.02
  - distinct(rss) and sorted(adjusted)[-1] - sorted(adjusted)[-2] > 0.004 and sorted(bic)[1] - sorted(bic)[0] > 0.4
prompt: |
  In a made-up study, four models of << setting.y >> are fitted to the same << n >> << setting.rows >>. Each has an intercept
  and $p$ inputs, among them all those of the model before. The total sum of squares about the mean is << tss >>.

  << table(['Model', '$p$', 'RSS', r'$n \ln(\text{RSS}/n)$'], names, p, rss, fixed(misfit, 1)) >>

  Take BIC to be $n \ln(\text{RSS}/n) + (p + 1) \ln n$. Software adds a constant, which changes no comparison.
parts:
  adjusted:
    type: vector
    ask: Find each model's adjusted $R^2$.
    labels: names
    tolerance: 0.001
    partial: entries
    points: 2
    mistakes:
      - name: Not adjusted
        key: 1 - rss / tss
        feedback: That is $R^2$, which never falls when an input is added. Divide each sum of squares by its degrees of freedom.
      - name: n - p
        key: 1 - rss / (n - p) / (tss / (n - 1))
        feedback: The residuals have $n - p - 1$ degrees of freedom, as the intercept costs one too.
        credit: 0.5
  bic:
    type: vector
    ask: Find each model's BIC.
    labels: names
    tolerance: 0.1
    partial: entries
    mistakes:
      - {name: AIC, key: misfit + 2 * (p + 1), feedback: That is AIC. BIC charges $\ln n$ for each coefficient in place of 2.}
      - name: Logarithm to base 10
        key: misfit + (p + 1) * log(n) / log(10)
        feedback: Use the natural logarithm.
  by-adjusted:
    type: choice
    ask: Which model does adjusted $R^2$ choose?
    shuffle: false
    options:
      - {text: M1, correct: by_adjusted == 0, feedback: Choose the model with the greatest adjusted $R^2$.}
      - {text: M2, correct: by_adjusted == 1, feedback: Choose the model with the greatest adjusted $R^2$.}
      - {text: M3, correct: by_adjusted == 2, feedback: Choose the model with the greatest adjusted $R^2$.}
      - {text: M4, correct: by_adjusted == 3, feedback: 'The largest model always has the least RSS, but not always the greatest adjusted $R^2$.'}
  by-bic:
    type: choice
    ask: Which model does BIC choose?
    shuffle: false
    options:
      - {text: M1, correct: by_bic == 0, feedback: Choose the model with the least BIC.}
      - {text: M2, correct: by_bic == 1, feedback: Choose the model with the least BIC.}
      - {text: M3, correct: by_bic == 2, feedback: Choose the model with the least BIC.}
      - {text: M4, correct: by_bic == 3, feedback: Choose the model with the least BIC.}
solution: |
  $R^2$ cannot choose among these models, as it rises with every input. Adjusted $R^2$ divides each sum of squares by its
  degrees of freedom. For M1 it is

  $$1 - \frac{<< rss[0] >> / << n - 2 >>}{<< tss >> / << n - 1 >>} << about(adjusted[0], 3) >>,$$

  and the BIC is $<< fixed(misfit[0], 1) >> + 2 \ln << n >> << about(bic[0], 1) >>$.

  << table(['Model', '$R^2$', 'Adjusted', 'BIC'], names, fixed(1 - rss / tss, 3), fixed(adjusted, 3), fixed(bic, 1)) >>

  Adjusted $R^2$ is greatest for << names[by_adjusted] >>, and BIC is least for << names[by_bic] >>.
  << 'They agree here, but they need not:' if by_adjusted == by_bic else 'It is common for them to differ:' >> BIC charges
  more for each input, so it leans towards smaller models.
