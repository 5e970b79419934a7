title: Linearity in the parameters
# due: 2030-02-01 17:00
exercises:
  - linear-in-parameters
  - fit-a-curve
