"""Paper exams: where each box was printed, and what a scan shows in it."""
