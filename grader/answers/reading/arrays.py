"""Reads vectors and matrices: nested lists, named entries, a factor in front and a transpose behind."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from grader.answers.reading import chains, layout, limits, naming
from grader.answers.reading.arithmetic import evaluate
from grader.answers.reading.context import Context, UnreadableAnswer
from grader.answers.reading.entries import entry_order
from grader.answers.reading.numerals import with_evident_decimal
from grader.answers.reading.terminals import LIST
from grader.answers.reading.tokens import TRANSPOSE, Tokens, flattened, has, written
from grader.answers.reading.tree import Node, Operation, operation
from grader.answers.reading.values import number_of, tree_of

Row = tuple[Fraction, ...]
Rows = tuple[Row, ...]


def flat(rows: Rows, position: int | None = None) -> Row:
    """The entries of a single row or column."""
    if len(rows) > 1 and len(rows[0]) > 1:
        raise UnreadableAnswer(
            f"This is a {len(rows)}×{len(rows[0])} matrix, but one row or column is needed. Write it like [1, 2, 3].",
            position,
        )
    return tuple(entry for row in rows for entry in row)


def _transposed(rows: Rows) -> Rows:
    return tuple(zip(*rows, strict=True))


@dataclass(frozen=True, slots=True)
class ArrayReader:
    """A reader of a vector or a matrix from tokens. `4,6; 6,14` is two rows of a matrix, or two decimals."""

    context: Context
    is_matrix: bool

    def read(self, tokens: Tokens) -> Rows:
        """The rows of a whole answer, or of the contents of one pair of brackets."""
        tokens = naming.with_missing_equals(tokens, self.context)
        if not has(tokens, "EQUALS"):
            return self._unlabelled(tokens)
        pieces = layout.outer_pieces(chains.with_missing_commas(tokens))
        is_named = all(has(piece, "EQUALS") for piece in pieces)
        if is_named and len(pieces) > 1:
            return self._named_entries(pieces)
        links = chains.links_of(tokens)
        if len(links) > 1 and naming.is_label(links[0], self.context) and not has(links[-1], "LIST"):
            return self._named_entries(pieces)
        return self._chain(links)

    def _named_entries(self, pieces: list[Tokens]) -> Rows:
        names = [name for piece in pieces if (name := naming.name_of(piece))]
        if names and len(names) < len(pieces):
            raise UnreadableAnswer("Only some entries have names. Name all of them or none.", names[0][0].position)
        if self.is_matrix:
            rows = [flat(self._inner().read(piece), piece[0].position) for piece in pieces]
            return _rectangular([rows[index] for index in self._order(names, len(rows))], pieces)
        context = with_evident_decimal(pieces, self.context)
        values = [chains.number_in_chain(_as_arithmetic(piece), context) for piece in pieces]
        return (tuple(values[index] for index in self._order(names, len(values))),)

    def _order(self, names: Sequence[Tokens], count: int) -> list[int]:
        if not names:
            return list(range(count))
        return entry_order([(written(name), name[0].position) for name in names], self.context)

    def _chain(self, links: list[Tokens]) -> Rows:
        *earlier, last = chains.answer_last(links)
        rows = self._unlabelled(last)
        working = chains.readable([link for link in earlier if not chains.has_name(link)], self._unlabelled)
        for link, worked in reversed(list(working)):
            rows = self._reconciled(worked, rows, link)
        for link in earlier:
            if chains.has_name(link) and (names := naming.listed_names(link)):
                entries = flat(rows, last[0].position)
                if len(entries) != len(names):
                    raise UnreadableAnswer(
                        "The names and the values differ in number. Match them up.", link[0].position
                    )
                return (tuple(entries[index] for index in self._order(names, len(names))),)
        return rows

    def _reconciled(self, worked: Rows, stated: Rows, working: Tokens) -> Rows:
        if not self.is_matrix:
            worked, stated = (flat(worked),), (flat(stated),)
        if list(map(len, worked)) != list(map(len, stated)):
            raise chains.disagreement(working)
        numbers = [token for token in flattened(working) if token.kind == "NUMBER"]
        return tuple(
            tuple(chains.reconciled(a, b, numbers or working, self.context) for a, b in zip(*pair, strict=True))
            for pair in zip(worked, stated, strict=True)
        )

    def _unlabelled(self, tokens: Tokens) -> Rows:
        if self.is_matrix:
            cells = layout.matrix_rows(tokens, self.context)
        else:
            entries, is_column = layout.vector_entries(tokens, self.context)
            cells = [[entry] for entry in entries] if is_column else [entries]
        entries = [entry for row in cells for entry in row]
        if not has(tokens, "LIST"):
            context = with_evident_decimal(entries, self.context)
            rows = [tuple(number_of(entry, context) for entry in row) for row in cells]
            return _rectangular(rows, [row[0] for row in cells])
        return self._scaled(entries[0]) if len(entries) == 1 else self._stacked(entries, side_by_side=len(cells) == 1)

    def _inner(self) -> "ArrayReader":
        return ArrayReader(self.context, is_matrix=False)

    def _stacked(self, entries: list[Tokens], side_by_side: bool) -> Rows:
        """The rows of a list of lists."""
        inner = self._inner()
        lists = [inner._scaled(entry) if has(entry, "LIST") else inner._unlabelled(entry) for entry in entries]
        rows = _rectangular([flat(own, entry[0].position) for own, entry in zip(lists, entries, strict=True)], entries)
        are_columns = side_by_side and len(lists[0]) > 1 and self.context.decimal == "point"
        if are_columns and rows != _transposed(rows):
            raise UnreadableAnswer(
                "These lists could be rows or columns. Write rows, as in [1 2; 3 4].", entries[0][0].position
            )
        return rows

    def _scaled(self, tokens: Tokens) -> Rows:
        """The rows of one list, after any factors and any transpose mark are applied."""
        index, group = next((index, token) for index, token in enumerate(tokens) if token.kind == "LIST")
        if not group.inside:
            raise UnreadableAnswer("These brackets are empty. Put the entries in them.", group.position)
        rows = self.read(group.inside)
        before, after = tokens[:index], tokens[index + 1 :]
        if mark := next((n for n in (2, 1) if after and re.fullmatch(TRANSPOSE, written(after[:n]))), 0):
            rows, after = _transposed(rows), after[mark:]
        elif before and before[-1].text in ("t", "transpose"):
            rows, before = _transposed(rows), before[:-1]
        if not before and not after:
            return rows
        tree = tree_of([*before, group, *after], self.context)
        if has(after, "LIST") or not _is_multiple(tree):
            raise UnreadableAnswer(
                "A list can be multiplied or divided by a number, and no more. Work out its entries.", group.position
            )
        factor = evaluate(tree, {LIST: Fraction(1)}, limits.NUMBER_DIGITS)
        scaled = operation("product", group.position, factor, LIST)
        return tuple(tuple(evaluate(scaled, {LIST: entry}, limits.NUMBER_DIGITS) for entry in row) for row in rows)


def _is_multiple(node: Node) -> bool:
    if isinstance(node, Operation):
        return node.operator in ("product", "negative") and any(map(_is_multiple, node.operands))
    return node == LIST


def _rectangular(rows: list[Row], written_rows: Sequence[Tokens]) -> Rows:
    for number, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise UnreadableAnswer(
                f"Rows 1 and {number + 1} differ in length ({len(rows[0])} and {len(row)}). Make every row as long.",
                written_rows[number][0].position,
            )
    return tuple(rows)


def _as_arithmetic(tokens: Tokens) -> Tokens:
    """Undoes the marking of lists, inside a value that is known to be one number."""
    return [
        token._replace(kind="GROUP", inside=tuple(_as_arithmetic(token.inside))) if token.kind == "LIST" else token
        for token in tokens
    ]
