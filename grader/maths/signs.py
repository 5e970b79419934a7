"""Putting a printed number into a formula without leaving `+ -3x`, `1x`, `0x` or `-2^2`."""

import re
from functools import lru_cache

_SIGN = re.compile(r"([+-])\s*$")
_OPERAND = re.compile(r"(?:[\w)\]}|'!%]|^)\s*$")
_OPERATOR_WORD = re.compile(r"\\(?:approx|le|leq|ge|geq|ne|neq|to|quad|qquad|times|cdot|div|pm|begin\{\w+\})\s*$")
_TIMES = re.compile(r"(?:\\times|\\cdot|\\div|\\pm|[*/×·])\s*$")
_SPACE = r"(?:\s|\\[,;:! ])*"
_GREEK = "alpha|beta|gamma|delta|epsilon|varepsilon|eta|theta|lambda|mu|sigma|tau|pi"
_STYLED = "hat|widehat|bar|tilde|mathbf|boldsymbol|log|ln|exp|sqrt|sum"
_SYMBOL = re.compile(rf"{_SPACE}(?=[A-Za-z]|\\(?:{_GREEK}|{_STYLED})(?![a-z]))")
_WORD = re.compile(rf"{_SPACE}(?=\\(?:text|mathrm|mathit|operatorname)\{{\w)")
_TOKEN = re.compile(r"\\text\{[^{}]*\}|\\[A-Za-z]+|\\.|.", re.DOTALL)
_TERM_END = re.compile(r"[-+=,;&<>)\]}]|\\(?:\\|q?quad|approx|[lgn]eq?|end|right)")


def place(left: str, number: str, right: str, *, opens: bool, is_sum: bool = False) -> str:
    """`left`, `number` and `right` as one tidy formula. `opens` says that nothing stands before `left`."""
    negative = number[:1] == "-"
    if right.lstrip().startswith("^") and (negative or is_sum or not number.replace(".", "").isdigit()):
        return left + _bracketed(number) + right
    if not (negative or is_sum or number in ("0", "1")):
        return left + number + right
    head, sign, binary, is_factor = _before(left, opens)
    subtracted = sign == "-"
    if (negative or is_sum) and is_factor:
        return left + _bracketed(number) + right
    if is_sum and (subtracted or _SYMBOL.match(right) or right.lstrip().startswith(("(", r"\times", r"\cdot"))):
        return left + _bracketed(number) + right

    factor = _factor(right, in_sum=bool(sign))
    if negative and subtracted and factor is None:
        return left + _bracketed(number) + right
    size = number.removeprefix("-")
    if factor is not None and size == "0":
        after = factor[_term_length(factor) :]
        if binary:
            return head.rstrip() + (" " if after[:1] in ("+", "-", "=") else "") + after
        if after.startswith(("+", "-")):
            return head + after[0].strip("+") + after[1:].lstrip()
        return head + "0" + (" " if after else "") + after
    if factor is not None and size == "1":
        size, right = (" " if head[-1:].isalpha() and not sign and not negative else ""), factor
    minus = negative != subtracted
    mark = ("- " if minus else "+ ") if binary else ("-" if minus else "")
    return head + mark + size + right


@lru_cache(maxsize=4096)
def _before(left: str, opens: bool) -> tuple[str, str, bool, bool]:
    """`left` less a last sign; that sign; whether it joins two terms; and whether `left` ends in a times or divide."""
    sign = _SIGN.search(left, _near_end(left))
    if not sign:
        return left, "", False, bool(_TIMES.search(left, _near_end(left)))
    head = left[: sign.start()]
    return head, sign[1], _follows_operand(head, opens), False


def _near_end(text: str) -> int:
    """Where to start looking for the last operator."""
    return max(0, len(text.rstrip()) - 8)


def _bracketed(number: str) -> str:
    return rf"\left({number}\right)" if "\\frac" in number else f"({number})"


def _follows_operand(head: str, opens: bool) -> bool:
    if not head.strip():
        return not opens
    return bool(_OPERAND.search(head, _near_end(head))) and not _OPERATOR_WORD.search(head)


def _factor(right: str, in_sum: bool) -> str | None:
    """`right` from the variable that the number multiplies; None if the number is not a coefficient."""
    if symbol := _SYMBOL.match(right):
        return right[symbol.end() :]
    # A word after a lone number is its unit. Within a sum it is an input's name.
    word = _WORD.match(right)
    if word and (in_sum or right[_term_length(right) :].startswith(("+", "-"))):
        return right[word.end() :]
    return None


def _term_length(text: str) -> int:
    depth = 0
    for token in _TOKEN.finditer(text):
        if depth == 0 and _TERM_END.fullmatch(token[0]):
            return token.start()
        depth += (token[0] in "([{") - (token[0] in ")]}")
    return len(text.rstrip("."))
