"""Every worked number of the course texts."""

import pytest
from sympy import Matrix, Rational, sqrt

import reference

x, y = [0, 1, 2, 3], [1, 3, 2, 6]


def exactly(*texts):
    return [Rational(text) for text in texts]


@pytest.mark.parametrize(
    ("x", "y", "gram", "moments", "determinant", "coefficients"),
    [
        ([1, 2, 3, 4, 5], [2, 4, 5, 4, 5], [[5, 15], [15, 55]], [20, 66], 50, ["2.2", "0.6"]),
        (x, y, [[4, 6], [6, 14]], [12, 25], 20, ["0.9", "1.4"]),
    ],
)
def test_normal_equations(x, y, gram, moments, determinant, coefficients):
    X, fit = Matrix(reference.design(x)), reference.fit(x, y)
    (a, b), (c, d) = gram
    assert ((X.T * X).tolist(), list(X.T * Matrix(y))) == (gram, moments)
    assert reference.det(gram) == determinant
    assert fit.gram_inverse == reference.inverse(gram) == (Matrix([[d, -b], [-c, a]]) / determinant).tolist()
    assert fit.coefficients == exactly(*coefficients)


def test_everything_about_the_four_point_line():
    fit = reference.fit(x, y)
    assert fit.fitted == exactly("0.9", "2.3", "3.7", "5.1")
    assert fit.residuals == exactly("0.1", "0.7", "-1.7", "0.9")
    assert [fit.tss, fit.ess, fit.rss, fit.r_squared] == exactly("14", "9.8", "4.2", "0.7")
    assert [fit.df, fit.sigma2, fit.adjusted_r_squared] == exactly("2", "2.1", "0.55")
    assert [fit.hat[i][i] for i in range(4)] == exactly("0.7", "0.3", "0.3", "0.7")
    assert fit.standard_errors == [sqrt(Rational("1.47")), sqrt(Rational("0.42"))]
    assert [round(float(value), 3) for value in (fit.t[1], fit.p_values[1])] == [2.160, 0.163]
    assert fit.predict(["1.5"]) == [3]
    assert reference.fit(y, x).coefficients[1] == Rational("0.5")
    assert reference.fit(x, y, intercept=False).coefficients == [Rational(25, 14)]


def test_predicted_sales():
    fit = reference.fit([[0, 0], [1, 0], [0, 1]], [3, "3.05", "3.19"])
    assert fit.predict([[100, 20]]) == exactly("11.8")


@pytest.mark.parametrize(("baseline", "expected"), [(None, [500, 120, 50]), ("South", [620, -120, -70])])
def test_baselines(baseline, expected):
    regions = ["West", "East", "South"] * 2
    fit = reference.fit(reference.dummies(regions, baseline), [540, 490, 600, 560, 510, 640])
    assert fit.coefficients == expected
    assert fit.fitted == [550, 500, 620] * 2


def test_parallel_lines():
    regions = reference.dummies(["East", "West", "South", "East"], levels=["East", "West", "South"])
    fit = reference.fit(reference.design(regions, [0, 0, 0, 10], intercept=False), [300, 350, 420, 340])
    assert (fit.coefficients, fit.predict([[0, 1, 40]])) == ([300, 50, 120, 4], [580])


def test_five_levels_take_four_dummies():
    assert len(reference.dummies("abcde")[0]) == 4


def test_effect_under_interaction():
    first, second = [0, 1, 0, 1], [0, 0, 1, 1]
    X = reference.design(first, second, reference.interaction(first, second), intercept=False)
    fit = reference.fit(X, [10, 13, 8, "12.5"])
    assert fit.coefficients == exactly("10", "3", "-2", "1.5")
    assert fit.predict([[2, 3, 6], [2, 4, 8]]) == [19, 20]


def test_sixty_inputs_on_fifty_rows():
    X = [[int(row == column) for column in range(60)] for row in range(50)]
    with pytest.raises(reference.RankDeficient, match=r"too few rows \(50\) .* \(61\)") as caught:
        reference.fit(X, range(50))
    assert (caught.value.rank, len(caught.value.null_space)) == (50, 11)


def test_newspaper_loses_its_slope(outside_data):
    lines = (outside_data / "isl" / "Advertising.csv").read_text().split()[1:]
    rows = [line.split(",")[1:] for line in lines]
    sales = [row[3] for row in rows]
    alone, together = reference.fit([row[2] for row in rows], sales), reference.fit([row[:3] for row in rows], sales)
    assert [round(float(fit.coefficients[-1]), 3) for fit in (alone, together)] == [0.055, -0.001]
