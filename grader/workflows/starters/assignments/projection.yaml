title: Projection and the hat matrix
# due: 2030-02-01 17:00
exercises:
  - project-onto-columns
  - hat-matrix
  - first-order-conditions
  - own-model
