"""Sheets and solutions as Markdown, with `$` maths, pipe tables and plots and pictures in files of their own."""

import re
from dataclasses import dataclass, field
from functools import lru_cache, partial
from string import ascii_uppercase
from urllib.parse import quote

from markdown_it.tree import SyntaxTreeNode

from grader.issuing.sheet import Problem, Sheet, SheetPart
from grader.maths.figures import Maths, Picture, Plot, Printout, Table
from grader.maths.mathml import mathml
from grader.maths.text import MARKS, Piece, Text, plain_piece
from grader.render.markup import markdown
from grader.render.plot import svg
from grader.render.sheets import Heading
from grader.render.wording import WORKED_SOLUTION, YOUR_DATA, part_wording

_MARKUP = re.compile(r"[\\`*_<$~#]|&(?=#?\w+;)|!$|^>|^[+=-](?![\d.])")
# Many readers take \[ for the start of a formula, so a bracket that could end a link becomes an entity instead.
_LINK_END = re.compile(r"\](?=[(:])")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
_CONTAINERS = re.compile(r"^(?:> ?|- |\d+\. | )*")
# A mark in code or in a table's cell is followed by a flag, as its piece is written differently there.
_IN_CODE, _IN_CELL = "\ue002", "\ue003"
_FLAGGED = re.compile(f"{MARKS.pattern}({_IN_CELL})?({_IN_CODE})?")
_ROUND = str.maketrans("[]", "()")
_RULES = {"text-align:right": "--:", "text-align:center": ":-:"}


def _escaped(text: str) -> str:
    text = _MARKUP.sub(r"\\\g<0>", text.replace("\n", " "))
    return _LINK_END.sub("&#93;", _LIST_NUMBER.sub(r"\1\\\2", text))


def _code(text: str, least: int = 1) -> str:
    """The run of backticks that can enclose this text."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _span(text: str) -> str:
    ticks, pad = _code(text), " " * ("`" in text)
    return f"{ticks}{pad}{text}{pad}{ticks}"


def _hung(marker: str, text: str) -> str:
    """The text after a list's or a quote's marker, with its later lines kept inside."""
    return marker + text.replace("\n", "\n" + _hanging(marker))


def _hanging(marker: str) -> str:
    return re.sub("[^>]", " ", marker)


def _in_cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


def _apart(block: str) -> str:
    return f"\n\n{block}\n\n"


def _grid(rows: list[list[str]], rules: list[str]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], rules, *rows[1:]))


@lru_cache(maxsize=4096)
def _converted(skeleton: str) -> str:
    """The skeleton as Markdown written afresh, so that what betahat shows as text, such as HTML, stays text."""
    return _blocks(SyntaxTreeNode(markdown().parse(skeleton)))


def _blocks(parent: SyntaxTreeNode) -> str:
    return "\n\n".join(map(_node, parent.children))


def _node(node: SyntaxTreeNode) -> str:
    match node.type:
        case "text":
            return _escaped(node.content)
        case "softbreak":
            return "\n"
        case "hardbreak":
            return "\\\n"
        case "hr":
            return "***"
        case "code_inline":
            return _span(MARKS.sub(rf"\g<0>{_IN_CODE}", node.content))
        case "fence" | "code_block":
            fence, body = _code(node.content, least=3), MARKS.sub(rf"\g<0>{_IN_CODE}", node.content.rstrip())
            return f"{fence}{node.info.replace('`', '')}\n{body}\n{fence}"
        case "blockquote":
            return _hung("> ", _blocks(node))
        case "bullet_list":
            return "\n".join(_hung("- ", _blocks(item)) for item in node.children)
        case "ordered_list":
            items = enumerate(node.children, int(node.attrs.get("start", 1)))
            return "\n".join(_hung(f"{number}. ", _blocks(item)) for number, item in items)
        case "table":
            rows = [row.children for section in node.children for row in section.children]
            cells = [[MARKS.sub(rf"\g<0>{_IN_CELL}", _in_cell(_node(cell))) for cell in row] for row in rows]
            return _grid(cells, [_RULES.get(str(cell.attrs.get("style")), "---") for cell in rows[0]])
    inside = "".join(map(_node, node.children))
    match node.type:
        case "em":
            return f"*{inside}*"
        case "strong":
            return f"**{inside}**"
        case "heading":
            return f"### {inside}"
        case "link":
            return f"[{inside}](<{node.attrs['href']}>)"
    return inside


@dataclass(frozen=True, slots=True)
class _MarkdownWriter:
    """Writes texts as Markdown. `plots` gathers the files that they show, whose names start with `prefix`."""

    prefix: str
    plots: dict[str, str | bytes] = field(default_factory=dict)

    def write(self, piece: Piece) -> str:
        match piece:
            case Maths():
                return _maths(piece)
            case Text():
                lines = ["", *_converted(piece.skeleton).split("\n"), ""]
                return "\n".join(map(partial(self._line, piece), lines, lines[1:], lines[2:])).strip()
            case Table():
                rows = [[_in_cell(self.write(cell)) for cell in row] for row in piece.laid_out()]
                return _apart(_grid(rows, ["--:"] * len(rows[0])))
            case Printout():
                fence = _code(piece.text, least=3)
                return _apart(f"{fence}\n{piece.text}\n{fence}")
            case Plot() | Picture():
                kind, content = ("svg", svg(piece)) if isinstance(piece, Plot) else (piece.kind, piece.data)
                self.plots[name := f"{len(self.plots) + 1}.{kind}"] = content
                return f"![{_escaped(piece.alt.translate(_ROUND))}]({quote(self.prefix + name)})"
        return _escaped(piece)

    def _line(self, text: Text, above: str, line: str, below: str) -> str:
        def fill(mark: re.Match[str]) -> str:
            piece = text.pieces[int(mark[1])]
            written = plain_piece(piece).replace("`", "ˋ") if mark[3] else self.write(piece)
            return _in_cell(written) if mark[2] else written

        content = _CONTAINERS.sub("", line)
        marker, filled = line.removesuffix(content), _FLAGGED.sub(fill, content)
        # A table or a displayed formula brings blank lines, which it needs only next to other text.
        if marker != _hanging(marker) or not above.strip("> "):
            filled = filled.lstrip("\n")
        return _hung(marker, filled if below.strip("> ") else filled.rstrip("\n"))

    def problem(self, problem: Problem, solved: bool) -> list[str]:
        variant = problem.variant
        blocks = [f"## {problem.number}. {' '.join(self.write(variant.title).split())}", self.write(variant.prompt)]
        if variant.files and not solved:
            blocks.append(f"{YOUR_DATA}: " + ", ".join(f"[{_escaped(name)}]({quote(name)})" for name in variant.files))
        for item in problem.items:
            blocks += self._part(item, solved)
        if solved and variant.solution:
            blocks += [f"### {WORKED_SOLUTION}", self.write(variant.solution)]
        return blocks

    def _part(self, item: SheetPart, solved: bool) -> list[str]:
        words = part_wording(item, solved)
        lettered = zip(ascii_uppercase, () if item.void else item.options, strict=False)
        key = _span(words.key) if isinstance(words.key, str) else self.write(words.key or "")
        return [
            f"**{item.label}** ({words.worth})",
            self.write(item.ask),
            "\n".join(_hung("- ", f"**{letter}.** {self.write(option)}") for letter, option in lettered),
            f"*{_escaped(words.directions)}*",
            f"{words.key_name}: {key}" if key else "",
        ]


def _maths(maths: Maths) -> str:
    mathml(maths)  # refuses broken LaTeX, as every other format does
    # The spaces keep a reader that knows no maths from seeing a tag or a link.
    latex = re.sub(r"<(?=[A-Za-z/!?])|\](?=\()", r"\g<0> ", " ".join(maths.latex.split()))
    return _apart(f"$$\n{latex}\n$$") if maths.display else f"${latex}$"


def sheet_markdown(top: Heading, sheet: Sheet, prefix: str, solved: bool = False) -> tuple[str, dict[str, str | bytes]]:
    """A sheet or its solutions, with its plots and pictures by name. It looks for each at `prefix` and that name."""
    writer, top = _MarkdownWriter(prefix), top.above(solved)
    blocks = [
        f"# {_escaped(top.title)}",
        _escaped(" · ".join(filter(None, (top.course, *top.facts)))),
        writer.write(top.instructions),
        _escaped(top.advice),
    ]
    for problem in sheet.problems:
        blocks += writer.problem(problem, solved)
    return "\n\n".join(filter(None, blocks)) + "\n", writer.plots
