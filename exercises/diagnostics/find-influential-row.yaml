title: Find the row that moves the fit
topics: [diagnostics]
variables:
  # The first three vans are unusual: two in their load, and one in its fuel alone. `order` then hides them among the rest.
  loads: '[between(1500, 1900, step=10), between(1500, 1900, step=10), *between(200, 900, step=10, size=28)] / 1000'
  speeds: between(40, 80, size=30)
  shocks: '[choice([1, -1]) * between(2.2, 3.2), 0, choice([1, -1]) * between(2.4, 3.2), *repeat(0, 27)]'
  fuels: normal(between(5.0, 7.0) + between(2.0, 3.5) * loads + speeds / 25 + shocks, 0.5, places=1)
  order: shuffle(range(30))
  vans: |
    dataset(van=between(1, 8) * 100 + range(1, 31), fuel=[fuels[i] for i in order], load=[loads[i] for i in order],
            speed=[speeds[i] for i in order])
  fit: ols('fuel ~ load + speed', vans)
  remotest: index(fit.leverage, max(fit.leverage))
  worst: index(fit.cooks_distance, max(fit.cooks_distance))
  misfit: index(abs(fit.residuals), max(abs(fit.residuals)))
  refit: ols('fuel ~ load + speed', without(vans, worst))
  cause: choice(['typing', 'other', 'none'])
require:
  - min(fit.coefficients) > 0.005 and min(refit.coefficients) > 0.005
  - sorted(fit.leverage)[-1] > 1.03 * sorted(fit.leverage)[-2]
  - sorted(fit.cooks_distance)[-1] > max(0.5, 1.2 * sorted(fit.cooks_distance)[-2])
files: {vans.csv: vans}
prompt: |
  Each row of `vans.csv` is a diesel van: its number, its `fuel` use in litres per 100 km, its `load` in tonnes and its mean
  `speed` in km/h. The data are made up. Regress `fuel` on `load` and `speed`.
parts:
  beta:
    type: vector
    ask: Give the coefficients.
    key: fit.coefficients
    tolerance: 0.001
    partial: entries
  remotest:
    type: number
    ask: What is the number of the van with the greatest leverage? Take it from the column `van`.
    key: vans.van[remotest]
    mistakes:
      - name: The greatest residual
        key: vans.van[misfit]
        when: misfit != remotest
        feedback: That van has the largest residual. Leverage depends only on the inputs.
  worst:
    type: number
    ask: What is the number of the van with the greatest Cook's distance?
    key: vans.van[worst]
    mistakes:
      - name: The greatest residual
        key: vans.van[misfit]
        when: misfit != worst
        feedback: That van has the largest residual, but Cook's distance weighs leverage too.
      - name: The greatest leverage
        key: vans.van[remotest]
        when: remotest != worst and remotest != misfit
        feedback: That van has the greatest leverage, but Cook's distance weighs the residual too.
  cook:
    type: number
    ask: What is that distance?
    key: max(fit.cooks_distance)
    tolerance: 0.01
  without:
    type: vector
    ask: Give the coefficients when the van with the greatest Cook's distance is left out.
    key: refit.coefficients
    tolerance: 0.001
    partial: entries
    mistakes:
      - name: Left out the row before
        key: ols('fuel ~ load + speed', without(vans, worst - 1)).coefficients
        when: worst > 0
        feedback: You left out the row before it. R counts rows from 1 and Python from 0, so pick the row by its van's number.
        credit: 0.5
  action:
    type: choice
    ask: |
      You look into that van, and find that << 'its fuel use was mistyped. The logbook has the true figure' if cause == 'typing' else
      'it runs on petrol, and was listed by mistake' if cause == 'other' else 'it is a diesel van like the rest, and its figures are right' >>.
      What should you do?
    options:
      - text: Correct the row, fit again, and report the new fit.
        correct: cause == 'typing'
        feedback: That is the step when a value is wrong and the true one is known.
      - text: Leave the row out, and say in the report why you did.
        correct: cause == 'other'
        feedback: That is the step when a row does not belong to the population that is studied, or cannot be mended.
      - text: Keep the row, and report how much the fit depends on it.
        correct: cause == 'none'
        feedback: That is the step when a row is sound. A wrong or foreign row should not stay as it is.
      - text: Delete rows until every Cook's distance is small, and report that fit.
        feedback: Influence is a reason to look into a row, not to delete it. Pruning makes a fit look surer than it is.
solution: |
  In statsmodels, `fit.get_influence()` has `hat_matrix_diag` and `cooks_distance[0]`. In R, use `hatvalues(fit)` and
  `cooks.distance(fit)`.

  << plot(fit.leverage, fit.residuals, lines=[line(0, 0)], x_label='Leverage', y_label='Residual (litres per 100 km)',
          alt='Residual against leverage for the 30 vans. Two have far more leverage than the rest.') >>

  Van << vans.van[remotest] >> has the greatest leverage, << fixed(fit.leverage[remotest], 3) >> against an average of
  $3/30 = 0.1$. Van << vans.van[worst] >> has the greatest Cook's distance, << fixed(fit.cooks_distance[worst], 2) >>, from a
  leverage of << fixed(fit.leverage[worst], 3) >> and a residual of $<< fixed(fit.residuals[worst], 2) >>$.

  << table(['Term', 'All vans', 'Without it'], ['Intercept', 'load', 'speed'], fixed(fit.coefficients, 4), fixed(refit.coefficients, 4)) >>

  Influence says where to look, and what you find there decides what to do.
  << 'The true figure is known, so correct the row and fit again.' if cause == 'typing' else
     'A petrol van is not among those being studied, so leave it out and say so.' if cause == 'other' else
     'This row is sound, so keep it, and tell the reader how much the fit depends on it.' >>
