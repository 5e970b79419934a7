"""`betahat fit`: a formula and a table, through terms and a design, to a table of coefficients."""
