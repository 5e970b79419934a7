"""A spec's texts: Markdown with `$maths$`, in which `<< expression >>` prints a value."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from pathlib import Path

from grader.errors import Place, UserError
from grader.maths import printing
from grader.maths.datasets import is_data_set, laid_out
from grader.maths.figures import Maths, Picture, Plot, Printout, Table
from grader.maths.printing import Written
from grader.maths.text import MARK, Piece, Text
from grader.maths.values import Value, is_symbolic, shape
from grader.spec.closures import Variables
from grader.spec.expression import Expression
from grader.spec.holes import SLOT, FormulaWriter, Hole
from grader.spec.picture_links import PICTURE, candidates, file_named

_VALUE = re.compile(r"<<(.+?)>>", re.DOTALL)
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
_CODE = re.compile(r"(`+).+?\1", re.DOTALL)
_HAS_MARKUP = re.compile(r"[$*`]|!\[.*\]\(")

_Choices = Mapping[str, Picture]
"""The pictures that one `![alt](file)` may show, by file name."""


class Template:
    """A parsed text. `fill` works out its expressions for one draw.

    Its pictures are read at once from beside the file at `place`, so that a copy needs no disk.
    `constant` is the finished text if it has no expression, and otherwise empty.
    """

    is_random = False

    def __init__(
        self, source: str, place: Place, with_values: bool = True, shelf: Mapping[str, _Choices] | None = None
    ) -> None:
        self.source = str(source)
        self.place = place
        self.expressions: list[Expression] = []
        self._with_values = with_values
        self._may_read = shelf is None
        self._shelf = dict(shelf or {})
        self._pieces: list[Piece] = []
        self.holes: dict[int, Hole] = {}
        """What varies, by its number among the pieces."""
        text = re.sub("[\ue000-\ue003]", "", source).strip()
        if with_values:
            text = _VALUE.sub(self._slot, text)
            if "<<" in text:
                message = "a `<<` has no `>>` after it. For 'much less than', write $\\ll$."
                raise UserError(message, self._at(text, text.index("<<")))
        self._skeleton = _HOLE.sub(self._hole, text)
        self.names = frozenset[str]().union(*(expression.names for expression in self.expressions))
        self.constant = Text("") if self.expressions else Text(self._skeleton, tuple(self._pieces))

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
        """The text on one draw."""
        return scope.once(self) if self.expressions else self.constant

    def work_out(self, scope: Variables) -> Text:
        pieces = self._pieces.copy()
        try:
            for index, hole in self.holes.items():
                pieces[index] = scope.once(hole)
        except (TypeError, ValueError) as error:
            raise UserError(f"{error}.", self.place) from error
        return Text(self._skeleton, tuple(pieces))

    def _at(self, text: str, position: int) -> Place:
        return Place(self.place.file, (self.place.line or 1) + text.count("\n", 0, position))

    def _slot(self, found: re.Match[str]) -> str:
        self.expressions.append(Expression(found[1].strip(), self._at(found.string, found.start())))
        return f"\ue002{len(self.expressions) - 1}\ue003"

    def _mark(self, source: str, write: Callable[..., Piece]) -> str:
        """The mark of a new piece, which `write` makes from the values in the slots of `source`."""
        expressions = [self.expressions[int(number)] for number in SLOT.findall(source)]
        if expressions:
            self.holes[len(self._pieces)] = Hole(expressions, write)
        self._pieces.append("" if expressions else write())
        return MARK % (len(self._pieces) - 1)

    def _hole(self, found: re.Match[str]) -> str:
        place = self._at(found.string, found.start())
        if found["code"]:
            return SLOT.sub(lambda slot: self._mark(slot[0], printing.code), found[0])
        if found["picture"]:
            if (name := file_named(found)) is not None:
                return self._mark(name + found["alt"], self._picture(name, found["alt"], place))
            return "!" + _HOLE.sub(self._hole, found[0][1:])
        if phrase := found["phrase"]:
            is_alone = SLOT.fullmatch(phrase)
            return self._mark(phrase, partial(_piece, place) if is_alone else FormulaWriter(phrase, place).phrase)
        shown = found["display"] or found["bracketed"]
        if source := shown or found["inline"] or found["spaced"] or found["parenthesised"]:
            return self._mark(source, FormulaWriter(source.strip(), place, display=bool(shown)).maths)
        return found[0]

    def _picture(self, name: str, alt: str, place: Place) -> Callable[..., Picture]:
        from grader.spec.pictures import read_picture

        if not alt.strip():
            raise UserError("a picture needs a description for those who cannot see it: ![A chain of…](file).", place)
        if name not in self._shelf:
            if not self._may_read:
                mend = "To choose one by the draw, write ![description](graph-<< name >>.png)."
                raise UserError(f"a picture cannot be part of a value. {mend}", place)
            files = candidates(SLOT.split(name)[::2], place)
            self._shelf[name] = {each: read_picture(path, place) for each, path in files.items()}
        return partial(_chosen_picture, self._shelf[name], name, alt, place)


def _chosen_picture(choices: _Choices, name: str, alt: str, place: Place, *values: Value) -> Picture:
    """The picture that the values pick, with its description. The name's values come first."""
    texts = map(printing.plain, values)
    chosen, words = (SLOT.sub(lambda slot: next(texts), each) for each in (name, alt))
    if (picture := choices.get(Path(chosen).as_posix())) is None:
        raise UserError(f"there is no picture '{chosen}' beside this file.", place)
    return replace(picture, alt=" ".join(str(_authored(words, place)).split()))


def _piece(place: Place, value: Value) -> Piece:
    """A value as it stands in running text or in a table's cell."""
    kind = type(value)
    if kind is int or kind is Fraction:
        return printing.typed(value)
    if kind is str:
        return _authored(value, place) if _HAS_MARKUP.search(value) else value
    if kind is Written:
        return Maths(value.latex, place=place) if value.is_sum else value.plain
    if type(value) is Plot or type(value) is Printout:
        return value
    if is_data_set(value):
        value = Table(*laid_out(value))
    if type(value) is Table:
        header, *rows = [tuple([_piece(place, cell) for cell in row]) for row in (value.header, *value.rows)]
        return Table(header, tuple(rows), value.across)
    if is_symbolic(value) or len(shape(value)) == 2:
        return Maths(printing.latex(value), place=place)
    return printing.plain(value)


@lru_cache(maxsize=1024)
def _authored(text: str, place: Place) -> Text:
    return Template(text, place, with_values=False, shelf={}).constant
