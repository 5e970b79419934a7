title: Inside the hat matrix
topics: [projection]
variables:
  # Values of x for which the entries of H have at most three decimals.
  x: |
    between(-2, 1) + shuffle(choice([[0, 1, 2, 3], [0, 1, 3, 4], [0, 1, 1, 2], [0, 1, 2, 3, 4], [0, 2, 3, 4, 6],
                                     [0, 0, 1, 2, 2]]))
  n: len(x)
  y: between(1, 9, size=n)
  X: design(x)
  gram: X.T @ X
  d: det(gram)
  adjugated: adjugate(gram)
  i: between(0, n - 1)
  weights: X[i] @ adjugated
  row: X @ weights / d
  fitted: row @ y
  scaled_diagonal: '[point @ adjugated @ point for point in X]'
  own_weights: scaled_diagonal / d
  cases: between(30, 200)
  p: between(2, 9)
  shape: '[cases, cases]'
  fit: ols(x, y)
require:
  - fitted != y[i] and x[i] != mean(x)
verify:
  - row == fit.hat[i] and own_weights == diagonal(fit.hat) and fitted == fit.fitted[i]
prompt: |
  The hat matrix $H$ of a least-squares fit turns the responses into the fitted values: $\hat y = Hy$. For a straight
  line in $x$ fitted to << n >> points,

  $$X = << X >>, \qquad y = << column(y) >>,$$

  $$(X^\top X)^{-1} = \frac{1}{<< d >>} << adjugated >>.$$
parts:
  row:
    type: vector
    ask: Find row << i + 1 >> of $H$, counting from 1.
    points: 2
    mistakes:
      - name: H is the identity
        key: identity(n)[i]
        feedback: $X$ is not square, so $(X^\top X)^{-1}$ does not split into two inverses that cancel. $H$ is not the identity.
      - name: Dropped the first X
        key: X @ adjugated[i] / d
        when: i < 2 and X[i] != identity(2)[i]
        feedback: This is a row of $(X^\top X)^{-1} X^\top$, which turns $y$ into the coefficients. $H$ has one more factor.
      - name: Dropped the last X'
        key: weights / d
        feedback: This is a row of $X (X^\top X)^{-1}$. One more factor is needed, to give a weight for each response.
      - name: Did not divide by the determinant
        key: row * d
        feedback: The factor in front of the inverse is missing.
        credit: 0.5
  fitted:
    type: number
    ask: Use that row to find the fitted value $\hat y_{<< i + 1 >>}$.
    mistakes:
      - name: Gave the observed value
        key: y[i]
        feedback: That is the observed value. The fitted value is a weighted sum of all the responses.
      - name: Gave the residual
        key: y[i] - fitted
        when: y[i] != 2 * fitted
        feedback: That is the residual, an entry of $y - Hy$.
      - name: Diagonal entry alone
        key: row[i] * y[i]
        when: row[i] * y[i] != fitted
        feedback: Every entry of the row takes part, each times its own response.
  own_weights:
    type: vector
    ask: Find the diagonal of $H$, from the top left.
    partial: entries
    mistakes:
      - name: H is the identity
        key: repeat(1, n)
        feedback: With ones on its diagonal, $H$ would be the identity, and the line would pass through every point.
      - name: Did not divide by the determinant
        key: scaled_diagonal
        feedback: The factor in front of the inverse is missing.
        credit: 0.5
  shape:
    type: vector
    ask: Another model has << cases >> observations, << p >> inputs and an intercept. What size is its hat matrix?
    labels: [rows, columns]
    mistakes:
      - name: Dropped the first X
        key: '[p + 1, cases]'
        feedback: That is the size of $(X^\top X)^{-1} X^\top$, which gives the coefficients. $H$ gives the fitted values.
      - name: Size of X'X
        key: '[p + 1, p + 1]'
        feedback: That is the size of $X^\top X$. $H$ must multiply $y$, which has an entry for each observation.
      - name: Size of X
        key: '[cases, p + 1]'
        feedback: That is the size of $X$. $H$ must multiply $y$, which has an entry for each observation.
solution: |
  Since $\hat y = X\hat\beta$, the hat matrix is $H = X (X^\top X)^{-1} X^\top$. For its row << i + 1 >>, start from
  row << i + 1 >> of $X$ and keep the fraction for last:

  $$<< [X[i]] >> << adjugated >> = << [weights] >>.$$

  Multiplying by $X^\top$ works out $<< weights[0] >> + << weights[1] >>x$ at each value of $x$, which gives
  $<< row * d >>$. Divided by << d >>, the row is $<< row >>$. As a check, its entries add up to 1.

  Multiply each entry by its response and add:

  $$\hat y_{<< i + 1 >>} = \frac{<< terms(row * d * y) >>}{<< d >>} = << fitted >>.$$

  A diagonal entry has the same row $(1, x)$ of $X$ on both sides of the inverse, so it is

  $$\frac{<< adjugated[0][0] >> + << 2 * adjugated[0][1] >>x + << adjugated[1][1] >>x^2}{<< d >>}.$$

  At the << n >> values of $x$ this gives $<< own_weights >>$. These add up to 2, the number of coefficients.

  $H$ turns one value for each observation into one value for each observation, so in the other model it is
  $<< cases >> \times << cases >>$, whatever the number of inputs.
