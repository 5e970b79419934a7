title: Too many inputs?
topics: [normal-equations]
variables:
  study: |
    choice([
      {'rows': 'patients', 'inputs': 'blood markers', 'y': 'recovery time'},
      {'rows': 'wines', 'inputs': 'chemical measurements', 'y': 'price'},
      {'rows': 'fields', 'inputs': 'soil readings', 'y': 'yield'},
      {'rows': 'engines', 'inputs': 'sensor readings', 'y': 'fuel use'},
      {'rows': 'schools', 'inputs': 'survey scores', 'y': 'attendance'},
      {'rows': 'lakes', 'inputs': 'water measurements', 'y': 'the growth of algae'},
    ])
  n: between(20, 400)
  # More inputs than rows; exactly as many; one fewer, which just fits; or rows to spare.
  p: n + choice([between(2, 40), 0, -1, -between(3, 15), -between(3, 15)])
  columns: p + 1
  most: n - 1
prompt: |
  A study of << n >> << study.rows >> predicts << study.y >> from << p >> << study.inputs >>, with an intercept.
  The inputs were measured separately: the columns of the design matrix $X$ are as independent as its size allows.
parts:
  shape:
    type: vector
    ask: What size is $X$?
    key: [n, columns]
    labels: [rows, columns]
    mistakes:
      - name: No column of ones
        key: [n, p]
        feedback: The intercept adds a column of ones to the inputs' columns.
      - name: Transposed
        key: [columns, n]
        when: columns != n
        feedback: $X$ has a row for each observation and a column for each coefficient.
  outcome:
    type: choice
    ask: What happens when the model is fitted by least squares?
    options:
      - text: $X^\top X$ is singular, and many sets of coefficients fit the data perfectly.
        correct: columns > n
        feedback: This happens when $X$ has more columns than rows. The column of ones counts.
      - text: There is one solution, and it fits the data perfectly, whatever the responses are.
        correct: columns == n
        feedback: This happens when $X$ is square, with as many coefficients as observations.
      - text: There is one solution, and it will usually leave some residuals that are not zero.
        correct: columns < n
        feedback: This happens when $X$ has more rows than columns. The column of ones counts.
      - text: $X^\top X$ is singular, and so no set of coefficients solves the normal equations.
        feedback: The normal equations always have a solution. A singular $X^\top X$ gives many, not none.
  most:
    type: number
    ask: With these << study.rows >> and an intercept, what is the most inputs for which the solution can be unique?
    mistakes:
      - name: Forgot the intercept
        key: n
        feedback: The intercept takes one column, so that many inputs give one more column than there are rows.
solution: |
  $X$ has a row for each of the << n >> << study.rows >>, and $<< p >> + 1 = << columns >>$ columns with the column of ones.

  << 'There are more columns than rows, so the columns cannot be independent. The normal equations are singular, and many sets of coefficients fit every observation.' if columns > n else
     'It is square and invertible, so there is one solution, and it passes through every observation.' if columns == n else
     'There are more rows than columns and the columns are independent, so there is one solution. With more observations than coefficients, it will not usually pass through them all.' >>

  The solution can be unique only if $p + 1 \le n$, which allows at most $<< n >> - 1 = << most >>$ inputs.
