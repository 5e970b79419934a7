"""A filled-in text as a Typst expression. Words travel only in string literals, so they stay words."""

from collections.abc import Iterable
from functools import lru_cache

from markdown_it.tree import SyntaxTreeNode

from grader.maths.figures import Maths, Picture, Plot, Printout, Table
from grader.maths.text import MARK, MARKS, Piece, Text, plain_piece, weave
from grader.render.markup import markdown
from grader.render.pdf.maths import flag, formula, string
from grader.render.plot import svg

_LINE = 92
"""About how many digits fit across the page."""
_CELL_PADDING = 3
_SHORT = 26
"""A little under half the lines of a page."""


def joined(expressions: Iterable[str], between: str = ";") -> str:
    """The expressions as one, whose content is theirs in turn."""
    every = list(expressions) or ['""']
    return every[0] if len(every) == 1 else f"{{{between.join(every)}}}"


def array(expressions: Iterable[str]) -> str:
    return f"({''.join([f'{expression},' for expression in expressions])})"


def expression(piece: Piece) -> str:
    """The piece as Typst code. A text keeps the result, so that a sheet and its solutions share it."""
    match piece:
        case str():
            return string(piece)
        case Maths():
            return formula(piece)
        case Text():
            if expression not in piece.written:
                piece.written[expression] = weave(_converted(piece.skeleton), piece.pieces, expression)
            return piece.written[expression]
        case Table():
            return _table(piece)
        case Plot():
            return f"plot({string(svg(piece))},{string(piece.alt)})"
        case Picture():
            return _picture(piece)
        case Printout():
            return f"printout({string(piece.text)})"


def is_short(*texts: Text) -> bool:
    """Whether the texts are sure to fit one page together. Typst could measure them, but would set them twice."""
    return sum(map(_lines, texts)) < _SHORT


def _lines(piece: Piece) -> float:
    """Roughly the height in lines of text."""
    match piece:
        case Text():
            return 1 + _lines(piece.skeleton) + sum(map(_lines, piece.pieces))
        case Maths():
            return 2 * piece.display + 1.5 * piece.latex.count("\\\\") + len(piece.latex) / (2 * _LINE)
        case Table():
            rows = piece.laid_out()
            runs = _fitting(piece, _widths(piece))
            return 1.3 * len(rows) * len(runs) + sum([_lines(cell) for row in rows for cell in row])
        case Plot() | Picture():
            return 17 if isinstance(piece, Plot) else 23
    text = plain_piece(piece)
    return 0.7 * text.count("\n") + len(text) / _LINE


@lru_cache(maxsize=64)
def _picture(picture: Picture) -> str:
    """The call that sets a picture. A PNG or JPEG is wrapped in an SVG, so that it can travel as text."""
    if picture.size:
        size = 'width="{}" height="{}"'.format(*picture.size)
        drawing = f'<svg xmlns="http://www.w3.org/2000/svg" {size}><image {size} href="{picture.uri}"/></svg>'
    else:
        drawing = picture.data.decode()
    return f"picture({string(drawing)},{string(picture.alt)})"


@lru_cache(maxsize=4096)
def _converted(skeleton: str) -> str:
    return _blocks(SyntaxTreeNode(markdown().parse(skeleton)))


def _blocks(parent: SyntaxTreeNode) -> str:
    return joined(map(_node, parent.children), between=";parbreak();")


def _words(text: str) -> str:
    parts = MARKS.split(text)
    return joined(MARK % int(part) if i % 2 else string(part) for i, part in enumerate(parts) if part)


def _node(node: SyntaxTreeNode) -> str:
    match node.type:
        case "text":
            return _words(node.content)
        case "softbreak":
            # Unlike a string, this space vanishes beside a table or a displayed formula.
            return "[ ]"
        case "hardbreak":
            return "linebreak()"
        case "hr":
            return "line(length:100%)"
        case "code_inline":
            return f"code({_words(node.content)})"
        case "fence" | "code_block":
            return f"code({_words(node.content.expandtabs(4).rstrip())},block:true)"
        case "blockquote":
            return f"quote(block:true,{_blocks(node)})"
        case "bullet_list":
            return f"list(..{array(map(_blocks, node.children))})"
        case "ordered_list":
            return f"enum(start:{int(node.attrs.get('start', 1))},..{array(map(_blocks, node.children))})"
        case "table":
            rows = [row for section in node.children for row in section.children]
            sides = (str(cell.attrs.get("style", "left")).rpartition(":")[2] for cell in rows[0].children)
            return f"data({array(array(map(_node, row.children)) for row in rows)},sides:{array(sides)})"
    inside = joined(map(_node, node.children))
    match node.type:
        case "em":
            return f"emph({inside})"
        case "strong":
            return f"strong({inside})"
        case "heading":
            return f"heading(level:3,{inside})"
        case "link" if node.attrs["href"]:
            return f"link({string(str(node.attrs['href']))},{inside})"
    return inside


def _widths(table: Table) -> list[int]:
    columns = zip(*table.laid_out(), strict=True)
    return [_CELL_PADDING + max(len(plain_piece(cell)) for cell in column) for column in columns]


def _fitting(table: Table, widths: list[int]) -> list[list[int]]:
    """The table's columns in runs that fit the page. Each run starts with the first column."""
    runs = [[0]]
    for index in range(1, len(widths)):
        if table.across and len(runs[-1]) > 1 and sum(widths[i] for i in (*runs[-1], index)) > _LINE:
            runs.append([0])
        runs[-1].append(index)
    return runs


def _cell(cell: Piece) -> str:
    """A table's cell, with a true minus sign: on paper a hyphen is too easily missed."""
    is_negative = isinstance(cell, str) and cell.startswith("-") and cell[1:2].isdecimal()
    return expression(f"−{str(cell)[1:]}" if is_negative else cell)


def _table(table: Table) -> str:
    rows, widths = [list(map(_cell, row)) for row in table.laid_out()], _widths(table)
    options = f"across:{flag(table.across)},narrow:{flag(sum(widths) < 0.6 * _LINE)}"
    runs = (array(array(row[i] for i in columns) for row in rows) for columns in _fitting(table, widths))
    return joined(f"data({run},{options})" for run in runs)
