"""Takes the question's own unit out of an answer. Any other unit is left in, to be refused as a word."""

from functools import lru_cache
from itertools import pairwise

from grader.answers.reading.context import Context, UnreadableAnswer
from grader.answers.reading.names import is_symbol
from grader.answers.reading.notation import plain
from grader.answers.reading.source import TypedText
from grader.answers.reading.tokens import Token, Tokens, flattened, tokenise

_SYNONYMS = (
    "£ pound gbp",
    "$ dollar usd",
    "€ euro eur",
    "¥ yen jpy",
    "₹ rupee inr",
    "% percent percentage pct pp",
    "thousand k",
    "million mn",
    "billion bn",
    "/ per",
    "year yr",
    "hour hr h",
    "minute min",
    "second sec s",
    "metre meter m",
    "centimetre centimeter cm",
    "kilometre kilometer km",
    "kilogram kg",
    "gram g",
    "litre liter l",
    "point pt",
    "degree deg ° df dof",
    "person people",
    "column col",
    "foot feet ft",
    "inch inche",
)
_CURRENCIES = ("£", "$", "€", "¥", "₹")
_SCALES = ("hundred", "thousand", "million", "billion")


@lru_cache(maxsize=1024)
def _key(text: str) -> str:
    word = text.casefold()
    singular = word.removesuffix("s") if len(word) > 2 else word
    singular = singular[:-2] + "y" if singular.endswith("ie") else singular
    return next((group.split()[0] for group in _SYNONYMS if singular in group.split()), singular)


def _keys(tokens: Tokens) -> list[str]:
    return [_key(token.text) for token in flattened(tokens) if token.kind != "GROUP"]


@lru_cache(maxsize=256)
def _unit_keys(unit: str) -> tuple[str, ...]:
    try:
        return tuple(_keys(tokenise(plain(TypedText.typed(unit.replace("per cent", "%").replace(",000", "000"))))))
    except UnreadableAnswer:  # an author's unit need not be mathematics
        return tuple(map(_key, unit.split()))


def is_percent(context: Context) -> bool:
    """Whether the question asks for a percentage."""
    return "%" in _unit_keys(context.unit)


def without_unit(tokens: Tokens, context: Context) -> Tokens:
    """The tokens with the unit gone, whether it comes before a value, as in -£5, or after one."""
    unit = _unit_keys(context.unit)
    if not unit:
        return tokens
    removed: list[Token] = []
    kept = _stripped(tokens, unit, context, removed)
    measure = unit[: unit.index("/")] if "/" in unit else unit
    if removed and any(key in _SCALES and key not in _keys(removed) for key in measure):
        raise UnreadableAnswer(
            f"This answer is counted in {context.unit}. Give the number of those.", removed[0].position
        )
    return kept


def _stripped(tokens: Tokens, unit: tuple[str, ...], context: Context, removed: list[Token]) -> list[Token]:
    kept: list[Token] = []
    index = 0
    while index < len(tokens):
        token, following, ahead = tokens[index], tokens[index + 1 : index + 2], tokens[index : index + len(unit) + 2]
        leads = _key(token.text) in _CURRENCIES and _key(token.text) in unit and _starts_amount(token, following, kept)
        is_ordinal = (
            unit == (_key(token.text),) and len(tokens) == 2 and tokens[1].kind == "NUMBER" and tokens[1].spaced
        )
        if leads or (is_ordinal and following):  # row 13
            removed.append(token)
            tokens = [*tokens[:index], following[0]._replace(spaced=token.spaced), *tokens[index + 2 :]]
        elif kept and kept[-1].kind in ("NUMBER", "GROUP", "PRIME") and (run := _run(ahead, unit, context)):
            removed += tokens[index : index + run]
            index += run
        else:
            inside = _stripped(token.inside, unit, context, removed)
            kept.append(token._replace(inside=tuple(inside)) if token.inside else token)
            index += 1
    return kept


def _starts_amount(sign: Token, following: Tokens, kept: Tokens) -> bool:
    if not following or following[0].kind not in ("NUMBER", "MINUS", "PLUS", "GROUP"):
        return False
    return not kept or kept[-1].kind not in ("NUMBER", "GROUP") or (sign.spaced and not following[0].spaced)


def _run(tokens: Tokens, unit: tuple[str, ...], context: Context) -> int:
    """How many of these tokens spell the unit or part of it. Its numbers and operators count only in place."""
    typed: list[str] = []
    length = 0
    for count, token in enumerate(tokens, start=1):
        keys = _keys([token])
        if not keys or is_symbol(token.text, context.symbols):
            break
        for key in keys:
            is_word = key[0].isalpha() or key in ("/", "%", "°", *_CURRENCIES)
            in_place = typed not in ([], ["/"]) and (typed[-1], key) in pairwise(unit)
            if typed.count(key) >= unit.count(key) or not (is_word or in_place):
                return length
            typed.append(key)
        if token.kind not in ("SLASH", "CARET", "MINUS"):
            length = count
    return length
