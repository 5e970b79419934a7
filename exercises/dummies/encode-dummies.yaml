title: Turn a category into columns
topics: [dummies]
variables:
  setting: |
    choice([
      {'rows': 'parcels', 'factor': 'depot', 'levels': ['Bristol', 'Derby', 'Exeter', 'Hull', 'Leeds', 'York']},
      {'rows': 'trees', 'factor': 'species', 'levels': ['Ash', 'Birch', 'Elm', 'Larch', 'Oak', 'Pine']},
      {'rows': 'journeys', 'factor': 'vehicle', 'levels': ['Bus', 'Car', 'Ferry', 'Moped', 'Train', 'Van']},
      {'rows': 'fields', 'factor': 'crop', 'levels': ['Barley', 'Flax', 'Maize', 'Oats', 'Rye', 'Wheat']},
    ])
  levels: sorted(sample(setting.levels, between(3, 4)))
  groups: shuffle([*levels, *choice(levels, size=2)])
  seen: set(groups)
  X: design(dummies(groups, levels[1:]))
  gram: X.T @ X
verify:
  - rank(X) == len(levels)
prompt: |
  A model has an intercept and one input, the << setting.factor >>. It is fitted to << len(groups) >> << setting.rows >>,
  for which that input is, row by row:

  << join(groups) >>.

  The input is coded as `pd.get_dummies(..., drop_first=True, dtype=int)` codes it: a 0/1 column is made for each level,
  the columns are put in alphabetical order, and the first is dropped.
parts:
  baseline:
    type: choice
    ask: Which level is the baseline?
    options:
      - text: << levels[0] >>
        correct: true
      - text: << levels[1] >>
        feedback: This level keeps its column. The baseline is the level that has none, whichever row it first appears in.
      - text: << levels[2] >>
        feedback: This level keeps its column. The baseline is the level that has none, whichever row it first appears in.
      - text: << levels[-1] >>
        when: len(levels) == 4
        feedback: This level keeps its column. It is the first in alphabetical order that is dropped, not the last.
  X:
    type: matrix
    ask: Write down the design matrix $X$, with the column of ones first and the rows in the order given.
    points: 2
    mistakes:
      - name: First level seen as the baseline
        key: design(dummies(groups, [level for level in levels if level != groups[0]]))
        when: groups[0] != levels[0]
        feedback: This drops the level in row 1. The levels are sorted before one is dropped.
      - name: Last level as the baseline
        key: design(dummies(groups, levels[:-1]))
        feedback: This drops the last level in alphabetical order. It is the first that is dropped.
      - name: Columns in order of appearance
        key: design(dummies(groups, [level for level in seen if level != levels[0]]))
        when: '[level for level in seen if level != levels[0]] != levels[1:]'
        feedback: The baseline is right, but the dummies should stand in alphabetical order.
        credit: 0.5
      - name: One coded column
        key: design([index(levels, group) for group in groups])
        feedback: Codes 0, 1, 2, … in one column would force the levels into an order with equal steps. Use 0/1 columns.
      - name: One dummy for every level
        key: design(dummies(groups, levels))
        feedback: Here the dummies add up to the column of ones. One level must go without.
      - name: No column of ones
        key: dummies(groups, levels[1:])
        feedback: The dummies are right, but the intercept needs its column of ones.
        credit: 0.5
  gram:
    type: matrix
    ask: Work out $X^\top X$.
    mistakes:
      - name: True and false in place of counts
        key: sign(gram)
        feedback: Each entry counts the rows in which two columns are both 1, so it can be more than 1.
      - name: XX' for X'X
        key: X @ X.T
        feedback: This is $XX^\top$. In $X^\top X$ there is a row and a column for each coefficient.
solution: |
  In alphabetical order the levels are << levels >>. The column of << levels[0] >> is dropped, so that is the baseline.

  After the column of ones come the dummies for << levels[1:] >>. A row has a 1 under its own level, and a row of the
  baseline has 0 under every dummy:

  $$X = << X >>.$$

  An entry of $X^\top X$ counts the rows in which two columns are both 1. There are << len(groups) >> rows in all, the
  dummies hold << [f'{count}' for count in gram[0][1:]] >> of them, and no row has two levels:

  $$X^\top X = << gram >>.$$
