"""Matches the names that students type with a question's symbols and labels."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from grader.answers.reading.context import UnreadableAnswer, quoted
from grader.answers.reading.notation import plain
from grader.answers.reading.source import Rule, TypedText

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
_ALIASES = {"intercept": "b0", "const": "b0", "constant": "b0", "slope": "b1", "x": "b1"}
_COLUMN_PREFIX = r"^(?:[a-z]+(?=[A-Z])|\w+_|.*\[T\.)"  # regionWest, beta_West, Region[T.West]


def function_named(word: str) -> str | None:
    return _FUNCTIONS.get(word.lower().replace("_", ""))


@lru_cache(maxsize=1024)
def _spellings(name: str) -> tuple[str, ...]:
    """A name as it is; without punctuation; without case; and without a hat, Greek or the i of x_i."""
    text = plain(TypedText.typed(name)).text
    bare = re.sub(r"[\W_]", "", text)
    any_case = re.sub(r"[\W_]", "", re.sub(r"_i(?=\d?$)|(?<=_\d)i$", "", text)).casefold()
    return name, bare, bare.casefold(), re.sub(r"(?<=.)hat", "", any_case).replace("beta", "b")


def _closest(name: str, known: Sequence[str]) -> list[str]:
    """The known names that match at the strictest level at which any does."""
    for level, spelling in enumerate(_spellings(name)):
        if found := [candidate for candidate in known if _spellings(candidate)[level] == spelling]:
            return found
    return []


def is_symbol(word: str, symbols: Sequence[str]) -> bool:
    return bool(symbols and _closest(word, symbols))


@lru_cache(maxsize=1024)
def readings(word: str, symbols: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    """Up to two ways to read a word as a run of symbols, perhaps with functions: `b1x1`, `xlogx`."""
    if whole := _closest(word, symbols):
        return tuple((symbol,) for symbol in whole)
    if function_named(word):
        return ((word,),)
    if len(word) > _LONGEST_RUN:
        return ()
    found: dict[tuple[str, ...], None] = {}
    for cut in range(1, len(word)):
        head, tail = word[:cut], word[cut:]
        if tail[0].isalpha():
            heads = _closest(head, symbols) or ([head] if function_named(head) else [])
            found |= {(first, *rest): None for first in heads for rest in readings(tail, symbols)}
    return tuple(found)[:2]


@lru_cache(maxsize=256)
def labels_as_words(labels: tuple[str, ...]) -> tuple[Rule, ...]:
    """Rules that join up a label such as `TV:Radio` or `Age 18-25`, whose signs would be read as maths."""
    rules = []
    for label in sorted(labels, key=len, reverse=True):
        words = re.findall(r"[^\W_]+", plain(TypedText.typed(label)).text)
        if len(words) > 1 and words[0][0].isalpha() and re.search(r"[^\w ]", label):
            rules.append(
                (rf"(?i)(?<!\w){'[-:*×·,/^ ]{1,3}'.join(words)}(?=['\"]? *[=:] *(?![^\W\d]))", "_".join(words))
            )
    return tuple(rules)


def label_named(name: str, labels: Sequence[str]) -> str | None:
    """The one label that a typed name stands for."""
    found = (
        _closest(name, labels)
        or [label for label in labels if _role(label) == _role(name)]
        or _closest(re.sub(_COLUMN_PREFIX, "", name), labels)
    )
    return found[0] if len(found) == 1 else None


def _role(name: str) -> str:
    """The coefficient that a name stands for: software prints a slope under the name of its input."""
    loose = _spellings(name)[-1]
    return _ALIASES.get(loose) or re.sub(r"^x(?=\d+$)", "b", loose)


def entry_order(names: Sequence[tuple[str, int]], labels: Sequence[str]) -> Iterable[int]:
    """The order in which to take named entries. Each name comes with its position."""
    if not labels:
        return _order_by_index(names)
    hint = f"Give each of {', '.join(labels)} once."
    found: dict[str, int] = {}
    for index, (name, position) in enumerate(names):
        label = label_named(name, labels)
        if label is None:
            raise UnreadableAnswer(f"{quoted(name)} is not the name of an entry. {hint}", position)
        if found.setdefault(label, index) != index:
            raise UnreadableAnswer(f"{label} is given twice. {hint}", position)
    if missing := [label for label in labels if label not in found]:
        raise UnreadableAnswer(f"There is no value for {missing[0]}. {hint}")
    return [found[label] for label in labels]


def _order_by_index(names: Sequence[tuple[str, int]]) -> Iterable[int]:
    """Names that differ only by an index are sorted by it, and any others stay as typed."""
    indexed: dict[tuple[str, int], int] = {}
    seen: set[str] = set()
    for index, (name, position) in enumerate(names):
        spelling = _spellings(name)
        if spelling[1] in seen:
            raise UnreadableAnswer(f"{quoted(name)} is given twice. Give each entry once.", position)
        seen.add(spelling[1])
        if match := re.fullmatch(r"(\D+)(\d{1,6})(\D*)", spelling[-1]):
            indexed[f"{match[1]} {match[3]}", int(match[2])] = index
    if len(indexed) == len(names) and len({stem for stem, _ in indexed}) == 1:
        return [indexed[key] for key in sorted(indexed)]
    latest: dict[str, int] = {}
    for (stem, number), index in indexed.items():
        if number < latest.get(stem, 0):
            raise UnreadableAnswer(
                "The numbered entries are out of order. List them in the order asked.", names[index][1]
            )
        latest[stem] = number
    return range(len(names))
