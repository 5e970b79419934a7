title: The same model in other units
topics: [prediction]
variables:
  # `per_y` and `per_x` are the new units in one old unit. `scale` brings the coefficients to a likely size.
  setting: |
    choice([
      {'y': 'the fare of a taxi ride', 'y_old': 'pounds', 'y_new': 'pence', 'per_y': 100, 'case': 'ride',
       'x1': 'the distance', 'x_old': 'kilometres', 'x_new': 'metres', 'per_x': 1000,
       'x2': 'the waiting time in minutes', 'scale': [0.1, 0.1, 0.01]},
      {'y': 'the time that a hill walk takes', 'y_old': 'hours', 'y_new': 'minutes', 'per_y': 60, 'case': 'walk',
       'x1': 'the climb', 'x_old': 'hundreds of metres', 'x_new': 'metres', 'per_x': 100,
       'x2': 'the distance in kilometres', 'scale': [0.01, 0.01, 0.01]},
      {'y': 'the mass of a pumpkin', 'y_old': 'kilograms', 'y_new': 'grams', 'per_y': 1000, 'case': 'pumpkin',
       'x1': 'the width of its stalk', 'x_old': 'centimetres', 'x_new': 'millimetres', 'per_x': 10,
       'x2': 'its age in weeks', 'scale': [0.01, 0.01, 0.01]},
      {'y': 'the time to cook a stew', 'y_old': 'hours', 'y_new': 'minutes', 'per_y': 60, 'case': 'stew',
       'x1': 'the stock', 'x_old': 'litres', 'x_new': 'centilitres', 'per_x': 100,
       'x2': 'the meat in kilograms', 'scale': [0.02, 0.01, 0.01]},
    ])
  b: '[between(20, 45), between(11, 24), between(25, 39)] * setting.scale'
  more: between(2, 5)
  less: between(1, 4)
  difference: b[1] * more - b[2] * less
  new_input: '[b[0], b[1] / setting.per_x, b[2]]'
  new_response: new_input * setting.per_y
require:
  - difference != 0
verify:
  # A refit in the new units, to three points that lie on the old plane.
  - |
    new_response == ols([[0, 0], [setting.per_x, 0], [0, 1]],
                        design([0, 1, 0], [0, 0, 1]) @ b * setting.per_y).coefficients
prompt: |
  A least-squares fit predicts << setting.y >>, in << setting.y_old >>:

  $$\hat y = << b[0] >> + << b[1] >>x_1 + << b[2] >>x_2.$$

  Here $x_1$ is << setting.x1 >> in << setting.x_old >>, and $x_2$ is << setting.x2 >>.
parts:
  difference:
    type: number
    ask: |
      For one << setting.case >>, $x_1$ is << more >> greater and $x_2$ is << less >> smaller than for another. What is
      the first prediction minus the second?
    unit: << setting.y_old >>
    mistakes:
      - name: Added the intercept
        key: b[0] + difference
        feedback: Both predictions hold the intercept, so it cancels when you subtract.
      - name: Treated the other input as fixed
        key: b[1] * more
        feedback: That would be the difference if $x_2$ were the same for both. Its term changes too.
      - name: Added both changes
        key: b[1] * more + b[2] * less
        feedback: $x_2$ is smaller for the first << setting.case >>, so its change is negative.
  new_input:
    type: vector
    labels: [b0, b1, b2]
    ask: |
      The model is fitted again to the same data, with $x_1$ in << setting.x_new >>. Give the three coefficients,
      intercept first.
    mistakes:
      - name: Multiplied in place of dividing
        key: '[b[0], b[1] * setting.per_x, b[2]]'
        feedback: The values of $x_1$ become larger, so its coefficient must become smaller to give the same predictions.
      - name: Nothing changed
        key: b
        feedback: A coefficient is a change per unit of its input, so it depends on the size of that unit.
      - name: Scaled every coefficient
        key: b / setting.per_x
        feedback: Only $x_1$ has new units. The other two terms are as they were.
  new_response:
    type: vector
    labels: [b0, b1, b2]
    ask: |
      It is fitted once more, with $x_1$ still in << setting.x_new >> and now $y$ in << setting.y_new >>. Give the three
      coefficients, intercept first.
    mistakes:
      - name: Divided in place of multiplying
        key: new_input / setting.per_y
        feedback: Every prediction is a larger number in << setting.y_new >>, so the coefficients grow.
      - name: Kept the intercept
        key: '[new_input[0], *new_response[1:]]'
        feedback: The intercept is in the units of $y$, so it changes with them.
      - name: Went back to the old input
        key: b * setting.per_y
        feedback: $x_1$ is still in << setting.x_new >>. Start from the coefficients of the last part.
solution: |
  The intercept cancels in a difference, and each input adds its coefficient times its change:

  $$<< products(b[1:], [more, -less]) >> = << difference >>.$$

  New units change the numbers but not what is predicted. In << setting.x_new >>, every value of $x_1$ is
  << setting.per_x >> times as large, so its coefficient becomes $<< b[1] >> / << setting.per_x >> = << new_input[1] >>$.
  The other two stay, which gives $<< new_input >>$.

  In << setting.y_new >>, every prediction is << setting.per_y >> times as large. So is every coefficient, the intercept
  included, which gives $<< new_response >>$.
