title: Is this coding a trap?
topics: [dummies]
variables:
  setting: |
    choice([
      {'y': 'the price of a used car', 'factors': ['make', 'colour', 'body style', 'sales region']},
      {'y': 'the length of a hospital stay', 'factors': ['ward', 'age band', 'diagnosis group', 'hospital']},
      {'y': 'the takings of a film', 'factors': ['genre', 'studio', 'age rating', 'language']},
      {'y': 'the delay of a flight', 'factors': ['airline', 'airport', 'aircraft type', 'time slot']},
    ])
  factors: sample(setting.factors, 2)
  m: between(3, 7)
  k: between(3, 5)
  numeric: between(2, 6)
  # For the intercept and then for each factor: 1 if its columns add up to a column of ones.
  whole: choice([[1, 1, 1], [1, 1, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0], [0, 0, 1], [0, 1, 0], [0, 0, 0], [0, 0, 0]])
  first: m - 1 + whole[1]
  second: k - 1 + whole[2]
  columns: whole[0] + numeric + first + second
  redundant: max(sum(whole) - 1, 0)
  independent: columns - redundant
  # Enough rows to link every level of one factor to every level of the other.
  coded: |
    design(dummies([*range(m), *repeat(0, k)], range(m - first, m)),
           dummies([*repeat(0, m), *range(k)], range(k - second, k)), intercept=whole[0] == 1)
verify:
  - independent == numeric + rank(coded)
prompt: |
  An analyst models << setting.y >> **<< 'with' if whole[0] else 'without' >> an intercept**, using

  - << numeric >> numeric inputs;
  - << first >> dummies for the *<< factors[0] >>*, which has << m >> levels;
  - << second >> dummies for the *<< factors[1] >>*, which has << k >> levels.

  Each dummy marks one level. There are thousands of rows, every pair of levels occurs, and no numeric input is a linear
  combination of other columns and a constant.
parts:
  columns:
    type: number
    ask: How many columns does the design matrix $X$ have?
    mistakes:
      - name: Miscounted the intercept
        key: columns + 1 - 2 * whole[0]
        feedback: There is a column of ones when the model has an intercept, and only then.
  independent:
    type: number
    ask: What is the rank of $X$, that is, the largest number of linearly independent columns?
    mistakes:
      - name: Missed the trap
        key: columns
        when: redundant > 0
        feedback: Add up the dummies of an input that has one for every level. Can other columns make the same total?
      - name: Found one dependence of two
        key: columns - 1
        when: redundant == 2
        feedback: Each of the two full sets of dummies adds up to the column of ones, so there are two dependences.
      - name: Singular without an intercept too
        key: columns - sum(whole)
        when: whole[0] == 0 and sum(whole) > 0
        feedback: One full set of dummies is harmless when nothing else in $X$ makes a column of ones.
  outcome:
    type: choice
    ask: |
      The usual coding has an intercept and leaves out one level of each categorical input. How does the analyst's
      least-squares fit compare with it?
    options:
      - text: The coefficients are not unique, and the fitted values are the same.
        correct: independent < columns
        feedback: This happens when the rank is less than the number of columns.
      - text: The coefficients are unique, and the fitted values are the same.
        correct: independent == columns and sum(whole) > 0
        feedback: This happens when the columns are independent and can make a column of ones in just one way.
      - text: The coefficients are unique, but the RSS is usually higher.
        correct: independent == columns and sum(whole) == 0
        feedback: This happens when the columns are independent and cannot make a column of ones.
      - text: The coefficients are unique, and the RSS is usually lower.
        feedback: Every column here is a combination of the usual ones, so the fit cannot be better.
      - text: The coefficients are unique, but extra dummies make the model overfit.
        feedback: A dummy that other columns already determine adds no freedom to overfit. It makes $X^\top X$ singular.
solution: |
  Counting the intercept's column if there is one, the numeric inputs and the two sets of dummies, $X$ has
  $<< whole[0] >> + << numeric >> + << first >> + << second >> = << columns >>$ columns.

  An intercept is a column of ones, and a full set of dummies, one for every level, adds up to a column of ones. Here
  << ['there is neither, so no column is redundant', 'that column is made just once, so no column is redundant',
      'that column is made twice over, so one column is redundant',
      'that column is made three times over, so two columns are redundant'][sum(whole)] >>.
  The rank is << independent >>.

  << 'The rank is less than the number of columns, so many sets of coefficients fit equally well: this is the dummy-variable trap. The columns span the same space as the usual ones, so the fitted values are the same.' if redundant else
     'The columns are independent, so the coefficients are unique. The full set of dummies does the work of the intercept, so the fitted values are those of the usual coding.' if sum(whole) else
     'The columns are independent, so the coefficients are unique. But this is the usual coding with its intercept forced to 0, so the RSS cannot be lower and is usually higher.' >>
