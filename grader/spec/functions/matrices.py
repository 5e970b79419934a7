"""Matrices"""

from fractions import Fraction

from grader.maths import arithmetic, values
from grader.maths.products import matmul
from grader.maths.values import Value, describe, is_matrix, tidy

# Up to this size cofactors are quicker than elimination, and they also work on symbols.
_SMALL = 3
_MAX_SIZE = 400


def _matrix(value: Value) -> Value:
    if not is_matrix(value):
        raise TypeError(f"a matrix with rows of one length is needed, not {describe(value)}")
    return value


def _square(value: Value) -> Value:
    if len(_matrix(value)) != len(value[0]):
        raise ValueError(f"a square matrix is needed, not {describe(value)}")
    return value


def _cofactor(matrix: Value, i: int, j: int) -> Value:
    minor = tuple([row[:j] + row[j + 1 :] for row in matrix[:i] + matrix[i + 1 :]])
    size = det(minor) if len(minor) > 1 else minor[0][0] if minor else 1
    return tidy(-size) if (i + j) % 2 else size


def _by_reference(name: str, matrix: Value) -> Value:
    """What a function of `reference` gives: exactly, or to 50 digits if an entry is irrational."""
    import reference

    result = tidy(getattr(reference, name)(values.each(values.approximate, matrix), rational=Fraction))
    if not any(map(values.is_symbolic, values.entries(matrix))):
        return result
    return values.each(lambda entry: values.from_ratios([entry.as_integer_ratio()], rounded=True)[0], result)


def det(matrix: Value) -> Value:
    """The determinant."""
    if len(_square(matrix)) == 2:
        (a, b), (c, d) = matrix
        return tidy(a * d + b * -c)
    if len(matrix) <= _SMALL:
        return tidy(sum([entry * _cofactor(matrix, 0, j) for j, entry in enumerate(matrix[0])]))
    return _by_reference("det", matrix)


def adjugate(matrix: Value) -> Value:
    """The inverse times the determinant: for 2×2, the diagonal swapped and the other signs changed."""
    size = range(len(_square(matrix)))
    return tuple([tuple([_cofactor(matrix, j, i) for j in size]) for i in size])


def inverse(matrix: Value) -> Value:
    """The inverse."""
    if len(_square(matrix)) > _SMALL:
        return _by_reference("inverse", matrix)
    if (determinant := det(matrix)) == 0:
        raise ZeroDivisionError("the matrix is singular")
    return arithmetic.divide(adjugate(matrix), determinant)


def solve(matrix: Value, right: Value) -> Value:
    """The x for which `matrix @ x == right`."""
    return matmul(inverse(matrix), right)


def rank(matrix: Value) -> int:
    """The number of independent columns."""
    import reference

    return reference.rank(_matrix(matrix))


def null_space(matrix: Value) -> Value:
    """A list of independent vectors v with `matrix @ v == 0`."""
    import reference

    return tidy(reference.null_space(_matrix(matrix), rational=Fraction))


def identity(size: int) -> Value:
    """The identity matrix."""
    if size > _MAX_SIZE:
        raise OverflowError(f"the limit is {_MAX_SIZE} rows")
    return tuple([tuple([int(i == j) for j in range(size)]) for i in range(size)])


def diagonal(matrix: Value) -> Value:
    """The entries on the diagonal."""
    return tuple([row[i] for i, row in enumerate(_square(matrix))])


def trace(matrix: Value) -> Value:
    """The sum of the diagonal."""
    return tidy(sum(diagonal(matrix)))


def eigenvalues(matrix: Value) -> Value:
    """The eigenvalues of a symmetric 2×2 matrix, the smaller first."""
    if len(_square(matrix)) != 2 or matrix[0][1] != matrix[1][0]:
        raise ValueError("a symmetric 2×2 matrix is needed")
    middle = arithmetic.divide(trace(matrix), 2)
    spread = arithmetic.power(tidy(middle * middle - det(matrix)), values.HALF)
    return arithmetic.subtract(middle, spread), arithmetic.add(middle, spread)


def column(vector: Value) -> Value:
    """A list as a matrix of one column, which prints upright."""
    return tuple([(entry,) for entry in vector])
