"""What a reader is told about the question, and how it refuses an answer."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Context:
    """What a reader is told about the question. It has no key, so a student may be shown the reading."""

    decimal: Literal["point", "comma"] = "point"
    unit: str = ""
    labels: tuple[str, ...] = ()
    symbols: tuple[str, ...] = ()
    aliases: tuple[tuple[str, ...], ...] = ()
    """For each label, other names of its entry."""
    thousandths: bool = False
    """Whether three decimal places or more are asked for, so that `2,582` has two readings."""


class UnreadableAnswer(Exception):
    """The error for an answer with no reading, or with two. `position` is an index into `text`, as it was typed."""

    def __init__(self, message: str, position: int | None = None, text: str = "") -> None:
        super().__init__(message, position, text)
        self.message = message
        self.position = position
        self.text = text

    def __str__(self) -> str:
        return self.message


def quoted(fragment: str) -> str:
    """A piece of an answer, short and printable enough for a message."""
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in fragment[:30])
    return f"'{shown}…'" if len(fragment) > 30 else f"'{shown}'"
