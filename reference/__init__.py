"""Exact least squares: every input is taken at its exact value, and results are sympy numbers by default."""

from reference.columns import Column
from reference.comparison import PartialFTest, compare
from reference.designs import design, dummies, interaction, powers
from reference.distributions import (
    f_cdf,
    f_p_value,
    f_quantile,
    normal_cdf,
    normal_quantile,
    p_value,
    t_cdf,
    t_quantile,
)
from reference.errors import RankDeficient, Undefined
from reference.least_squares import Fit, fit
from reference.matrices import det, inverse, null_space, rank
from reference.penalised import RidgeFit, ridge
from reference.sympy_numbers import exact, sqrt

__all__ = [
    "Column",
    "Fit",
    "PartialFTest",
    "RankDeficient",
    "RidgeFit",
    "Undefined",
    "compare",
    "design",
    "det",
    "dummies",
    "exact",
    "f_cdf",
    "f_p_value",
    "f_quantile",
    "fit",
    "interaction",
    "inverse",
    "normal_cdf",
    "normal_quantile",
    "null_space",
    "p_value",
    "powers",
    "rank",
    "ridge",
    "sqrt",
    "t_cdf",
    "t_quantile",
]
