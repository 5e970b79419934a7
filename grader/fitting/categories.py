"""Reads a variable as categories: a column of text, a factor or a comparison."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from grader.errors import UserError, suggestion
from grader.fitting.arithmetic import evaluate
from grader.fitting.formula import Node
from grader.fitting.frame import Frame
from grader.fitting.terms import MAX_COEFFICIENTS
from grader.maths.values import Rational
from grader.tables import is_number, loose_level
from reference import Column

FACTOR_FUNCTIONS = ("factor", "as.factor", "C")
TRUTHS = ("FALSE", "TRUE")


@dataclass(frozen=True, slots=True)
class Category:
    """A categorical variable's level in each row, and all its levels, of which the first is the baseline."""

    values: Sequence[str]
    levels: Sequence[str]
    notes: Sequence[str] = ()

    def dummy(self, level: str) -> Column:
        return Column([int(value == level) for value in self.values])


def is_category(node: Node, frame: Frame) -> bool:
    """Whether a variable is categories, and not numbers."""
    if node.kind == "name":
        return node.text not in (frame.basis or frame).numeric
    return is_comparison(node) or (node.kind == "call" and node.text in (*FACTOR_FUNCTIONS, "relevel"))


def is_comparison(node: Node) -> bool:
    """Whether a variable is a comparison, perhaps inside I() or factor()."""
    if node.kind == "group" or (
        node.kind == "call" and node.text in ("I", *FACTOR_FUNCTIONS) and len(node.children) == 1
    ):
        return is_comparison(node.children[0])
    return node.kind == "comparison"


def category(node: Node, frame: Frame) -> Category:
    """The variable's categories. Rows at which to predict have the levels of the rows that were fitted."""
    match node.kind, node.text, node.children:
        case "name", name, _:
            return _merged(_levels(name, frame), node) if frame.merges_spellings else _levels(name, frame)
        case "call", function, [inner] if function in FACTOR_FUNCTIONS and is_comparison(inner):
            return category(inner, frame)
        case _ if is_comparison(node):
            return Category([TRUTHS[value] for value in evaluate(node, frame).column.numerators], TRUTHS)
        case ("call", function, [Node("name", name)] | [Node("name", name), Node("word", "Treatment")]) if (
            function in FACTOR_FUNCTIONS
        ):
            return _levels(name, frame)
        case "call", "C", [
            Node("name", name) as inner,
            Node("call", "Treatment", [Node("keyword", "reference", [baseline]) | baseline]),
        ]:
            return _with_baseline(_levels(name, frame), inner, baseline)
        case "call", "relevel", [inner, Node("keyword", "ref", [baseline]) | baseline] if not baseline.children:
            return _with_baseline(category(inner, frame), inner, baseline)
    raise UserError(
        f'{node} cannot be read as categories. Write factor(column), relevel(column, ref = "level") '
        'or C(column, Treatment("level")).'
    )


def _with_baseline(found: Category, node: Node, baseline: Node) -> Category:
    wanted = _label(Decimal(baseline.text)) if baseline.kind == "number" else baseline.text
    if wanted not in found.levels:
        known = f"{suggestion(wanted, found.levels)} The levels are: {', '.join(found.levels)}."
        raise UserError(f"{node} has no level '{wanted}'.{known}")
    return replace(found, levels=sorted(found.levels, key=lambda level: level != wanted))


def _levels(name: str, frame: Frame) -> Category:
    values = frame.cells(name)
    distinct = set(values)
    if len(distinct) > MAX_COEFFICIENTS:
        raise UserError(
            f"the column '{name}' holds {len(distinct)} categories, such as '{values[0][:60]}', and the limit is "
            f"{MAX_COEFFICIENTS}. Leave it out of the formula, or make it plain numbers.",
            frame.source,
        )
    if name in frame.numeric and all(map(is_number, distinct)):
        numbers = frame.numbers(name)
        labels = {number: _label(number) for number in sorted(set(numbers))}
        found = Category([labels[number] for number in numbers], list(labels.values()))
    else:
        found = Category(values, sorted(distinct, key=lambda level: (level.casefold(), level.swapcase())))
    if len(found.levels) < 2 and not frame.basis:
        fault = f"the column '{name}' is '{values[0]}' in every row used. Leave it out of the formula."
        raise UserError(fault, frame.source)
    return found


def as_fitted(node: Node, frame: Frame, fitted: Category) -> Category:
    """The categories of rows at which to predict, with the levels that the fitted rows had."""
    while (node.kind, node.text) == ("call", "relevel"):
        node = node.children[0]
    if is_comparison(node):
        return Category(category(node, frame).values, fitted.levels)
    name = next(node.names())
    known = {loose_level(level): level for level in fitted.levels}
    values = [
        value if value in fitted.levels else known.get(loose_level(value), value)
        for value in _levels(name, frame).values
    ]
    for position, value in enumerate(values):
        if value not in fitted.levels:
            levels = ", ".join(fitted.levels)
            raise UserError(
                f"the fit has no level '{value}' of {name}. The levels are: {levels}.", frame.place(position)
            )
    return Category(values, fitted.levels)


def _merged(found: Category, node: Node) -> Category:
    """The categories with spellings such as "West", "west" and "West." made the commonest of them."""
    usual: dict[str, str] = {}
    spelling = {level: usual.setdefault(loose_level(level), level) for level, _ in Counter(found.values).most_common()}
    if len(usual) in (1, len(spelling)):
        return found
    changes = ", ".join(f"'{level}' as '{chosen}'" for level, chosen in spelling.items() if level != chosen)
    return Category(
        [spelling[value] for value in found.values],
        [level for level in found.levels if spelling[level] == level],
        [f"Read {changes}. To keep them apart, write factor({node})."],
    )


def _label(number: Rational | Decimal) -> str:
    top, bottom = number.as_integer_ratio()
    return str(Decimal(top) / bottom if bottom > 1 else top)
