title: Ridge regression
# due: 2030-02-01 17:00
exercises:
  - ridge-by-hand
  - ridge-on-data
