exercises: [sums]
time_limit: 1000000
attempts: 1
