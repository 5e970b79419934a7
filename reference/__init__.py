"""Exact least squares: every input is taken at its exact value, and every result is a sympy number."""

from reference.columns import Column, exact
from reference.designs import design, dummies, interaction, powers
from reference.errors import RankDeficient, Undefined
from reference.least_squares import Fit, fit
from reference.matrices import det, inverse, null_space, rank
from reference.roots import sqrt
from reference.student_t import p_value, t_cdf, t_quantile

__all__ = [
    "Column",
    "Fit",
    "RankDeficient",
    "Undefined",
    "design",
    "det",
    "dummies",
    "exact",
    "fit",
    "interaction",
    "inverse",
    "null_space",
    "p_value",
    "powers",
    "rank",
    "sqrt",
    "t_cdf",
    "t_quantile",
]
