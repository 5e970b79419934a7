"""A numeric key or mistake as a value: checking its shape, and comparing it with an answer."""

from fractions import Fraction
from itertools import repeat

from grader.answers.rule import Rule
from grader.maths.values import Value, approximate, describe, each, entries, is_matrix, shape
from grader.spec.expression import EvaluationError, Expression

_RATIONAL = frozenset({int, Fraction})
_DIMENSIONS = {"number": 0, "vector": 1, "matrix": 2}


def of_type(kind: str, value: Value, key: Expression) -> Value:
    """The value of `key` as a number, a vector or a matrix. Raises `EvaluationError` if it is not of that `kind`.

    A mistake may have another shape than the key, such as XX' for X'X, but it is still of the same kind.
    """
    if kind == "number" and type(value) in _RATIONAL:
        return value
    if kind == "vector" and type(value) is tuple and value and _RATIONAL.issuperset(map(type, value)):
        return value
    size = shape(value)
    if kind == "vector" and len(size) == 2 and 1 in size:
        value = tuple(entries(value))
        size = shape(value)
    if len(size) != _DIMENSIONS[kind] or 0 in size or (len(size) == 2 and not is_matrix(value)):
        raise EvaluationError(f"`{key.source}` should be a {kind}, not {describe(value)}.", key.place)
    try:
        each(approximate, value)
    except (TypeError, ValueError, ArithmeticError) as error:
        raise key.failure(error) from error
    return each(int, value) if type(next(entries(value))) is bool and set(entries(value)) <= {0, 1} else value


def is_near(answer: Value, key: Value, rule: Rule) -> bool:
    """Whether the answer has the key's shape, and the rule accepts each of its entries."""
    if type(key) is not tuple:
        return rule.accepts(answer, key)
    return len(answer) == len(key) and all(map(is_near, answer, key, repeat(rule)))
