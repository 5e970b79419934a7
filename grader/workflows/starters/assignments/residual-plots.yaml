title: Residual plots
# due: 2030-02-01 17:00
exercises:
  - read-residual-plot
  - compare-residual-plots
