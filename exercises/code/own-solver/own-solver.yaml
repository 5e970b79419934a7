title: Write a least-squares solver to your own contract
topics: [code, normal-equations]
variables:
  third: choice(['weight', 'sd', 'variance'])
  centre: choice(['zero', 'mean', 'weighted mean', 'minimum'])
  penalised: choice(['slopes', 'all', 'by rows', 'by spread'])
  intercept_first: choice([true, false])
  extra: choice(['fitted', 'residuals', 'rss', 'objective'])
  singular: choice(['raise', 'none', 'shortest', 'drop'])

  weight_rule: |
    {
      'weight': r'`weight` holds the weight $w_i$ of each row',
      'sd': r'`sd` holds the standard deviation $s_i$ of each response, and the weight of its row is $w_i = 1 / s_i^2$',
      'variance': r'`variance` holds the variance $v_i$ of each response, and the weight of its row is $w_i = 1 / v_i$',
    }[third]
  centre_rule: |
    {
      'zero': r'Use the inputs as they are: $z_{ij} = x_{ij}$',
      'mean': r'Take from each input its plain, unweighted mean: $z_{ij} = x_{ij} - \bar x_j$',
      'weighted mean': r'Take from each input its weighted mean: $z_{ij} = x_{ij} - \sum_k w_k x_{kj} / \sum_k w_k$',
      'minimum': r'Take from each input its smallest value: $z_{ij} = x_{ij} - \min_k x_{kj}$',
    }[centre]
  penalty_rule: |
    {
      'slopes': r'$P = \beta_1^2 + \dots + \beta_p^2$. The intercept is not penalised',
      'all': r'$P = \beta_0^2 + \beta_1^2 + \dots + \beta_p^2$. The intercept is penalised too',
      'by rows': r'$P = n (\beta_1^2 + \dots + \beta_p^2)$. The intercept is not penalised',
      'by spread': r'$P = d_1 \beta_1^2 + \dots + d_p \beta_p^2$, where $d_j$ is the plain, unweighted variance of input $j$, with the divisor $n$. The intercept is not penalised',
    }[penalised]
  order_rule: |
    r'intercept first: $\beta_0, \beta_1, \dots, \beta_p$' if intercept_first
    else r'intercept last: $\beta_1, \dots, \beta_p, \beta_0$'
  extra_rule: |
    {
      'fitted': r'the $n$ fitted values $\hat y_i$, as a flat array or a list',
      'residuals': r'the $n$ residuals $y_i - \hat y_i$, unweighted, as a flat array or a list',
      'rss': r'one number, the weighted sum of squares $\sum_i w_i (y_i - \hat y_i)^2$, without the penalty',
      'objective': r'one number, the least value of $L$, with the penalty in it',
    }[extra]
  singular_rule: |
    {
      'raise': r'raise `ValueError`',
      'none': r'return `None` in place of the pair',
      'shortest': r'use the one with the least $\beta_0^2 + \beta_1^2 + \dots + \beta_p^2$',
      'drop': r'go through the inputs from left to right, give the coefficient 0 to each that is a linear combination of the column of ones and the inputs before it, and fit the rest',
    }[singular]

  # The public examples, worked out exactly: equal weights, unequal weights, and those with a penalty of 2.
  X: '[[1, 2], [2, 1], [3, 5], [6, 4]]'
  y: '[2, 5, 4, 9]'
  given: '[[1, 1, 1, 1], [1, 2, 1, 0.5], [1, 2, 1, 0.5]]'
  lambdas: '[0, 0, 2]'
  ws: "[g if third == 'weight' else 1 / g ** (2 if third == 'sd' else 1) for g in given]"
  designs: |
    [design(*[x - {'zero': 0, 'mean': mean(x), 'weighted mean': w @ x / sum(w), 'minimum': min(x)}[centre] for x in X.T])
     for w in ws]
  costs: |
    {'slopes': [0, 1, 1], 'all': [1, 1, 1], 'by rows': [0, 4, 4],
     'by spread': [0, *[mean(centred(x) ** 2) for x in X.T]]}[penalised]
  betas: |
    [solve([(w * a) @ A + k * c * e for a, c, e in zip(A.T, costs, identity(3))], (w * y) @ A)
     for A, w, k in zip(designs, ws, lambdas)]
  ordered: '[round(b if intercept_first else [*b[1:], b[0]], 10) for b in betas]'
  e: y - designs[2] @ betas[2]
  second: |
    round({'fitted': y - e, 'residuals': e, 'rss': ws[2] @ e ** 2,
           'objective': ws[2] @ e ** 2 + 2 * costs @ betas[2] ** 2}[extra], 10)
  # With equal weights, on the first input and twice that input.
  line: ols(designs[0][:, 1], y).coefficients
  tied: "[line[0], line[1] / 5, 2 * line[1] / 5] if singular == 'shortest' else [*line, 0]"
prompt: |
  Write `fit(X, y, << third >>, penalty=0)` in `least_squares.py`. Your contract is your own: a classmate's differs.

  `X` is an $n \times p$ numpy array with a row for each observation and no column of ones. `y` and `<< third >>` are
  flat arrays of $n$ numbers, those of `<< third >>` all positive. Any of the three may hold integers. `penalty` is a
  number $\lambda \ge 0$. The model is $\hat y_i = \beta_0 + \beta_1 z_{i1} + \dots + \beta_p z_{ip}$, and your
  coefficients must minimise

  $$L = \sum_{i=1}^{n} w_i (y_i - \hat y_i)^2 + \lambda P$$

  - **Weights.** << weight_rule >>.
  - **Inputs.** << centre_rule >>.
  - **Penalty.** << penalty_rule >>.
  - **Result.** Return a pair. Its first item is the $p + 1$ coefficients as a flat array or a list, << order_rule >>.
    Its second item is << extra_rule >>.
  - **Dependent columns.** With no penalty, many sets of coefficients may minimise $L$. Then << singular_rule >>.
    With a penalty, you may assume that just one set does, even if the columns are dependent.

  Do not round your results. You may use anything in numpy.
parts:
  code:
    type: code
    ask: Complete the starter code. To try it on the public examples, run `pytest` in its folder.
    points: 4
    file: least_squares.py
    tests: hidden_tests.py
    public_tests: public_tests_least_squares.py
    starter: starter.py
    solution: solution.py
    mistakes:
      # What inv makes of a singular matrix is noise, so this stands for any code that fails only such cases.
      - replace: "    if << singular == 'raise' >>:"
        by: "    if np.linalg.matrix_rank(rows) < len(costs):\n        raise NotImplementedError\n\
          \    if << singular == 'raise' >>:"
        feedback: >-
          Your code goes wrong only where the columns are dependent and there is no penalty. There it should
          << {'raise': 'raise ValueError', 'none': 'return None', 'shortest': 'give the shortest solution',
          'drop': 'give 0 to each input that depends on the ones and the inputs before it'}[singular] >>.
          To find such columns, check the rank of the design with its column of ones: inv, solve and det can miss
          them through rounding, lstsq and pinv give the shortest solution without a word, and the rank of X alone
          misses a full set of dummies.
      - replace: root = np.sqrt(w)
        by: root = w
        feedback: >-
          Each squared residual counts in your fit by its weight squared. If you scale the rows before you fit, multiply
          each by the square root of its weight.
      - replace: root = np.sqrt(w)
        by: root = np.ones(len(w))
        feedback: Your coefficients take no account of the weights.
      - replace: w = 1 / sd**2
        by: w = 1 / sd
        feedback: Your weights are 1 / sd. They should be one over its square.
      - replace: Z = X - np.average(X, axis=0, weights=w)
        by: Z = X - X.mean(axis=0)
        feedback: You centre the inputs on their plain means. Your contract asks for the weighted means.
      - replace: A = np.column_stack([np.ones(len(X)), Z])
        by: A = np.column_stack([np.ones(len(X)), X])
        when: centre != 'zero'
        feedback: You fit the inputs as they come, so your intercept is wrong. First take from each its << centre >>.
      - replace: costs[0] = 0
        by: pass
        feedback: You penalise the intercept. Your contract leaves it free.
      - replace: X.var(axis=0)
        by: X.var(axis=0, ddof=1)
        feedback: The variances in your penalty have the divisor n - 1. Your contract has n.
      - replace: if << not intercept_first >>
        by: if << intercept_first >>
        credit: 3/4
        feedback: >-
          Your intercept is at the wrong end of the coefficients. It should come
          << 'first' if intercept_first else 'last' >>.
      - replace: return beta, second
        by: return beta.reshape(-1, 1), second
        credit: 3/4
        feedback: Your coefficients stand in a column of shape (p + 1, 1). Flatten it with ravel().
      - replace: return beta, second
        by: return beta
        credit: 1/2
        feedback: You return the coefficients alone. Return the pair that your contract asks for.
      - replace: "    if << penalised == 'by spread' >>:"
        by: "    penalty = 0\n    if << penalised == 'by spread' >>:"
        feedback: Your coefficients take no account of the penalty.
      - replace: "    if << singular == 'raise' >>:"
        by: "    if np.linalg.matrix_rank(A) < len(costs):\n        << 'raise ValueError' if singular == 'raise' else 'return None' >>\n    if << singular == 'raise' >>:"
        when: singular in ['raise', 'none']
        feedback: >-
          You refuse dependent columns even when there is a penalty, which makes the coefficients unique. Check the
          rank only when the penalty is 0.
solution: |
  Let $A$ be the inputs $z$ with a column of ones in front, $W$ the diagonal matrix of the weights, and $D$ the
  diagonal matrix for which $P = \beta^\top D \beta$. The gradient of $L$ is zero where

  $$(A^\top W A + \lambda D) \beta = A^\top W y$$

  These are also the normal equations of an ordinary fit: multiply each row of $A$ and $y$ by $\sqrt{w_i}$, and add the
  rows of $\sqrt{\lambda D}$ with responses of 0. `np.linalg.lstsq` solves that without forming $A^\top W A$, and where
  the columns are dependent it gives the shortest solution.

  Do not count on `inv` or `solve` to notice dependent columns, as rounding often leaves the matrix barely invertible.
  `np.linalg.matrix_rank` allows for that.
