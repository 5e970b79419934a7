"""LaTeX to MathML. Every output format starts from this, so one parser decides what is valid."""

from functools import lru_cache
from html.entities import html5
from typing import TYPE_CHECKING

from math_core import LatexError, LatexToMathML

from grader.errors import UserError
from grader.maths.figures import Maths

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

# Sound LaTeX that the converter lacks, with the nearest that it has.
_STAND_INS = {
    "widetilde": r"\tilde{#1}",
    "pmb": r"\boldsymbol{#1}",
    **dict.fromkeys(("mbox", "hbox", "textnormal"), r"\text{#1}"),
    "dotsc": r"\ldots",
    "dotsb": r"\cdots",
}
_CONVERTER = LatexToMathML(fancy_error=False, macros=_STAND_INS)


@lru_cache(maxsize=1024)
def _convert(latex: str, display: bool) -> str:
    return _CONVERTER.convert_with_local_state(latex, displaystyle=display)


def mathml(maths: Maths) -> str:
    """The formula as MathML. Raises `UserError` if its LaTeX is broken."""
    try:
        return _convert(maths.latex, maths.display)
    except LatexError as error:
        raise UserError(f"broken LaTeX in ${maths.latex}$: {error}", maths.place) from error


def tree(maths: Maths) -> "Element":
    """The formula's MathML, parsed."""
    from xml.etree.ElementTree import fromstring

    source = mathml(maths)
    for name in "ApplyFunction;", "InvisibleTimes;", "InvisibleComma;", "nbsp;":
        source = source.replace(f"&{name}", html5[name])
    return fromstring(source)
