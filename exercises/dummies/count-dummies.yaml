title: Count the dummy variables
topics: [dummies]
variables:
  response: choice(['the rent of a flat', 'the price of a house', 'the yearly heating bill of a home',
                    'the days that a home takes to sell', 'the insurance premium of a home'])
  factors: sample(['district', 'type of heating', 'building style', 'decade of building', 'roof material',
                   'estate agent', 'energy rating'], 2)
  m: between(3, 12)
  k: between(3, 8)
  numeric: between(2, 6)
  first: m - 1
  columns: 1 + numeric + first + (k - 1)
require:
  - m != k
prompt: |
  A linear model with an intercept predicts << response >>. It has << numeric >> numeric inputs and two categorical
  ones: *<< factors[0] >>*, with << m >> levels, and *<< factors[1] >>*, with << k >> levels. There are no interactions.
parts:
  first:
    type: number
    ask: How many dummy variables does *<< factors[0] >>* need?
    mistakes:
      - name: One dummy for every level
        key: m
        feedback: With a dummy for every level, the dummies add up to the column of ones. The baseline gets none.
      - name: One coded column
        key: 1
        feedback: One column of codes 0, 1, 2, … would force the levels into an order with equal steps.
      - name: Binary digits
        key: 3 if m <= 8 else 4
        when: m > 4
        feedback: So few columns could label the levels in binary, but could not give each level its own mean.
  columns:
    type: number
    ask: How many columns does the whole design matrix have?
    mistakes:
      - name: One dummy for every level
        key: 1 + numeric + m + k
        feedback: Each categorical input has a baseline level, which gets no dummy.
      - name: One baseline for both factors
        key: numeric + m + k
        feedback: This is one too many. Each of the two categorical inputs has a baseline of its own.
      - name: Left out the intercept
        key: columns - 1
        feedback: This is one too few. The intercept has a column too, of ones.
solution: |
  One level of each categorical input is its baseline and gets no dummy. So *<< factors[0] >>* needs
  $<< m >> - 1 = << first >>$ dummies and *<< factors[1] >>* needs $<< k >> - 1 = << k - 1 >>$.

  With the column of ones and the numeric inputs, the design matrix has
  $1 + << numeric >> + << first >> + << k - 1 >> = << columns >>$ columns.
