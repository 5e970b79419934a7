"""A spec's texts: Markdown with `$maths$`, in which `<< expression >>` prints a value."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import repeat
from pathlib import Path

from grader.errors import Place, UserError
from grader.maths import printing
from grader.maths.datasets import is_data_set, laid_out
from grader.maths.figures import Maths, Picture, Plot, Printout, Table
from grader.maths.printing import Written
from grader.maths.signs import place as place_number
from grader.maths.text import MARK, Piece, Text
from grader.maths.values import Value, Verbatim, is_sympy, shape
from grader.spec.closures import Variables
from grader.spec.expression import Expression, evaluate_all
from grader.spec.picture_links import PICTURE, candidates, file_named

_VALUE = re.compile(r"<<(.+?)>>", re.DOTALL)
_SLOT = re.compile("\ue002(\\d+)\ue003")
# As in Pandoc, inline maths hugs its dollars and no digit follows, so "$5 and $10" is no formula.
# Spaces within the dollars are allowed round what can only be maths.
_HOLE = re.compile(
    r"""
    (?P<code> (?P<ticks>`+) .+? (?P=ticks) )
  | \\[\\$`]
  | (?P<picture> PICTURE )
  | \$\$ (?P<display>.+?) \$\$ | \\\[ (?P<bracketed>.+?) \\\] | \\\( (?P<parenthesised>.+?) \\\)
  | \$ (?![\s$]) (?P<inline> (?:\\.|(?!\n\n)[^$\\])+? ) (?<!\s) \$ (?![\d\ue002])
  | \$ (?![\d\ue002$]) (?P<spaced> (?=[^$\n]*[\\^_=]) (?:\\.|[^$\\\n])+ ) \$ (?![\w\\(\ue002])
  | (?P<phrase> (?:(?<=\S)\ [+-]\ \ue002\d+\ue003 (?:[A-Za-z][A-Za-z0-9]*)?)+
              | \ue002\d+\ue003 (?:[A-Za-z][A-Za-z0-9]* (?:\ [+-]\ \ue002\d+\ue003 (?:[A-Za-z][A-Za-z0-9]*)?)+)? )
    """.replace("PICTURE", PICTURE),
    re.DOTALL | re.VERBOSE,
)
_STRAY = re.compile(r"(?<!\\)\\[A-Za-z]{2,}|(?<![\w\\])\$(?:\$(?=\s*[\w\\])|[A-Za-z]\w?(?:[_^]| ?[=+]))")
_SCRIPT_SLOT = re.compile("([_^]) *(\ue002\\d+\ue003)")
_CODE = re.compile(r"(`+).+?\1", re.DOTALL)
_HAS_MARKUP = re.compile(r"[$*`]|!\[.*\]\(")
_IN_TEXT_COMMAND = re.compile(r"\\(?:text|mathrm|textbf|textit|operatorname)\{[^{}]*$")

Hole = Callable[[list[Value]], Piece]
_Choices = Mapping[str, Picture]
"""The pictures that one `![alt](file)` may show, by file name."""


class Template:
    """A parsed text. `fill` works out its expressions for one draw.

    Its pictures are read at once from beside the file at `place`, so that a copy needs no disk.
    """

    def __init__(
        self, source: str, place: Place, with_values: bool = True, shelf: Mapping[str, _Choices] | None = None
    ) -> None:
        self.source = str(source)
        self.place = place
        self.expressions: list[Expression] = []
        self._with_values = with_values
        self._may_read = shelf is None
        self._shelf = dict(shelf or {})
        self._holes: list[Hole] = []
        text = re.sub("[\ue000-\ue003]", "", source).strip()
        if with_values:
            text = _VALUE.sub(self._slot, text)
            if "<<" in text:
                message = "a `<<` has no `>>` after it. For 'much less than', write $\\ll$."
                raise UserError(message, self._at(text, text.index("<<")))
        self._skeleton = _HOLE.sub(self._hole, text)
        self._constant: Text | None = None
        if not self.expressions:
            self._constant = self.filled([])

    def __reduce__(self) -> tuple[type["Template"], tuple[object, ...]]:
        return Template, (self.source, self.place, self._with_values, self._shelf)

    @property
    def images(self) -> list[Path]:
        """The files of the pictures that the text may show."""
        return [Path(self.place.file).parent / name for choices in self._shelf.values() for name in choices]

    @cached_property
    def summary(self) -> str:
        """The text with dots for its values, which is the same on every draw."""
        dotted = _VALUE.sub("…", self.source)
        if self._shelf:
            dotted = re.sub(PICTURE, r"\g<alt>", dotted, flags=re.VERBOSE)
        return " ".join(str(_authored(dotted, self.place)).split())

    def stray_latex(self) -> tuple[Place, str] | None:
        """LaTeX that stands outside any formula, which usually means that a dollar sign is missing."""
        for line in _CODE.sub("", self._skeleton).split("\n"):
            if command := _STRAY.search(line):
                place = self._at(self.source, self.source.find(line[command.start() :].partition("\ue000")[0]))
                return place, f"broken LaTeX: {command[0]} is outside maths. Put $ hard against each end of a formula"
        return None

    def fill(self, scope: Variables) -> Text:
        if self._constant is not None:
            return self._constant
        return self.filled(evaluate_all(self.expressions, scope))

    def filled(self, values: list[Value]) -> Text:
        """The text, given the value of each of its expressions."""
        if self._constant is not None:
            return self._constant
        try:
            return Text(self._skeleton, tuple([hole(values) for hole in self._holes]))
        except (TypeError, ValueError) as error:
            raise UserError(f"{error}.", self.place) from error

    def _at(self, text: str, position: int) -> Place:
        return Place(self.place.file, (self.place.line or 1) + text.count("\n", 0, position))

    def _slot(self, found: re.Match[str]) -> str:
        self.expressions.append(Expression(found[1].strip(), self._at(found.string, found.start())))
        return f"\ue002{len(self.expressions) - 1}\ue003"

    def _mark(self, hole: Hole) -> str:
        self._holes.append(hole)
        return MARK % (len(self._holes) - 1)

    def _hole(self, found: re.Match[str]) -> str:
        place = self._at(found.string, found.start())
        if found["code"]:
            return _SLOT.sub(lambda slot: self._mark(lambda values: printing.code(values[int(slot[1])])), found[0])
        if found["picture"]:
            if (name := file_named(found)) is not None:
                return self._mark(self._picture(name, found["alt"], place))
            return "!" + _HOLE.sub(self._hole, found[0][1:])
        if found["phrase"]:
            if alone := _SLOT.fullmatch(found[0]):
                number = int(alone[1])
                return self._mark(lambda values: piece(values[number], place))
            return self._mark(_Formula.of(found[0], place).phrase)
        shown = found["display"] or found["bracketed"]
        if source := shown or found["inline"] or found["spaced"] or found["parenthesised"]:
            formula = _Formula.of(source.strip(), place, display=bool(shown))
            constant = Maths(source.strip(), bool(shown), place)
            return self._mark(formula.maths if formula.slots else lambda values: constant)
        return found[0]

    def _picture(self, name: str, alt: str, place: Place) -> Hole:
        from grader.spec.pictures import read_picture

        if not alt.strip():
            raise UserError("a picture needs a description for those who cannot see it: ![A chain of…](file).", place)
        if name not in self._shelf:
            if not self._may_read:
                mend = "To choose one by the draw, write ![description](graph-<< name >>.png)."
                raise UserError(f"a picture cannot be part of a value. {mend}", place)
            files = candidates(_SLOT.split(name)[::2], place)
            self._shelf[name] = {each: read_picture(path, place) for each, path in files.items()}
        choices = self._shelf[name]

        def hole(values: list[Value]) -> Picture:
            chosen, words = (_SLOT.sub(lambda slot: printing.plain(values[int(slot[1])]), each) for each in (name, alt))
            if (picture := choices.get(Path(chosen).as_posix())) is None:
                raise UserError(f"there is no picture '{chosen}' beside this file.", place)
            return replace(picture, alt=" ".join(str(_authored(words, place)).split()))

        return hole


def piece(value: Value, place: Place | None = None) -> Piece:
    """A value as it stands in running text or in a table's cell."""
    if type(value) is int or type(value) is Fraction:
        return printing.typed(value)
    if type(value) is str:
        return _authored(value, place or Place("")) if _HAS_MARKUP.search(value) else value
    if type(value) is Plot or type(value) is Printout:
        return value
    if is_data_set(value):
        value = Table(*laid_out(value))
    if type(value) is Table:
        header, *rows = [tuple(map(piece, row, repeat(place))) for row in (value.header, *value.rows)]
        return Table(header, tuple(rows), value.across)
    if is_sympy(value) or len(shape(value)) == 2 or (type(value) is Written and value.is_sum):
        return Maths(printing.latex(value), place=place)
    return printing.plain(value)


@lru_cache(maxsize=1024)
def _authored(text: str, place: Place) -> Text:
    return Template(text, place, with_values=False, shelf={}).filled([])


@dataclass(frozen=True, slots=True)
class _Formula:
    """Literal stretches of a formula, and between each two the number of the expression printed there."""

    literals: tuple[str, ...]
    slots: tuple[int, ...]
    worded: tuple[bool, ...]
    display: bool
    place: Place

    @staticmethod
    def of(source: str, place: Place, display: bool = False) -> "_Formula":
        source = _SCRIPT_SLOT.sub(r"\1{\2}", source)  # or x^12 would raise only the 1
        parts = _SLOT.split(source)
        worded = tuple(bool(_IN_TEXT_COMMAND.search(source, 0, slot.start())) for slot in _SLOT.finditer(source))
        return _Formula(tuple(parts[::2]), tuple(map(int, parts[1::2])), worded, display, place)

    def maths(self, values: list[Value]) -> Maths:
        return Maths(self._joined(values, printing.latex, opens=True), self.display, self.place)

    def phrase(self, values: list[Value]) -> str:
        return self._joined(values, printing.plain, opens=not self.literals[0])

    def _joined(self, values: list[Value], write: Callable[[Value], str], opens: bool) -> str:
        # From the right, so that each number sees the finished term that it multiplies.
        text = self.literals[-1]
        for i in range(len(self.slots) - 1, -1, -1):
            value, left = values[self.slots[i]], self.literals[i]
            if type(value) is int and 1 < value < 10**15:
                text = f"{left}{value}{text}"
            elif self.worded[i]:
                text = left + printing.escape_latex(printing.plain(value)) + text
            elif type(value) in (str, tuple, bool, Verbatim):
                text = left + (" " if left[-1:].isalpha() and type(value) is str else "") + write(value) + text
            else:
                is_sum = value.is_sum if type(value) is Written else getattr(value, "is_Add", False)
                text = place_number(left, write(value), text, opens=opens and i == 0, is_sum=is_sum)
        return text
