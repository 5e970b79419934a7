title: Dummy variables
# due: 2030-02-01 17:00
exercises:
  - count-dummies
  - encode-dummies
  - change-baseline
  - dummy-trap
  - parallel-lines
  - own-design-matrix
