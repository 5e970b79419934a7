"""Recognises the label, such as `2a:` or `Q3)`, that begins a line or a column's heading."""

import re
from collections.abc import Collection
from dataclasses import dataclass

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_NUMBER = r"(?:[-*•]\s+)?\**(?P<word>(?:q|question|ex|exercise|problem|part|answer)\.?\s?)?\(?0?(?P<number>\d{1,3})"
_LETTER = r"[.)_-]?\s?\(?(?P<letter>[a-z]{1,2})"
_MARK = r"\*{0,2}\s*(?P<mark>[.)]{0,2}\s?(?:[:=]=?>?|->|→)|\.?\)(?:\.(?!\d))?|\.(?!\d))(?:\*\*)?"
# With no mark, `2a -5` is an answer, but `2a - 5` could be 5, -5 or a line of algebra.
_GAP = r"(?P<mark>\s+(?![\s+*/^]|[-–—−]\s)|$)"
_LABELS = tuple(
    re.compile(_NUMBER + rest, re.IGNORECASE)
    for rest in (_LETTER + _MARK, _MARK, r"(?P<letter>[a-z])" + _GAP, r"(?(word)|(?!))" + _GAP)
)


@dataclass(frozen=True, slots=True)
class Labelled:
    """A line that begins with a label: `mark` is what follows the label, and `rest` what follows that."""

    label: str
    mark: str
    rest: str


def split_label(row: str, labels: Collection[str] | None) -> Labelled | None:
    """The label that begins the row. The sheet's labels decide whether `1. B)` is 1b, or 1 answered with B."""
    row = row if row.isascii() else row.translate(_FULL_WIDTH)
    unknown = None
    for pattern in _LABELS:
        if match := pattern.match(row):
            label = match["number"] + match.groupdict().get("letter", "").lower()
            found = Labelled(label, match["mark"].strip(), row[match.end() :].strip())
            if labels is None:
                if found.mark or match["word"] or label[-1] <= "h":  # `2x` begins a formula
                    return found
            elif label in labels:
                return found
            elif found.mark:
                unknown = unknown or found
    return unknown
