"""Drawing variants of an exercise, and checking that every draw is sound."""
