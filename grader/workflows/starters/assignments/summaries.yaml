title: Summaries, F tests and intervals
# due: 2030-02-01 17:00
exercises:
  - read-a-summary
  - overall-f-test
  - partial-f-test
  - two-intervals
