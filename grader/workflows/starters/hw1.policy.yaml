# Your decisions about hw1. Every run of `betahat grade` applies them. The students here are made up.
#
# extensions:
#   ada: 2030-02-08 17:00
# extra_minutes: {ada: 30}      # added to a timed quiz's `time_limit`
# excused: [ben]
# overrides:
#   - {student: cleo, part: 2d, score: 1, reason: Right method shown on paper}
# answers:                      # corrections to what a student typed
#   ada: {2c: 20}
# void: [4b]                    # counts for nobody
# assign:                       # whose a stray file is
#   submissions/unknown/answers.txt: ben
# ignore: [submissions/notes.pdf]
# dismiss: [a1b2c3d4]           # attention items that you have dealt with
# release: true                 # show keys and worked solutions
