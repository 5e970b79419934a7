"""Turns each variable of a formula into columns: numbers, powers, or the levels of a category."""

from dataclasses import dataclass
from itertools import accumulate
from operator import mul

from grader.errors import UserError
from grader.fitting.arithmetic import MAX_EXPONENT, evaluate
from grader.fitting.categories import Category, as_fitted, category, is_category
from grader.fitting.formula import Node
from grader.fitting.frame import Frame
from reference import Column


@dataclass(frozen=True, slots=True)
class Quantity:
    """A numeric variable's columns, by what each adds to its name."""

    columns: dict[str, Column]
    rounded: bool


def variable(node: Node, frame: Frame) -> Quantity | Category:
    """A formula's variable in a frame, as numeric columns or as categories."""
    if is_category(node, frame):
        return as_fitted(node, frame, category(node, frame.basis)) if frame.basis else category(node, frame)
    if (node.kind, node.text) == ("call", "poly"):
        return _powers(node, frame)
    numbers = evaluate(node, frame)
    return Quantity({"": numbers.column}, numbers.rounded)


def _powers(node: Node, frame: Frame) -> Quantity:
    match node.children:
        case [
            inner,
            Node("keyword", "degree", [degree]) | degree,
            Node("keyword", "raw", [Node("word", "TRUE" | "T" | "True")]),
        ] if degree.text in map(str, range(1, MAX_EXPONENT + 1)):
            numbers = evaluate(inner, frame)
            powers = list(accumulate([numbers.column] * int(degree.text), mul))
            suffixes = map(str, range(1, len(powers) + 1)) if len(powers) > 1 else [""]
            return Quantity(dict(zip(suffixes, powers, strict=True)), numbers.rounded)
    raise UserError(
        f"{node} cannot be fitted: poly needs a degree up to {MAX_EXPONENT} and plain powers, "
        "as in poly(x, 2, raw = TRUE). Orthogonal polynomials give the same fitted values."
    )
