title: Data analysis
# due: 2030-02-01 17:00
# Each exercise ends with a written part, which staff mark.
exercises:
  - analyse-rents
  - analyse-wages
  - analyse-crop-trial
