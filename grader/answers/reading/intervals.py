"""Reads an interval that is not written as a list: `3.6 to 9.8`, `3.6–9.8`, `6.7 ± 3.1` or `3.6 < b1 < 9.8`."""

import re
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction

from grader.answers.reading.context import Context, UnreadableAnswer
from grader.answers.reading.entries import INTERVAL, roles

_MARGIN = r"±|\+/-|\+-"
_WORDS = r"(?i)\bto\b|\.{2,3}(?=[ \d-])|(?:<=?|≤) ?[^\W\d][^<≤]{0,30}(?:<=?|≤)"
_DASH = r"(?<=[\d%])-|(?<=\S) - "
_LEAD = r"(?i)\A(?:from|between|(?:\d\d(?:\.\d)? ?% ?)?(?:CI|PI|(?:confidence |prediction )?interval)(?: is)?)\b"
_ANOTHER_ANSWER = r"(?i)[\d)\]%] *(?:[,;\n]|\band\b|\bor\b)\s*(?:\d\d ?% ?)?[^\W\d][\w ]*\Z"
"""The end of what is before the last name in `CI: 1 to 2, PI: 3 to 4`."""


def interval(text: str, context: Context, read: Callable[[str], Fraction], dashed: bool) -> list[Fraction] | None:
    """The two ends, or None if the text is no such thing. `read` gives the value of one end.

    A hyphen joins two ends only where an interval is asked for. So does a typeset dash, which `dashed` says that the
    text had, where the entries have no names.
    """
    is_asked = roles(context.labels) == INTERVAL
    if context.labels and not is_asked:
        return None
    *working, text = re.split(r"(?<!<)[=:≈]", text)
    if any(re.search(_ANOTHER_ANSWER, link) for link in working):
        return None
    text, has_lead = re.subn(_LEAD, "", text.strip().rstrip("."))
    if is_bracketed := bool(re.fullmatch(r" *[(\[][^()\[\]]*[)\]]", text)):
        text = text.lstrip()[1:-1]
    is_pair = is_bracketed and text.count(",") == 1 and context.decimal == "point"  # (5-2,5+2)
    joins = [_MARGIN, _WORDS, *[r"\band\b"] * has_lead, *[_DASH] * ((is_asked or dashed) and not is_pair)]
    if (has_lead and is_bracketed) or re.search(_MARGIN, "".join(working)):  # 6.7 ± 3.1 = (3.6, 9.8)
        joins += ";", ", ", ","
    for join in joins:
        if len(sides := re.split(join, text)) == 2:
            with suppress(UnreadableAnswer):
                first, second = map(read, sides)
                return [first - abs(second), first + abs(second)] if join == _MARGIN else [first, second]
    return None
