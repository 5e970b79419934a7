title: Linear regression
timezone: UTC          # of every date in this course, such as Europe/London
decimal: point         # how 11,800 is read: as 11800 with `point`, as 11.8 with `comma`
paper: a4              # of PDF sheets: `a4` or `letter`
