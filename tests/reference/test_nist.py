"""NIST's Statistical Reference Datasets for linear least squares, against their certified 15 digits."""

import re
from decimal import Context, Decimal

import pytest

import reference

NAMES = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley", *(f"Wampler{number}" for number in range(1, 6))]


def rounded(value):
    return Context(prec=15).create_decimal(str(value.evalf(50)))


@pytest.mark.parametrize("name", NAMES)
def test_every_certified_digit(outside_data, name):
    lines = (outside_data / "nist" / f"{name}.dat").read_text().splitlines()
    certificate = "\n".join(lines[30:60])
    powers, estimates, errors = zip(*re.findall(r"B(\d+) +(\S+) +(\S+)", certificate), strict=True)
    table = [line.split() for line in lines[60:] if line.strip()]
    y, X = [row[0] for row in table], [row[1:] for row in table]
    if len(X[0]) == 1:
        X = reference.powers(X, int(powers[-1]))

    fit = reference.fit(X, y, intercept=powers[0] == "0")

    assert list(map(rounded, fit.coefficients)) == list(map(Decimal, estimates))
    assert list(map(rounded, fit.standard_errors)) == list(map(Decimal, errors))
    assert rounded(fit.r_squared) == Decimal(re.search(r"R-Squared +(\S+)", certificate)[1])
    explained, f = re.search(r"Regression +\d+ +(\S+) +\S+ +(\S+)", certificate).groups()
    assert rounded(fit.ess) == rounded(sum(fit.sequential_squares[fit.intercept :])) == Decimal(explained)
    if f == "Infinity":
        with pytest.raises(reference.Undefined, match="perfect"):
            fit.f_statistic  # noqa: B018
    else:
        assert rounded(fit.f_statistic) == Context(prec=15).create_decimal(f)
    assert rounded(fit.sigma) == Decimal(re.search(r"Standard Deviation +(\d\S+)", certificate)[1])
