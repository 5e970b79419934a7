title: Gradient descent
# due: 2030-02-01 17:00
exercises:
  - gradient-step
  - mini-batch-step
  - step-size-bound
  - feature-scaling
  - solving-cost
  - own-descent
