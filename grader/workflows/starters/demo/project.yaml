title: Data project
exercises:
  - analyse-rents      # a data set for each student, and a written report that staff mark
