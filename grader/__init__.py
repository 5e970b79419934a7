"""betahat: randomised exercises, exact marking and confined code grading."""
