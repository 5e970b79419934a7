title: Diagnostics
# due: 2030-02-01 17:00
exercises:
  - leverage-and-influence
  - find-influential-row
  - variance-inflation
  - read-quantile-plot
