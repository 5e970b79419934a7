title: Build a design matrix from a data frame to your own contract
topics: [code, dummies, interactions]
variables:
  missing: choice(['drop', 'mean', 'median', 'raise'])
  scaling: choice(['none', 'centre', 'standard', 'range'])
  baseline: choice(['first', 'last', 'commonest', 'earliest'])
  coding: choice(['zero', 'minus one'])
  terms: choice(['squares', 'pairs', 'slopes'])
  intercept_first: choice([true, false])

  missing_rule: |
    {
      'drop': 'First leave out every row that has one. All that follows uses only the remaining rows',
      'mean': 'First replace each by the mean of the other values in its column. All that follows uses the filled columns',
      'median': 'First replace each by the median of the other values in its column. All that follows uses the filled columns',
      'raise': 'If there is one, raise `ValueError`',
    }[missing]
  scaling_rule: |
    {
      'none': r'with its values as they are',
      'centre': r'less its mean',
      'standard': r'less its mean, and divided by its standard deviation (divisor $n - 1$)',
      'range': r'less its least value, and divided by its range, so that it runs from 0 to 1',
    }[scaling]
  baseline_rule: |
    {
      'first': 'the first in alphabetical order',
      'last': 'the last in alphabetical order',
      'commonest': 'the one in most rows; of several that tie, the first in alphabetical order',
      'earliest': 'the one in the top row',
    }[baseline]
  coding_rule: |
    'and 0 in all other rows' if coding == 'zero' else '-1 in the rows of the baseline, and 0 in all other rows'
  terms_rule: |
    {
      'squares': 'For each numeric column in turn, its square, named like `size^2`',
      'pairs': 'For each numeric column in turn, its product with each later numeric column, named like `size:age`',
      'slopes': 'For each numeric column in turn, its product with each dummy in their order, named like `size:town=Hull`',
    }[terms]

  # The public examples, worked out exactly. The standard deviations of size and age are 2 and 3.
  size: '[1, 1, 3, 5, 5]'
  age: '[2, 8, 5, 8, 2]'
  town: "['Leeds', 'York', 'Hull', 'Bath', 'Hull']"
  z: |
    [{'none': x, 'centre': centred(x), 'standard': centred(x) / s, 'range': (x - min(x)) / (max(x) - min(x))}[scaling]
     for x, s in [[size, 2], [age, 3]]]
  base: "{'first': 'Bath', 'last': 'York', 'commonest': 'Hull', 'earliest': 'Leeds'}[baseline]"
  coded: |
    [[f'town={level}', [int(t == level) - int(t == base and coding != 'zero') for t in town]]
     for level in ['Bath', 'Hull', 'Leeds', 'York'] if level != base]
  products: |
    {'squares': [['size^2', z[0] ** 2], ['age^2', z[1] ** 2]], 'pairs': [['size:age', z[0] * z[1]]],
     'slopes': [[f'{name}:{d[0]}', x * d[1]] for name, x in zip(['size', 'age'], z) for d in coded]}[terms]
  inner: "['size', 'age', *[c[0] for c in coded], *[c[0] for c in products]]"
  names: "['intercept', *inner] if intercept_first else [*inner, 'intercept']"
  # What becomes of the sizes 1, 2, missing and 6.
  mended: "{'drop': [1, 2, 6], 'mean': [1, 2, 3, 6], 'median': [1, 2, 2, 6], 'raise': []}[missing]"
prompt: |
  Write `design_matrix(frame)` in `design.py`. Your contract is your own: a classmate's differs.

  `frame` is a pandas data frame, which you must not change. A column of dtype `int64` or `float64` is *numeric*, and
  is never constant. Any other has the dtype `object`, under every version of pandas. It holds capitalised words and is
  a *factor*, whose *levels* are the words that occur in it. There may be any number of each kind, in any order. The
  labels of the rows are integers, in any order.

  Only a numeric column can have missing values. << missing_rule >>.

  Return a data frame of numbers in which each row keeps its label in the index. Its
  << 'first' if intercept_first else 'last' >> column is all ones, and is named `intercept`. The others are, in this order:

  1. **Inputs.** Each numeric column, in the frame's order and under its own name, << scaling_rule >>.
  2. **Dummies.** For each factor in the frame's order, the baseline level is << baseline_rule >>. Each other level, in
     alphabetical order, has a dummy named like `town=Hull`. It is 1 in the rows of that level, << coding_rule >>.
  3. **Products.** << terms_rule >>. Make these from your result's columns, and not from the frame's.

  Do not round your results. You may use anything in pandas and numpy.
parts:
  code:
    type: code
    ask: Complete the starter code. To try it on the public examples, run `pytest` in its folder.
    points: 4
    file: design.py
    tests: hidden_tests.py
    public_tests: public_tests_design.py
    starter: starter.py
    solution: solution.py
    mistakes:
      - replace: if level != baseline
        by: if level is not None
        feedback: >-
          You give the baseline a dummy too. Beside the intercept that is the dummy-variable trap, so leave it out.
      - replace: "levels = sorted(set(words))"
        by: "levels = list(dict.fromkeys(words))"
        when: baseline == 'earliest'
        feedback: Your dummies are in the order in which their levels appear. Put them in alphabetical order.
      - replace: "        if << baseline == 'first' >>:"
        by: "        if << true >>:"
        feedback: >-
          Your baseline is the first level in alphabetical order, as with drop_first=True. Your contract has another
          rule.
      - replace: " - (words == baseline)"
        by: ""
        feedback: Your dummies are 0 in the rows of the baseline. Your contract has -1 there.
      - replace: x.std()
        by: x.std(ddof=0)
        credit: 3/4
        feedback: Your standard deviation has the divisor n, which is numpy's default. Your contract has n - 1.
      - replace: index=frame.index)
        by: index=frame.index).reset_index(drop=True)
        feedback: You number the rows afresh. Give the result the frame's own index.
      - replace: index=frame.index)
        by: index=frame.index).to_numpy()
        credit: 1/2
        feedback: You return bare numbers. Put them in a data frame, with the columns' names and the frame's index.
      - replace: "        if << scaling == 'none' >>:"
        by: "        if << true >>:"
        feedback: You leave the numeric columns as they are. Your contract scales or centres them.
      - replace: frame = frame.fillna(frame[numeric].<< missing >>())
        by: frame.fillna(frame[numeric].<< missing >>(), inplace=True)
        feedback: You fill in the missing values of the caller's own frame. Work on a copy.
solution: |
  Deal with the missing values first, since the means, ranges and levels all depend on which rows and values there are.
  Then collect the columns in a dict, which keeps their order, and make the frame from it with the same index.

  A factor with $k$ levels gets $k - 1$ dummies. One for every level would, with the intercept, make the columns
  dependent. The choice of baseline changes what the coefficients mean, and not the fitted values.
