title: A slope before and after a second input
topics: [correlated-inputs]
variables:
  setting: |
    choice([
      {'cases': 'shops', 'y': 'the sales made in a day', 'x1': 'the number of posters in the window',
       'x2': 'the number of staff', 'sign': 1},
      {'cases': 'apple trees', 'y': 'the crop in kilograms', 'x1': 'the number of times that the tree has been pruned',
       'x2': 'its age in years', 'sign': 1},
      {'cases': 'children', 'y': 'the words read in a minute', 'x1': 'the hours of video games in a week',
       'x2': 'the years at school', 'sign': 1},
      {'cases': 'used bicycles', 'y': 'the price in pounds', 'x1': 'the number of repairs so far',
       'x2': 'the age in years', 'sign': -1},
    ])
  # x1 follows x2 closely. The ones, d2, wobble and scatter are orthogonal, and S11 is 20 or 40.
  d2: [-1, -1, 0, 0, 1, 1]
  wobble: choice([[-1, 1, 0, 0, -1, 1], [-1, 1, -1, 1, 0, 0], [0, 0, -1, 1, -1, 1]])
  d1: between(2, 3) * d2 + wobble
  scatter: choice([-1, 1]) * [1, 1, -2, -2, 1, 1]
  dy: setting.sign * (choice([-2, -1, 1, 2]) * d1 + between(8, 14) * d2) + scatter
  x1: between(5, 8) + d1
  x2: between(3, 5) + d2
  y: between(45, 80) + dy
  s11: d1 @ d1
  s12: d1 @ d2
  s22: d2 @ d2
  s1y: d1 @ dy
  s2y: d2 @ dy
  alone: s1y / s11
  sums: [[s11, s12], [s12, s22]]
  slopes: solve(sums, [s1y, s2y])
  way: choice([1, -1], size=2)
  sound: choice(['uncorrelated', 'credit', 'both right'])
  unsound: sample(['equal', 'no flip', 'interaction', 'cause'], 2)
verify:
  - alone == ols(x1, y).coefficients[1]
  - slopes == ols([x1, x2].T, y).coefficients[1:]
prompt: |
  For six << setting.cases >>, $y$ is << setting.y >>, $x_1$ is << setting.x1 >>, and $x_2$ is << setting.x2 >>.

  << table(['$x_1$', '$x_2$', '$y$'], x1, x2, y, across=true) >>

  The centred sums of squares and products, such as $S_{12} = \sum (x_1 - \bar x_1)(x_2 - \bar x_2)$, are

  << table(['$S_{11}$', '$S_{12}$', '$S_{22}$', '$S_{1y}$', '$S_{2y}$'], [s11], [s12], [s22], [s1y], [s2y]) >>

  Both fits below are by least squares, with an intercept.
parts:
  alone:
    type: number
    ask: Find the slope when $y$ is regressed on $x_1$ alone.
    mistakes:
      - name: Slope with the other input fixed
        key: slopes[0]
        feedback: That is the slope with $x_2$ held fixed. On its own, $x_1$ gets the slope of a simple regression.
      - name: Upside down
        key: s11 / s1y
        when: abs(alone) != 1
        feedback: The fraction is upside down. The sum of products goes on top.
  slopes:
    type: vector
    ask: |
      Find the slopes $b_1$ and $b_2$ when $y$ is regressed on both inputs. They solve the centred normal equations,
      $S_{11} b_1 + S_{12} b_2 = S_{1y}$ and $S_{12} b_1 + S_{22} b_2 = S_{2y}$.
    labels: [b1, b2]
    points: 2
    mistakes:
      - name: Two simple regressions
        key: '[alone, s2y / s22]'
        feedback: These are the slopes of two separate fits. They would solve the equations only if $S_{12}$ were 0.
      - name: Signs not changed in the inverse
        key: abs(adjugate(sums)) @ [s1y, s2y] / det(sums)
        feedback: To invert a 2×2 matrix, the two entries off its main diagonal change sign.
  reading:
    type: choice
    ask: Which statements do the two fits support?
    multiple: true
    points: 2
    options:
      - text: With $x_2$ ignored, greater $x_1$ goes with << 'higher' if way[0] > 0 else 'lower' >> $y$.
        correct: alone * way[0] > 0
        feedback: With $x_2$ ignored, the direction is the sign of the slope on $x_1$ alone.
      - text: With $x_2$ held fixed, greater $x_1$ goes with << 'higher' if way[1] > 0 else 'lower' >> $y$.
        correct: slopes[0] * way[1] > 0
        feedback: With $x_2$ held fixed, the direction is the sign of $b_1$.
      - text: If $S_{12}$ were 0, the two slopes of $x_1$ would be equal.
        correct: true
        when: sound == 'uncorrelated'
      - text: On its own, $x_1$ picks up some of the link between $x_2$ and $y$.
        correct: true
        when: sound == 'credit'
      - text: The two slopes of $x_1$ answer different questions, so both are right.
        correct: true
        when: sound == 'both right'
      - text: Without rounding errors, the two slopes of $x_1$ would be equal.
        when: "'equal' in unsound"
        feedback: Both slopes are exact. They differ because the inputs are correlated.
      - text: A second input can change the size of a slope, but never its sign.
        when: "'no flip' in unsound"
        feedback: What $x_1$ picks up from a correlated input can outweigh its own slope, so the sign can change.
      - text: The change in slope shows that the effect of $x_1$ depends on $x_2$.
        when: "'interaction' in unsound"
        feedback: That would be an interaction, which needs a product term. In this model $b_1$ is the same at every $x_2$.
      - text: The second fit proves that a change in $x_1$ causes a change in $y$.
        when: "'cause' in unsound"
        feedback: Neither fit proves a cause. A third input could change the slope again.
solution: |
  On its own, $x_1$ has the slope $S_{1y} / S_{11} = << s1y >> / << s11 >> = << alone >>$.

  With both inputs, the equations are

  $$\begin{aligned}
  << s11 >>b_1 + << s12 >>b_2 &= << s1y >> \\
  << s12 >>b_1 + << s22 >>b_2 &= << s2y >>
  \end{aligned}$$

  Take << s12 / s22 >> times the second from the first. That leaves
  $<< s11 - s12**2 / s22 >>b_1 = << s1y - s12 * s2y / s22 >>$, so $b_1 = << slopes[0] >>$. Then
  $b_2 = (<< s2y >> - << s12 >> \times << slopes[0] >>) / << s22 >> = << slopes[1] >>$.

  So greater $x_1$ goes with << 'higher' if alone > 0 else 'lower' >> $y$ when $x_2$ is ignored, and with
  << 'higher' if slopes[0] > 0 else 'lower' >> $y$ when $x_2$ is held fixed: the slope
  << 'shrinks' if alone * slopes[0] > 0 else 'changes sign' >>. Both are right, for different questions.

  The reason is that the inputs are correlated. Each extra unit of $x_1$ comes with $S_{12} / S_{11} = << s12 / s11 >>$
  more of $x_2$, and on its own $x_1$ takes the credit for that:
  $<< slopes[0] >> + << slopes[1] >> \times << s12 / s11 >> = << alone >>$. If $S_{12}$ were 0, the slopes would agree.
  None of this is an interaction, or proof of a cause.
