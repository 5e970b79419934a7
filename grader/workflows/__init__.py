"""The body of each command that works on a course."""
