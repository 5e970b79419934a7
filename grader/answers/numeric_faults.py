"""What `check` finds wrong with a numeric key that nobody could be expected to type."""

import re
from collections.abc import Callable
from fractions import Fraction

from grader.answers.rule import MOST_PLACES, Rule
from grader.maths import printing, rounding
from grader.maths.values import Value, approximate, each, entries

_TOO_SMALL, _MOST_DIGITS = Fraction(1, 10**15), 17


def too_many_places(key: Value, written: Callable[[Value], str]) -> str | None:
    """The fault of a key that has no rounding rule and needs one."""
    if max(map(rounding.places, entries(key))) <= MOST_PLACES:
        return None
    mend = "Add `places`, `figures` or `tolerance`; say `exact: true`; or `require` a shorter key"
    return f"the key {printing.typed(each(written, key))} has more than {MOST_PLACES} places. {mend}"


def untypable(key: Value, written: Callable[[Value], str]) -> str | None:
    """The fault of a key with an entry that is all but 0, or that is `written` with too many digits."""
    for entry in entries(key):
        if (number := approximate(entry)) and -_TOO_SMALL < number < _TOO_SMALL:
            mend = "If it is a p-value, say `p_value: true`; otherwise change its units"
            return f"nobody could type the key {printing.significant(number, 3)}, which is all but 0. {mend}"
        if (digits := len(re.sub(r"\D", "", written(entry)).strip("0"))) > _MOST_DIGITS:
            return f"nobody could type the key, which has {digits} digits. Ask for fewer `places` or `figures`"
    return None


def too_loose(key: Value, rule: Rule) -> str | None:
    """The fault of a rounding rule under which 0 passes for an entry that is not 0."""
    target = each(approximate, key)
    if rule.is_exact or not any(entry and rule.accepts(0, entry) for entry in entries(target)):
        return None
    shown = printing.typed(each(lambda entry: printing.significant(entry, 4), target))
    return f"the rounding rule is so loose that 0 passes for the key {shown}"
