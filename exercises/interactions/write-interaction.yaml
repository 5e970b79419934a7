title: Write a model with an interaction
topics: [interactions]
symbols: [b0, b1, b2, b3, b4, x1, x2, x3]
variables:
  setting: |
    choice([
      {'y': 'the weekly sales of a shop', 'unit': 'hundreds of pounds',
       'inputs': ['the number of staff', 'the number of window displays', 'the number of special offers']},
      {'y': 'the height of a seedling', 'unit': 'mm',
       'inputs': ['the daily hours of lamp light', 'the grams of feed', 'the number of waterings a week']},
      {'y': 'the strength of a glued joint', 'unit': 'newtons',
       'inputs': ['the hours of clamping', 'the grams of glue', 'the minutes of sanding']},
    ])
  # The input whose effect varies, the input that it varies with, and the one that takes no part.
  order: shuffle(range(3))
  i: order[0]
  j: order[1]
  k: order[2]
  b: '[between(40, 90, step=5), *sample(range(2, 10), 3), between(-1.5, 2.5, step=0.5, avoid=[0, 1])]'
  at: sample(range(2, 7), 3)
  inputs: '[x1, x2, x3]'
  additive: b0 + b1 * x1 + b2 * x2 + b3 * x3
  product: inputs[i] * inputs[j]
  model: additive + b4 * product
  fitted: subs(model, b0=b[0], b1=b[1], b2=b[2], b3=b[3], b4=b[4])
  effect: diff(fitted, inputs[j])
  prediction: subs(fitted, x1=at[0], x2=at[1], x3=at[2])
  main: b[:4] @ [1, *at]
  true_count: between(1, 3)
  shown: '[*sample(range(4), true_count), *sample(range(4, 8), 4 - true_count)]'
verify:
  - prediction == design([at], [at[i] * at[j]])[0] @ b
prompt: |
  A model predicts << setting.y >>, in << setting.unit >>, from

  - $x_1$, << setting.inputs[0] >>;
  - $x_2$, << setting.inputs[1] >>;
  - $x_3$, << setting.inputs[2] >>.

  It starts as $\hat y = b_0 + b_1x_1 + b_2x_2 + b_3x_3$. The analyst then comes to believe that the effect of one more
  unit of $x_{<< i + 1 >>}$ changes at a steady rate with $x_{<< j + 1 >>}$, and adds the usual single term to allow
  for it, with coefficient $b_4$.
parts:
  model:
    type: expression
    ask: Write the whole right-hand side of the new model.
    mistakes:
      - name: Product without its coefficient
        key: additive + product
        feedback: The new term needs a coefficient of its own, so that the data can say how strong the interaction is.
      - name: Sum in place of the product
        key: additive + b4 * inputs[i] + b4 * inputs[j]
        feedback: A sum only adds to the two slopes that are already there. Neither effect would depend on the other input.
      - name: Main effects dropped
        key: b0 + [b1, b2, b3][k] * inputs[k] + b4 * product
        feedback: Keep each input's own term. Without it, that input could have no effect when the other is 0.
      - name: The new term alone
        key: b4 * product
        feedback: That is the new term. Add it to the terms that the model already has.
        credit: 0.5
  effect:
    type: expression
    ask: |
      Least squares gives $b_0 = << b[0] >>$, $b_1 = << b[1] >>$, $b_2 = << b[2] >>$, $b_3 = << b[3] >>$ and
      $b_4 = << b[4] >>$. With these numbers, write the change in $\hat y$ when $x_{<< j + 1 >>}$ rises by 1 and the
      other inputs are held fixed.
    symbols: [x1, x2, x3]
    simplified: true
    mistakes:
      - name: Main effect alone
        key: b[j + 1]
        feedback: That is the effect only where $x_{<< i + 1 >>} = 0$. The new term changes as well.
      - name: Left out the main effect
        key: b[4] * inputs[i]
        feedback: That is the change in the new term. The term in $x_{<< j + 1 >>}$ alone changes too.
      - name: Effect of the other input
        key: b[i + 1] + b[4] * inputs[j]
        feedback: That is the effect of $x_{<< i + 1 >>}$. Here it is $x_{<< j + 1 >>}$ that rises.
      - name: Wrong main effect
        key: b[i + 1] + b[4] * inputs[i]
        feedback: It is $x_{<< j + 1 >>}$ that rises, so start from its own coefficient.
  prediction:
    type: number
    ask: What does that fit predict at $x_1 = << at[0] >>$, $x_2 = << at[1] >>$ and $x_3 = << at[2] >>$?
    unit: << setting.unit >>
    mistakes:
      - {name: Left out the product, key: main, feedback: The new term is missing.}
      - name: Sum in place of the product
        key: main + b[4] * (at[i] + at[j])
        feedback: The new term multiplies the two inputs. It does not add them.
      - name: Product without its coefficient
        key: main + at[i] * at[j]
        feedback: The new term has a coefficient of its own.
  statements:
    type: choice
    ask: Which are true of the new model?
    multiple: true
    options:
      - {when: 0 in shown, correct: true, text: It is linear in its coefficients.}
      - {when: 1 in shown, correct: true, text: Its design matrix has five columns.}
      - {when: 2 in shown, correct: true, text: 'The effect of $x_{<< k + 1 >>}$ is the same whatever the other inputs are.'}
      - {when: 3 in shown, correct: true, text: Its RSS cannot be above that of the first model on the same data.}
      - when: 4 in shown
        text: It is no longer a linear regression.
        feedback: The new term is one more column of $X$, times a coefficient. The model is as linear in those as before.
      - when: 5 in shown
        text: The normal equations cannot fit it, so an iterative method is needed.
        feedback: The new term is one more column of $X$, and the same equations fit it.
      - when: 6 in shown
        text: It makes sense only if $x_{<< i + 1 >>}$ and $x_{<< j + 1 >>}$ are correlated.
        feedback: An interaction is about how inputs act on the response. It can occur whether or not they are correlated.
      - when: 7 in shown
        text: Its $b_0$, $b_1$, $b_2$ and $b_3$ must equal those of the first model.
        feedback: All the coefficients are fitted together, so a new column usually changes the old ones.
solution: |
  The effect of $x_{<< i + 1 >>}$ should be $b_{<< i + 1 >>} + b_4x_{<< j + 1 >>}$, which takes a product term with its
  own coefficient:

  $$\hat y = b_0 + b_1x_1 + b_2x_2 + b_3x_3 + b_4<< product >>.$$

  In the fit, the terms that hold $x_{<< j + 1 >>}$ are $(<< effect >>)\,x_{<< j + 1 >>}$. The bracket is the change in
  $\hat y$ for one more unit of $x_{<< j + 1 >>}$: an interaction works both ways.

  At the given values the first four terms come to $<< b[0] >> + << products(b[1:4], at) >> = << main >>$, so

  $$\hat y = << main >> + << b[4] >> \times << at[i] >> \times << at[j] >> = << prediction >>.$$

  The product is just a fifth column of $X$, whether or not the two inputs are correlated. The model is still linear in
  its coefficients, and the normal equations fit all five afresh. Setting $b_4 = 0$ gives back the first model, so the
  RSS cannot rise. As $x_{<< k + 1 >>}$ is not in the product, its effect is always << b[k + 1] >>.
