"""Python source in which `<< expression >>` prints a value. Python's own `<<` and `>>` are left alone."""

import keyword
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from grader.errors import Place, UserError, suggestion
from grader.maths import printing
from grader.maths.values import Value, approximate, is_number, is_rational
from grader.spec.branches import taken_branches
from grader.spec.closures import Variables
from grader.spec.expression import Expression
from grader.spec.holes import Hole

_TOKEN = re.compile(r"""(?<!<)<<(?!<)|\\.|'''|\"\"\"|['"#\n()\[\]{}]""", re.DOTALL)
_BRACKETED = re.compile(r"<<((?:(?!<<).)+?)>>(?!>)", re.DOTALL)
_OPERAND_BEFORE = re.compile(r"""(\w+|[)\]}'"])[\s\\]*$""")
_OPERAND_AFTER = re.compile(r"""[ \t]*(\w+|[(\[{'"+~\\-])""")
_KEYWORDS = frozenset(keyword.kwlist) - {"True", "False", "None"}
_COMMENT, PROSE = "#", "prose"


class _CodeSlot(NamedTuple):
    """One `<< >>`. `within` is the quote of the string that it stands in, `#` in a comment, and empty in code."""

    start: int
    end: int
    expression: Expression
    within: str


class CodeTemplate:
    """A parsed file. One with no `<< >>` of ours is filled in as it stands."""

    is_random = False

    def __init__(self, text: str, slots: Sequence[_CodeSlot] = ()) -> None:
        self.text = text
        self.expressions = [slot.expression for slot in slots]
        self.names = frozenset[str]().union(*(expression.names for expression in self.expressions))
        starts, ends = [*(slot.start for slot in slots), len(text)], [0, *(slot.end for slot in slots)]
        self._stretches = [text[end:start] for end, start in zip(ends, starts, strict=True)]
        self._holes = [
            Hole([slot.expression], partial(_written, slot, after.lstrip(" ").startswith("**")))
            for slot, after in zip(slots, self._stretches[1:], strict=True)
        ]

    def fill(self, scope: Variables) -> str:
        """The source on one draw. Of an `if` that the draw decides, only the branch that is taken remains."""
        return scope.once(self) if self._holes else self.text

    def work_out(self, scope: Variables) -> str:
        filled = [f"{scope.once(hole)}{after}" for hole, after in zip(self._holes, self._stretches[1:], strict=True)]
        return taken_branches(self._stretches[0] + "".join(filled))


def _written(slot: _CodeSlot, is_base: bool, value: Value) -> str:
    """A value as it must stand in its slot. `is_base` says that `**` follows."""
    try:
        text = value if isinstance(value, str) else _python(value)
    except TypeError as error:
        raise slot.expression.failure(error) from error
    if slot.within in ("'", '"'):
        return re.sub(rf"[\\{slot.within}]", r"\\\g<0>", text).replace("\n", "\\n")
    needs_brackets = "/" in text or (is_base and text.startswith("-"))
    return f"({text})" if needs_brackets and not slot.within and is_number(value) else text


def _python(value: Value) -> str:
    if isinstance(value, str):
        return repr(str(value))
    if type(value) is tuple:
        return f"[{', '.join(map(_python, value))}]"
    if type(value) is dict:
        return f"{{{', '.join(f'{str(name)!r}: {_python(entry)}' for name, entry in value.items())}}}"
    if is_number(value) and not is_rational(value):
        return repr(float(Fraction(approximate(value))))
    return printing.code(value)


@lru_cache(maxsize=1024)
def code_template(text: str, place: Place, known: frozenset[str], within: str = "") -> CodeTemplate:
    """The template that starts at `place`, in an exercise with the `known` names. Raises `UserError`.

    A file varies only if some `<< >>` names a variable, or stands where Python has no use for it.
    So a comment such as `# << TODO >>` does not make a fixed file a template.
    With `within=PROSE` the text is a sentence, and not code.
    """
    slots = tuple(_slots(text, place, known, within)) if "<<" in text and known - {"pi"} else ()
    if not any(slot.expression.names & known or not slot.within for slot in slots):
        return CodeTemplate(text)
    for slot in slots:
        expression = slot.expression
        for name in sorted(expression.names - known):
            mend = suggestion(name, known) or " Define it under `variables`."
            raise UserError(f"there is no variable '{name}'.{mend}", expression.place)
        expression.refuse_random()
    return CodeTemplate(text, slots)


def _slots(text: str, place: Place, known: frozenset[str], within: str) -> Iterator[_CodeSlot]:
    brackets = position = statement = 0
    while token := _TOKEN.search(text, position):
        found, position = token[0], token.end()
        if found == "<<":
            bracketed = _BRACKETED.match(text, token.start())
            if not bracketed or (not within and _is_shift(bracketed, statement)):
                continue
            line = (place.line or 1) + text.count("\n", 0, token.start())
            if expression := _expression(bracketed[1], Place(place.file, line), known, within):
                position = statement = bracketed.end()
                yield _CodeSlot(token.start(), position, expression, within)
        elif found == "\n":
            within = within if len(within) > 1 else ""
            statement = statement if brackets or within else position
        elif within:
            if within != _COMMENT and found.startswith(within):
                within, position = "", token.start() + len(within)
        elif found[0] in "'\"#":
            within = found
        else:
            brackets = max(0, brackets + (found in "([{") - (found in ")]}"))


def _is_shift(bracketed: re.Match[str], statement: int) -> bool:
    """Whether Python would read it as `a << b >> c`. Nobody spaces a shift as in `fit_<< kind >>(X)`."""
    before = bracketed.string[max(statement, bracketed.start() - 200) : bracketed.start()]
    left, right = _OPERAND_BEFORE.search(before), _OPERAND_AFTER.match(bracketed.string, bracketed.end())
    if not left or left[1] in _KEYWORDS:
        return False
    if not right or right[1] in _KEYWORDS:
        return False
    is_padded = bracketed[1].startswith(" ") and bracketed[1].endswith(" ")
    return not is_padded or before[-1].isspace() or right[0][0].isspace()


def _expression(source: str, place: Place, known: frozenset[str], within: str) -> Expression | None:
    """None for words such as `<< your code here >>`. In code, a faulty expression that names a variable is refused."""
    try:
        return Expression(source.strip(), place)
    except UserError:
        if within or "\n" in source or source.startswith("=") or known.isdisjoint(re.findall(r"\w+", source)):
            return None
        raise
