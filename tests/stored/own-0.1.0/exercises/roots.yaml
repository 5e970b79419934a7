title: Roots and logarithms of many numbers
variables:
  x: between(2, 30, size=20)
  y: normal(10, 3, size=20, places=1)
  roots: sqrt(x)
  z: centred(x) / sd(x)
  fit: ols(x, y)
files: {points.csv: "table(['x', 'y'], x, y)"}
prompt: |
  The roots are $<< roots >>$, and the scores $<< z >>$, with a third of their variance << variance(z) / 3 >>.

  << table(['x', 'log', 'exp', 'square'], x, log(x), exp(x / 10), roots**2 / 7) >>

  << plot(log(x), y / sd(y), lines=[line(1, sqrt(2))], alt='Scaled y against log x.') >>

  The residuals over sigma start << (fit.residuals / fit.sigma)[0] >>, and t is << t_quantile(0.975, 18) >>.
parts:
  total: {type: number, ask: Add up the roots., key: sum(roots), places: 3}
  whole: {type: number, ask: Add up the whole parts of their squares., key: sum(floor(roots**2))}
  exact: {type: number, ask: Give the first root exactly., key: 'roots[0]', exact: true}
  margin: {type: number, ask: Give the margin., key: 't_quantile(0.975, fit.df) * fit.standard_errors[1]', places: 4}
  which:
    type: choice
    ask: Which is the first logarithm?
    options: [{text: '$<< log(x)[0] >>$', correct: true}, '$<< log(x + 1)[0] >>$']
