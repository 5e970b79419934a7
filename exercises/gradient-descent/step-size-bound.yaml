title: How large can the step size be?
topics: [gradient-descent]
variables:
  loss: |
    choice([
      {'name': 'the mean squared error', 'factor': r'\frac{1}{n}', 'twice': r'\frac{2}{n}', 'kind': 0},
      {'name': 'the mean squared error', 'factor': r'\frac{1}{n}', 'twice': r'\frac{2}{n}', 'kind': 0},
      {'name': 'half the mean squared error', 'factor': r'\frac{1}{2n}', 'twice': r'\frac{1}{n}', 'kind': 1},
      {'name': 'the residual sum of squares', 'factor': '', 'twice': '2', 'kind': 2},
    ])
  # A multiple of the identity plus a multiple of vv' has whole eigenvalues.
  v: choice([[1, 2], [1, 3], [2, 3], [1, -2], [1, -3], [2, -3], [1, 4], [2, 1], [2, -1]])
  gram: between(3, 20) * identity(2) + between(1, 8) * (column(v) @ [v])
  n: gram[0][0]
  smallest: eigenvalues(gram)[0]
  largest: eigenvalues(gram)[1]
  # The Hessian is one of these times X'X, for each kind of loss.
  scales: '[2 / n, 1 / n, 2]'
  curvature: scales[loss.kind] * largest
  bound: 2 / curvature
  eta: round(bound * choice([between(0.4, 0.8), between(1.2, 1.9)]), 4 if bound < 0.01 else 3 if bound < 0.1 else 2)
  converges: eta < bound
verify:
  - det(gram - largest * identity(2)) == 0 and 2 * largest > trace(gram)
prompt: |
  A line is fitted to $n = << n >>$ observations, for which

  $$X^\top X = << gram >>.$$

  Gradient descent with a fixed step size $\eta > 0$ is run on << loss.name >>,

  $$L(\beta) = << loss.factor >> \lVert X\beta - y \rVert^2.$$

  On a quadratic loss, it converges from every start exactly when $\eta < 2/c$, where $c$ is the largest eigenvalue of
  the Hessian, the matrix of the second derivatives of $L$.
parts:
  largest:
    type: number
    ask: Find the largest eigenvalue of $X^\top X$.
    mistakes:
      - {name: The smaller eigenvalue, key: smallest, feedback: That is the smaller of the two eigenvalues.}
      - {name: The trace, key: trace(gram), feedback: That is the sum of the two eigenvalues.}
      - name: Largest diagonal entry
        key: max(diagonal(gram))
        feedback: The diagonal entries are the eigenvalues only when the others are 0. Solve $\det(X^\top X - \lambda I) = 0$.
  bound:
    type: number
    ask: Find the bound on $\eta$ for this loss.
    figures: 3
    points: 2
    mistakes:
      - name: Bound for the MSE
        key: n / largest
        when: loss.kind != 0
        feedback: That is the bound for the mean squared error. Differentiate this loss twice, with its own factor.
      - name: Bound for half the MSE
        key: 2 * n / largest
        when: loss.kind != 1
        feedback: That is the bound for half the mean squared error. Differentiate this loss twice, with its own factor.
      - name: Bound for the RSS
        key: 1 / largest
        when: loss.kind != 2
        feedback: That is the bound for the sum of squares. This loss is divided by $n$, and so is its Hessian.
      - name: X'X as the Hessian
        key: 2 / largest
        feedback: The Hessian is a multiple of $X^\top X$, not $X^\top X$ itself.
      - name: Used the smaller eigenvalue
        key: bound * largest / smallest
        feedback: The steepest direction is the first to overshoot, so the largest eigenvalue sets the bound.
  outcome:
    type: choice
    ask: What happens with $\eta = << eta >>$, from a start chosen at random?
    options:
      - text: It converges to the least-squares solution, as this step is small enough.
        correct: converges
        feedback: That happens when the step size is below the bound.
      - text: It overshoots by more and more, and the loss grows without limit.
        correct: not converges
        feedback: That happens when the step size is above the bound.
      - text: It converges, as it would with any step size, since the loss is convex.
        feedback: A convex loss has one basin, but too long a step lands higher up on its other side.
      - text: It settles in a local minimum, which depends on where the search started.
        feedback: This loss is a single bowl. Its only minimum is the least-squares solution.
solution: |
  The trace of $X^\top X$ is << trace(gram) >> and its determinant is
  $<< n >> \times << gram[1][1] >> - << gram[0][1] >>^2 = << det(gram) >>$. So its eigenvalues solve

  $$\lambda^2 - << trace(gram) >>\lambda + << det(gram) >> = 0,$$

  and they are << smallest >> and << largest >>.

  The gradient of this loss is $<< loss.twice >> X^\top (X\beta - y)$, so its Hessian is $<< loss.twice >> X^\top X$, and

  $$c = << fraction(scales[loss.kind]) >> \times << largest >> = << fraction(curvature) >>, \qquad
  \frac{2}{c} << about(bound, 5 if bound < 0.01 else 4 if bound < 0.1 else 3 if bound < 1 else 2) >>.$$

  The step size << eta >> is
  << 'below the bound, so the search converges. The loss is a single bowl, and its only minimum is the least-squares solution.' if converges else
     'above the bound. Each step overshoots in the steepest direction by more than the last, so the search diverges although the loss is convex.' >>
