"""A formula as MathML that can break across lines on a narrow screen.

Browsers never break a `<math>` element, so a long formula becomes several. Each but the first starts with its sign,
and so no line looks like the end of a calculation.
"""

import re
from functools import lru_cache
from itertools import pairwise

from grader.maths.figures import Maths
from grader.maths.mathml import mathml

_ALWAYS_FITS = 16
"""The most characters of LaTeX that fit any line."""
_WIDE = 20
"""About how many printed characters fit a phone's line."""

_RELATION = re.compile(r'<mo(?: [^>]*)?>(?:[=≈≠≤≥⇒⟹⇔⟺]|&[lg]t;)</mo>|<mspace width="1em"/>')
_JOINT = re.compile(r"<mo>[+−]</mo>|<mo>,</mo>")
_ENDS_A_LINE = ("<mspace", "<mo>,")
_TEXT = re.compile(r">([^<]+)")
_ONES = bytes.maketrans(b"023456789", b"1" * 9)
_NO_DIGITS = bytes(set(range(256)) - set(b"0123456789"))


def breakable(maths: Maths) -> str:
    """The formula's HTML. It breaks at relations and wide gaps and, in a stretch that is still long, at sums and
    commas. A stretch that cannot break, such as a matrix, scrolls."""
    whole = mathml(maths)
    return whole if len(maths.latex) <= _ALWAYS_FITS else _broken(whole, maths.display)


@lru_cache(maxsize=1024)
def _broken(whole: str, display: bool) -> str:
    """The MathML with its breaks. Digits make no difference to those, so they are found once for many students."""
    data = whole.encode()
    return (_pattern(data.translate(_ONES), display) % tuple(data.translate(None, _NO_DIGITS))).decode()


@lru_cache(maxsize=4096)
def _pattern(shape: bytes, display: bool) -> bytes:
    """The HTML of a formula whose digits are all 1, with a place for each digit. A break adds no 1 of its own."""
    return _with_breaks(shape.decode(), display).encode().replace(b"%", b"%%").replace(b"1", b"%c")


def _with_breaks(whole: str, display: bool) -> str:
    start = whole.index(">") + 1
    opening, body = whole[:start], whole[start:].removesuffix("</math>")
    if _width(body) <= _WIDE * 0.7:
        return whole
    html = [_step(opening, step, display) for step in _cut(body, _RELATION)]
    return f'<span class="formula">{"".join(html)}</span>' if display else "<wbr>".join(html)


@lru_cache(maxsize=8192)
def _step(opening: str, body: str, display: bool) -> str:
    """One step of a calculation. Many formulas have steps in common."""
    if _width(body) <= _WIDE:
        return f"{opening}{body}</math>"
    terms = [_term(opening, term) for term in _cut(body, _JOINT)]
    return f'<span class="step">{"".join(terms)}</span>' if display else "<wbr>".join(terms)


def _term(opening: str, body: str) -> str:
    is_wide = _width(body) > _WIDE
    if body.startswith(("<mo>+", "<mo>−")):
        body = '<mo form="infix">' + body.removeprefix("<mo>")  # or it would be spaced as a number's sign
    html = f"{opening}{body}</math>"
    return f'<span class="scroll" tabindex="0">{html}</span>' if is_wide else html


@lru_cache(maxsize=4096)
def _width(body: str) -> float:
    """Roughly how many characters wide this MathML is."""
    width = len("".join(_TEXT.findall(body))) + body.count("</mo>") / 2
    if tables := body.count("<mtable"):
        return (width + 2 * body.count("<mtd")) * tables / (body.count("<mtr") or 1) + 4
    return width


def _cut(body: str, signs: re.Pattern[str]) -> list[str]:
    """The stretches between those of the signs that stand inside no other element."""
    cuts, depth, read = [0], 0, 0
    for sign in signs.finditer(body):
        at = sign.end() if sign[0].startswith(_ENDS_A_LINE) else sign.start()
        depth += body.count("<", read, at) - 2 * body.count("</", read, at) - body.count("/>", read, at)
        read = at
        if not depth and cuts[-1] < at < len(body):
            cuts.append(at)
    return [body[start:end] for start, end in pairwise([*cuts, len(body)])]
