title: A slope for each group
topics: [interactions, dummies]
symbols: [x]
variables:
  setting: |
    choice([
      {'y': 'the cost of a delivery', 'unit': 'pounds', 'x': 'the distance', 'x_unit': 'km',
       'groups': ['vans', 'cargo bikes']},
      {'y': 'the height of a sapling', 'unit': 'cm', 'x': 'its age', 'x_unit': 'months',
       'groups': ['oaks', 'birches']},
      {'y': 'the time that a print job takes', 'unit': 'seconds', 'x': 'its length', 'x_unit': 'pages',
       'groups': ['laser printers', 'inkjet printers']},
      {'y': 'the price of a repair', 'unit': 'pounds', 'x': 'the time spent', 'x_unit': 'quarter-hours',
       'groups': ['chain garages', 'local garages']},
    ])
  groups: shuffle(setting.groups)
  b0: between(45, 90)
  b1: between(3, 8, step=0.5)
  b3: between(-2.5, 2.5, step=0.5, avoid=[0, 1])
  b2: -b3 * between(4, 16)
  at: between(2, 20)
  marked: b0 + b2 + (b1 + b3) * x
  difference: marked - (b0 + b1 * x)
  gap: subs(difference, x=at)
  crossing: -subs(difference, x=0) / diff(difference, x)
require:
  - gap != 0
verify:
  - |
    [b0, b1, b2, b3] == ols([[0, 0, 0], [1, 0, 0], [at, 1, at], [crossing, 1, crossing]],
                            [b0, b0 + b1, b0 + b1 * at + gap, b0 + b1 * crossing]).coefficients
prompt: |
  A model of << setting.y >>, in << setting.unit >>, is

  $$\hat y = << b0 >> + << b1 >>x + << b2 >>d + << b3 >>xd,$$

  where $x$ is << setting.x >> in << setting.x_unit >>, and $d$ is 1 for << groups[1] >> and 0 for << groups[0] >>.
parts:
  marked:
    type: expression
    ask: Write $\hat y$ for << groups[1] >> in terms of $x$ alone.
    mistakes:
      - name: Left out the product
        key: b0 + b2 + b1 * x
        feedback: With $d = 1$ the product $xd$ is $x$, so its coefficient changes the slope.
      - name: Left out the dummy's own term
        key: b0 + (b1 + b3) * x
        feedback: The term in $d$ alone changes the intercept.
      - name: Differences taken as the line
        key: b2 + b3 * x
        feedback: That is how far this line lies above the other. Add the terms that have no $d$.
      - name: The baseline's line
        key: b0 + b1 * x
        feedback: That is the line for << groups[0] >>, where $d = 0$.
  gap:
    type: number
    ask: At $x = << at >>$, what is the prediction for << groups[1] >> minus that for << groups[0] >>?
    unit: << setting.unit >>
    mistakes:
      - name: Main effect alone
        key: b2
        feedback: That is the gap only at $x = 0$. The lines are not parallel.
      - name: Interaction coefficient alone
        key: b3
        when: b3 != gap
        feedback: That is the difference between the slopes, not between the predictions.
      - name: Did not multiply by the input
        key: b2 + b3
        feedback: When $d$ goes from 0 to 1, the product $xd$ rises by $x$, which is << at >> here.
      - name: Left out the main effect
        key: b3 * at
        feedback: That is the change in the product term. The term in $d$ alone changes too.
      - name: A prediction, not a difference
        key: b0 + b1 * at + gap
        feedback: That is the prediction for << groups[1] >>. Subtract the one for << groups[0] >>.
  crossing:
    type: number
    ask: At what $x$ are the two predictions equal?
    unit: << setting.x_unit >>
    mistakes:
      - name: Sign lost
        key: -crossing
        feedback: Set the gap to zero, and change the sign of the constant as you take it to the other side.
      - name: Fraction upside down
        key: 1 / crossing
        feedback: Divide the gap at $x = 0$ by the rate at which it closes, not the other way round.
solution: |
  For << groups[0] >>, $d = 0$ and $\hat y = << b0 + b1 * x >>$. For << groups[1] >>, $d = 1$ and

  $$\begin{aligned} \hat y &= (<< b0 >> + << b2 >>) + (<< b1 >> + << b3 >>)x \\ &= << marked >>. \end{aligned}$$

  The second line minus the first is $<< difference >>$. At $x = << at >>$ that is
  $<< b2 >> + << b3 >> \times << at >> = << gap >>$.

  The predictions are equal where $<< difference >> = 0$, at $x = << abs(b2) >> / << abs(b3) >> = << crossing >>$.
