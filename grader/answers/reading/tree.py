"""The parsed form of one value, and its plain rendering."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Context, Decimal
from fractions import Fraction

from grader.answers.reading import limits
from grader.answers.reading.context import UnreadableAnswer


@dataclass(frozen=True, slots=True)
class Operation:
    """An operation in a value's tree: a sum, product, negative, reciprocal or power, a function or a constant."""

    operator: str
    operands: tuple["Node", ...]
    position: int
    depth: int


Node = Fraction | str | Operation  # a str is a symbol

_SUM, _PRODUCT, _POWER, _ATOM = range(4)


def operation(operator: str, position: int, *operands: Node) -> Operation:
    """A new node, no deeper than the limit that keeps every walk of the tree safe."""
    depth = 1 + max((operand.depth for operand in operands if isinstance(operand, Operation)), default=0)
    if depth > limits.NESTED_OPERATIONS:
        raise UnreadableAnswer(
            f"Operations are nested more than {limits.NESTED_OPERATIONS} deep. Simplify the answer.", position
        )
    return Operation(operator, operands, position, depth)


def leaves(node: Node) -> Iterator[Fraction | str]:
    """The numbers and symbols, from left to right."""
    if isinstance(node, Operation):
        for operand in node.operands:
            yield from leaves(operand)
    else:
        yield node


def without_specks(node: Node, largest: Fraction) -> Node:
    """The tree with 0 for each number that is no larger than this."""
    if isinstance(node, Operation):
        return replace(node, operands=tuple(without_specks(operand, largest) for operand in node.operands))
    return Fraction(0) if not isinstance(node, str) and node <= largest else node


def rendered(node: Node, at_least: int = _SUM) -> str:
    """Text with every product written out, in brackets if it binds less tightly than `at_least`."""
    text, binding = _rendering(node)
    return text if binding >= at_least else f"({text})"


def _rendering(node: Node) -> tuple[str, int]:
    match node:
        case Operation("sum", (first, *rest)):
            return rendered(first) + "".join(map(_further_term, rest)), _SUM
        case Operation("product", (first, *rest)):
            lead = rendered(first, _SUM if _is_negative(first) else _PRODUCT)
            return lead + "".join(map(_further_factor, rest)), _PRODUCT
        case Operation("negative", (operand,)):
            return "-" + rendered(operand, _PRODUCT), _SUM
        case Operation("power", (base, exponent)):
            return f"{rendered(base, _ATOM)}^{rendered(exponent, _ATOM)}", _POWER
        case Operation(name, operands):
            return name + "".join(f"({rendered(operand)})" for operand in operands), _ATOM
        case str():
            return node, _ATOM
    return _number(node)


def _is_negative(node: Node) -> bool:
    return isinstance(node, Operation) and node.operator == "negative"


def _further_term(node: Node) -> str:
    match node:
        case Operation("negative", (operand,)):
            return " - " + rendered(operand, _PRODUCT)
    return " + " + rendered(node, _PRODUCT)


def _further_factor(node: Node) -> str:
    match node:
        case Operation("reciprocal", (operand,)):
            return "/" + rendered(operand, _POWER)
    return "*" + rendered(node, _POWER)


def _number(value: Fraction) -> tuple[str, int]:
    if 10**limits.NUMBER_DIGITS % value.denominator:
        return str(value), _PRODUCT
    return f"{Context(prec=limits.NUMBER_DIGITS).divide(Decimal(value.numerator), value.denominator):f}", _ATOM
