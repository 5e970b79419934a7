"""Small pieces of wording that every part of the program shares."""

import re
from collections.abc import Iterable

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def without_controls(text: str, stand_in: str = "") -> str:
    """The text less the characters that a terminal would obey or that XML forbids. Tabs and line ends stay."""
    return _CONTROL.sub(stand_in, text)


def printable(text: str) -> str:
    """The text on one line, with `?` for each character that cannot be seen, so that it can be copied."""
    return text if text.isprintable() else "".join(char if char.isprintable() else "?" for char in text)


def plural(count: object, noun: str) -> str:
    """The noun, with an s unless the count is 1. The count may be a number or its text."""
    return noun if count in (1, "1") else f"{noun}s"


def counted(count: int | str, noun: str) -> str:
    """A count with its noun, such as "1 point" or "1,200 students"."""
    return f"{count if isinstance(count, str) else format(count, ',')} {plural(count, noun)}"


def listing(texts: Iterable[str], most: int = 40, separator: str = ", ") -> str:
    """The first few texts, and how many more there are."""
    every = list(texts)
    return separator.join(every[:most]) + (f" and {len(every) - most:,} more" if len(every) > most else "")
