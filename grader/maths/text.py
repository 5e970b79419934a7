"""Text with its values filled in, ready for any output format."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from grader.maths.figures import Maths, Picture, Plot, Printout, Table

MARK = "\ue000%d\ue001"
_EMPHASIS = re.compile(r"(?<![\\\w*])(\*{1,2})(?=\S)(.+?)(?<=\S)\1(?!\w)|\\([\\`*_{}\[\]()#+.!$<>|-])")
MARKS = re.compile("\ue000(\\d+)\ue001")


@dataclass(frozen=True, slots=True)
class Text:
    """Markdown with numbered marks, and the piece that stands at each mark.

    The Markdown is the same for every student, so a renderer converts it once.
    A `str` piece is plain text, never markup. In `written`, renderers keep what they have made of it.
    """

    skeleton: str
    pieces: tuple["Piece", ...] = ()
    written: dict[object, str] = field(default_factory=dict, compare=False, repr=False)

    def __bool__(self) -> bool:
        return bool(self.skeleton)

    def __str__(self) -> str:
        """Unicode text with its maths on one line."""
        if str not in self.written:
            self.written[str] = weave(without_markup(self.skeleton), self.pieces, plain_piece).strip()
        return self.written[str]


Piece = str | Maths | Table | Plot | Picture | Printout | Text


def literal(text: str) -> Text:
    """Plain text as a `Text`."""
    return Text(MARK % 0, (text,))


@lru_cache(maxsize=4096)
def _split(converted: str) -> tuple[list[str], list[int]]:
    parts = MARKS.split(converted)
    return parts, [int(number) for number in parts[1::2]]


def weave(converted: str, pieces: tuple[Piece, ...], write: Callable[[Piece], str]) -> str:
    """A converted skeleton with each mark replaced by what `write` makes of its piece."""
    if not pieces:
        return converted
    parts, numbers = _split(converted)
    parts = parts.copy()
    parts[1::2] = map(write, map(pieces.__getitem__, numbers))
    return "".join(parts)


@lru_cache(maxsize=4096)
def without_markup(skeleton: str) -> str:
    """Markdown less its emphasis and its escapes."""
    return _EMPHASIS.sub(lambda found: found[2] or found[3], skeleton)


def plain_piece(piece: Piece) -> str:
    """A piece as Unicode text. A plot or a picture becomes its description."""
    match piece:
        case Maths():
            from grader.maths.unicode import one_line

            return one_line(piece)
        case Table():
            return "\n".join(" | ".join(map(plain_piece, row)) for row in piece.laid_out())
        case Plot():
            return f"[Plot: {piece.alt}]"
        case Picture():
            return f"[Picture: {piece.alt}]"
        case Printout():
            return piece.text
    return str(piece)
