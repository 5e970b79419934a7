title: Simple regression
# due: 2030-02-01 17:00
exercises:
  - line-from-data
  - residuals-of-a-line
  - missing-residuals
  - split-sums-of-squares
  - {pick: 1, from: [slope-from-correlation, regress-x-on-y]}
