"""Decides where the rows and entries of a list end: which commas and spaces separate, and which do not."""

import re

from grader.answers.reading.context import Context, UnreadableAnswer
from grader.answers.reading.names import function_named
from grader.answers.reading.numerals import THOUSANDS, is_inner_comma
from grader.answers.reading.tokens import FRACTION, SEPARATORS, Token, Tokens, flattened, has, split, split_at, written

_WRAPPED_LINE = 55  # numpy breaks a long vector at about 75 characters


def with_lists_marked(tokens: Tokens) -> Tokens:
    """Gives the kind LIST to each group that holds entries, as against one that brackets arithmetic."""
    if not has(tokens, "GROUP"):
        return tokens
    marked: list[Token] = []
    for index, token in enumerate(tokens):
        is_argument = marked and (marked[-1].kind == "CARET" or function_named(marked[-1].text))
        is_candidate = (
            token.kind == "GROUP" and not is_argument and not _is_factor(token, tokens[index + 1 : index + 3])
        )
        marked.append(_marked(token) if is_candidate else token)
    return marked


def _is_factor(group: Token, following: Tokens) -> bool:
    """Whether this is like the start of `(0,5)[2; 4]`."""
    operands = [token.text for token in following if token.kind != "STAR"]
    return group.text == "(" and operands[:1] == ["["] and len(outer_pieces(group.inside)) == 1


def _marked(group: Token) -> Token:
    if group.text == FRACTION and not any(token.text == "[" for token in flattened(group.inside)):
        return group
    inside = with_lists_marked(group.inside)
    if group.text == "[" or has(inside, "LIST", *SEPARATORS) or _gaps(inside):
        return group._replace(kind="LIST", inside=tuple(inside))
    return group


def outer_pieces(tokens: Tokens) -> list[Tokens]:
    """The runs between separators that cannot be part of a number."""
    cuts = [i for i, token in enumerate(tokens) if token.kind in SEPARATORS and not is_inner_comma(tokens, i)]
    return [piece for piece in split_at(tokens, cuts) if piece]


def vector_entries(tokens: Tokens, context: Context) -> tuple[list[Tokens], bool]:
    """The entries of a vector, and whether they stand in a column."""
    tokens = _with_lines_joined(tokens)
    if has(tokens, "SEMICOLON", "NEWLINE"):
        return _separated(tokens, _indices(tokens, "SEMICOLON", "NEWLINE")), True
    return _row_entries(tokens, context), False


def matrix_rows(tokens: Tokens, context: Context) -> list[list[Tokens]]:
    """The entries of a matrix, row by row."""
    lines = [line[:-1] if has(line[-1:], "COMMA") else line for line in split(tokens, ("NEWLINE",))]
    if len(lines) > 1 and all(has(line, "SEMICOLON") for line in lines):
        return [_separated(line, _indices(line, "SEMICOLON")) for line in lines]
    rows = [row for line in lines for row in _nonempty(line or tokens, _indices(line, "SEMICOLON"))]
    if len(rows) == 1 and not has(tokens, "LIST", "CELL"):
        pieces = outer_pieces(tokens)
        if len(pieces) > 1 and all(_gaps(piece) for piece in pieces):  # 4 6, 6 14
            rows = pieces
    return [_row_entries(row, context) for row in rows]


def _with_lines_joined(tokens: Tokens) -> Tokens:
    """Drops the line breaks that only wrap a row."""
    breaks = _indices(tokens, "NEWLINE")
    if not breaks:
        return tokens
    first_line = tokens[: breaks[0]]
    is_wrapped = tokens[breaks[0]].position - tokens[0].position >= _WRAPPED_LINE and len(_gaps(first_line)) > 1
    dropped = {index for index in breaks if is_wrapped or tokens[index - 1].kind == "COMMA"}
    return [token for index, token in enumerate(tokens) if index not in dropped]


def _row_entries(tokens: Tokens, context: Context) -> list[Tokens]:
    if has(tokens, "CELL"):
        return _nonempty(tokens, _indices(tokens, "CELL"))
    commas = _indices(tokens, "COMMA")
    outer = [index for index in commas if not is_inner_comma(tokens, index)]
    if outer and (outer == commas or _inner_commas_are_numeric(tokens, outer, context)):
        return _separated(tokens, outer)
    if not outer and ((gaps := _gaps(tokens)) or not commas or has(tokens, "LIST")):
        entries = [tokens[start:end] for start, end in zip([0, *gaps], [*gaps, len(tokens)], strict=True)]
    else:
        entries = _separated(tokens, commas)
    for entry in entries[1:]:
        if entry[0].kind == "NUMBER" and re.match(r"0\d", entry[0].text):
            raise UnreadableAnswer(
                "This could be a new entry or the rest of a number. Separate the entries with ';'.", entry[0].position
            )
    return entries


def _inner_commas_are_numeric(tokens: Tokens, outer: list[int], context: Context) -> bool:
    """In a row with commas of both kinds, such as `0,9, 1,4` or `1,2, 3`, whether the tight ones are in numbers."""
    if not all(token.spaced for index in outer for token in tokens[index + 1 : index + 2]):
        return False
    pieces = [written(piece).lstrip("+-") for piece in split_at(tokens, outer)]
    with_commas = [piece for piece in pieces if "," in piece]
    are_decimals = all(piece.count(",") == 1 for piece in with_commas) and not any("." in piece for piece in pieces)
    are_thousands = all(re.fullmatch(THOUSANDS, piece) for piece in with_commas)
    if context.decimal == "comma" and are_decimals:
        return True
    if are_thousands and (with_commas == pieces or all(",0" in piece for piece in with_commas)):
        return True
    if are_thousands or (are_decimals and with_commas == pieces):
        raise UnreadableAnswer(
            "These commas could separate entries or be part of numbers. Separate the entries with ';'.",
            next(token.position for index, token in enumerate(tokens) if is_inner_comma(tokens, index)),
        )
    return False


def _separated(tokens: Tokens, cuts: list[int]) -> list[Tokens]:
    """Entries between written separators, inside which a space must not look like one more."""
    entries = _nonempty(tokens, cuts)
    for entry in entries:
        for gap in _gaps(entry):
            if entry[gap].kind in ("PLUS", "MINUS"):
                raise UnreadableAnswer(
                    "This sign could start a new entry. Put a separator before it, or a space after it.",
                    entry[gap].position,
                )
    return entries


def _nonempty(tokens: Tokens, cuts: list[int]) -> list[Tokens]:
    pieces = split_at(tokens, cuts)
    for index, piece in enumerate(pieces):
        if not piece:
            separator = tokens[cuts[min(index, len(cuts) - 1)]]
            raise UnreadableAnswer(
                "An entry is missing here. Add it, or take out the extra separator.", separator.position
            )
    return pieces


def _indices(tokens: Tokens, *kinds: str) -> list[int]:
    return [index for index, token in enumerate(tokens) if token.kind in kinds]


def _gaps(tokens: Tokens) -> list[int]:
    """Where entries start if only spaces separate them. As in MATLAB, `2 -3` is two entries and `2 - 3` is one."""
    return [index for index in range(1, len(tokens)) if _starts_entry(tokens, index)]


def _starts_entry(tokens: Tokens, index: int) -> bool:
    before, token = tokens[index - 1], tokens[index]
    if token.kind == "LIST":
        return before.kind in ("LIST", "PRIME")
    if not token.spaced or before.kind not in ("NUMBER", "GROUP", "LIST", "WORD", "PERCENT"):
        return False
    if before.kind == "WORD" and function_named(before.text):
        return False
    if token.kind in ("PLUS", "MINUS"):
        return index + 1 < len(tokens) and not tokens[index + 1].spaced
    return token.kind in ("NUMBER", "GROUP", "WORD")
