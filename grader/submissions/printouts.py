"""Tells which lines under a label are the rest of its value: a matrix's rows, or what pandas or R printed."""

import re
from collections.abc import Sequence

SERIES_FOOTER = re.compile(r"(?:Name: .*, )?dtype: \w+")

_OPENS = re.compile(r"[(\[{]|\\begin")
_CLOSES = re.compile(r"[)\]}]|\\end")
_BETWEEN_ENTRIES = re.compile(r"(?:sqrt|[\s,;&|\\()\[\]{}⎡-⎦])+")
_ENTRY = re.compile(r"[-+−–$√.]*\d[-+−–\d./*^eE%]*")
_COMMAND = re.compile(r"(?:>{1,3}|In \[\d+\]:) [A-Za-z].*|coef\(\w+\)|\d+(?:×\d+|-element) \w+\{.*\}:")
_NAME = re.compile(r"[(\"]?[^\W\d]\S*")
_INSIDE_A_NAME = re.compile(r"(?<=\w)\((?:[^()]|\([^()]*\))*\)|`[^`]*`")
_MISSING = ("NA", "NaN")


def depth_of(row: str) -> int:
    """How many more brackets the row opens than it closes."""
    return len(_OPENS.findall(row)) - len(_CLOSES.findall(row))


def count_entries(row: str) -> int:
    """How many numbers make up the row, after any `name =`; 0 if it holds anything else."""
    entries = [entry for entry in _BETWEEN_ENTRIES.split(row.rpartition("=")[2]) if entry]
    return len(entries) if all(_ENTRY.fullmatch(entry) for entry in entries) else 0


def continues_printout(rows: Sequence[str], row: str, following: str) -> bool:
    """Whether `row` carries on a table with names, of which `rows` have been read. `following` is the next line."""
    above = rows[-1]
    if _COMMAND.fullmatch(above) or SERIES_FOOTER.fullmatch(row):
        return True
    names, numbers = _shape(row)
    names_above, numbers_above = _shape(above)
    if names and not numbers:
        # R breaks a long named vector into pairs of lines, so a line of names needs its numbers under it.
        is_wrapping = len(rows) > 1 and not names_above and _shape(rows[-2]) == (numbers_above, 0)
        return is_wrapping and _shape(following) == (0, names)
    if names_above and not numbers_above:
        return (numbers == names_above and (numbers > 1 or len(rows) > 1)) or (numbers > 1 and names + numbers > 2)
    if names and names_above:
        return numbers == numbers_above
    if names and not numbers_above and "%" in above:  # the heading of R's confint()
        return numbers == above.count("%")
    return bool(names) and len(rows) == 1 and above.split() == list(map(str, range(numbers)))


def _shape(row: str) -> tuple[int, int]:
    """How many names begin the row and how many numbers follow them; both 0 for any other row."""
    words = _INSIDE_A_NAME.sub("_", row).split()
    numbers = 0
    while words and (_ENTRY.fullmatch(words[-1]) or words[-1] in _MISSING):
        numbers += 1
        words.pop()
    is_table = all(_NAME.fullmatch(word) for word in words) and "=" not in row and (len(words) < 2 or not numbers)
    return (len(words), numbers) if is_table else (0, 0)
