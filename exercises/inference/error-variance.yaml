title: Degrees of freedom and the error variance
topics: [inference]
variables:
  setting: |
    choice([
      {'y': 'journey time', 'unit': 'minutes', 'rows': 'bus trips', 'factor': 'route'},
      {'y': 'height', 'unit': 'cm', 'rows': 'sunflowers', 'factor': 'variety'},
      {'y': 'weight', 'unit': 'kg', 'rows': 'calves', 'factor': 'breed'},
      {'y': 'hourly pay', 'unit': 'pounds', 'rows': 'workers', 'factor': 'industry'},
    ])
  n: between(24, 90)
  numeric: between(2, 5)
  levels: between(3, 6)
  rss: between(400, 2000, step=10)
  p: numeric + levels - 1
  df: n - p - 1
  sigma2: rss / df
  sigma: sqrt(sigma2)
prompt: |
  A linear model of << setting.y >>, in << setting.unit >>, is fitted to << n >> << setting.rows >>. It has an intercept,
  << numeric >> numeric inputs, and dummies for the << setting.factor >>, which has << levels >> levels, one of them the
  baseline. The columns of $X$ are independent, and the residual sum of squares is << rss >>.
parts:
  df:
    type: number
    ask: How many residual degrees of freedom are there?
    mistakes:
      - name: Off by one column
        key: n - p
        feedback: This is one too many. The intercept is an estimated coefficient too.
      - name: n - 1
        key: n - 1
        feedback: That is for a mean alone. Every estimated coefficient costs one degree of freedom.
      - name: n - 2
        key: n - 2
        feedback: That is for a line with one input. Every estimated coefficient costs one degree of freedom.
      - name: Counted the factor as one column
        key: n - numeric - 2
        when: levels > 3
        feedback: The << setting.factor >> takes several dummies, and each costs one degree of freedom.
      - name: One dummy for every level
        key: df - 1
        feedback: This is one too few. The baseline has no dummy.
  sigma2:
    type: number
    ask: Give the unbiased estimate $\hat\sigma^2$ of the error variance.
    places: 2
    mistakes:
      - name: Divided by n
        key: rss / n
        feedback: That is the mean squared residual, which is too small on average. Divide by the degrees of freedom.
      - name: Divided by n - 1
        key: rss / (n - 1)
        feedback: Dividing by $n - 1$ allows for one estimated coefficient, and this model has more.
      - name: Divided by n - p
        key: rss / (n - p)
        feedback: The divisor is one too large. The intercept costs a degree of freedom too.
      - name: Took the root
        key: sigma
        feedback: That is $\hat\sigma$. The variance is its square.
      - name: RSS itself
        key: rss
        feedback: That is the sum of the squares. It has still to be divided.
  sigma:
    type: number
    ask: Estimate the standard deviation of the errors.
    unit: << setting.unit >>
    places: 2
    mistakes:
      - name: No root
        key: sigma2
        feedback: That is the variance, which is in squared units. Take its square root.
solution: |
  The << setting.factor >> takes $<< levels >> - 1 = << levels - 1 >>$ dummies, so there are
  $p = << numeric >> + << levels - 1 >> = << p >>$ columns besides the intercept's. Each coefficient costs one degree of
  freedom, which leaves

  $$n - p - 1 = << n >> - << p >> - 1 = << df >>.$$

  The estimate of the variance is

  $$\hat\sigma^2 = \frac{\text{RSS}}{n - p - 1} = \frac{<< rss >>}{<< df >>} << about(sigma2, 2) >>,$$

  and its square root is $\hat\sigma << about(sigma, 2) >>$ << setting.unit >>.
