"""Reads written numbers: decimal marks, thousands separators, exponents and mixed numbers."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from grader.answers.reading import limits
from grader.answers.reading.context import Context, UnreadableAnswer, quoted
from grader.answers.reading.names import is_symbol
from grader.answers.reading.notation import THIN_SPACE
from grader.answers.reading.tokens import FRACTION, Token, Tokens

THOUSANDS = r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?"
_GROUPED = rf"([1-9]\d{{0,2}}([,. _'{THIN_SPACE}])\d{{3}}(?:\2\d{{3}})*)(?:(?!\2)[.,](\d*))?"


def numeral_value(token: Token, context: Context) -> Fraction:
    """The exact value of a NUMBER token."""
    mantissa, _, exponent = token.text.lower().replace("{,}", ",").partition("e")
    if "," in exponent:
        raise _malformed(token)
    if exponent and is_symbol("e", context.symbols):
        raise UnreadableAnswer(
            "This 'e' could be the symbol or start a power of ten. Write 2*e + 1, or 2*10^1.", token.position
        )
    whole, decimals = _digits(mantissa.rstrip(), token, context)
    if len(exponent) > 6 or len(whole + decimals) + abs(int(exponent or 0)) > limits.NUMBER_DIGITS:
        raise UnreadableAnswer(f"This number has more than {limits.NUMBER_DIGITS} digits. Check it.", token.position)
    value = Fraction(int(whole + decimals), 10 ** len(decimals))
    if mantissa.endswith("...") and re.search(r"(\d)\1\1$", decimals):
        value += Fraction(int(decimals[-1]), 9 * 10 ** len(decimals))
    return value * Fraction(10) ** int(exponent) if exponent else value


def _digits(mantissa: str, token: Token, context: Context) -> tuple[str, str]:
    """The digits before and after the decimal mark. Points at the end are a full stop or an ellipsis."""
    digits = mantissa.rstrip(".")
    lone_mark = re.fullmatch(r"(\d*)(?:([.,])(\d+))?", digits)
    if lone_mark and (lone_mark[2] != "," or context.decimal == "comma" or not re.fullmatch(THOUSANDS, digits)):
        return lone_mark[1], lone_mark[3] or ""
    if lone_mark and context.thousandths:
        point, whole = digits.replace(",", "."), digits.replace(",", "")
        raise UnreadableAnswer(f"{quoted(digits)} could be {point} or {whole}. Write the one you mean.", token.position)
    if grouped := re.fullmatch(_GROUPED, digits):
        return grouped[1].replace(grouped[2], ""), grouped[3] or ""
    raise _malformed(token)


def _malformed(token: Token) -> UnreadableAnswer:
    return UnreadableAnswer(
        f"The points and commas in {quoted(token.text)} do not make one number. Write it like 1234.5.", token.position
    )


def with_evident_decimal(values: Sequence[Tokens], context: Context) -> Context:
    """The context, with decimal commas if one of the values, such as `0,9`, can only have one."""
    for tokens in values:
        for index, token in enumerate(tokens):
            if token.kind == "COMMA" and is_inner_comma(tokens, index):
                before, after = tokens[index - 1].text, tokens[index + 1].text
                if before == "0" or not re.match(r"\d{3}(?!\d)", after):
                    return replace(context, decimal="comma")
    return context


def is_inner_comma(tokens: Tokens, index: int) -> bool:
    """Whether this token is a comma with a digit hard on each side, which may be part of a number."""
    if tokens[index].text != "," or not 0 < index < len(tokens) - 1:
        return False
    before, comma, after = tokens[index - 1 : index + 2]
    return before.kind == after.kind == "NUMBER" and not comma.spaced and not after.spaced


def joined_numerals(tokens: Tokens) -> Tokens:
    """Within one value, joins the pieces of `11,8`, `11 800` and `1 2/5`."""
    joined: list[Token] = []
    for index, token in enumerate(tokens):
        if is_inner_comma(tokens, index) or (index and is_inner_comma(tokens, index - 1)):
            joined[-1] = joined[-1]._replace(text=joined[-1].text + token.text)
        elif joined and _continues_thousands(joined[-1], tokens[index : index + 3]):
            joined[-1] = joined[-1]._replace(text=f"{joined[-1].text} {token.text}")
        else:
            joined.append(token)
    return _with_mixed_numbers(joined)


def _continues_thousands(before: Token, ahead: Tokens) -> bool:
    if not before.kind == ahead[0].kind == "NUMBER" or not re.fullmatch(r"[1-9]\d{0,2}(?: \d{3})*", before.text):
        return False
    if not re.match(r"\d{3}(?!\d)", ahead[0].text):
        return False
    if _is_proper_fraction(ahead):
        raise UnreadableAnswer(
            "This could be a mixed number, or have a space between thousands. Add '+' or close the gap.",
            ahead[0].position,
        )
    return True


def _with_mixed_numbers(tokens: list[Token]) -> Tokens:
    for index in reversed(range(len(tokens) - 1)):
        whole, after = tokens[index], tokens[index + 1 : index + 5]
        before = tokens[index - 1].kind if index else ""
        if not _is_whole(whole) or not after or before == "CARET":
            continue
        if before == "SLASH" and not whole.spaced and after[0].spaced:  # 1/2 1/3 is two fractions
            continue
        if after[0].text == FRACTION and _is_proper_fraction(_bare_fraction(after[0])):
            fraction = after[:1]
        elif _is_proper_fraction(after[:3]) and not any(token.kind in ("CARET", "SLASH") for token in after[3:]):
            fraction = after[:3]
        else:
            continue
        inside = (whole, Token("PLUS", "+", whole.position), *fraction)
        tokens[index : index + 1 + len(fraction)] = [Token("GROUP", "(", whole.position, whole.spaced, inside)]
    return tokens


def _bare_fraction(group: Token) -> Tokens:
    top, slash, bottom = group.inside
    return (*top.inside, slash, *bottom.inside)


def _is_proper_fraction(tokens: Tokens) -> bool:
    if len(tokens) != 3:
        return False
    top, slash, bottom = tokens
    return slash.kind == "SLASH" and _is_whole(top) and _is_whole(bottom) and int(top.text) < int(bottom.text)


def _is_whole(token: Token) -> bool:
    return token.kind == "NUMBER" and token.text.isdigit() and len(token.text) <= limits.NUMBER_DIGITS
