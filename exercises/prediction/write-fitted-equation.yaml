title: From a coefficient table to an equation
topics: [prediction]
symbols: [x1, x2]
variables:
  setting: |
    choice([
      {'y': 'the time to deliver an order', 'unit': 'minutes', 'names': ['distance', 'couriers'],
       'x1': 'the distance in kilometres', 'x2': 'the number of couriers on duty'},
      {'y': 'the height of a seedling', 'unit': 'centimetres', 'names': ['light', 'salt'],
       'x1': 'the daily light in hours', 'x2': 'the salt in its water, in grams a litre'},
      {'y': 'the gas that a house uses in a day', 'unit': 'kWh', 'names': ['rooms', 'temperature'],
       'x1': 'the number of heated rooms', 'x2': 'the outdoor temperature in °C'},
      {'y': 'the price of a used textbook', 'unit': 'pounds', 'names': ['length', 'age'],
       'x1': 'its length in hundreds of pages', 'x2': 'its age in years'},
    ])
  b: '[between(24, 45, step=0.5), between(1.2, 4.8), -between(0.6, 2.4, avoid=[1])]'
  errors: '[between(1.1, 3.9), between(0.11, 0.45), between(0.11, 0.25)]'
  order: choice([[0, 1, 2], [0, 2, 1], [1, 2, 0], [2, 1, 0]])
  term_names: "['(Intercept)', *setting.names]"
  held: between(2, 8)
  at: between(3, 9)
  model: b[0] + b[1] * x1 + b[2] * x2
  reduced: subs(model, x2=held)
  prediction: subs(reduced, x1=at)
prompt: |
  A program fits a linear model of << setting.y >>, in << setting.unit >>, and prints this table.

  << table(['Term', 'Estimate', 'Standard error'], [term_names[i] for i in order], [b[i] for i in order],
           [errors[i] for i in order]) >>

  Write $x_1$ for << setting.x1 >>, and $x_2$ for << setting.x2 >>.
parts:
  model:
    type: expression
    ask: Write the prediction $\hat y$ in terms of $x_1$ and $x_2$.
    mistakes:
      - name: Left out the intercept
        key: b[1] * x1 + b[2] * x2
        feedback: The intercept is part of every prediction.
      - name: Swapped the inputs
        key: b[0] + b[2] * x1 + b[1] * x2
        feedback: Match each estimate to its input by the term's name, not by its place in the table.
      - name: Lost a minus sign
        key: b[0] + b[1] * x1 - b[2] * x2
        feedback: One estimate is negative, and it keeps its sign in the equation.
      - name: Used the standard errors
        key: errors[0] + errors[1] * x1 + errors[2] * x2
        feedback: The standard errors say how uncertain the estimates are. The equation uses the estimates.
  reduced:
    type: expression
    symbols: [x1]
    ask: With $x_2$ held at << held >>, the prediction is a straight line in $x_1$. Write $\hat y$ for that line.
    mistakes:
      - name: Dropped the held input
        key: b[0] + b[1] * x1
        feedback: That is the line for $x_2 = 0$. An input that is held fixed still adds its term.
      - name: Did not multiply by the held value
        key: b[0] + b[2] + b[1] * x1
        feedback: That is the line for $x_2 = 1$. Multiply the coefficient of $x_2$ by << held >>.
  prediction:
    type: number
    ask: Predict << setting.y >> at $x_1 = << at >>$ and $x_2 = << held >>$.
    unit: << setting.unit >>
    mistakes:
      - name: Left out the intercept
        key: b[1] * at + b[2] * held
        feedback: This leaves out the intercept, which is part of every prediction.
      - name: Swapped the inputs
        key: b[0] + b[1] * held + b[2] * at
        when: at != held
        feedback: The two values are swapped. Each one goes with its own coefficient.
solution: |
  Start from the intercept, and add each estimate times its own input. The standard errors play no part.

  $$\hat y = << b[0] >> + << b[1] >>x_1 + << b[2] >>x_2$$

  At $x_2 = << held >>$ the last term is the constant $<< b[2] >> \times << held >> = << b[2] * held >>$. It moves the
  intercept and leaves the slope alone:

  $$\hat y = << b[0] + b[2] * held >> + << b[1] >>x_1$$

  At $x_1 = << at >>$ this gives $<< b[0] + b[2] * held >> + << b[1] >> \times << at >> = << prediction >>$
  << setting.unit >>.
