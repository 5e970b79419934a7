title: Fit your own data in numpy
topics: [normal-equations]
variables:
  setting: |
    choice([
      {'cases': 'deliveries', 'names': ['distance', 'parcels', 'time'], 'unit': 'minutes',
       'columns': 'the distance in kilometres, the number of parcels and the time taken in minutes'},
      {'cases': 'greenhouses', 'names': ['area', 'lamps', 'crop'], 'unit': 'kilograms',
       'columns': 'the area in square metres, the number of lamps and the crop in kilograms'},
      {'cases': 'offices', 'names': ['desks', 'heaters', 'energy'], 'unit': 'kWh',
       'columns': 'the number of desks, the number of heaters and the energy used in a day in kWh'},
    ])
  n: 24
  x1: between(5, 40, size=n)
  x2: between(1, 12, size=n)
  y: between(15, 40) + between(2, 4) * x1 + between(2, 6) * x2 + between(-9, 9, size=n)
  X: design(x1, x2)
  beta: ols(X[:, 1:], y).coefficients
  # Expanded, the RSS needs only a few products of fractions, and it still follows from a student's own coefficients.
  rss: y @ y - 2 * beta @ (y @ X) + beta @ (X.T @ X) @ beta
  new: '[between(10, 35), between(2, 9)]'
  prediction: '[1, *new] @ beta'
  alone: ols(x1, y).coefficients
  works: choice(['solve', 'lstsq', 'inv'])
  fails: sample(['star', 'tuple', 'not square', 'outer'], 3)
require:
  - min(beta) > 0.1 and min(alone) > 0.1
files:
  observations.csv: table(setting.names, x1, x2, y)
prompt: |
  Your file `observations.csv` has a header and a row for each of << n >> << setting.cases >>. Its columns are
  << setting.columns >>. You can read it with

  ```python
  data = np.loadtxt("observations.csv", delimiter=",", skiprows=1)
  ```

  Use numpy to fit this model by least squares:

  $$\widehat{\text{<< setting.names[2] >>}} = \hat\beta_0 + \hat\beta_1\,\text{<< setting.names[0] >>}
  + \hat\beta_2\,\text{<< setting.names[1] >>}.$$
parts:
  beta:
    type: vector
    ask: Give the three coefficients, intercept first.
    labels: [b0, [b1, '<< setting.names[0] >>'], [b2, '<< setting.names[1] >>']]
    places: 3
    points: 2
    mistakes:
      - name: No column of ones
        key: solve(X[:, 1:].T @ X[:, 1:], y @ X[:, 1:])
        feedback: numpy adds no intercept by itself. Put a column of ones in front of the inputs.
      - name: Intercept last
        key: '[*beta[1:], beta[0]]'
        feedback: The numbers are right, but the intercept comes first.
        credit: 0.5
  rss:
    type: number
    ask: Find the residual sum of squares.
    places: 1
    mistakes:
      - name: Gave the MSE
        key: rss / n
        feedback: This is the mean of the squared residuals. The RSS is their sum.
      - name: Not squared
        key: 0
        feedback: With an intercept the residuals add up to 0. Square them before you add.
  prediction:
    type: number
    ask: Predict the << setting.names[2] >> for << setting.names[0] >> = << new[0] >> and << setting.names[1] >> = << new[1] >>.
    unit: << setting.unit >>
    places: 1
    mistakes:
      - name: Left out the intercept
        key: new @ beta[1:]
        feedback: The new row needs its leading 1, so that the intercept is added.
  alone:
    type: vector
    ask: Now fit a straight line of << setting.names[2] >> on << setting.names[0] >> alone. Give its intercept and slope.
    labels: [intercept, slope]
    places: 3
    mistakes:
      - name: Order of polyfit
        key: reversed(alone)
        feedback: '`np.polyfit` returns the highest power first, so its slope comes before its intercept.'
        credit: 0.5
      - name: No column of ones
        key: '[0, x1 @ y / (x1 @ x1)]'
        feedback: This line is forced through the origin. The design matrix still needs its column of ones.
      - name: Reused the first fit
        key: beta[:2]
        feedback: The coefficients change when an input is left out, so the line needs a fit of its own.
  code:
    type: choice
    ask: The array `X` is the design matrix, and `y` is the vector of responses. Which line makes `b` the vector of coefficients?
    options:
      - {text: '`b = np.linalg.solve(X.T @ X, X.T @ y)`', correct: true, when: works == 'solve'}
      - {text: '`b = np.linalg.lstsq(X, y)[0]`', correct: true, when: works == 'lstsq'}
      - {text: '`b = np.linalg.inv(X.T @ X) @ X.T @ y`', correct: true, when: works == 'inv'}
      - text: '`b = np.linalg.solve(X.T * X, X.T * y)`'
        when: "'star' in fails"
        feedback: On arrays, `*` multiplies entry by entry. The matrix product is `@`.
      - text: '`b = np.linalg.lstsq(X, y)`'
        when: "'tuple' in fails"
        feedback: '`lstsq` returns a tuple of four things, and the coefficients are only the first.'
      - text: '`b = np.linalg.solve(X, y)`'
        when: "'not square' in fails"
        feedback: '`solve` needs a square matrix, and `X` has more rows than columns.'
      - text: '`b = np.linalg.inv(X @ X.T) @ (X.T @ y)`'
        when: "'outer' in fails"
        feedback: '`X @ X.T` has a row and a column for each observation. It is singular, and the wrong size.'
solution: |
  Put a column of ones in front of the inputs, and solve the normal equations:

  ```python
  y = data[:, 2]
  X = np.column_stack([np.ones(len(y)), data[:, :2]])
  b = np.linalg.solve(X.T @ X, X.T @ y)
  rss = np.sum((y - X @ b) ** 2)
  line = np.linalg.lstsq(X[:, :2], y)[0]
  ```

  For your data,

  $$X^\top X = << X.T @ X >>,$$

  $$X^\top y = << column(y @ X) >>,$$

  and the solution is $\hat\beta \approx << fixed(beta, 3) >>$.

  The RSS is about << fixed(rss, 1) >>. The prediction is `b @ [1, << new[0] >>, << new[1] >>]`, which is about
  << fixed(prediction, 1) >> << setting.unit >>.

  The line on << setting.names[0] >> alone uses the first two columns of `X`. Its intercept is about
  << fixed(alone[0], 3) >>, and its slope about << fixed(alone[1], 3) >>.

  `solve` on the normal equations, and the first item that `lstsq` returns, both give the coefficients. So does
  multiplying by `inv(X.T @ X)`, though that is slower and less accurate.
