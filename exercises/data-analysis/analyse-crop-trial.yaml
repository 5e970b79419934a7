title: Do three varieties respond alike to nitrogen?
topics: [data-analysis]
variables:
  varieties: ['Amber', 'Bronze', 'Copper']
  # Each variety has three plots at each of eight doses, laid out at random.
  layout: shuffle(range(72))
  variety: '[varieties[plot % 3] for plot in layout]'
  nitrogen: 2 + 2 * (layout // 9)
  extra: choice([0, 1]) * choice([1, -1]) * sample([0.9, 1.1, 0.3, 0], 2)
  harvest: |
    normal(between(40, 55) + lookup(variety, varieties[1:], between(-8, 8, size=2))
           + (between(1.6, 2.4) + lookup(variety, varieties[1:], extra)) * nitrogen, between(4.0, 5.5), places=1)
  plots: dataset(harvest, nitrogen, variety)
  parallel: ols('harvest ~ nitrogen + variety', plots)
  separate: ols('harvest ~ nitrogen * variety', plots)
  test: compare(parallel, separate)
  reject: test.p_value < 0.05
  chosen: separate if reject else parallel
  other: parallel if reject else separate
  case: "{'nitrogen': choice([3, 5, 13, 15]), 'variety': choice(varieties)}"
  beta: separate.coefficients
  products: "[beta['nitrogen:varietyBronze'], beta['nitrogen:varietyCopper']]"
  slopes: beta['nitrogen'] + [0, *products]
  interval: chosen.confidence_interval(case)
require:
  - test.p_value > 0.0001 and abs(test.p_value - 0.05) > 0.01 and min(abs(beta)) > 0.02
files: {plots.csv: plots}
prompt: |
  In a field trial, 72 plots were each given a `variety` of wheat and a dose of `nitrogen`, at random. `plots.csv` gives the dose
  in grams per square metre, and the `harvest` in kg per plot. The data are made up.

  Fit two models of `harvest`, with Amber as the baseline: **parallel lines**, on `nitrogen` and `variety`; and **separate
  lines**, which adds their interaction. Where a part asks for several numbers, you
  may paste them as your software prints them, such as the output of `params` or `coef()`.
parts:
  beta:
    type: vector
    ask: Give the coefficients of the model with separate lines.
    tolerance: 0.005
    partial: entries
    points: 2
  slopes:
    type: vector
    ask: In that model, what is the slope on `nitrogen` for each variety?
    labels: varieties
    tolerance: 0.01
    partial: entries
    mistakes:
      - name: The interactions alone
        key: "[beta['nitrogen'], *products]"
        feedback: An interaction's coefficient is a difference from the baseline's slope. Add that slope to it.
        credit: 0.25
  f:
    type: number
    ask: Test whether the three slopes are equal. What is the $F$ statistic?
    key: test.f
    tolerance: 0.01
    mistakes:
      - name: The overall test
        key: separate.f_statistic
        feedback: That tests all the coefficients but the intercept. Compare the two models with each other.
      - name: Not divided by the number of terms
        key: 2 * test.f
        feedback: The interaction has two coefficients, so divide the fall in RSS by 2.
  p_value:
    type: number
    ask: What is the p-value of that test?
    key: test.p_value
  interval:
    type: vector
    ask: |
      Keep the separate lines if the test rejects at the 5% level, and otherwise the parallel ones. From that model, give a 95%
      interval for the mean harvest of all plots of << case.variety >> with a dose of << case.nitrogen >>.
    unit: kg
    tolerance: 0.02
    points: 2
    mistakes:
      - name: The prediction interval
        key: chosen.prediction_interval(case)
        feedback: That is for one plot. The mean of all such plots needs a confidence interval.
        credit: 0.25
      - name: The other model
        key: other.confidence_interval(case)
        feedback: That is from the other model. The separate lines are kept only if the p-value is below 0.05.
        credit: 0.5
  report:
    type: text
    ask: |
      Plot the residuals of the model that you kept. Then write four or five sentences for a farmer: how the harvest responds to
      nitrogen, whether that depends on the variety, and whether the model can be trusted. The farmer also asks whether a dose of
      40 would be better still.
    answer: |
      << f'There is evidence that the response depends on the variety (p = {fixed(test.p_value, 4)}). Each extra gram per square metre adds on average {fixed(slopes[0], 2)} kg a plot for Amber, {fixed(slopes[1], 2)} for Bronze and {fixed(slopes[2], 2)} for Copper.' if reject else
         f'There is no clear evidence that the response depends on the variety (p = {fixed(test.p_value, 4)}), though small differences are possible. Each extra gram per square metre adds on average {fixed(parallel.coefficients[1], 2)} kg a plot.' >>
      As the doses were given at random, it is fair to say that the nitrogen causes this gain. The residuals show no strong bend
      or funnel, so straight lines serve for the doses that were tried. Those ran only from 2 to 16, and the trial says nothing
      about 40, where the gain may level off or reverse.
    rubric:
      response:
        text: |
          << 'Finds evidence that the slopes differ, and gives them with their units' if reject else
             'Finds no clear evidence that the slopes differ, and gives the common slope with its units' >>
      residuals: {text: 'Says what the residual plot shows of bends or uneven spread, and what follows for the model'}
      range: {text: 'Declines to predict at 40, which is far outside the doses that were tried'}
solution: |
  The formulas are `harvest ~ nitrogen + variety` and `harvest ~ nitrogen * variety`, in statsmodels and in R. The second gives:

  << summary(separate) >>

  Amber's slope is the coefficient of `nitrogen`. Add each interaction to it for the others, which gives $<< fixed(slopes, 3) >>$.

  << plot(nitrogen, harvest, groups=variety, x_label='Nitrogen (g per square metre)', y_label='Harvest (kg)',
          lines=[line(separate.predict({'nitrogen': 0, 'variety': name}), slope, name) for name, slope in zip(varieties, slopes)],
          alt='Harvest against nitrogen, with a fitted line for each variety.') >>

  Comparing the models with `anova_lm` or `anova` gives $F << about(test.f, 2) >>$ on 2 and 66 degrees of freedom, and a p-value of
  << fixed(test.p_value, 4) >>. So keep the << 'separate' if reject else 'parallel' >> lines. The question is about a mean, so it needs
  their confidence interval, $<< fixed(interval, 2) >>$.

  << plot(chosen.fitted, chosen.residuals, lines=[line(0, 0)], x_label='Fitted harvest (kg)', y_label='Residual (kg)',
          alt='Residuals against fitted values for the model that was kept.') >>
