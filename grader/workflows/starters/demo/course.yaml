title: Linear regression (a demo; everyone in it is made up)
timezone: UTC
gradebook:
  - {name: Homework, assignments: [hw1], weight: 40}
  - {name: Data project, assignments: [project], weight: 60}
