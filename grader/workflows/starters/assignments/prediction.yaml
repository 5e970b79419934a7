title: Prediction and interpretation
# due: 2030-02-01 17:00
exercises:
  - predict-sales
  - interpret-coefficient
  - write-fitted-equation
  - change-units
