title: The normal equations
# due: 2030-02-01 17:00
exercises:
  - build-design-matrix
  - normal-equations
  - gradient-and-inverse
  - singular-design
  - dependent-columns
  - own-solver
