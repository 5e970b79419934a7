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


@pytest.mark.parametrize("df", [(1, 1), (1, 200), (2, 194), (5, 3), (40, 1), (150, 100_000)])
def test_f_agrees_with_scipy(df):
    for f in 1e-6, 0.3, 1, 2.5, 8:
        assert float(reference.f_p_value(f, *df)) == pytest.approx(stats.f.sf(f, *df), rel=1e-8, abs=0)
        assert float(reference.f_cdf(f, *df)) == pytest.approx(stats.f.cdf(f, *df), rel=1e-8, abs=1e-300)
    for p in 1e-9, 0.05, 0.5, 0.95, 0.999:
        quantile = reference.f_quantile(p, *df)
        assert float(quantile) == pytest.approx(stats.f.ppf(p, *df), rel=1e-7, abs=0)
        assert abs(reference.f_cdf(quantile, *df) / reference.exact(p) - 1) < 1e-35
    assert (float(reference.f_p_value(0, *df)), float(reference.f_cdf(-1, *df))) == (1, 0)


def test_a_tiny_p_value_of_f_keeps_its_digits():
    """With 2 degrees of freedom on top, the tail is (1 + 2F/df)^(-df/2)."""
    assert abs(reference.f_p_value(10**6, 2, 200) * 10_001**100 - 1) < 1e-38


def test_the_normal_agrees_with_scipy():
    for z in -30, -1.96, 0, 0.5, 9:
        assert float(reference.normal_cdf(z)) == pytest.approx(stats.norm.cdf(z), rel=1e-12, abs=0)
    for p in 1e-200, 0.025, 0.5, 0.9, 1 - 1e-12:
        assert float(reference.normal_quantile(p)) == pytest.approx(stats.norm.ppf(p), rel=1e-12, abs=0)
