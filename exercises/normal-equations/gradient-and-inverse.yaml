title: From the gradient to the solution
topics: [normal-equations]
variables:
  # Values of x for which the determinant has no factor but 2 and 5, so that the inverse's decimals end.
  x: |
    between(0, 4) + choice([[0, 1, 2, 3], [0, 1, 3, 4], [0, 1, 1, 2], [0, 1, 2, 3, 4], [0, 1, 1, 1, 2],
                            [0, 0, 1, 2, 2], [0, 2, 3, 4, 6]])
  y: between(1, 9, size=len(x))
  X: design(x)
  gram: X.T @ X
  moment: X.T @ y
  trial: '[between(1, 4), between(-2, 2, avoid=[0])]'
  gradient: 2 * (gram @ trial - moment)
  d: det(gram)
  inverted: adjugate(gram) / d
  beta: inverted @ moment
  n: gram[0][0]
  sum_x: gram[0][1]
  sum_xx: gram[1][1]
  sound: sample(['normal', 'solved', 'residuals', 'fitted'], between(1, 2))
  unsound: sample(['inverse of X', 'outer', 'order', 'perfect', 'no inverse'], 4 - len(sound))
require:
  - 0 not in beta and gradient != 0
verify:
  - beta == ols(x, y).coefficients
prompt: |
  A line is fitted by minimising $\text{RSS}(\beta) = (y - X\beta)^\top (y - X\beta)$, where $X$ has a column of ones
  and then one input. The data give

  $$X^\top X = << gram >>, \qquad X^\top y = << column(moment) >>.$$
parts:
  gradient:
    type: vector
    ask: Find the gradient of the RSS at the trial value $\beta = << trial >>$.
    mistakes:
      - name: Sign lost
        key: -gradient
        feedback: The signs are reversed. $X\beta$ is subtracted from $y$, so the chain rule brings a minus sign.
      - name: Factor of 2 lost
        key: gradient / 2
        feedback: The RSS is a sum of squares, so its derivative has a factor of 2.
        credit: 0.5
      - name: Sign and factor of 2 lost
        key: -gradient / 2
        feedback: This is $X^\top (y - X\beta)$. The gradient is a constant multiple of it.
      - name: Gradient of the MSE
        key: gradient / n
        feedback: This is the gradient of the mean squared error. The RSS is not divided by $n$.
        credit: 0.5
  inverted:
    type: matrix
    ask: Find $(X^\top X)^{-1}$.
    mistakes:
      - name: Did not divide by the determinant
        key: adjugate(gram)
        feedback: Every entry must still be divided by the determinant.
        credit: 0.25
      - name: Diagonal not swapped
        key: '[[n, -sum_x], [-sum_x, sum_xx]] / d'
        feedback: The two entries on the main diagonal change places.
      - name: Signs not changed
        key: abs(inverted)
        feedback: The two entries off the main diagonal change sign.
      - name: Divided by ad + bc
        key: adjugate(gram) / (n * sum_xx + sum_x**2)
        feedback: The determinant is $ad - bc$. You added the two products.
      - name: Reciprocal of each entry
        key: 1 / gram
        feedback: A matrix is not inverted entry by entry. Multiplied by $X^\top X$, the inverse must give the identity.
  beta:
    type: vector
    ask: Find the $\hat\beta$ at which the gradient is zero, intercept first.
    labels: [intercept, slope]
    mistakes:
      - name: Multiplied without inverting
        key: gram @ moment
        feedback: This multiplies by $X^\top X$. To solve the equations, multiply by its inverse.
      - name: Divided by ad + bc
        key: adjugate(gram) @ moment / (n * sum_xx + sum_x**2)
        feedback: The determinant in the inverse is $ad - bc$. You added the two products.
      - name: Reciprocal of each entry
        key: (1 / gram) @ moment
        feedback: This uses the reciprocal of each entry of $X^\top X$, which is not its inverse.
      - name: Slope first
        key: reversed(beta)
        when: beta[0] != beta[1]
        feedback: The numbers are right, but the intercept comes first.
        credit: 0.5
  identities:
    type: choice
    ask: Which equations hold for **every** least-squares fit in which $X$ has independent columns, and more rows than columns?
    multiple: true
    options:
      - {text: $X^\top X \hat\beta = X^\top y$, correct: true, when: "'normal' in sound"}
      - {text: '$\hat\beta = (X^\top X)^{-1} X^\top y$', correct: true, when: "'solved' in sound"}
      - {text: $X^\top (y - X\hat\beta) = 0$, correct: true, when: "'residuals' in sound"}
      - {text: $X^\top \hat y = X^\top y$, correct: true, when: "'fitted' in sound"}
      - text: $\hat\beta = X^{-1} y$
        when: "'inverse of X' in unsound"
        feedback: $X$ has more rows than columns, and only a square matrix has an inverse.
      - text: $\hat\beta = (X X^\top)^{-1} X^\top y$
        when: "'outer' in unsound"
        feedback: $XX^\top$ has a row and a column for each observation. It is singular, and the wrong size to multiply $X^\top y$.
      - text: $\hat\beta = X^\top y\,(X^\top X)^{-1}$
        when: "'order' in unsound"
        feedback: The order of a matrix product matters. A column cannot be multiplied by this matrix on its right.
      - text: $y - X\hat\beta = 0$
        when: "'perfect' in unsound"
        feedback: $y - X\hat\beta$ is the vector of residuals, which is 0 only for a perfect fit.
      - text: $\hat\beta = (X^\top X) X^\top y$
        when: "'no inverse' in unsound"
        feedback: To move $X^\top X$ to the other side of an equation, multiply by its inverse.
solution: |
  The gradient is $-2X^\top (y - X\beta) = 2(X^\top X\beta - X^\top y)$. At the trial value,

  $$X^\top X\beta = << gram >> << column(trial) >> = << column(gram @ trial) >>,$$

  $$\nabla\text{RSS} = 2 \begin{pmatrix} << gram[0] @ trial >> - << moment[0] >> \\
  << gram[1] @ trial >> - << moment[1] >> \end{pmatrix} = << column(gradient) >>.$$

  The determinant of $X^\top X$ is $<< n >> \times << sum_xx >> - << sum_x >>^2 = << d >>$. Swap the diagonal, change the
  other two signs and divide by it:

  $$\begin{aligned} (X^\top X)^{-1} &= \frac{1}{<< d >>} << adjugate(gram) >> \\ &= << inverted >>. \end{aligned}$$

  The gradient is zero where $X^\top X\hat\beta = X^\top y$, so

  $$\begin{aligned} \hat\beta &= << inverted >> << column(moment) >> \\ &= << column(beta) >>. \end{aligned}$$

  Since $\hat y = X\hat\beta$, the same equations can be written $X^\top \hat y = X^\top y$ or
  $X^\top (y - X\hat\beta) = 0$, and their solution is $\hat\beta = (X^\top X)^{-1} X^\top y$.
