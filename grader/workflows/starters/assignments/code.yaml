title: Writing solvers
# due: 2030-02-01 17:00
exercises:
  - own-solver
  - own-design-matrix
  - own-model
  - own-descent
