title: Interactions
# due: 2030-02-01 17:00
exercises:
  - interaction-effect
  - write-interaction
  - slopes-by-group
  - own-design-matrix
