title: Log responses
# due: 2030-02-01 17:00
exercises:
  - interpret-log-model
  - exponential-or-power
