"""Texts and variants for a terminal: Unicode maths, with matrices and tables laid out."""

import re
import shutil
import textwrap
from collections.abc import Callable, Iterator, Sequence
from string import ascii_uppercase

from rich.cells import cell_len

from grader.answers.choice import ChoiceQuestion
from grader.generate.variant import Variant
from grader.maths.figures import Maths, Plot, Printout, Table
from grader.maths.text import Piece, Text, plain_piece, weave, without_markup
from grader.maths.unicode import CELL, CLOSE, OPEN, ROW, linear, one_line
from grader.text import without_controls

DescribePlot = Callable[[Plot], str]

_GRID = re.compile(f"(?:([(\\[|])(?={OPEN}))?{OPEN}([^{OPEN}{CLOSE}]*){CLOSE}(?(1)[)\\]|]?)")
_ITEM = re.compile(r"\s*(?:[-*+]|\d+[.)]) ")
_FENCE = re.compile(r"^```.*\n((?:.*\n)*?)```", re.MULTILINE)
_LONGEST_UNBROKEN = 40
# Within a laid-out block these stand for a line end and a space that wrapping must leave alone.
_BLOCK, _GLUE = "\ue004", "\ue005"


def columns(rows: Sequence[Sequence[str]], align: str = ">") -> list[str]:
    """Rows as lines with their columns lined up. `align` has `<` or `>` for each column; its last repeats."""
    count = max(map(len, rows))
    rows = [[*row, *[""] * (count - len(row))] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(cell: str, index: int) -> str:
        gap = " " * (widths[index] - cell_len(cell))
        return cell + gap if align[min(index, len(align) - 1)] == "<" else gap + cell

    return ["  ".join(padded(cell, index) for index, cell in enumerate(row)) for row in rows]


def _grid(cells: str, bracketed: bool) -> list[str]:
    lines = columns([row.split(CELL) for row in cells.split(ROW)], ">" if bracketed else "><")
    if not bracketed:
        return lines
    sides = ["[]"] if len(lines) == 1 else ["⎡⎤", *["⎢⎥"] * (len(lines) - 2), "⎣⎦"]
    return [f"{side[0]} {line} {side[1]}" for side, line in zip(sides, lines, strict=True)]


def _formula(maths: Maths) -> list[str]:
    parts = _GRID.split(linear(maths))
    if any(OPEN in text for text in parts[::3]):
        return [one_line(maths)]
    blocks = [[parts[0]]]
    for bracket, cells, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        blocks += [_grid(cells, bool(bracket)), [after]]
    lines = [""] * max(map(len, blocks))
    for block in blocks:
        top, width = (len(lines) - len(block)) // 2, cell_len(block[0])
        for i in range(len(lines)):
            lines[i] += block[i - top] if 0 <= i - top < len(block) else " " * width
    return lines


def _set_apart(lines: Sequence[str]) -> str:
    return "".join(f"{_BLOCK}    {line.rstrip()}".replace(" ", _GLUE) for line in lines) + _BLOCK


def text(content: Text, plot: DescribePlot = plain_piece, indent: str = "") -> str:
    """The text wrapped to the terminal's width. `plot` says what to print in a plot's place."""

    def write(piece: Piece) -> str:
        if isinstance(piece, Maths) and (piece.display or ROW in linear(piece)):
            return _set_apart(_formula(piece))
        if isinstance(piece, Maths) and len(line := one_line(piece)) <= _LONGEST_UNBROKEN:
            return line.replace(" ", _GLUE)
        if isinstance(piece, Printout):
            return _set_apart(piece.text.splitlines())
        if isinstance(piece, Table):
            rows = [list(map(plain_piece, row)) for row in piece.laid_out()]
            return _set_apart(columns(rows, "<>" if piece.across else ">"))
        return plot(piece) if isinstance(piece, Plot) else plain_piece(piece)

    stretches = _FENCE.split(content.skeleton)
    stretches[::2] = map(without_markup, stretches[::2])
    stretches[1::2] = [_set_apart(code.splitlines()) for code in stretches[1::2]]
    woven = without_controls(weave("".join(stretches), content.pieces, write))
    width = min(shutil.get_terminal_size().columns, 100)
    paragraphs = ("\n".join(_wrapped(paragraph, width, indent)) for paragraph in re.split(r"\n\s*\n", woven))
    return "\n\n".join(filter(None, paragraphs)).replace(_GLUE, " ")


def _wrapped(paragraph: str, width: int, indent: str) -> Iterator[str]:
    paragraph = re.sub(f"{_BLOCK}[.,;]", _BLOCK, paragraph)
    for run in re.split(rf"{_BLOCK}|\n(?={_ITEM.pattern}|\|)", paragraph):
        hanging = indent + "  " * bool(_ITEM.match(run))
        yield from textwrap.wrap(
            " ".join(run.split()),
            width,
            initial_indent=indent,
            subsequent_indent=hanging,
            break_long_words=False,
            break_on_hyphens=False,
        )


def statement(variant: Variant, plot: DescribePlot = plain_piece) -> str:
    """An exercise's title and prompt."""
    title = without_controls(str(variant.title))
    return f"{title}\n{'─' * cell_len(title)}\n{text(variant.prompt, plot)}"


def part(variant: Variant, name: str, plot: DescribePlot = plain_piece) -> str:
    """One part: what it asks, its options, and how to answer."""
    lines = [text(variant.asks[name], plot, "  ")]
    if isinstance(question := variant.questions.get(name), ChoiceQuestion):
        for letter, option in zip(ascii_uppercase, question.texts, strict=False):
            lines.append(f"    {letter}. {text(option, plot, ' ' * 7).lstrip()}")
    return "\n".join([*lines, f"  {without_controls(variant.instruction(name))}"])
