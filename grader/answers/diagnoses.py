"""Slips that can be recognised in any numeric answer, with no help from its spec."""

from collections.abc import Callable
from fractions import Fraction

from grader.answers.question import Remark
from grader.answers.rule import Rule
from grader.maths import rounding
from grader.maths.arithmetic import multiply
from grader.maths.values import Value, describe, entries, shape, transpose


def of_numbers(answer: Value, key: Value, matches: Callable[[Value], bool], rule: Rule, one_key: bool) -> Remark | None:
    """The diagnosis of a wrong answer. `one_key` is false where many answers are right."""
    if one_key and len(shape(key)) == 2 and matches(transpose(answer)):
        return Remark(("Your rows and columns are the wrong way round.",), "Transposed")
    if shape(answer) != shape(key):
        return Remark((f"You gave {describe(answer)}, and the answer is {describe(key)}.",), "Wrong shape")
    if not one_key:
        return None
    given, right = list(entries(answer)), list(entries(key))
    if matches(multiply(answer, -1)):
        return Remark(("The size is right, but the sign is wrong.",), "Wrong sign")
    if all(map(rule.accepts, sorted(given), sorted(right))):
        return Remark(("The entries are right, but some are in the wrong place.",), "Entries swapped")
    if len(right) > 1 and all(rule.accepts(abs(a), abs(k)) for a, k in zip(given, right, strict=True)):
        return Remark(("The sizes are right, but a sign is wrong.",), "Wrong sign")
    if _scaled(given, right, rule):
        return Remark(
            ("The digits are right, but the answer is off by a power of ten. Check the units.",),
            "Off by a power of ten",
        )
    return of_rounding(answer, key, rule)


def of_rounding(answer: Value, key: Value, rule: Rule) -> Remark | None:
    """What to say of a wrong answer that is the key rounded too far."""
    if shape(answer) == shape(key) and _rounded_too_far(list(entries(answer)), list(entries(key)), rule):
        return Remark((f"This is close, but has too few decimal places. {rule.instruction}",), "Too few decimals")
    return None


def _scaled(given: list[Value], right: list[Value], rule: Rule) -> bool:
    largest, expected = max(map(abs, given)), max(map(abs, right))
    if not largest or not expected:
        return False
    near = rounding.magnitude(expected) - rounding.magnitude(largest)
    scales = [Fraction(10) ** power for power in (near - 1, near, near + 1) if power and abs(power) <= 12]
    return any(all(rule.accepts(a * scale, k) for a, k in zip(given, right, strict=True)) for scale in scales)


def _rounded_too_far(given: list[Value], right: list[Value], rule: Rule) -> bool:
    """Whether each entry is the key rounded properly, only to fewer places than were asked for."""
    for answer, key in zip(given, right, strict=True):
        digits = rounding.places(answer)
        if not rule.accepts(answer, key) and not (answer and digits <= 12 and Rule(places=digits).accepts(answer, key)):
            return False
    return True
