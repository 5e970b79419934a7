"""A formula as Typst maths, made from its MathML. Every character is escaped, so none can act as markup."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import zip_longest
from xml.etree.ElementTree import Element

from grader.maths.figures import Maths
from grader.maths.mathml import tree

_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f]")
_INVISIBLE = frozenset("\u2061\u2062\u2063\u2064")
_FENCES = frozenset("()[]{}|‖⟨⟩⌊⌋⌈⌉\u2063")
_LARGE = frozenset("∑∏∐⋃⋂⨁⨂⋀⋁")
_SPACING_ACCENTS = dict(
    zip("ˆ¯˜˙¨ˇ˘´`˚→", "\u0302\u0304\u0303\u0307\u0308\u030c\u0306\u0301\u0300\u030a\u20d7", strict=True)
)
_SPANS = {"\u0332": "line", "‾": "line", "⏞": "brace", "⏟": "brace", "⎴": "bracket", "⎵": "bracket"}
_STYLES = {"b": "bold", "i": "italic", "code": "mono"}
_SIZES = {"true": "display", "false": "inline"}
_LENGTH = re.compile(r"-?\d*\.?\d+(?:em|pt|cm|mm|in)\b")
_COLOUR = re.compile(r"(?<![-\w])color: ?(#[0-9A-Fa-f]{6})")
_LONG_LIST = 8
_UNBROKEN = 10
"""The most characters in a formula that is always kept on one line."""
_FITS = 32
"""A displayed formula of so many characters fits the line, and need not be measured."""


def string(text: str) -> str:
    """A Typst string literal."""
    escaped = _CONTROLS.sub(" ", text).replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'"{escaped}"'


def flag(value: object) -> str:
    """A Typst boolean."""
    return "true" if value else "false"


@lru_cache(maxsize=8192)
def formula(maths: Maths) -> str:
    """The formula as a Typst expression."""
    root = tree(maths)
    length = sum(map(len, root.itertext()))
    if maths.display:
        if length <= _FITS and root.find(".//mspace") is None:
            return f"math.equation(block:true,${_row(root)}$)"
        breakable = root.find(".//mtable") is None
        return f"displayed(${_row(root)}$,breakable:{flag(breakable)})"
    if length <= _UNBROKEN:
        return f"box(${_row(root)}$)"
    # Typst breaks no line at a comma, so a long list becomes several formulas.
    commas = [i + 1 for i, node in enumerate(root) if node.text == "," and node.get("rspace") != "0"]
    cuts = commas if len(commas) > _LONG_LIST else []
    stretches = (root[start:end] for start, end in zip([0, *cuts], [*cuts, len(root)], strict=True))
    return "{" + ';" ";'.join(f"${_row(stretch)}$" for stretch in stretches) + "}"


def _row(nodes: Iterable[Element]) -> str:
    # No spaces between the nodes: next to a word, Typst would print them.
    return "".join(map(_node, nodes)) or '""'


def _node(node: Element) -> str:
    typst = _unstyled(node)
    if node.tag != "mtable" and (size := _SIZES.get(node.get("displaystyle", ""))):
        typst = f"{size}({typst})"
    if colour := _COLOUR.search(node.get("style", "")):
        typst = f'#text(rgb("{colour[1]}"),${typst}$)'
    return typst


def _unstyled(node: Element) -> str:
    match node.tag, list(node):
        case "mi", []:
            letters = _characters(node.text or "")
            return f"upright({letters})" if node.get("mathvariant") == "normal" else letters
        case "mn", []:
            return string(node.text or "")
        case "mo", []:
            return _operator(node)
        case "mtext", _:
            return f"upright({_words(node)})"
        case "mspace", _:
            return _space(node.get("width") or node.get("style", ""))
        case "mfrac", [top, bottom] if node.get("linethickness") == "0":
            return f"vec(delim:#none,{_row([top])},{_row([bottom])})"
        case "mfrac", [top, bottom]:
            return f"frac({_row([top])},{_row([bottom])})"
        case "msqrt", inside:
            return f"sqrt({_row(inside)})"
        case "mroot", [base, index]:
            return f"root({_row([index])},{_row([base])})"
        case "mover", [base, mark] if mark.text in _SPANS:
            return f"over{_SPANS[mark.text]}({_row([base])})"
        case "munder", [base, mark] if mark.text in _SPANS:
            return f"under{_SPANS[mark.text]}({_row([base])})"
        case "mover", [base, mark] if node.get("accent") and mark.text and len(mark.text) == 1:
            return f"accent({_row([base])},{_characters(_SPACING_ACCENTS.get(mark.text, mark.text))})"
        case "msub" | "munder", [base, lower]:
            return _attached(node, base, b=lower)
        case "msup" | "mover", [base, upper]:
            return _attached(node, base, t=upper)
        case "msubsup" | "munderover", [base, lower, upper]:
            return _attached(node, base, b=lower, t=upper)
        case "mmultiscripts", [base, *scripts]:
            return _multiscripts(node, base, scripts)
        case "mtable", rows:
            return _table(rows, is_equations=node.get("displaystyle") == "true")
        case "mphantom", inside:
            return f"#hide(${_row(inside)}$)"
        case "menclose", inside:
            return f"#boxed(${_row(inside)}$)" if node.get("notation") == "box" else f"cancel({_row(inside)})"
        case "mrow", [first, *inside, last] if _stretches(first) and _stretches(last):
            return f"lr({_characters(first.text or '')}{_row(inside)}{_characters(last.text or '')})"
    return "".join(map(_node, node))


@lru_cache(maxsize=1024)
def _characters(text: str) -> str:
    if len(text) != 1 or text in _INVISIBLE:
        return string("" if text in _INVISIBLE else text)
    return f"\\u{{{ord(text):x}}}"


def _words(node: Element) -> str:
    styled = (f"{_STYLES.get(part.tag, 'upright')}({_words(part)}){string(part.tail or '')}" for part in node)
    return string(node.text or "") + "".join(styled)


def _space(css: str) -> str:
    return f"#h({length[0]})" if (length := _LENGTH.search(css)) else ""


def _stretches(node: Element) -> bool:
    return node.tag == "mo" and node.text in _FENCES and node.get("stretchy") != "false" and not node.get("minsize")


def _operator(node: Element) -> str:
    text = node.text or ""
    if text in _INVISIBLE:
        return _space(node.get("lspace", ""))
    sign = _characters(text)
    if size := _LENGTH.search(node.get("minsize", "")):
        return f"lr({sign},size:#{size[0]})"
    if node.get("stretchy") == "true" and text in _FENCES:
        return f"mid({sign})"
    if text in ("·", ".") and node.get("lspace") == "0":
        # One of the three dots of an ellipsis, between which no line may break.
        return f'class("normal",#h(0.08em){sign}#h(0.08em))'
    if text not in _LARGE and node.get("rspace") == "0" and (node.get("lspace") == "0" or text == ","):
        return f'class("normal",{sign})'
    if len(text) > 1:
        return _space(node.get("lspace", "")) + sign + _space(node.get("rspace", ""))
    return sign


def _attached(node: Element, base: Element, **scripts: Element) -> str:
    body = _row([base])
    if node.tag not in ("mover", "munder", "munderover"):
        body = f"scripts({body})" if base.tag == "mo" else body
    elif base.text not in _LARGE:
        body = f"limits({body})"
    return f"attach({body}{''.join(f',{corner}:{_row([script])}' for corner, script in scripts.items())})"


def _multiscripts(node: Element, base: Element, scripts: list[Element]) -> str:
    split = next((i for i, script in enumerate(scripts) if script.tag == "mprescripts"), len(scripts))
    after = zip(("br", "tr"), scripts[:split], strict=False)
    before = zip(("bl", "tl"), scripts[split + 1 :], strict=False)
    return _attached(node, base, **dict(after), **dict(before))


def _table(rows: list[Element], is_equations: bool) -> str:
    if is_equations:
        # `align` pads each row with a cell at either end; the last holds the equation's number.
        kept = ([cell for cell in row if "width: 50%" not in cell.get("style", "") or len(cell)] for row in rows)
        lines = ["&".join(map(_equation_cell, row)) or '""' for row in kept]
        return f"display(mat(delim:#none,row-gap:#0.6em,{';'.join(lines)}))"
    columns = zip_longest(*rows, fillvalue=Element("mtd"))
    down = [i for i, column in enumerate(columns, 1) if "border-right" in column[0].get("style", "")]
    across = [i for i, row in enumerate(rows) if i and len(row) and "border-top" in row[0].get("style", "")]
    down = [i for i in down if i < max(map(len, rows))]
    rules = f"augment:#(vline:{tuple(down)},hline:{tuple(across)})," if down or across else ""
    lines = [",".join(map(_cell, row)) or '""' for row in rows]
    return f"display(mat(delim:#none,{rules}{';'.join(lines)}))"


def _equation_cell(cell: Element) -> str:
    return ("#h(2em)" if "width: 50%" in cell.get("style", "") else "") + f"display({_row(cell)})"


def _cell(cell: Element) -> str:
    style = cell.get("style", "")
    return "&" * ("text-align: left" in style) + _row(cell) + "&" * ("text-align: right" in style)
