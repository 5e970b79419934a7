title: Build the design matrix
topics: [normal-equations]
variables:
  setting: |
    choice([
      {'cases': 'cottages', 'y': 'Bookings', 'inputs': ['Beds', 'Rooms', 'Photos']},
      {'cases': 'van rounds', 'y': 'Litres', 'inputs': ['Stops', 'Hours', 'Crates']},
      {'cases': 'allotments', 'y': 'Harvest', 'inputs': ['Beds', 'Visits', 'Compost']},
      {'cases': 'cafés', 'y': 'Orders', 'inputs': ['Staff', 'Tables', 'Cakes']},
    ])
  readings: '[sample(range(2, 10), 4) for name in setting.inputs]'
  y: between(10, 20, size=4)
  used: sample(range(3), 2)
  first: readings[used[0]]
  second: readings[used[1]]
  X: design(first, second)
  moment: X.T @ y
  n: between(40, 300)
  p: between(4, 30)
  shape: '[n, p + 1]'
  gram_shape: '[shape[1], shape[1]]'
require:
  - rank(X) == 3
prompt: |
  A pilot study recorded four << setting.cases >>.

  << table([setting.y, *setting.inputs], y, readings[0], readings[1], readings[2]) >>

  The model

  $$\widehat{\text{<< setting.y >>}} = \beta_0 + \beta_1\,\text{<< setting.inputs[used[0]] >>}
  + \beta_2\,\text{<< setting.inputs[used[1]] >>}$$

  is to be written as $\hat y = X\beta$, where $\beta$ is the column $(\beta_0, \beta_1, \beta_2)^\top$.
parts:
  X:
    type: matrix
    ask: Write down $X$, keeping the << setting.cases >> in the order of the table.
    points: 2
    mistakes:
      - name: No column of ones
        key: design(first, second, intercept=false)
        feedback: $\beta_0$ needs a column to multiply, and it must add the same amount to every prediction.
      - name: Transposed
        key: X.T
        feedback: This is $X^\top$. $X$ has a row for each observation and a column for each coefficient.
        credit: 0.25
      - name: Ones last
        key: design(first, second, repeat(1, 4), intercept=false)
        feedback: The columns follow the order of $\beta$, and $\beta_0$ comes first.
        credit: 0.5
      - name: Inputs swapped
        key: design(second, first)
        feedback: The columns follow the order of the coefficients in the model.
        credit: 0.5
      - name: Every input in the table
        key: design(readings.T)
        feedback: Only the inputs that are in the model get a column.
  moment:
    type: vector
    ask: Find $X^\top y$.
    partial: entries
    mistakes:
      - name: No column of ones
        key: moment[1:]
        feedback: There is an entry for each column of $X$, the column of ones included.
      - name: Product of the sums
        key: sum(y) * [1, sum(first), sum(second)]
        feedback: Multiply each input by its own response first, then add.
  shape:
    type: vector
    ask: The full study has << n >> << setting.cases >>, and its model has an intercept and << p >> inputs. What size is its $X$?
    labels: [rows, columns]
    mistakes:
      - name: No column of ones
        key: [n, p]
        feedback: The intercept adds a column of ones to the inputs' columns.
      - name: Transposed
        key: reversed(shape)
        feedback: $X$ has a row for each observation and a column for each coefficient.
  gram_shape:
    type: vector
    ask: What size is $X^\top X$ in the full study?
    labels: [rows, columns]
    mistakes:
      - name: n by n
        key: [n, n]
        feedback: That is the size of $XX^\top$. In $X^\top X$ the observations are summed over.
      - name: No column of ones
        key: [p, p]
        feedback: There is a row and a column for each coefficient, the intercept included.
solution: |
  Each row of $X$ is one observation: a 1 for the intercept, then its << setting.inputs[used[0]] >>, then its
  << setting.inputs[used[1]] >>. The response and the unused input stay out.

  $$X = << X >>, \qquad y = << column(y) >>$$

  Each entry of $X^\top y$ multiplies one column of $X$ by $y$, row by row, and adds:

  - $<< terms(y) >> = << moment[0] >>$
  - $<< terms(first * y) >> = << moment[1] >>$
  - $<< terms(second * y) >> = << moment[2] >>$

  In the full study $X$ has << n >> rows and $<< p >> + 1 = << p + 1 >>$ columns. So $X^\top X$ is a
  $<< p + 1 >> \times << n >>$ matrix times a $<< n >> \times << p + 1 >>$ one, and is $<< p + 1 >> \times << p + 1 >>$.
