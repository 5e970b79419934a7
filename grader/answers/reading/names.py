"""Matches the names that students type with a question's symbols."""

import re
from collections.abc import Sequence
from functools import lru_cache

from grader.answers.reading.notation import plain
from grader.answers.reading.source import TypedText

_FUNCTIONS = {
    "sqrt": "sqrt",
    "√": "sqrt",
    "cbrt": "cbrt",
    "∛": "cbrt",
    "exp": "exp",
    "ln": "ln",
    "log": "ln",
    "log10": "log10",
    "log2": "log2",
    "abs": "abs",
}
_LONGEST_RUN = 60


def function_named(word: str) -> str | None:
    """The function that a word spells, if any."""
    return _FUNCTIONS.get(word.lower().replace("_", ""))


@lru_cache(maxsize=1024)
def spellings(name: str) -> tuple[str, ...]:
    """A name's ever looser spellings: as it is; without punctuation; without case; without a hat, Greek or an i."""
    text = plain(TypedText.typed(name)).text
    bare = re.sub(r"[\W_]", "", text)
    any_case = re.sub(r"[\W_]", "", re.sub(r"_i(?=\d?$)|(?<=_\d)i$", "", text)).casefold()
    return name, bare, bare.casefold(), re.sub(r"(?<=.)hat", "", any_case).replace("beta", "b")


def closest(name: str, known: Sequence[str]) -> list[str]:
    """The known names that match at the strictest level at which any does."""
    for level, spelling in enumerate(spellings(name)):
        if found := [candidate for candidate in known if spellings(candidate)[level] == spelling]:
            return found
    return []


def is_symbol(word: str, symbols: Sequence[str]) -> bool:
    """Whether a word is one of the symbols, however loosely it is spelt."""
    return bool(symbols and closest(word, symbols))


@lru_cache(maxsize=1024)
def readings(word: str, symbols: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    """Up to two ways to read a word as a run of symbols, perhaps with functions: `b1x1`, `xlogx`."""
    if whole := closest(word, symbols):
        return tuple((symbol,) for symbol in whole)
    if function_named(word):
        return ((word,),)
    if len(word) > _LONGEST_RUN:
        return ()
    found: dict[tuple[str, ...], None] = {}
    for cut in range(1, len(word)):
        head, tail = word[:cut], word[cut:]
        if tail[0].isalpha():
            heads = closest(head, symbols) or ([head] if function_named(head) else [])
            found |= {(first, *rest): None for first in heads for rest in readings(tail, symbols)}
    return tuple(found)[:2]
