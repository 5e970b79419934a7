title: Assumptions and inference
# due: 2030-02-01 17:00
exercises:
  - ols-assumptions
  - error-variance
  - slope-standard-error
  - coefficient-t-test
  - confidence-interval
