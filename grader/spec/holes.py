"""The places in a text where a draw's values are printed: alone, in a formula, in code or in a picture's name."""

import re
from collections.abc import Callable, Sequence
from operator import itemgetter

from grader.errors import Place
from grader.maths import printing, signs
from grader.maths.figures import Maths
from grader.maths.printing import Written
from grader.maths.text import Piece
from grader.maths.values import Value, Verbatim, is_symbolic
from grader.spec.closures import Variables
from grader.spec.expression import Expression

SLOT = re.compile("\ue002(\\d+)\ue003")
"""Stands in a text for the expression of this number."""
_SCRIPT_SLOT = re.compile("([_^]) *(\ue002\\d+\ue003)")
_LAST_COMMAND = re.compile(r"\\[A-Za-z]+\Z")
_IN_TEXT_COMMAND = re.compile(r"\\(?:text|mathrm|textbf|textit|operatorname)\{[^{}]*$")


class Hole:
    """A piece of a text that varies: what `write` makes of the values of some expressions."""

    is_random = False

    def __init__(self, expressions: Sequence[Expression], write: Callable[..., Piece]) -> None:
        self._readers = [itemgetter(each.name) if each.name else each for each in expressions]
        self._write = write
        self.names = frozenset[str]().union(*(expression.names for expression in expressions))

    def work_out(self, scope: Variables) -> Piece:
        return self._write(*[read(scope) for read in self._readers])


class FormulaWriter:
    """Writes a formula with a value in each of its slots, and the signs and brackets round them tidied."""

    def __init__(self, source: str, place: Place, display: bool = False) -> None:
        source = _SCRIPT_SLOT.sub(r"\1{\2}", source)  # or x^12 would raise only the 1
        *lefts, self._end = SLOT.split(source)[::2]
        worded = [bool(_IN_TEXT_COMMAND.search(source, 0, slot.start())) for slot in SLOT.finditer(source)]
        # From the right, so that each number sees the finished term that it multiplies.
        self._slots = list(enumerate(zip(lefts, worded, strict=True)))[::-1]
        self._starts_with_value = bool(SLOT.match(source))
        self._display = display
        self._place = place

    def maths(self, *values: Value) -> Maths:
        return Maths(self._joined(values, printing.latex, opens=True), self._display, self._place)

    def phrase(self, *values: Value) -> str:
        return self._joined(values, printing.plain, opens=self._starts_with_value)

    def _joined(self, values: Sequence[Value], write: Callable[[Value], str], opens: bool) -> str:
        text = self._end
        for i, (left, is_worded) in self._slots:
            value = values[i]
            kind = type(value)
            if kind is int and 1 < value < 10**15:
                text = f"{left}{value}{text}"
            elif is_worded:
                text = left + printing.escape_latex(printing.plain(value)) + text
            elif kind in (str, tuple, bool, Verbatim):
                text = left + (" " if left[-1:].isalpha() and kind is str else "") + write(value) + text
            else:
                is_sum = value.is_sum if kind is Written else getattr(value, "is_Add", False)
                written = write(value)
                if is_symbolic(value):
                    written = " " * _would_merge(left, written) + written + " " * _would_merge(written, text)
                text = signs.place(left, written, text, opens=opens and i == 0, is_sum=is_sum)
        return text


def _would_merge(left: str, right: str) -> bool:
    r"""Whether a command at the end of `left` would run into a letter, as `\pi` and `r` make `\pir`."""
    return right[:1].isalpha() and bool(_LAST_COMMAND.search(left))
