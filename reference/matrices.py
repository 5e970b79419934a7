"""Exact linear algebra on lists of rows."""

from collections.abc import Sequence
from typing import Any

from sympy import QQ, Rational
from sympy.polys.matrices import DomainMatrix
from sympy.polys.matrices.exceptions import DMNonInvertibleMatrixError

from reference.columns import ratio, rows_of
from reference.errors import RankDeficient

MAX_RELATIONS_SHOWN = 5


def rank(rows: Any) -> int:
    return int(_matrix(rows).rank())


def null_space(rows: Any) -> list[list[Rational]]:
    """A basis of the vectors v with Av = 0: one for each column that depends on earlier ones, with a 1 in its place."""
    reduced, pivots = _matrix(rows).rref()
    return _rationals(reduced.nullspace_from_rref(pivots))


def det(rows: Any) -> Rational:
    return QQ.to_sympy(_square(rows).det())


def inverse(rows: Any) -> list[list[Rational]]:
    """The inverse of a square matrix. Raises `RankDeficient` if it has none."""
    matrix = _square(rows)
    try:
        return _rationals(matrix.inv())
    except DMNonInvertibleMatrixError:
        basis = null_space(_rationals(matrix))
        size = matrix.shape[0]
        why = dependencies(basis, [f"column {number}" for number in range(1, size + 1)])
        raise RankDeficient(f"The matrix has no inverse: {why}.", size - len(basis), basis) from None


def dependencies(basis: Sequence[Sequence[Rational]], names: Sequence[str]) -> str:
    """A basis from `null_space` in words, such as "x2 = 3·(Intercept) + x1"."""
    relations = [_relation(vector, names) for vector in basis[:MAX_RELATIONS_SHOWN]]
    if len(basis) > MAX_RELATIONS_SHOWN:
        relations.append(f"and {len(basis) - MAX_RELATIONS_SHOWN} more")
    return "; ".join(relations)


def _relation(vector: Sequence[Rational], names: Sequence[str]) -> str:
    *earlier, (_, dependent) = [(-weight, name) for weight, name in zip(vector, names, strict=True) if weight]
    if not earlier:
        return f"{dependent} is 0 in every row"
    terms = " ".join(f"{'-' if weight < 0 else '+'} {_multiple(abs(weight), name)}" for weight, name in earlier)
    return f"{dependent} = {'-' if terms[0] == '-' else ''}{terms[2:]}"


def _multiple(weight: Rational, name: str) -> str:
    if weight == 1:
        return name
    return f"{weight}·{name}" if max(weight.p, weight.q) < 10**9 else f"{weight.evalf(9)}·{name}"


def _matrix(table: Any) -> DomainMatrix:
    rows = [[QQ.dtype(*ratio(value)) for value in row] for row in rows_of(table)]
    return DomainMatrix(rows, (len(rows), len(rows[0]) if rows else 0), QQ)


def _square(table: Any) -> DomainMatrix:
    matrix = _matrix(table)
    if not matrix.is_square:
        raise ValueError("The matrix must be square, but it is {}×{}.".format(*matrix.shape))
    return matrix


def _rationals(matrix: DomainMatrix) -> list[list[Rational]]:
    return [list(map(QQ.to_sympy, row)) for row in matrix.to_list()]
