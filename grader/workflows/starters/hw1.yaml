title: Homework 1
# due: 2030-02-01 17:00
exercises:             # `betahat list` shows them all
  - predict-sales
  - {use: normal-equations, points: 4}
  - {pick: 1, from: [count-dummies, singular-design]}
  - interaction-effect
  - own-solver
