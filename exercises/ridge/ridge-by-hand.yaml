title: Ridge regression with too few rows
topics: [ridge]
variables:
  x: '[between(1, 5), between(-5, 5, avoid=[0])]'
  y: between(4, 30)
  lambda: between(2, 9)
  limit: choice(['doubled', 'zero', 'infinity'])
  gram: column(x) @ [x]
  A: gram + lambda * identity(2)
  d: det(A)
  beta: adjugate(A) @ (x * y) / d
  fitted: x @ beta
require:
  - abs(x[0]) != abs(x[1])
verify:
  - det(gram) == 0 and beta == ridge([x], [y], lambda, intercept=false).coefficients
prompt: |
  The model $y = \beta_1 x_1 + \beta_2 x_2$ has no intercept, and there is only one made-up observation:
  $X = << [x] >>$ and $y = << y >>$. With more coefficients than rows, $X^\top X$ is singular, and least squares has no unique
  solution.

  Ridge regression minimises $\text{RSS} + \lambda(\beta_1^2 + \beta_2^2)$, so it solves
  $(X^\top X + \lambda I)\hat\beta = X^\top y$. Take $\lambda = << lambda >>$.
parts:
  A:
    type: matrix
    ask: Find $X^\top X + \lambda I$.
    mistakes:
      - {name: Added to every entry, key: gram + lambda, feedback: $\lambda I$ has zeros off the diagonal. Add $\lambda$ to the diagonal alone.}
      - {name: No penalty, key: gram, feedback: That is $X^\top X$. Add $\lambda$ to its diagonal., credit: 0.25}
  d:
    type: number
    ask: Find its determinant.
    mistakes:
      - name: Added the products
        key: A[0][0] * A[1][1] + A[0][1] * A[1][0]
        feedback: Subtract the product of the other diagonal.
      - name: Added the determinants
        key: lambda**2
        feedback: The determinant of a sum is not the sum of the determinants.
  beta:
    type: vector
    ask: Find $\hat\beta$.
    labels: [[β1, b1, beta1, x1], [β2, b2, beta2, x2]]
    places: 3
    points: 2
    mistakes:
      - {name: Not divided by the determinant, key: beta * d, feedback: The inverse has the factor 1 over the determinant.}
      - name: Ignored the other input
        key: x * y / diagonal(A)
        feedback: That ignores the entries off the diagonal. Solve the two equations together.
      - name: No penalty
        key: x * y / (x @ x)
        feedback: That fits the row exactly. It is what ridge tends to as $\lambda$ falls to 0.
  fitted:
    type: number
    ask: Find the fitted value for the one observation.
    tolerance: 0.01
    mistakes:
      - {name: A perfect fit, key: y, feedback: Least squares would fit the row exactly. Ridge gives up some fit for smaller coefficients.}
  limit:
    type: choice
    ask: |
      What happens << r'if $\lambda$ is doubled' if limit == 'doubled' else r'as $\lambda$ falls towards 0' if limit == 'zero' else
      r'as $\lambda$ grows without limit' >>?
    options:
      - text: The coefficients shrink by less than half, and the RSS rises.
        correct: limit == 'doubled'
        feedback: That is what doubling the penalty does.
      - text: The coefficients tend to the shortest exact fit, and the RSS to 0.
        correct: limit == 'zero'
        feedback: That is what happens as the penalty vanishes.
      - text: The coefficients tend to 0, and the RSS to the square of $y$.
        correct: limit == 'infinity'
        feedback: That is what happens when the penalty swamps the data.
      - text: The coefficients grow without limit, as the matrix becomes singular.
        feedback: The determinant does tend to 0 with $\lambda$, but so does what it divides, and the ratio stays finite.
      - text: The coefficients are exactly halved, and the RSS stays the same.
        feedback: The penalty is added to $X^\top X$, so the coefficients are not in inverse proportion to it.
solution: |
  $X^\top X = << gram >>$ has determinant 0. Adding << lambda >> to its diagonal gives $<< A >>$, whose determinant is
  $<< A[0][0] >> \times << A[1][1] >> - << A[0][1] >>^2 = << d >>$. Any $\lambda > 0$ would make it invertible.

  $$\hat\beta = \frac{1}{<< d >>} << adjugate(A) >> << column(x * y) >> \approx << column(fixed(beta, 3)) >>$$

  The fitted value is $X\hat\beta << about(fitted, 2) >>$, which falls short of $y = << y >>$: that is the price of the penalty.

  For any $\lambda$, the same working gives $\hat\beta = << x * y >> / (<< x @ x >> + \lambda)$.
  << 'Doubling the penalty less than doubles the denominator, so the coefficients shrink by less than half, and the fit gets worse.' if limit == 'doubled' else
     'As the penalty vanishes this stays finite and fits the row exactly. Of all the exact fits it is the shortest, as it points along the row.' if limit == 'zero' else
     'As the penalty grows this tends to 0, and so does the fitted value, which leaves all of the response as the residual.' >>
