"""Finds the names that a student gave to the entries of a vector or the rows of a matrix."""

import re

from grader.answers.reading import chains, layout
from grader.answers.reading.context import Context, UnreadableAnswer
from grader.answers.reading.entries import label_named
from grader.answers.reading.tokens import SEPARATORS, TRANSPOSE, Token, Tokens, has, written


def is_label(tokens: Tokens, context: Context) -> bool:
    """Whether the tokens spell one of the question's labels."""
    return label_named(written(tokens), context) is not None


def with_missing_equals(tokens: Tokens, context: Context) -> Tokens:
    """Rewrites `West -70, East 5` and `50 rows, 3 columns` as named entries."""
    if has(tokens, "EQUALS") or not has(tokens, "WORD"):
        return tokens
    if named := _with_names_first(tokens, context):
        return named
    completed: list[Token] = []
    for index, token in enumerate(tokens):
        if token.spaced and completed and completed[-1].kind == "WORD" and is_label(completed[-1:], context):
            if token.kind == "MINUS" and any(after.spaced for after in tokens[index + 1 : index + 2]):
                raise UnreadableAnswer("This could be a dash or a minus sign. Put '=' after the name.", token.position)
            completed.append(Token("EQUALS", "=", token.position))
        completed.append(token)
    return completed


def _with_names_first(tokens: Tokens, context: Context) -> Tokens:
    """Rewrites `50 rows by 3 columns` as named entries. Empty unless each number has a label after it."""
    kept = [token for token in tokens if token.kind not in SEPARATORS and token.text not in ("by", "×")]
    values, names = kept[::2], kept[1::2]
    if len(values) != len(names) or {value.kind for value in values} != {"NUMBER"}:
        return []
    named: list[Token] = []
    for value, name in zip(values, names, strict=True):
        if name.kind != "WORD" or not name.spaced or not is_label([name], context):
            return []
        named += name, Token("EQUALS", "=", name.position), value, Token("SEMICOLON", ";", name.position)
    return named[:-1]


def name_of(piece: Tokens) -> Tokens:
    """The name of one entry, past any heading such as the first word of `beta: b0 = 0.9`; empty if it has none."""
    links = chains.answer_last(chains.links_of(piece))[:-1]
    if len(links) > 1 and any(token.text == ":" for token in piece) and chains.has_name(links[1]):
        del links[0]
    return links[0] if links and chains.has_name(links[0]) else ()


def listed_names(link: Tokens) -> list[Tokens]:
    """The names on the left of `(b0, b1) = (0.9, 1.4)`; none for a single label, or for working."""
    is_bracketed = link[0].kind == "LIST" and (len(link) == 1 or re.fullmatch(TRANSPOSE, written(link[1:])))
    pieces = layout.outer_pieces(link[0].inside if is_bracketed else link)
    if is_bracketed and len(pieces) == 1 and all(token.kind == "WORD" for token in pieces[0]):
        pieces = [[token] for token in pieces[0]]
    if len(pieces) > 1 and all(map(chains.has_name, pieces)):
        return pieces
    chains.check_single(link)
    return []
