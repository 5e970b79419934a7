title: An effect that depends on another input
topics: [interactions]
variables:
  setting: |
    choice([
      {'y': 'the yield of a crop', 'unit': 'kg', 'x1': 'fertiliser, in bags', 'x2': 'watering, in hours a week'},
      {'y': 'the daily takings of a stall', 'unit': 'pounds', 'x1': 'the number of staff', 'x2': 'the hours open'},
      {'y': 'the output of a reactor', 'unit': 'grams', 'x1': 'pressure, in bar', 'x2': 'catalyst, in millilitres'},
    ])
  b0: between(30, 90, step=5)
  b1: between(2, 9)
  b2: between(-6, 6, avoid=[0])
  b3: between(-2.5, 2.5, step=0.5, avoid=[0, 1])
  x1: between(2, 6)
  x2: between(2, 5)
  effect: b2 + b3 * x1
  prediction: b0 + b1 * x1 + b2 * x2 + b3 * x1 * x2
require:
  - prediction > 0
verify:
  - effect == design([x1], [x2 + 1], [x1 * (x2 + 1)])[0] @ [b0, b1, b2, b3] - prediction
prompt: |
  A model of << setting.y >>, in << setting.unit >>, is

  $$\hat Y = << b0 >> + << b1 >>X_1 + << b2 >>X_2 + << b3 >>X_1X_2,$$

  where $X_1$ is << setting.x1 >>, and $X_2$ is << setting.x2 >>.
parts:
  effect:
    type: number
    ask: With $X_1$ held at << x1 >>, by how much does $\hat Y$ change when $X_2$ rises by 1? A fall is negative.
    unit: << setting.unit >>
    mistakes:
      - name: Main effect alone
        key: b2
        feedback: That is the effect of $X_2$ only where $X_1 = 0$. The product term changes as well.
      - name: Interaction coefficient alone
        key: b3
        feedback: That is how much the effect of $X_2$ changes with each unit of $X_1$, not the effect itself.
      - name: Did not multiply by the other input
        key: b2 + b3
        feedback: When $X_2$ rises by 1, the product $X_1X_2$ rises by $X_1$, which is << x1 >> here.
      - name: Left out the main effect
        key: b3 * x1
        feedback: That is the change in the product term. The term in $X_2$ alone changes too.
      - name: Wrong main effect
        key: b1 + b3 * x1
        when: b1 != b2
        feedback: It is $X_2$ that changes, so start from the coefficient of $X_2$, not that of $X_1$.
  prediction:
    type: number
    ask: What is $\hat Y$ at $X_1 = << x1 >>$ and $X_2 = << x2 >>$?
    unit: << setting.unit >>
    mistakes:
      - name: Left out the product
        key: b0 + b1 * x1 + b2 * x2
        feedback: The product term is missing.
      - name: Sum in place of the product
        key: b0 + b1 * x1 + b2 * x2 + b3 * (x1 + x2)
        when: x1 + x2 != x1 * x2
        feedback: The last term multiplies the two inputs. It does not add them.
      - name: Product without its coefficient
        key: b0 + b1 * x1 + b2 * x2 + x1 * x2
        feedback: The product $X_1X_2$ has a coefficient of its own.
solution: |
  The terms that hold $X_2$ are $<< b2 >>X_2 + << b3 >>X_1X_2 = (<< b2 >> + << b3 >>X_1)X_2$. The bracket is the effect
  of one more unit of $X_2$. At $X_1 = << x1 >>$ it is

  $$<< b2 >> + << b3 >> \times << x1 >> = << effect >>.$$

  For the prediction, put both values into every term:

  $$\hat Y = << b0 >> + << b1 >> \times << x1 >> + << b2 >> \times << x2 >> + << b3 >> \times << x1 >> \times << x2 >>
  = << prediction >>.$$
