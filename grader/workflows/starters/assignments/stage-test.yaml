title: Stage test
# due: 2030-02-01 17:00
# time_limit: 90         # minutes, in the web app
# attempts: 1
exercises:
  - predict-sales
  - {pick: 1, from: [line-from-data, slope-from-correlation]}
  - normal-equations
  - singular-design
  - borrowed-slope
  - {pick: 1, from: [change-baseline, parallel-lines]}
  - interaction-effect
  - read-residual-plot
  - coefficient-t-test
  - gradient-step
