title: Which models are linear regressions?
topics: [linearity]
variables:
  linear: |
    [{'f': r'\beta_0 + \beta_1 x + \beta_2 x^2', 'why': '$1$, $x$ and $x^2$'},
     {'f': r'\beta_0 + \beta_1 \log x', 'why': r'$1$ and $\log x$'},
     {'f': r'\beta_0 + \beta_1 x_1 + \beta_2 x_1 x_2', 'why': '$1$, $x_1$ and $x_1 x_2$'},
     {'f': r'\beta_0 + \beta_1 \sqrt{x}', 'why': r'$1$ and $\sqrt{x}$'},
     {'f': r'\beta_0 + \beta_1 / x', 'why': '$1$ and $1/x$'},
     {'f': r'\beta_0 + \beta_1 \sin x + \beta_2 \cos x', 'why': r'$1$, $\sin x$ and $\cos x$'},
     {'f': r'\beta_0 + \beta_1 e^{-x}', 'why': '$1$ and $e^{-x}$'},
     {'f': r'\beta_0 + \beta_1 x_1 / x_2', 'why': '$1$ and $x_1 / x_2$'},
     {'f': r'\beta_0 + \beta_1 (x - 3)^2', 'why': '$1$ and $(x - 3)^2$'},
     {'f': r'\beta_0 + \beta_1 \cdot 2^{x}', 'why': '$1$ and $2^{x}$'},
     {'f': r'\beta_0 + x (\beta_1 + \beta_2 \log x)', 'why': r'$1$, $x$ and $x \log x$'},
     {'f': r'(\beta_0 + \beta_1 x) / (1 + x)', 'why': '$1/(1 + x)$ and $x/(1 + x)$'}]
  nonlinear: |
    [{'f': r'\beta_0 + e^{\beta_1 x}', 'why': r'$\beta_1$ is inside the exponential'},
     {'f': r'\beta_0 + \beta_1 x^{\beta_2}', 'why': r'$\beta_2$ is an exponent'},
     {'f': r'\beta_0 + \beta_1 x / (\beta_2 + x)', 'why': r'$\beta_2$ is in the denominator'},
     {'f': r'\beta_0 + \beta_1 \sin(\beta_2 x)', 'why': r'$\beta_2$ is inside the sine'},
     {'f': r'\beta_0 + \log(\beta_1 + x)', 'why': r'$\beta_1$ is inside the logarithm'},
     {'f': r'\beta_0 + \beta_1 e^{-\beta_2 x}', 'why': r'$\beta_2$ is inside the exponential'},
     {'f': r'1 / (\beta_0 + \beta_1 x)', 'why': 'both parameters are in the denominator'},
     {'f': r'\beta_0 + \sqrt{\beta_1 + x}', 'why': r'$\beta_1$ is under the root'},
     {'f': r'\beta_0 + \beta_1 x_1 + \beta_1^2 x_2', 'why': r'$\beta_1$ appears both alone and squared'},
     {'f': r'\beta_0 + \beta_1 x_1 + \beta_0 \beta_1 x_2', 'why': 'two parameters are multiplied together'},
     {'f': r'\beta_0 + \beta_1 x_1 + \log(x_2 + \beta_2)', 'why': r'$\beta_2$ is inside the logarithm'}]
  true_count: between(2, 4)
  picks: '[*sorted(sample(range(len(linear)), true_count)), *sorted(sample(range(len(nonlinear)), 6 - true_count))]'
  models: '[(linear if place < true_count else nonlinear)[pick] for place, pick in enumerate(picks)]'
  reasons: |
    [f'Linear: the columns of $X$ are {model.why}.' if place < true_count else f'Not linear: {model.why}.'
     for place, model in enumerate(models)]
prompt: |
  In each model below, the $\beta$s are unknown parameters, the inputs are positive numbers, and $\varepsilon$ is the
  error.
parts:
  models:
    type: choice
    ask: Which are linear regressions as they stand, with no change to $y$ or to the parameters?
    multiple: true
    points: 2
    options:
      - {text: '$y = << models[0].f >> + \varepsilon$', correct: true}
      - {text: '$y = << models[1].f >> + \varepsilon$', correct: true}
      - {text: '$y = << models[2].f >> + \varepsilon$', correct: true_count > 2, feedback: '<< reasons[2] >>'}
      - {text: '$y = << models[3].f >> + \varepsilon$', correct: true_count > 3, feedback: '<< reasons[3] >>'}
      - {text: '$y = << models[4].f >> + \varepsilon$', feedback: '<< reasons[4] >>'}
      - {text: '$y = << models[5].f >> + \varepsilon$', feedback: '<< reasons[5] >>'}
solution: |
  "Linear" is about the parameters, not the shape of the curve. Each parameter must simply multiply a column that can
  be worked out from the inputs alone, and the results must be added.

  - $<< models[0].f >>$. << reasons[0] >>
  - $<< models[1].f >>$. << reasons[1] >>
  - $<< models[2].f >>$. << reasons[2] >>
  - $<< models[3].f >>$. << reasons[3] >>
  - $<< models[4].f >>$. << reasons[4] >>
  - $<< models[5].f >>$. << reasons[5] >>
