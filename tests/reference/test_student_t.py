import pytest
from scipy import stats
from sympy import Rational, pi, sqrt, tan

import reference


@pytest.mark.parametrize("df", [1, 2, 7, 196, 100_000])
def test_agrees_with_scipy(df):
    for t in -30, -2, 0, 0.001, 4:
        assert float(reference.t_cdf(t, df)) == pytest.approx(stats.t.cdf(t, df), rel=1e-9, abs=0)
    for p in 1e-9, 0.3, 0.5, 0.975:
        assert float(reference.t_quantile(p, df)) == pytest.approx(stats.t.ppf(p, df), rel=1e-9)


@pytest.mark.parametrize("p", [Rational(39, 40), Rational(1, 10**30), Rational(1, 2) + Rational(1, 10**90)])
def test_forty_digits_of_the_closed_forms(p):
    for df, expected in (1, tan(pi * (p - Rational(1, 2)))), (2, (2 * p - 1) / sqrt(2 * p * (1 - p))):
        expected = expected.evalf(150)
        assert abs(reference.t_quantile(p, df) / expected - 1) < 1e-39
        assert abs(reference.t_cdf(expected, df) / p - 1) < 1e-39


@pytest.mark.parametrize(("p", "df"), [(0, 5), (1, 5), (0.9, 0)])
def test_out_of_range(p, df):
    with pytest.raises(reference.Undefined):
        reference.t_quantile(p, df)
