"""Cuts plain text into tokens, with each pair of brackets as one token that holds its contents."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from grader.answers.reading import limits
from grader.answers.reading.context import UnreadableAnswer, quoted
from grader.answers.reading.notation import THIN_SPACE
from grader.answers.reading.source import TypedText


class Token(NamedTuple):
    """A piece of an answer. `kind` is a group of the pattern below, or GROUP; `spaced` says a space came first."""

    kind: str
    text: str
    position: int
    spaced: bool = False
    inside: tuple["Token", ...] = ()


Tokens = Sequence[Token]

FRACTION = r"\frac{}{}"  # the text of a group that was written as a LaTeX fraction
TRANSPOSE = r"\.?'|\.T|\^? ?[({]?[Tt'][)}]?"  # a pattern for the text of a transpose mark
SEPARATORS = ("COMMA", "SEMICOLON", "NEWLINE", "CELL")
_PATTERN = rf"""(?x)
    (?P<NUMBER>\.?[0-9](?:[0-9]|\.(?![*/^'])|\{{,\}}|[_'{THIN_SPACE}](?=[0-9]{{3}}))*+
        (?:(?:[eE][-+]?|\ [eE][-+])[0-9]+)?)
  | (?P<NEWLINE>\n)
  | (?P<CELL>&|(?<=[0-9.%])\ *\t[\t\ ]*(?=-?[0-9.£$€]))
  | (?P<SPACE>[^\S\n]+)
  | (?P<EITHER>[±∓]|\+/-|\+-(?=\s)|(?<![\w)\s])\+-|\bor\b)
  | (?P<COMMA>,(?:\ and\b)?|\band\b)
  | (?P<WORD>[^\W\d_]\w*|[√∛])
  | (?P<OPEN>[(\[{{])
  | (?P<CLOSE>[)\]}}])
  | (?P<SEMICOLON>;)
  | (?P<EQUALS>[~≈]=?|=[~≈=>]?|:=?|->|<-(?=\s))
  | (?P<UNEQUAL>[<>≤≥≠]|!=)
  | (?P<CARET>\*\*|\.?\^)
  | (?P<PLUS>\+)
  | (?P<MINUS>-)
  | (?P<STAR>\.?\*|[×·])
  | (?P<SLASH>\.?/)
  | (?P<PERCENT>%)
  | (?P<PRIME>\.?'|\.T\b)
  | (?P<BAR>\|)
  | (?P<STOP>\.+)
  | (?P<FRAC>\\frac)
  | (?P<OTHER>.)
"""
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_REFUSED = {
    "EITHER": "{} makes this more than one answer. Give just one.",
    "UNEQUAL": "{} makes this a comparison. Give the value alone.",
}
_PUNCTUATION = ("NEWLINE", "COMMA", "SEMICOLON", "STOP")
_CONTINUED = ("EQUALS", "PLUS", "MINUS", "STAR", "SLASH", "NEWLINE", "SEMICOLON", "CELL")


def tokenise(source: TypedText) -> Tokens:
    """The outermost tokens of an answer."""
    level: list[Token] = []
    opened: list[tuple[Token, list[Token]]] = []
    for token in _scan(source):
        if token.kind == "OPEN":
            if len(opened) == limits.NESTED_BRACKETS:
                raise UnreadableAnswer(
                    f"Brackets are nested more than {limits.NESTED_BRACKETS} deep. Simplify the answer.", token.position
                )
            opened.append((token, level))
            level = []
        elif token.kind == "CLOSE":
            if not opened or _CLOSERS[opened[-1][0].text] != token.text:
                raise UnreadableAnswer(
                    f"This '{token.text}' has no matching bracket. Check the brackets.", token.position
                )
            (opener, outer), inside = opened.pop(), _trimmed(level)
            level = outer
            _add_group(level, Token("GROUP", opener.text, opener.position, opener.spaced, tuple(inside)))
        elif token.kind == "NEWLINE" and (not level or level[-1].kind in _CONTINUED):
            continue
        elif token.kind in ("EQUALS", "SEMICOLON") and level and level[-1].kind == "NEWLINE":
            level[-1] = token
        else:
            level.append(token)
    if opened:
        opener = opened[-1][0]
        raise UnreadableAnswer(f"This '{opener.text}' is never closed. Add '{_CLOSERS[opener.text]}'.", opener.position)
    return _trimmed(level)


def _scan(source: TypedText) -> Iterator[Token]:
    spaced = False
    for match in re.finditer(_PATTERN, source.text):
        kind = match.lastgroup or "OTHER"
        if kind in _REFUSED:
            raise UnreadableAnswer(_REFUSED[kind].format(quoted(match[0])), source.origins[match.start()])
        if kind != "SPACE":
            yield Token(kind, match[0], source.origins[match.start()], spaced)
        spaced = kind in ("SPACE", "NEWLINE")


def _add_group(level: list[Token], group: Token) -> None:
    """Adds a group to its level. The second argument of `\\frac` makes the whole fraction into one group."""
    if len(level) < 2 or level[-2].kind != "FRAC" or level[-1].kind != "GROUP":
        level.append(group)
        return
    top, command = level.pop(), level.pop()
    inside = (top, Token("SLASH", "/", group.position), group._replace(spaced=False))
    level.append(Token("GROUP", FRACTION, command.position, command.spaced, inside))


def _trimmed(level: list[Token]) -> list[Token]:
    while level and level[-1].kind in _PUNCTUATION:
        if level[-1].kind == "STOP" and len(level[-1].text) > 1:
            raise UnreadableAnswer("The dots leave something out. Write the answer in full.", level[-1].position)
        level.pop()
    return level


def more_than_one(separator: Token) -> UnreadableAnswer:
    """The refusal of a separator where one value is needed."""
    return UnreadableAnswer("There is more than one value here, and one is needed. Give just one.", separator.position)


def split(tokens: Tokens, kinds: Collection[str]) -> list[Tokens]:
    """The runs between tokens of these kinds."""
    return split_at(tokens, [index for index, token in enumerate(tokens) if token.kind in kinds])


def split_at(tokens: Tokens, cuts: Sequence[int]) -> list[Tokens]:
    """The runs between the tokens at these indices."""
    return [tokens[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(tokens)], strict=True)]


def has(tokens: Tokens, *kinds: str) -> bool:
    """Whether a token of one of these kinds is among them. What is inside brackets does not count."""
    return not {token.kind for token in tokens}.isdisjoint(kinds)


def flattened(tokens: Tokens) -> Iterator[Token]:
    """Every token at every depth, a group before its contents."""
    for token in tokens:
        yield token
        if token.inside:
            yield from flattened(token.inside)


def written(tokens: Tokens) -> str:
    """The tokens as text again."""
    pieces = []
    for token in tokens:
        text = token.text
        if token.kind in ("GROUP", "LIST"):
            opener = "(" if text == FRACTION else text
            text = opener + written(token.inside) + _CLOSERS[opener]
        pieces.append(" " + text if token.spaced else text)
    return "".join(pieces).strip()
