title: Writing solvers
# due: 2030-02-01 17:00
exercises:
  - line-from-sums
  - fit-ols
  - predict-and-score
  - detect-rank-deficiency
