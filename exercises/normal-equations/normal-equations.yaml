title: Solve the 2×2 normal equations
topics: [normal-equations]
variables:
  # Values of x for which the determinant has no factor but 2 and 5, so that the solution's decimals end.
  x: |
    between(0, 3) + choice([[0, 1, 2, 3], [0, 1, 3, 4], [0, 2, 4, 6], [0, 1, 1, 2], [0, 2, 2, 4], [0, 0, 2, 2],
                            [0, 1, 2, 3, 4], [0, 1, 1, 1, 2], [0, 0, 1, 2, 2], [0, 0, 2, 4, 4]])
  y: between(1, 9, size=len(x))
  X: design(x)
  gram: X.T @ X
  moment: X.T @ y
  d: det(gram)
  scaled: adjugate(gram) @ moment
  beta: scaled / d
  n: gram[0][0]
  sum_x: gram[0][1]
  sum_xx: gram[1][1]
require:
  - 0 not in scaled
  - places(beta) <= 3
verify:
  - beta == ols(x, y).coefficients
prompt: |
  Fit the line $\hat y = \hat\beta_0 + \hat\beta_1 x$ to these data by solving $X^\top X \hat\beta = X^\top y$.
  The design matrix $X$ has a column of ones, then the column $x$.

  << table(['$x$', '$y$'], x, y, across=true) >>
parts:
  gram:
    type: matrix
    ask: Write down $X^\top X$.
    mistakes:
      - name: Squared the sum of x
        key: [[n, sum_x], [sum_x, sum_x**2]]
        feedback: The last entry is $\sum x_i^2$. Square each value first, then add.
      - name: 1 in place of n
        key: [[1, sum_x], [sum_x, sum_xx]]
        feedback: The first entry adds up a 1 for every observation, so it is $n$.
      - name: XX' for X'X
        key: X @ X.T
        feedback: This is $XX^\top$. In $X^\top X$ there is a row and a column for each coefficient.
  moment:
    type: vector
    ask: Write down $X^\top y$.
    mistakes:
      - name: Product of the sums
        key: '[moment[0], sum_x * moment[0]]'
        feedback: The second entry is $\sum x_i y_i$. Multiply each pair first, then add.
  d:
    type: number
    ask: What is the determinant of $X^\top X$?
    mistakes:
      - name: ad + bc
        key: n * sum_xx + sum_x**2
        feedback: The determinant is $ad - bc$. You added the two products.
      - name: bc - ad
        key: -d
        feedback: The determinant is $ad - bc$, with the product of the main diagonal first.
      - name: ad alone
        key: n * sum_xx
        feedback: This is $ad$ alone. Subtract the product of the other two entries.
  beta:
    type: vector
    ask: Solve for $\hat\beta$, intercept first.
    labels: [intercept, slope]
    points: 2
    mistakes:
      - name: Did not divide by the determinant
        key: scaled
        feedback: The inverse has a factor of one over the determinant, which is missing here.
        credit: 0.25
      - name: Diagonal not swapped
        key: '[[n, -sum_x], [-sum_x, sum_xx]] @ moment / d'
        feedback: To invert a 2×2 matrix, the two entries on its main diagonal change places.
      - name: Signs not changed
        key: '[[sum_xx, sum_x], [sum_x, n]] @ moment / d'
        feedback: To invert a 2×2 matrix, the two entries off its main diagonal change sign.
      - name: Multiplied without inverting
        key: gram @ moment
        feedback: This multiplies by $X^\top X$. To solve the equations, multiply by its inverse.
      - name: Slope first
        key: reversed(beta)
        feedback: The numbers are right, but the intercept comes first.
        credit: 0.5
solution: |
  There are $n = << n >>$ observations, and

  - $\sum x_i = << terms(x) >> = << sum_x >>$
  - $\sum x_i^2 = << terms(x * x) >> = << sum_xx >>$
  - $\sum y_i = << terms(y) >> = << moment[0] >>$
  - $\sum x_i y_i = << terms(x * y) >> = << moment[1] >>$

  These sums are the entries of the two products:

  $$X^\top X = << gram >>, \qquad X^\top y = << column(moment) >>.$$

  The determinant is $<< n >> \times << sum_xx >> - << sum_x >> \times << sum_x >> = << d >>$. For the inverse, swap the
  diagonal, change the other two signs and divide by the determinant:

  $$\hat\beta = \frac{1}{<< d >>} << adjugate(gram) >> << column(moment) >>
  = \frac{1}{<< d >>} << column(scaled) >> = << column(beta) >>.$$

  The fitted line is $\hat y = << beta[0] >> + << beta[1] >>x$.
