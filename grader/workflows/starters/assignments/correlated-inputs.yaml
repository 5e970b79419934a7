title: Correlated inputs
# due: 2030-02-01 17:00
exercises:
  - add-a-second-input
  - borrowed-slope
  - fit-in-numpy
