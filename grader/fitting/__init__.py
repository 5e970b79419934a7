"""Model formulas, for `betahat fit` and for specs: from a formula and data, through terms and a design, to a fit."""
