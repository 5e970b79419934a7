"""Exact linear algebra on lists of rows."""

from collections.abc import Sequence
from typing import Any

from flint import fmpq, fmpq_mat

from reference.columns import ratio, rows_of
from reference.errors import RankDeficient
from reference.sympy_numbers import RationalType, exact, sympy_rational

MAX_RELATIONS_SHOWN = 5


def rank(rows: Any) -> int:
    """The number of independent columns."""
    return int(_matrix(rows).rank())


def null_space(rows: Any, *, rational: RationalType = sympy_rational) -> list[list[Any]]:
    """A basis of the vectors v with Av = 0: one for each column that depends on earlier ones, with a 1 in its place."""
    reduced, count = _matrix(rows).rref()
    pivots = {next(j for j, entry in enumerate(row) if entry): row for row in reduced.tolist()[:count]}
    places = range(reduced.ncols())
    basis = [
        [-pivots[j][free] if j in pivots else int(j == free) for j in places] for free in places if free not in pivots
    ]
    return _rationals(basis, rational)


def det(rows: Any, *, rational: RationalType = sympy_rational) -> Any:
    """The determinant of a square matrix."""
    return as_rational(_square(rows).det(), rational)


def inverse(rows: Any, *, rational: RationalType = sympy_rational) -> list[list[Any]]:
    """The inverse of a square matrix. Raises `RankDeficient` if it has none."""
    matrix = _square(rows)
    try:
        return _rationals(matrix.inv().tolist(), rational)
    except ZeroDivisionError:
        basis, size = null_space(matrix, rational=rational), matrix.nrows()
        why = dependencies(basis, [f"column {number}" for number in range(1, size + 1)])
        raise RankDeficient(f"The matrix has no inverse: {why}.", size - len(basis), basis) from None


def as_rational(value: fmpq, rational: RationalType) -> Any:
    """One of flint's rationals as the type that the caller wants."""
    return rational(int(value.numerator), int(value.denominator))


def dependencies(basis: Sequence[Sequence[Any]], names: Sequence[str]) -> str:
    """A basis from `null_space` in words, such as "x2 = 3·(Intercept) + x1"."""
    relations = [_relation(vector, names) for vector in basis[:MAX_RELATIONS_SHOWN]]
    if len(basis) > MAX_RELATIONS_SHOWN:
        relations.append(f"and {len(basis) - MAX_RELATIONS_SHOWN} more")
    return "; ".join(relations)


def _relation(vector: Sequence[Any], names: Sequence[str]) -> str:
    *earlier, (_, dependent) = [(-weight, name) for weight, name in zip(vector, names, strict=True) if weight]
    if not earlier:
        return f"{dependent} is 0 in every row"
    terms = " ".join(f"{'-' if weight < 0 else '+'} {_multiple(abs(weight), name)}" for weight, name in earlier)
    return f"{dependent} = {'-' if terms[0] == '-' else ''}{terms[2:]}"


def _multiple(weight: Any, name: str) -> str:
    if weight == 1:
        return name
    return f"{weight}·{name}" if max(ratio(weight)) < 10**9 else f"{exact(weight).evalf(9)}·{name}"


def _matrix(table: Any) -> fmpq_mat:
    rows = rows_of(table)
    return fmpq_mat(len(rows), len(rows[0]) if rows else 0, [fmpq(*ratio(value)) for row in rows for value in row])


def _square(table: Any) -> fmpq_mat:
    matrix = _matrix(table)
    if matrix.nrows() != matrix.ncols():
        raise ValueError(f"The matrix must be square, but it is {matrix.nrows()}×{matrix.ncols()}.")
    return matrix


def _rationals(rows: list[list[fmpq]], rational: RationalType) -> list[list[Any]]:
    return [[as_rational(entry, rational) for entry in row] for row in rows]
