title: Group means and a change of baseline
topics: [dummies]
variables:
  setting: |
    choice([
      {'y': 'weekly rent', 'unit': 'pounds', 'factor': 'district', 'levels': ['Harbour', 'Market', 'Parkside']},
      {'y': 'battery life', 'unit': 'minutes', 'factor': 'model', 'levels': ['Lite', 'Plus', 'Ultra']},
      {'y': 'yield of a plot', 'unit': 'kg', 'factor': 'soil', 'levels': ['Clay', 'Loam', 'Sand']},
      {'y': 'weight of a chick', 'unit': 'grams', 'factor': 'feed', 'levels': ['Barley', 'Linseed', 'Soya']},
      {'y': 'daily takings', 'unit': 'pounds', 'factor': 'site', 'levels': ['Beach', 'Campus', 'Station']},
    ])
  means: sample(range(200, 500, 5), 3)
  # The first baseline, the level that is never one, and the second baseline.
  order: shuffle(range(3))
  names: '[setting.levels[i] for i in order]'
  m: '[means[i] for i in order]'
  before: '[m[0], m[1] - m[0], m[2] - m[0]]'
  after: '[before[0] + before[2], -before[2], before[1] - before[2]]'
  true_count: between(1, 3)
  shown: '[*sample(range(5), true_count), *sample(range(5, 9), 4 - true_count)]'
verify:
  - before == ols(dummies(setting.levels, names[1:]), means).coefficients
  - after == ols(dummies(setting.levels, names[:2]), means).coefficients
prompt: |
  The table gives the mean << setting.y >>, in << setting.unit >>, for each << setting.factor >> in a sample.

  << table([setting.factor, 'mean'], setting.levels, means) >>

  A model with an intercept and dummies for the << setting.factor >>, and no other input, is fitted by least squares.
parts:
  before:
    type: vector
    ask: Give its coefficients when << names[0] >> is the baseline.
    labels: [intercept, '<< names[1] >>', '<< names[2] >>']
    partial: entries
    points: 2
    mistakes:
      - name: Means as coefficients
        key: m
        feedback: A dummy's coefficient is not its group's mean. It is what must be added to the intercept to reach it.
      - name: Differences the wrong way round
        key: '[m[0], m[0] - m[1], m[0] - m[2]]'
        feedback: Take the baseline's mean from the group's mean, not the other way round.
      - name: Average of the means as the intercept
        key: '[mean(m), m[1] - m[0], m[2] - m[0]]'
        when: mean(m) != m[0]
        feedback: The intercept is the prediction when every dummy is 0, and that describes just one of the groups.
      - name: Successive differences
        key: '[m[0], m[1] - m[0], m[2] - m[1]]'
        feedback: Every group is compared with the baseline, not with the group before it.
  after:
    type: vector
    ask: The model is fitted again with << names[2] >> as the baseline. Give the new coefficients.
    labels: [intercept, '<< names[0] >>', '<< names[1] >>']
    partial: entries
    points: 2
    mistakes:
      - name: Only changed the signs
        key: '[m[2], m[0] - m[2], m[0] - m[1]]'
        when: m[0] - m[1] != m[1] - m[2]
        feedback: Changing a sign is not enough for << names[1] >>, which is now compared with << names[2] >>.
      - name: Kept the old intercept
        key: '[m[0], m[0] - m[2], m[1] - m[2]]'
        feedback: The intercept belongs to the baseline, so it changes when the baseline does.
      - name: Difference the wrong way round
        key: '[m[2], m[0] - m[2], m[2] - m[1]]'
        feedback: For << names[1] >>, take the new baseline's mean from the group's mean, not the other way round.
      - name: Kept the old coefficient
        key: '[m[2], m[0] - m[2], m[1] - m[0]]'
        feedback: The coefficient of << names[1] >> still compares it with the old baseline.
  unchanged:
    type: choice
    ask: Which of these are the same in the two fits?
    multiple: true
    options:
      - {when: 0 in shown, correct: true, text: 'The prediction for << names[0] >>'}
      - {when: 1 in shown, correct: true, text: The residual sum of squares}
      - {when: 2 in shown, correct: true, text: $R^2$}
      - {when: 3 in shown, correct: true, text: Every residual}
      - {when: 4 in shown, correct: true, text: 'The predicted gap between << names[1] >> and << names[2] >>'}
      - when: 5 in shown
        text: The intercept
        feedback: The intercept is the prediction for the baseline, which is now another group.
      - when: 6 in shown
        text: The coefficient of << names[1] >>
        feedback: A dummy's coefficient is a comparison with the baseline, which is now another group.
      - when: 7 in shown
        text: The design matrix
        feedback: One dummy has been exchanged for another, so a column is different.
      - when: 8 in shown
        text: The prediction for a row whose dummies are all 0
        feedback: Such a row belongs to the baseline, which is now another group.
solution: |
  With no other input, least squares predicts each group's own mean. So the intercept is the baseline's mean, and a
  dummy's coefficient is its group's mean less the baseline's.

  With << names[0] >> as the baseline, the intercept is << m[0] >>, and

  - << names[1] >>: $<< m[1] >> - << m[0] >> = << before[1] >>$
  - << names[2] >>: $<< m[2] >> - << m[0] >> = << before[2] >>$

  With << names[2] >> as the baseline, the intercept is << m[2] >>, and

  - << names[0] >>: $<< m[0] >> - << m[2] >> = << after[1] >>$
  - << names[1] >>: $<< m[1] >> - << m[2] >> = << after[2] >>$

  Both fits predict the same three means, so the gaps between groups, the residuals, their sum of squares and $R^2$ stay
  as they were. What changes is the description: the columns of $X$, the group whose dummies are all 0, and the
  coefficients.
