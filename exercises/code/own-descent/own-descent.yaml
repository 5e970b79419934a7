title: Code gradient descent to your own contract
topics: [code, gradient-descent]
variables:
  penalised: choice(['slopes', 'all', 'absolute'])
  capped: choice(['length', 'entries'])
  stop: choice(['length', 'largest', 'total'])
  inertia: choice(['plain', 'averaged', 'ahead'])
  schedule: choice(['linear', 'geometric', 'square', 'stairs'])
  result: choice(['last', 'mean', 'path'])

  penalty_rule: |
    {
      'slopes': r'Add $2 \lambda \beta_j$ to each entry $g_j$ but the first, which belongs to the intercept',
      'all': r'Add $2 \lambda \beta_j$ to each entry $g_j$, the first included',
      'absolute': r'Add $\lambda$ times the sign of $\beta_j$ (which is 1, 0 or -1) to each entry $g_j$ but the first, which belongs to the intercept',
    }[penalised]
  stop_rule: |
    {
      'length': r'the length $\sqrt{\sum_j g_j^2}$',
      'largest': r'the largest $|g_j|$',
      'total': r'the total $\sum_j |g_j|$',
    }[stop]
  cap_rule: |
    {
      'length': r'If the length $\sqrt{\sum_j g_j^2}$ is more than `cap`, scale all of $g$ down so that its length is `cap`',
      'entries': r'Cut each entry of $g$ whose size is more than `cap` down to that size, and keep its sign',
    }[capped]
  inertia_rule: |
    {
      'plain': r'Replace $v$ by $\mu v + g$. The direction is $u = v$',
      'averaged': r'Replace $v$ by $\mu v + (1 - \mu) g$. The direction is $u = v$',
      'ahead': r'Replace $v$ by $\mu v + g$. The direction is $u = g + \mu v$, with the new $v$',
    }[inertia]
  schedule_rule: |
    {
      'linear': r'$r_k = r / (1 + d k)$',
      'geometric': r'$r_k = r / (1 + d)^k$',
      'square': r'$r_k = r / (1 + d k^2)$',
      'stairs': r'$r_k = r / (1 + d)^m$, and $m$ is $k / 2$ rounded down',
    }[schedule]
  result_rule: |
    {
      'last': r'the last $\beta$, as a flat array or a list',
      'mean': r'the mean of every $\beta$ that was visited, `start` and the last included, as a flat array or a list',
      'path': r'every $\beta$ that was visited, from `start` to the last, as an array with a row for each or a list of rows',
    }[result]

  # The public examples, worked out exactly. The gradient is 2 (beta - goal), and the rate is 1/4.
  start: '[1, -1]'
  goal: '[4, 3]'
  g0: 2 * (start - goal)
  halves: '[goal + (start - goal) / 2 ** k for k in range(6)]'
  shrink: |
    [1 - 1 / (2 * {'linear': 1 + k, 'geometric': 2 ** k, 'square': 1 + k * k, 'stairs': 2 ** (k // 2)}[schedule])
     for k in range(3)]
  decayed: '[goal + (start - goal) * f for f in [1, shrink[0], shrink[0] * shrink[1], shrink[0] * shrink[1] * shrink[2]]]'
  share: "1 / 2 if inertia == 'averaged' else 1"
  v1: share * g0
  b1: "start - (g0 + v1 / 2 if inertia == 'ahead' else v1) / 4"
  g1: 2 * (b1 - goal)
  v2: v1 / 2 + share * g1
  b2: "b1 - (g1 + v2 / 2 if inertia == 'ahead' else v2) / 4"
  paths: |
    [
      halves[:3],
      [start, start - (g0 + {'slopes': [0, -2], 'all': [2, -2], 'absolute': [0, -1]}[penalised]) / 4],
      halves[: 1 + {'largest': 1, 'length': 2, 'total': 2}[stop]],
      [start, start - (g0 / 2 if capped == 'length' else [-5, -5]) / 4],
      [start, b1, b2],
      decayed,
    ]
  examples: "[round({'last': path[-1], 'mean': sum(path) / len(path), 'path': path}[result], 10) for path in paths]"
prompt: |
  Write this function in `optimiser.py`. Your contract is your own: a classmate's differs.

  ```python
  descend(gradient, start, rate, steps, penalty=0, tolerance=0, cap=np.inf, momentum=0, decay=0)
  ```

  `gradient` is a function that you are given. Call it with a flat numpy array of coefficients, intercept first, and it
  returns the gradient of some loss there as a flat numpy array. `start` is a flat numpy array, which may hold integers
  and which you must not change. Write $r$ for `rate`, $\lambda$ for `penalty`, $\mu$ for `momentum` and $d$ for `decay`.

  Begin with $\beta$ at `start` and a velocity $v$ of zeros. For $k = 0, 1, 2, \dots$, and at most `steps` times, do
  these in order:

  1. **Gradient.** Let $g$ be `gradient` at $\beta$. << penalty_rule >>.
  2. **Stopping.** If << stop_rule >> is less than `tolerance`, stop without taking this step.
  3. **Cap.** << cap_rule >>.
  4. **Momentum.** << inertia_rule >>.
  5. **Step.** Replace $\beta$ by $\beta - r_k u$, where << schedule_rule >>.

  Return << result_rule >>. With the default arguments, the steps are those of plain gradient descent. Do not round
  your result. You may use anything in numpy.
parts:
  code:
    type: code
    ask: Complete the starter code. To try it on the public examples, run `pytest` in its folder.
    points: 4
    file: optimiser.py
    tests: hidden_tests.py
    public_tests: public_tests_optimiser.py
    starter: starter.py
    solution: solution.py
    mistakes:
      - replace: beta = beta - step_size * direction
        by: beta = beta + step_size * direction
        credit: 1/2
        feedback: You add each step. The gradient points uphill, so subtract it.
      - replace: beta = beta - step_size * direction
        by: beta -= step_size * direction
        when: result != 'last'
        credit: 1/2
        feedback: >-
          You change beta in place, so every point that you keep is the same array, and ends up as the last one.
          Keep a copy of each.
      - replace: "'np.array(path)'}[result] >>"
        by: "'np.array(path)'}[result] >>[..., None]"
        credit: 3/4
        feedback: >-
          << 'Each point of your result' if result == 'path' else 'Your result' >> stands in a column.
          Flatten it with ravel().
      - replace: for k in range(steps)
        by: for k in range(1, steps + 1)
        feedback: You count the steps from 1. The first has k = 0, and so uses the whole rate.
      - replace: path = [beta]
        by: path = []
        when: result != 'last'
        credit: 3/4
        feedback: You leave the starting point out of the result.
      - replace: "'largest': 'np.abs(g).max()', 'total': 'np.abs(g).sum()'"
        by: "'largest': 'g.max()', 'total': 'g.sum()'"
        feedback: >-
          Your test for stopping keeps the signs of the gradient's entries, so it stops too soon. Take the absolute
          value of each entry first.
      - replace: '< tolerance:'
        by: '<= tolerance:'
        feedback: You stop too soon. Go on while the size of the gradient is more than the tolerance, or equal to it.
      - replace: g[1:] += 2 * penalty * beta[1:]
        by: g += 2 * penalty * beta
        feedback: You penalise the intercept, which is the first entry. Your contract leaves it free.
      - replace: g = g * (cap / length)
        by: g = np.clip(g, -cap, cap)
        feedback: You cap each entry on its own, which turns the gradient. Scale all of it by one factor.
      - replace: g = np.clip(g, -cap, cap)
        by: g = np.minimum(g, cap)
        feedback: You cap only the positive entries. A large negative one needs it too.
      - replace: velocity = momentum * velocity + << '(1 - momentum) * g' if inertia == 'averaged' else 'g' >>
        by: velocity = momentum * velocity + << 'g' if inertia == 'averaged' else '(1 - momentum) * g' >>
        feedback: >-
          Your velocity follows another convention for momentum. In your contract, g is
          << 'multiplied' if inertia == 'averaged' else 'not multiplied' >> by 1 - momentum.
solution: |
  One loop does it, with the five stages in the order given. Three things catch people out.

  - Make a new array of floats from `start`. Subtracting in place would change the caller's array, and fails on integers.
  - If you keep each $\beta$, make a new array at each step. After `beta -= ...`, a list holds one array many times.
  - The test for stopping sees the gradient with its penalty and before the cap.
