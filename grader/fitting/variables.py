"""Turns each variable of a formula into columns: numbers, powers, or the levels of a category."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate
from operator import mul

from grader.errors import Place, UserError, suggestion
from grader.fitting.arithmetic import MAX_EXPONENT, evaluate
from grader.fitting.formula import Node
from grader.fitting.frame import Frame
from grader.fitting.terms import MAX_COEFFICIENTS
from grader.tables import is_number
from reference import Column

FACTOR_FUNCTIONS = ("factor", "as.factor", "C")


@dataclass(frozen=True, slots=True)
class Quantity:
    """Numeric columns, by what each adds to the variable's name."""

    columns: dict[str, Column]
    rounded: bool


@dataclass(frozen=True, slots=True)
class Category:
    """The first level is the baseline."""

    values: Sequence[str]
    levels: Sequence[str]
    notes: Sequence[str] = ()

    def dummy(self, level: str) -> Column:
        return Column([int(value == level) for value in self.values])


def variable(node: Node, frame: Frame) -> Quantity | Category:
    match node.kind, node.text:
        case "name", name if name not in frame.numeric:
            return _category(node, frame)
        case "call", name if name in (*FACTOR_FUNCTIONS, "relevel"):
            return _category(node, frame)
        case "call", "poly":
            return _powers(node, frame)
    numbers = evaluate(node, frame)
    return Quantity({"": numbers.column}, numbers.rounded)


def _category(node: Node, frame: Frame) -> Category:
    match node.kind, node.text, node.children:
        case "name", name, _:
            return _merged(_levels(name, frame), node)
        case "call", function, [Node("name", name)] if function in FACTOR_FUNCTIONS:
            return _levels(name, frame)
        case "call", "relevel", [inner, Node("keyword", "ref", [baseline]) | baseline] if not baseline.children:
            category = _category(inner, frame)
            if baseline.text not in category.levels:
                known = f"{suggestion(baseline.text, category.levels)} The levels are: {', '.join(category.levels)}."
                raise UserError(f"{inner} has no level '{baseline.text}'.{known}")
            return replace(category, levels=sorted(category.levels, key=lambda level: level != baseline.text))
    raise UserError(f'{node} cannot be read as categories. Write factor(column) or relevel(column, ref = "level").')


def _levels(name: str, frame: Frame) -> Category:
    values = frame.cells(name)
    distinct = set(values)
    if len(distinct) > MAX_COEFFICIENTS:
        raise UserError(
            f"the column '{name}' holds {len(distinct)} categories, such as '{values[0][:60]}', and the limit is "
            f"{MAX_COEFFICIENTS}. Leave it out of the formula, or make it plain numbers.",
            Place(frame.sheet.source),
        )
    if all(map(is_number, distinct)):
        numbers = frame.numbers(name)
        labels = {number: _label(number) for number in sorted(set(numbers))}
        category = Category([labels[number] for number in numbers], list(labels.values()))
    else:
        category = Category(values, sorted(distinct, key=lambda level: (level.casefold(), level.swapcase())))
    if len(category.levels) < 2:
        fault = f"the column '{name}' is '{values[0]}' in every row used. Leave it out of the formula."
        raise UserError(fault, Place(frame.sheet.source))
    return category


def _merged(category: Category, node: Node) -> Category:
    """Spellings such as "West", "west" and "West." become the commonest of them."""
    usual: dict[str, str] = {}
    spelling = {}
    for level, _ in Counter(category.values).most_common():
        key = " ".join(unicodedata.normalize("NFKC", level).casefold().split()).rstrip(".")
        spelling[level] = usual.setdefault(key, level)
    if len(usual) in (1, len(spelling)):
        return category
    changes = ", ".join(f"'{level}' as '{chosen}'" for level, chosen in spelling.items() if level != chosen)
    return Category(
        [spelling[value] for value in category.values],
        [level for level in category.levels if spelling[level] == level],
        [f"Read {changes}. To keep them apart, write factor({node})."],
    )


def _label(number: Fraction) -> str:
    return str(Decimal(number.numerator) / number.denominator if number.denominator > 1 else number)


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
