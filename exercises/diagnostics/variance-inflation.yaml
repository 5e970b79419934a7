title: Variance inflation
topics: [diagnostics]
variables:
  setting: |
    choice([
      {'y': 'body fat', 'inputs': ['waist', 'weight', 'age']},
      {'y': 'the price of a house', 'inputs': ['floor area', 'rooms', 'plot size']},
      {'y': 'fuel use', 'inputs': ['engine size', 'power', 'length']},
    ])
  # The shares come from a real correlation matrix, so that some data set has them.
  r: '[between(0.86, 0.97), between(0.45, 0.75), between(0.45, 0.75)]'
  R: '[[1, r[0], r[1]], [r[0], 1, r[2]], [r[1], r[2], 1]]'
  shares: round(1 - 1 / diagonal(inverse(R)), 2)
  overall: between(0.45, 0.85)
  errors: between(0.6, 4.8, step=0.05, size=3)
  asked: between(0, 2)
  name: setting.inputs[asked]
  vif: 1 / (1 - shares[asked])
  factor: sqrt(vif)
  se: errors[asked] / factor
require:
  - det(R) > 0.015
  - abs(vif - 5) > 0.3 and max(shares) < 0.98
prompt: |
  In a made-up study, << setting.y >> is regressed on << setting.inputs >>, with $R^2 = << overall >>$. The table gives each
  coefficient's standard error. Its last column is the $R^2$ from regressing that input on the other two.

  << table(['Input', 'SE', '$R^2$ on the others'], setting.inputs, fixed(errors, 2), fixed(shares, 2)) >>
parts:
  vif:
    type: number
    ask: Find the variance inflation factor (VIF) of **<< name >>**.
    places: 2
    mistakes:
      - name: The model's own R²
        key: 1 / (1 - overall)
        feedback: That uses the $R^2$ of the response. A VIF asks how well the other inputs explain this input.
      - {name: The tolerance, key: '1 - shares[asked]', feedback: That is the share that the other inputs leave unexplained. The VIF is its reciprocal.}
      - {name: Squared R² again, key: '1 / (1 - shares[asked]**2)', feedback: The table already gives $R^2$. Do not square it again.}
  se:
    type: number
    ask: |
      What would its standard error be if it were uncorrelated with the other inputs, while its own spread, the sample size
      and the residual standard error stayed the same?
    tolerance: 0.01
    points: 2
    mistakes:
      - name: Divided by the VIF
        key: errors[asked] / vif
        feedback: The VIF multiplies the variance. The standard error is multiplied by its square root.
        credit: 0.25
      - name: Inflated it again
        key: errors[asked] * factor
        feedback: The standard error in the table is already inflated, so divide.
  verdict:
    type: choice
    ask: Take a VIF above 5 as a sign of serious collinearity. What can be said of the coefficient of << name >>?
    options:
      - text: Collinearity is serious. It makes the estimate imprecise, but not biased.
        correct: vif > 5
        feedback: That is the verdict on a VIF above 5.
      - text: Collinearity is serious. It biases the estimate, however large the sample.
        feedback: Correlated inputs raise the variance of least squares. They do not bias it.
      - text: Collinearity is not serious, though it does cost some precision.
        correct: vif < 5
        feedback: That is the verdict on a VIF between 1 and 5.
      - text: Collinearity is not serious, and so it has no effect on the standard error.
        feedback: Any VIF above 1 raises the standard error. The limit of 5 is only a rule of thumb.
solution: |
  The other inputs explain << fixed(shares[asked], 2) >> of the variation in << name >>. Only the rest tells its effect from
  theirs, so

  $$\text{VIF} = \frac{1}{1 - << shares[asked] >>} << about(vif, 2) >>.$$

  That multiplies the coefficient's variance, so its standard error is multiplied by the root, << fixed(factor, 3) >>. Without the
  correlation it would be $<< fixed(errors[asked], 2) >> / << fixed(factor, 3) >> << about(se, 3) >>$.

  The VIF is << 'above 5, so by this rule collinearity is serious' if vif > 5 else 'below 5, so by this rule collinearity is not serious' >>
  for << name >>. Collinearity costs precision, but causes no bias. The model's own $R^2$ plays no part in a VIF.
