"""Python source in which `<< expression >>` prints a value. Python's own `<<` and `>>` are left alone."""

import keyword
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from grader.errors import Place, UserError, suggestion
from grader.maths import printing
from grader.maths.values import Value, approximate, is_number, is_rational
from grader.spec.closures import Variables
from grader.spec.expression import Expression

_TOKEN = re.compile(r"""(?<!<)<<(?!<)|\\.|'''|\"\"\"|['"#\n()\[\]{}]""", re.DOTALL)
_BRACKETED = re.compile(r"<<((?:(?!<<).)+?)>>(?!>)", re.DOTALL)
_OPERAND_BEFORE = re.compile(r"""(\w+|[)\]}'"])[\s\\]*$""")
_OPERAND_AFTER = re.compile(r"""[ \t]*(\w+|[(\[{'"+~\\-])""")
_KEYWORDS = frozenset(keyword.kwlist) - {"True", "False", "None"}
_DECIDED = re.compile(r"(?:(?P<word>if|elif) +(?P<truth>True|False)|else) *: *(?:#.*)?")
_COMMENT, PROSE = "#", "prose"


@dataclass(frozen=True, slots=True)
class _CodeSlot:
    """One `<< >>`. `within` is the quote of the string that it stands in, `#` in a comment, and empty in code."""

    start: int
    end: int
    expression: Expression
    within: str


@dataclass(frozen=True, slots=True)
class CodeTemplate:
    """A parsed file. One with no `<< >>` of ours is filled in as it stands."""

    text: str
    slots: tuple[_CodeSlot, ...]

    @property
    def expressions(self) -> list[Expression]:
        return [slot.expression for slot in self.slots]

    def fill(self, scope: Variables) -> str:
        """The source on one draw. Of an `if` that the draw decides, only the branch that is taken remains."""
        if not self.slots:
            return self.text
        pieces: list[str] = []
        position = 0
        for slot in self.slots:
            pieces += self.text[position : slot.start], self._written(slot, slot.expression(scope))
            position = slot.end
        return "\n".join(_taken_branches(("".join(pieces) + self.text[position:]).split("\n")))

    def _written(self, slot: _CodeSlot, value: Value) -> str:
        try:
            text = value if isinstance(value, str) else _python(value)
        except TypeError as error:
            raise slot.expression.failure(error) from error
        if slot.within in ("'", '"'):
            return re.sub(rf"[\\{slot.within}]", r"\\\g<0>", text).replace("\n", "\\n")
        if not slot.within and is_number(value):
            is_base = self.text[slot.end :].lstrip(" ").startswith("**")
            return f"({text})" if "/" in text or (is_base and text.startswith("-")) else text
        return text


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
        return CodeTemplate(text, ())
    for slot in slots:
        expression = slot.expression
        for name in sorted(expression.names - known):
            mend = suggestion(name, known) or " Define it under `variables`."
            raise UserError(f"there is no variable '{name}'.{mend}", expression.place)
        if expression.is_random:
            message = f"`{expression.source}` draws at random. Give it a name under `variables`, and use that here."
            raise UserError(message, expression.place)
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


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())


def _block_end(lines: list[str], head: int) -> int:
    """Where the block under this line ends. Blank lines after it are not part of it."""
    end = head + 1
    for number in range(head + 1, len(lines)):
        if lines[number].strip():
            if _depth(lines[number]) <= _depth(lines[head]):
                break
            end = number + 1
    return end


def _chain(lines: list[str], head: int) -> tuple[list[str], int] | None:
    """The block taken and the line after the last branch, if an `if` starts here and the draw decides it."""
    depth, taken = _depth(lines[head]), None
    number = end = head
    while number == head or lines[number][depth:].startswith(("elif ", "else:", "else ")):
        branch = _DECIDED.fullmatch(lines[number][depth:].rstrip())
        if not branch or (number == head) != (branch["word"] == "if"):
            return None
        end = _block_end(lines, number)
        if taken is None and branch["truth"] != "False":
            taken = lines[number + 1 : end]
        number = next((later for later in range(end, len(lines)) if lines[later].strip()), head)
        if number == head or _depth(lines[number]) != depth:
            break
    extra = min((_depth(line) for line in taken or () if line.strip()), default=depth) - depth
    return [line[extra:] for line in taken or ()], end


def _taken_branches(lines: list[str]) -> list[str]:
    number = 0
    while number < len(lines):
        if not (lines[number].lstrip().startswith(("if True", "if False")) and (chain := _chain(lines, number))):
            number += 1
            continue
        (block, end), head = chain, lines[number]
        if not block and _next_depth([*lines[:number][::-1], head]) < _depth(head) > _next_depth(lines[end:]):
            block = [f"{head[: _depth(head)]}pass"]
        while not block and number and not lines[number - 1].strip() and end < len(lines) and not lines[end].strip():
            number -= 1
        lines[number:end] = block
    return lines


def _next_depth(lines: list[str]) -> int:
    """The indent of the first of these lines that has code on it."""
    return next((_depth(line) for line in lines if line.lstrip()[:1] not in ("", _COMMENT)), 0)
