title: Choosing a model
# due: 2030-02-01 17:00
exercises:
  - choose-a-model
  - leave-one-out
  - training-and-test-error
