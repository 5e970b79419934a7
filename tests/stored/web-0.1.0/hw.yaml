exercises: [sums, fit-ols]
counts: best
feedback: at-once
