title: A slope that borrows from another input
topics: [correlated-inputs]
variables:
  setting: |
    choice([
      {'cases': 'towns', 'y': 'the tickets that a circus sells', 'unit': 'tickets',
       'x1': 'the number of newspaper adverts', 'x2': 'the number of radio adverts'},
      {'cases': 'wheat plots', 'y': 'the harvest in kilograms', 'unit': 'kilograms',
       'x1': 'the litres of weedkiller', 'x2': 'the bags of fertiliser'},
      {'cases': 'days at a beach kiosk', 'y': 'the takings in pounds', 'unit': 'pounds',
       'x1': 'the number of flags flown', 'x2': 'the hours of sunshine'},
      {'cases': 'language learners', 'y': 'the points scored in a test', 'unit': 'points',
       'x1': 'the hours of films watched', 'x2': 'the hours of lessons'},
    ])
  b0: between(150, 400, step=10)
  b2: between(8, 24)
  a: between(1, 4, step=0.5)
  g: between(0.3, 0.9)
  # As a share of what x1 borrows, its own slope is small and alike, small and opposed, or large and opposed.
  b1: round(b2 * g * choice([between(0.05, 0.5), -between(0.1, 0.6), -between(1.3, 1.8)]), 1)
  gap: between(2, 6)
  held: gap * b1
  moving: held + b2 * g * gap
  alone: moving / gap
verify:
  # Three points on the fitted plane, for which the line of x2 on x1 is the one given.
  - alone == ols([0, 1, 2], design([0, 1, 2], a + g * [0, 1, 2] + [1, -2, 1]) @ [b0, b1, b2]).coefficients[1]
prompt: |
  In records of << setting.cases >>, $y$ is << setting.y >>, $x_1$ is << setting.x1 >>, and $x_2$ is << setting.x2 >>.
  Least squares gives

  $$\hat y = << b0 >> + << b1 >>x_1 + << b2 >>x_2.$$

  The two inputs are correlated. In the same records, the least-squares line of $x_2$ on $x_1$ is

  $$\hat x_2 = << a >> + << g >>x_1.$$
parts:
  held:
    type: number
    ask: By how much does $\hat y$ change when $x_1$ rises by << gap >> and $x_2$ is held fixed? A fall is negative.
    unit: << setting.unit >>
    mistakes:
      - name: Let the other input move
        key: moving
        feedback: This lets $x_2$ rise too. When it is held fixed, its term does not change.
      - name: One unit only
        key: b1
        feedback: That is the change for one unit of $x_1$, and here it rises by << gap >>.
  moving:
    type: number
    ask: By how much does $\hat y$ change when $x_1$ rises by << gap >> and $x_2$ moves with it, along its line?
    unit: << setting.unit >>
    mistakes:
      - name: Held the other input fixed
        key: held
        feedback: This time $x_2$ rises as well, so its term changes too.
      - name: Moved both inputs equally
        key: gap * (b1 + b2)
        feedback: $x_2$ does not rise as far as $x_1$. Its line says how far it goes.
      - name: Other input alone
        key: b2 * g * gap
        feedback: That is the change in the term in $x_2$. The term in $x_1$ changes too.
  alone:
    type: number
    ask: What slope would the same records give if $y$ were regressed on $x_1$ alone?
    mistakes:
      - name: Slopes must be equal
        key: b1
        feedback: That slope holds $x_2$ fixed. A fit that leaves $x_2$ out lets it move with $x_1$, as it does in the records.
      - name: Added the two slopes
        key: b1 + b2
        feedback: One more unit of $x_1$ does not come with a whole unit of $x_2$.
      - name: Subtracted the borrowed part
        key: b1 - b2 * g
        feedback: $x_2$ rises with $x_1$, so what it contributes is added to the slope.
  outcome:
    type: choice
    ask: Start from the fit on $x_1$ alone. What happens to the slope of $x_1$ when $x_2$ joins the model?
    options:
      - text: It keeps its sign and moves towards 0.
        correct: alone * b1 > 0 and abs(b1) < abs(alone)
      - text: It keeps its sign and moves away from 0.
        correct: alone * b1 > 0 and abs(b1) > abs(alone)
      - text: It changes from one sign to the other.
        correct: alone * b1 < 0
      - text: It stays the same, since the records are the same.
        feedback: It would stay the same if the inputs were uncorrelated, but these are not.
solution: |
  With $x_2$ fixed, only the term in $x_1$ changes: $<< gap >> \times << b1 >> = << held >>$ << setting.unit >>.

  Along its line, $x_2$ rises by $<< gap >> \times << g >> = << gap * g >>$, which adds
  $<< b2 >> \times << gap * g >> = << b2 * g * gap >>$. The whole change is
  $<< held >> + << b2 * g * gap >> = << moving >>$ << setting.unit >>.

  A fit on $x_1$ alone cannot hold $x_2$ fixed, so its slope is this second change for each unit of $x_1$:
  $<< moving >> / << gap >> = << alone >>$. That is the input's own slope plus what it borrows from $x_2$:

  $$<< b1 >> + << b2 >> \times << g >> = << alone >>.$$

  When $x_2$ joins the model, the slope goes from $<< alone >>$ to $<< b1 >>$. It
  << 'changes sign' if alone * b1 < 0 else
     'keeps its sign and moves towards 0' if abs(b1) < abs(alone) else 'keeps its sign and moves away from 0' >>.
