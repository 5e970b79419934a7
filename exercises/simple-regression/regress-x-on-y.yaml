title: Regress the other way round
topics: [simple-regression]
variables:
  setting: |
    choice([
      {'cases': 'adults', 'x': 'height', 'y': 'arm span', 'units': 'both in centimetres', 'means': [170, 171], 'sign': 1},
      {'cases': 'students', 'x': 'the coursework mark', 'y': 'the exam mark', 'units': 'both out of 100',
       'means': [64, 58], 'sign': 1},
      {'cases': 'summer days', 'x': 'the temperature at dawn', 'y': 'the temperature at noon', 'units': 'both in °C',
       'means': [13, 24], 'sign': 1},
      {'cases': 'teenagers', 'x': 'screen time', 'y': 'sleep', 'units': 'both in hours a week',
       'means': [28, 57], 'sign': -1},
    ])
  # Deviations whose sums of squares have no factor but 2 and 5, so that the decimals of both slopes end.
  dx: choice([[-2, -1, 0, 1, 2], [-3, -1, 0, 1, 3], [-4, -2, 0, 2, 4], [-3, -2, -1, 1, 5], [-5, -2, 1, 2, 4]])
  rising: choice([[-3, -1, 0, 1, 3], [-5, -1, 1, 2, 3], [-4, -2, -1, 2, 5], [-7, -3, 1, 4, 5], [-5, -4, -1, 3, 7]])
  order: choice([[1, 0, 2, 3, 4], [0, 2, 1, 4, 3], [1, 0, 2, 4, 3], [0, 1, 4, 2, 3], [2, 0, 1, 3, 4], [1, 0, 3, 2, 4]])
  dy: setting.sign * [rising[i] for i in order]
  means: setting.means + between(-3, 3, size=2)
  x: means[0] + dx
  y: means[1] + dy
  sxx: dx @ dx
  syy: dy @ dy
  sxy: dx @ dy
  y_on_x: sxy / sxx
  x_on_y: sxy / syy
  r_squared: y_on_x * x_on_y
  gap: between(-5, 5, avoid=[-1, 0, 1])
  new_y: means[1] + gap
  predicted_x: means[0] + x_on_y * gap
require:
  - sxx != syy and r_squared < 0.95
verify:
  - y_on_x == ols(x, y).coefficients[1]
  - '[predicted_x, x_on_y] == ols(y - new_y, x).coefficients'
prompt: |
  For five << setting.cases >>, $x$ is << setting.x >> and $y$ is << setting.y >>, << setting.units >>. The means are
  $\bar x = << means[0] >>$ and $\bar y = << means[1] >>$, and the centred sums are

  $$S_{xx} = << sxx >>, \quad S_{yy} = << syy >>, \quad S_{xy} = << sxy >>.$$
parts:
  y_on_x:
    type: number
    ask: Find the slope of the least-squares line that predicts $y$ from $x$.
    mistakes:
      - name: Divided by Syy
        key: sxy / syy
        feedback: Divide by the sum of squares of the variable that you predict from.
      - name: Upside down
        key: sxx / sxy
        when: abs(sxy) != sxx
        feedback: The fraction is upside down. The sum of products goes on top.
  x_on_y:
    type: number
    ask: Find the slope $b$ of the least-squares line $\hat x = a + by$ that predicts $x$ from $y$.
    mistakes:
      - name: Reciprocal of the first slope
        key: 1 / y_on_x
        feedback: This rearranges the first line. Predicting $x$ minimises the errors in $x$, which gives another line.
      - name: Same slope
        key: y_on_x
        feedback: The variables have changed roles, so the sum of squares that you divide by changes too.
  r_squared:
    type: number
    ask: Use the two slopes to find $R^2$, which is the same for both lines.
    places: 3
    mistakes:
      - name: Took the lines to be the same
        key: 1
        feedback: The two slopes are reciprocals only when every point lies on one line.
      - name: r for R²
        key: sign(sxy) * sqrt(r_squared)
        feedback: This is the correlation $r$. The product of the slopes is already its square.
  predicted_x:
    type: number
    ask: Predict $x$ by least squares when $y = << new_y >>$.
    mistakes:
      - name: Solved the first line for x
        key: means[0] + gap / y_on_x
        feedback: This runs the line of $y$ on $x$ backwards. To predict $x$, use the line of $x$ on $y$.
      - name: Left out the intercept
        key: x_on_y * new_y
        when: x_on_y * means[1] != means[0]
        feedback: This line has an intercept too. Like the first, it passes through the means.
solution: |
  Each slope divides $S_{xy}$ by the sum of squares of the variable that is predicted from:

  - $y$ on $x$: $S_{xy} / S_{xx} = << sxy >> / << sxx >> = << y_on_x >>$
  - $x$ on $y$: $S_{xy} / S_{yy} = << sxy >> / << syy >> = << x_on_y >>$

  Their product is $S_{xy}^2 / (S_{xx} S_{yy}) = r^2$, so
  $R^2 = << y_on_x >> \times << x_on_y >> << about(r_squared, 3) >>$. It is less than 1, so the two lines differ.

  Both pass through the means, so the prediction is $\hat x = \bar x + b(y - \bar y)$:

  $$\hat x = << means[0] >> + << x_on_y >> \times (<< new_y >> - << means[1] >>) = << predicted_x >>.$$
