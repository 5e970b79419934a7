"""Expands a formula into its terms, in R's order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from grader.errors import UserError
from grader.fitting.formula import Node

MAX_COEFFICIENTS = 150

Term = tuple[Node, ...]
"""The variables whose product a term is, in the order in which the formula first names them."""
Terms = list[frozenset[Node]]


@dataclass(frozen=True, slots=True)
class ModelTerms:
    """The terms of a formula's right side. `notes` say how doubtful notation was read."""

    terms: tuple[Term, ...]
    intercept: bool
    notes: tuple[str, ...]

    def names(self) -> list[str]:
        """The columns that the terms read."""
        return list(dict.fromkeys(name for term in self.terms for node in term for name in node.names()))


def expand(inputs: Node, response: Node, others: Sequence[str]) -> ModelTerms:
    """The model that a formula's right side describes. `others` are the columns that a dot stands for."""
    expansion = _Expansion(others)
    terms = sorted(expansion.sum(inputs, adding=True), key=len)
    if any(response in term for term in terms):
        raise UserError(f"{response} is on both sides of the formula. Take it out of the right side.")
    if not (terms or expansion.intercept):
        raise UserError("The formula leaves nothing to fit: it has no input and no intercept.")
    ordered = tuple(tuple(sorted(term, key=expansion.variables.index)) for term in terms)
    return ModelTerms(ordered, expansion.intercept, tuple(dict.fromkeys(expansion.notes)))


@dataclass
class _Expansion:
    """The expander of a formula into terms, which gathers its intercept, variables and notes on the way."""

    others: Sequence[str]
    intercept: bool = True
    variables: list[Node] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def sum(self, node: Node, adding: bool | None) -> Terms:
        """The terms of a node. `adding` says what a 1 would do to the intercept; in a product it is None."""
        opposite = None if adding is None else not adding
        match node.kind, node.text, node.children:
            case "number", "0" | "1", _ if adding is not None:
                self.intercept = adding == (node.text == "1")
                return []
            case ("group", _, [inner]) | ("sign", "+", [inner]):
                return self.sum(inner, adding)
            case "sign", "-", [inner]:
                self.sum(inner, opposite)
                return []
            case "binary", "+", [left, right]:
                return _distinct([*self.sum(left, adding), *self.sum(right, adding)])
            case "binary", "-", [left, right]:
                kept, removed = self.sum(left, adding), self.sum(right, opposite)
                if removed and not set(kept) & set(removed):
                    self.notes.append(f"'- {right}' removes no term. For a difference, write I(a - b).")
                return [term for term in kept if term not in removed]
            case "binary", "^", [base, exponent]:
                return self._power(node, base, exponent)
            case "binary", _, [left, right]:
                return self._product(node, self.sum(left, None), self.sum(right, None))
            case "dot", _, _:
                return _distinct(self._variable(Node("name", name)) for name in self.others)
            case "name" | "call" | "comparison", _, _:
                return [self._variable(node)]
        raise UserError(
            f"{node} cannot be a term. Arithmetic goes inside I(), as in I(2 * x); "
            "a name with spaces goes in backticks; '- 1' removes the intercept."
        )

    def _variable(self, node: Node) -> frozenset[Node]:
        self.variables.append(node)
        return frozenset([node])

    def _product(self, node: Node, left: Terms, right: Terms) -> Terms:
        if node.text == "/":
            self.notes.append(f"{node} nests one input in another, as in R. For a ratio, write I({node}).")
            return _distinct([*left, *_crossed([frozenset().union(*left)], right)])
        if len(left) == 1 and left == right:
            raise UserError(f"{node} crosses an input with itself. For its square, write I({node.children[0]}^2).")
        return _distinct([*left, *right, *_crossed(left, right)]) if node.text == "*" else _crossed(left, right)

    def _power(self, node: Node, base: Node, exponent: Node) -> Terms:
        if base.kind in ("name", "call"):
            self.notes.append(f"{node} was read as the power I({node}). R would read it as {base} alone.")
            return [self._variable(Node("call", "I", (node,)))]
        terms = crossed = self.sum(base, None)
        if len(terms) < 2 or exponent.kind != "number" or not exponent.text.isdigit() or not int(exponent.text):
            raise UserError(f"^ crosses the terms of a sum, as in (a + b)^2. For a power, write I({node}).")
        for _ in range(min(int(exponent.text), len(terms)) - 1):
            crossed = _crossed(terms, crossed)
        return crossed


def _crossed(left: Terms, right: Terms) -> Terms:
    return _distinct(first | second for first in left for second in right)


def _distinct(terms: Iterable[frozenset[Node]]) -> Terms:
    distinct = list(dict.fromkeys(terms))
    if len(distinct) > MAX_COEFFICIENTS:
        raise UserError(f"The formula has more than the limit of {MAX_COEFFICIENTS} terms. Name fewer.")
    return distinct
