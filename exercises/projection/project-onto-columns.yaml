title: Least squares as a projection
topics: [projection]
variables:
  # x adds up to 0, so the two columns are orthogonal and each coefficient is one division.
  x: shuffle(choice([[-3, -1, 1, 3], [-2, -1, 1, 2], [-1, 0, 0, 1], [-1, -1, 1, 1], [-2, 0, 0, 2]]))
  y: between(1, 9, size=4)
  X: design(x)
  beta: '[mean(y), x @ y / (x @ x)]'
  fitted: X @ beta
  residuals: y - fitted
  k: between(2, 4)
  m: between(-3, 3, avoid=[0])
  image: k * fitted + m * x
  sound: sample(['orthogonal', 'twice', 'residuals', 'pythagoras', 'nearest'], between(1, 3))
  unsound: sample(['identity', 'row space', 'coefficients', 'keeps e', 'y', 'lengths'], 4 - len(sound))
require:
  - beta[1] != 0 and residuals != 0
verify:
  - fitted == ols(x, y).fitted
  - image == ols(x, k * y + m * x).fitted
prompt: |
  The matrix $X$ has a column of ones and a column $x$. Its hat matrix $H$ projects any vector orthogonally onto the
  plane that these two columns span.

  $$X = << X >>, \qquad y = << column(y) >>$$
parts:
  fitted:
    type: vector
    ask: Find the projection $Hy$. You do not need $H$ itself.
    points: 2
    mistakes:
      - name: H is the identity
        key: y
        feedback: $H$ leaves a vector as it is only if it already lies in the plane, and this $y$ does not.
      - name: Gave the coefficients
        key: beta
        feedback: These are the coefficients. The projection is the mixture of the columns that they make.
        credit: 0.25
      - name: Gave the residuals
        key: residuals
        feedback: This is the part of $y$ at right angles to the plane. The projection is the part within it.
      - name: Projected onto x alone
        key: beta[1] * x
        feedback: This projects onto $x$ alone. The plane holds the column of ones too.
  residuals:
    type: vector
    ask: Find $e$, the component of $y$ that is orthogonal to the plane.
    mistakes:
      - name: Fitted minus observed
        key: -residuals
        feedback: The two components must add up to $y$, so subtract the projection from $y$.
        credit: 0.25
      - name: Gave the projection
        key: fitted
        feedback: This is the component within the plane. Find what is left of $y$ without it.
      - name: Gave the zero vector
        key: [0, 0, 0, 0]
        feedback: It is $X^\top e$ that is 0. The vector $e$ itself is 0 only if $y$ lies in the plane.
  image:
    type: vector
    ask: Without fitting again, find $H(<< k >>y + << m >>x)$.
    mistakes:
      - name: H is the identity
        key: k * y + m * x
        feedback: $H$ leaves $x$ as it is, but not $y$.
      - name: Sent x to zero
        key: k * fitted
        feedback: $H$ sends to 0 only what is orthogonal to the plane, and $x$ lies in the plane.
  facts:
    type: choice
    ask: Which statements are true here?
    multiple: true
    options:
      - {text: $X^\top e = 0$, correct: true, when: "'orthogonal' in sound"}
      - {text: $H(Hy) = Hy$, correct: true, when: "'twice' in sound"}
      - {text: $He = 0$, correct: true, when: "'residuals' in sound"}
      - {text: $\|y\|^2 = \|Hy\|^2 + \|e\|^2$, correct: true, when: "'pythagoras' in sound"}
      - {text: No point of the plane is nearer to $y$ than $Hy$ is., correct: true, when: "'nearest' in sound"}
      - text: $H$ is the identity matrix.
        when: "'identity' in unsound"
        feedback: The identity would leave every vector where it is, but $H$ moves every vector into the plane.
      - text: $Hy$ lies in the row space of $X$.
        when: "'row space' in unsound"
        feedback: A row of $X$ has two entries and $Hy$ has four. It is a mixture of the columns.
      - text: $Hy$ is the vector of least-squares coefficients.
        when: "'coefficients' in unsound"
        feedback: $Hy$ holds the fitted values, one for each observation.
      - text: $He = e$
        when: "'keeps e' in unsound"
        feedback: $H$ keeps only what lies in the plane, and $e$ is at right angles to it.
      - text: $y^\top e = 0$
        when: "'y' in unsound"
        feedback: $e$ is orthogonal to $Hy$, but not to $y$. In fact $y^\top e$ is the RSS.
      - text: $\|y\| = \|Hy\| + \|e\|$
        when: "'lengths' in unsound"
        feedback: The three vectors make a right-angled triangle, so it is the squares of the lengths that add up.
solution: |
  The projection is the vector of fitted values, $Hy = X\hat\beta$. The entries of $x$ add up to 0, so $X^\top X$ is
  diagonal and each coefficient is one division:

  $$\begin{aligned}
  \hat\beta_0 &= \frac{\sum y_i}{n} = \frac{<< sum(y) >>}{4} = << beta[0] >> \\
  \hat\beta_1 &= \frac{\sum x_i y_i}{\sum x_i^2} \\
  &= \frac{<< terms(x * y) >>}{<< x @ x >>} = << beta[1] >>
  \end{aligned}$$

  Work out $<< beta[0] >> + << beta[1] >>x$ in each row, and subtract the result from $y$:

  $$Hy = << column(fitted) >>, \qquad e = << column(residuals) >>.$$

  The column $x$ already lies in the plane, so $Hx = x$. Then $H(<< k >>y + << m >>x) = << k >>Hy + << m >>x$, which is

  $$<< column(k * fitted) >> + << column(m * x) >> = << column(image) >>.$$

  $Hy$ is the point of the plane nearest to $y$, and projecting it again does not move it. The rest, $e$, is at right
  angles to both columns. So $X^\top e = 0$ and $He = 0$, and by Pythagoras $\|y\|^2 = \|Hy\|^2 + \|e\|^2$.
