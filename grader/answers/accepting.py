"""Judging an answer by a part's `accept` condition, where many answers are right."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from grader.answers.rule import EXACT, Rule
from grader.maths.arithmetic import multiply, power
from grader.maths.values import HALF, Rational, Value, each, shape, tidy
from grader.spec.expression import EvaluationError, Expression
from grader.spec.scope import Naming, Scope

_JUDGES_SHAPE = re.compile(r"\blen\( ?answer\b|\banswer\.shape\b")
_SIMPLE = 10_000


def holds(condition: Expression, scope: Scope, answer: Value) -> bool:
    """Whether the condition holds with this value as `answer`."""
    return condition.holds(Naming(scope, {"answer": answer}))


def admits(condition: Expression, scope: Scope, answer: Value, key: Value, rule: Rule) -> bool:
    """Whether the condition accepts the answer, which needs the key's shape unless the condition judges that too."""
    if shape(answer) != shape(key) and not _JUDGES_SHAPE.search(condition.source):
        return False
    for meant in dict.fromkeys(_meanings(answer, rule)):
        try:
            if holds(condition, scope, meant):
                return True
        except EvaluationError:
            # Unless the key fails too, it is the answer that does not fit the condition.
            holds(condition, scope, key)
    return False


def _meanings(answer: Value, rule: Rule) -> Iterator[Value]:
    """The answer, and the exact values for which it may stand, in floating point or rounded as told."""
    yield answer
    yield each(_without_noise, answer)
    if not rule.is_exact:
        for denominator in 10, 30, 100:
            yield each(partial(_simplest, denominator=denominator, rule=rule), answer)


def _simplest(entry: Rational, denominator: int, rule: Rule) -> Value:
    simple = Fraction(entry).limit_denominator(denominator)
    return tidy(simple) if rule.accepts(entry, simple) else entry


def _without_noise(entry: Rational) -> Value:
    """The simple fraction, or the root of one, that floating point was aiming at. A unit vector has such roots."""
    if (simple := _simplest(entry, _SIMPLE, EXACT)).denominator <= _SIMPLE:
        return simple
    square = _simplest(Fraction(entry) ** 2, _SIMPLE, EXACT)
    if 0 < square < _SIMPLE**2 and square.denominator <= _SIMPLE:
        return multiply(power(square, HALF), 1 if entry > 0 else -1)
    return entry
