title: When the columns are dependent
topics: [normal-equations]
variables:
  x1: between(1, 4) + shuffle(choice([[0, 1, 2, 3, 4], [0, 2, 3, 4, 6]]))
  times: between(1, 4)
  plus: between(-3, 9, avoid=[0])
  x2: times * x1 + plus
  y: 2 * x1 + between(1, 9, size=5)
  X: design(x1, x2)
  alone: ols(x1, y).coefficients
  found: '[*alone, 0] + between(-2, 2) * [plus, times, -1]'
  v: '[plus, times, -1]'
  other: found + v
  consequence: choice(['drop', 'rank', 'new row'])
  myths: sample(['none', 'negative', 'ridge', 'more rows', 'helps'], 3)
  singular: sample(['shift', 'scales', 'total', 'constant', 'square X'], between(1, 3))
  regular: sample(['correlated', 'power', 'product', 'log'], 4 - len(singular))
  k: between(2, 9)
  rows: between(20, 90)
  r: between(0.85, 0.98)
require:
  - alone[1] != 0
verify:
  - rank(X) == 2 and X @ v == 0
  - X.T @ X @ found == X.T @ y
prompt: |
  The model $\hat y = \beta_0 + \beta_1 x_1 + \beta_2 x_2$ is fitted by least squares to five observations. The columns
  of $X$ are the ones, $x_1$ and $x_2$:

  $$X = << X >>, \qquad y = << column(y) >>.$$

  A program warns that $X^\top X$ is singular, and returns the least-squares solution $\hat\beta = << found >>$.
parts:
  v:
    type: vector
    ask: Show that the columns are dependent by giving any vector $v \ne 0$ with $Xv = 0$.
    accept: answer != 0 and X @ answer == 0
    mistakes:
      - name: Missed the constant
        key: '[0, times, -1]'
        feedback: $x_2$ is not just a multiple of $x_1$. The column of ones takes part in the dependence.
      - name: Sign of the last entry
        key: '[plus, times, 1]'
        feedback: Move every term of the relation to one side, so that the columns add up to 0.
      - name: The zero vector
        key: [0, 0, 0]
        feedback: The zero vector gives $Xv = 0$ for every $X$, so it shows nothing.
  other:
    type: vector
    ask: Give any other coefficient vector that has the same, smallest RSS.
    accept: answer != found and X @ answer == X @ found
    mistakes:
      - name: The same solution
        key: found
        feedback: That is the program's solution. Change it in a way that leaves $X\hat\beta$ as it is.
      - name: The null vector alone
        key: v
        feedback: By itself $v$ predicts 0 for every observation. Combine it with the program's solution.
      - name: Doubled the solution
        key: 2 * found
        feedback: Doubling the coefficients doubles every fitted value, which changes the RSS.
  meaning:
    type: choice
    ask: Which statement about these data is true?
    options:
      - {text: Leaving out $x_2$ would not change the fitted values., correct: true, when: consequence == 'drop'}
      - {text: '$X$ has rank 2, although it has three columns.', correct: true, when: consequence == 'rank'}
      - text: One more observation could be enough to make $X^\top X$ invertible.
        correct: true
        when: consequence == 'new row'
      - text: No vector of coefficients solves the normal equations exactly.
        when: "'none' in myths"
        feedback: The normal equations always have a solution. A singular $X^\top X$ gives many, not none.
      - text: Some coefficients make the RSS negative.
        when: "'negative' in myths"
        feedback: The RSS is a sum of squares, so it is never below 0.
      - text: Least squares turns into ridge regression when $X^\top X$ is singular.
        when: "'ridge' in myths"
        feedback: Ridge regression adds a penalty to the loss. It is a remedy that you choose, and does not happen by itself.
      - text: Recording each row twice would make $X^\top X$ invertible.
        when: "'more rows' in myths"
        feedback: The same relation between the columns would hold in every row, however many rows there were.
      - text: The RSS is smaller with $x_2$ in the model than without it.
        when: "'helps' in myths"
        feedback: An input that is a combination of the other columns allows no new fitted values, so it cannot help.
  designs:
    type: choice
    ask: |
      Each of these other models has an intercept, << rows >> observations and only the inputs named. For which **must**
      $X^\top X$ be singular?
    multiple: true
    options:
      - text: A pupil's age now, and that pupil's age in << k >> years
        correct: true
        when: "'shift' in singular"
      - text: A temperature in °C, and its exact conversion to °F
        correct: true
        when: "'scales' in singular"
      - text: The marks in two papers, and their total
        correct: true
        when: "'total' in singular"
      - text: A dose that varies, and a duration that is always << k >> days
        correct: true
        when: "'constant' in singular"
      - text: A set of << rows >> separately measured inputs
        correct: true
        when: "'square X' in singular"
      - text: A height and a weight that have a correlation of << r >>
        when: "'correlated' in regular"
        feedback: A strong correlation makes the estimates unsteady, but only an exact linear relation makes $X^\top X$ singular.
      - text: A speed that takes many different values, and its square
        when: "'power' in regular"
        feedback: A square is a function of the input, but not a linear one, so its column is independent.
      - text: A length and a width that vary separately, and their product
        when: "'product' in regular"
        feedback: A product is not a sum of multiples of the other columns, so it is usually independent of them.
      - text: An income that takes many different values, and its logarithm
        when: "'log' in regular"
        feedback: A logarithm is a function of the input, but not a linear one, so its column is independent.
solution: |
  Compare the last two columns. In every row $x_2 = << plus >> + << times >>x_1$, so
  $<< plus >> + << times >>x_1 - x_2 = 0$. That is $Xv = 0$ for $v = << v >>$, or for any non-zero multiple of it.

  Then $X(\hat\beta + v) = X\hat\beta$: the fitted values are the same, and so is the RSS. One such vector is

  $$<< column(found) >> + << column(v) >> = << column(other) >>,$$

  and adding any other multiple of $v$ does as well.

  << {'drop': 'The column $x_2$ is a mixture of the other two, so the same fitted values can be made without it.',
      'rank': 'Any two of the columns are independent, but the three together are not: $X$ has rank 2.',
      'new row': 'One new row that broke the relation would make the three columns independent.'}[consequence] >>

  $X^\top X$ is singular exactly when some column of $X$ is a linear combination of the others, the ones included.

  << join([{'shift': f'The later age is the age now plus {k} times the ones.',
            'scales': 'Degrees Fahrenheit are 1.8 times degrees Celsius, plus 32 times the ones.',
            'total': 'A total is the sum of the two columns of marks.',
            'constant': f'A constant duration is {k} times the ones.',
            'square X': f'With the ones, {rows} inputs make {rows + 1} columns, too many for {rows} rows.'}[name]
           for name in singular], ' ') >>
  A correlation short of 1, or a relation that is not linear, is not enough.
