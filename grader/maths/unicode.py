"""Maths in Unicode, for a terminal or a line of feedback."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from grader.maths.figures import Maths
from grader.maths.mathml import tree

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_RAISED = dict(zip("0123456789+-=()niT⊤′*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵀᵀ′*", strict=True))
_LOWERED = dict(zip("0123456789+-=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
_ACCENTS = {
    **dict.fromkeys("ˆ\u0302", "\u0302"),
    **dict.fromkeys("¯‾\u0332", "\u0304"),
    **dict.fromkeys("˜~\u0303", "\u0303"),
    **dict.fromkeys("˙\u0307", "\u0307"),
    "\u20d7": "\u20d7",
}
_ACCENT_WORDS = {"\u0302": "predicted", "\u0304": "mean"}
_SPACED = frozenset("=+-×·⋅÷±≈≠<>≤≥→←⇒∼∈≡∝")
_BEFORE_SIGN = _SPACED | set("([{,;")
_AFTER_TERM = _SPACED | set(")]},;.")
_ATOM = re.compile(r"[\w.\u0300-\u036f]+|\([^()]*\)|√[\w.]+")

CELL, ROW, OPEN, CLOSE = "\x1f", "\x1e", "\x02", "\x03"


@lru_cache(maxsize=4096)
def linear(maths: Maths) -> str:
    """The formula on one line. A matrix is its cells between the control characters above."""
    return re.sub(" {2,}", " ", _row(tree(maths))).replace("\xa0", " ").strip()


@lru_cache(maxsize=4096)
def one_line(maths: Maths) -> str:
    text = re.sub(f"[(\\[]{OPEN}([^{CLOSE}]*){CLOSE}[)\\]]", r"[\1]", linear(maths))
    return text.translate({ord(CELL): " ", ord(ROW): "; ", ord(OPEN): None, ord(CLOSE): None})


def _row(nodes: Iterable["Element"]) -> str:
    words = [(node, _node(node)) for node in nodes]
    text = ""
    for i, (node, word) in enumerate(words):
        if node.tag == "mo" and word in _SPACED:
            unary = (
                word in "+-±" and (not text.strip() or text.rstrip()[-1] in _BEFORE_SIGN) and not text.endswith("·  · ")
            )
            word = word if unary else f" {word} "
        elif node.tag == "mo" and word in (",", ";") and node.get("rspace") != "0":
            word += " "
        elif node.tag == "mfrac":
            # Beside another factor, a/b could be read two ways.
            following = "".join(later for _, later in words[i + 1 :]).lstrip()[:1]
            if text[-1:].isalnum() or text.endswith(")") or (following and following not in _AFTER_TERM):
                word = f"({word})"
        text += word
    return text.replace("·  ·  ·", "⋯")


def _atom(text: str) -> str:
    return text if _ATOM.fullmatch(text) else f"({text})"


def _script(node: "Element", letters: dict[str, str], sign: str) -> str:
    text = _node(node).replace(" ", "")
    return "".join(letters[c] for c in text) if all(c in letters for c in text) else sign + _atom(text)


def _node(node: "Element") -> str:
    match node.tag, list(node):
        case "mspace", _:
            width = node.get("width", "0")
            return "\xa0\xa0" if width[0] in "12" else " " if width.lstrip("0.")[:1].isdigit() else ""
        case "mi" | "mn" | "mo" | "mtext", _:
            text = (node.text or "").replace("−", "-").replace("\u2061", " ").replace("\xa0", " ")
            # Bold and italic letters lie outside most terminal fonts.
            return "".join(unicodedata.normalize("NFKC", c) if c > "\uffff" else c for c in text)
        case "mfrac", [top, bottom]:
            return f"{_atom(_node(top).strip())}/{_atom(_node(bottom).strip())}"
        case "msqrt", inside:
            return "√" + _atom(_row(inside))
        case "mroot", [base, index]:
            return _script(index, _RAISED, "") + "√" + _atom(_node(base))
        case "mover", [base, mark] if mark.text in _ACCENTS:
            text, accent = _node(base), _ACCENTS[mark.text]
            return f"{_ACCENT_WORDS[accent]} {text}" if len(text) > 3 and accent in _ACCENT_WORDS else text + accent
        case "msup" | "mover", [base, upper]:
            return _node(base) + _script(upper, _RAISED, "^")
        case "msub" | "munder", [base, lower]:
            return _node(base) + _script(lower, _LOWERED, "_")
        case "msubsup" | "munderover", [base, lower, upper]:
            return _node(base) + _script(lower, _LOWERED, "_") + _script(upper, _RAISED, "^")
        case "mtable", rows:
            return OPEN + ROW.join(CELL.join(_row(cell).strip() for cell in row) for row in rows) + CLOSE
        case "mphantom", _:
            return ""
    return _row(node)
