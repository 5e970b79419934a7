title: Fit a curve by linear regression
topics: [linearity]
variables:
  # In each list of z, the outer two of the first four add up to the inner two. The fifth is the one to predict at.
  curve: |
    choice([
      {'f': 'x^2', 'y': 'the power that a pump draws', 'unit': 'watts', 'x': 'the setting of its dial',
       'slopes': [0.5, 1.5, 2, 2.5, 3], 'z': [[0, 9, 16, 25, 4], [0, 9, 16, 25, 36], [1, 16, 49, 64, 25]]},
      {'f': r'\sqrt{x}', 'y': 'the number of plant species on an island', 'unit': 'species', 'x': 'its area, in hectares',
       'slopes': [3, 4, 5, 6, 7, 8, 9], 'z': [[1, 2, 3, 4, 5], [1, 2, 4, 5, 3], [2, 3, 5, 6, 7], [1, 3, 5, 7, 6]]},
      {'f': r'\log_2 x', 'y': 'the score of a classifier', 'unit': 'points', 'x': 'its training time, in hours',
       'slopes': [3, 4, 5, 6, 7, 8, 9], 'z': [[0, 1, 2, 3, 4], [0, 1, 3, 4, 5], [1, 2, 4, 5, 3], [0, 2, 4, 6, 5]]},
      {'f': '(1/x)', 'y': 'the time that a job takes', 'unit': 'seconds', 'x': 'the number of processors',
       'slopes': [40, 60, 80, 100, 120, 140, 160], 'z': [[0.25, 0.2, 0.1, 0.05, 0.5], [0.25, 0.2, 0.1, 0.05, 0.125]]},
    ])
  all_z: choice(curve.z)
  all_x: |
    [index(range(9)**2, value) for value in all_z] if curve.f == 'x^2' else
    all_z**2 if curve.f == r'\sqrt{x}' else 1 / all_z if curve.f == '(1/x)' else 2**all_z
  x: all_x[:4]
  z: all_z[:4]
  new_x: all_x[4]
  y: between(5, 60) + choice(curve.slopes) * z + between(-2, 2, avoid=[0]) * [1, -1, -1, 1]
  X: design(z)
  beta: solve(X.T @ X, X.T @ y)
  prediction: beta @ [1, all_z[4]]
  szz: centred(z) @ centred(z)
  szy: centred(z) @ centred(y)
verify:
  - beta == ols(z, y).coefficients
prompt: |
  Here $y$ is << curve.y >><< '' if curve.unit == 'species' else f', in {curve.unit}' >>, and $x$ is << curve.x >>.

  << table(['$x$', '$y$'], x, y, across=true) >>

  The points lie near a curve, so the model is $y = \beta_0 + \beta_1 << curve.f >> + \varepsilon$.
parts:
  X:
    type: matrix
    ask: Write down the design matrix $X$ for which the model is $y = X\beta + \varepsilon$, with the intercept's column first.
    mistakes:
      - name: Input not transformed
        key: design(x)
        feedback: A column holds whatever its coefficient multiplies, and $\beta_1$ does not multiply $x$ itself.
      - name: Kept x as well
        key: design(x, z)
        feedback: The model has two coefficients, so $X$ has two columns.
  beta:
    type: vector
    ask: Find the least-squares coefficients.
    labels: [b0, b1]
    points: 2
    mistakes:
      - name: Fitted a straight line in x
        key: ols(x, y).coefficients
        feedback: This is the straight line in $x$. Regress $y$ on the column $<< curve.f >>$ instead.
      - name: Slope first
        key: reversed(beta)
        feedback: The numbers are right, but the intercept comes first.
        credit: 0.5
  prediction:
    type: number
    ask: Predict $y$ at $x = << new_x >>$.
    unit: << curve.unit >>
    mistakes:
      - name: Input not transformed
        key: beta @ [1, new_x]
        feedback: Work out $<< curve.f >>$ first, and multiply that by the coefficient.
solution: |
  The model is curved in $x$ but linear in $\beta_0$ and $\beta_1$. It is a simple regression on $z = << curve.f >>$:

  $$X = << X >>.$$

  The means are $\bar z = << mean(z) >>$ and $\bar y = << mean(y) >>$. Taking them away leaves

  << table([r'$z - \bar z$', r'$y - \bar y$'], centred(z), centred(y), across=true) >>

  The squares of the first row add up to $S_{zz} = << szz >>$, and the products of the two rows to $S_{zy} = << szy >>$. So

  $$\begin{aligned} \hat\beta_1 &= << szy >> / << szz >> = << beta[1] >>, \\
  \hat\beta_0 &= << mean(y) >> - << beta[1] >> \times << mean(z) >> = << beta[0] >>. \end{aligned}$$

  At $x = << new_x >>$, $z = << all_z[4] >>$ and
  $\hat y = << beta[0] >> + << beta[1] >> \times << all_z[4] >> = << prediction >>$.
