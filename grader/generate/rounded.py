"""Catching a question that shows a value rounded, while its key uses the value as it was before rounding."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from grader.answers.question import Obstacle
from grader.errors import UserError
from grader.generate.variant import Variant
from grader.maths import printing, rounding
from grader.maths.values import entries
from grader.spec.expression import Expression
from grader.spec.parts import TypedPart

_ROUNDING = ("round", "fixed", "about")


@dataclass(frozen=True, slots=True)
class _Uses:
    """What an expression rounds, as (the call, its first argument), and the variables and terms left unrounded."""

    roundings: tuple[tuple[Expression, Expression], ...]
    unrounded: frozenset[str]
    terms: frozenset[str]


@lru_cache(maxsize=1024)
def _uses(expression: Expression) -> _Uses:
    roundings, names, terms = [], set(), set()
    waiting: list[ast.AST] = [expression.tree]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in _ROUNDING and node.args:
            call, inner = (Expression(ast.unparse(part), expression.place) for part in (node, node.args[0]))
            roundings.append((call, inner))
            continue
        if isinstance(node, ast.Name):
            names.add(node.id)
        if isinstance(node, ast.expr):
            terms.add(ast.unparse(node))
        waiting += ast.iter_child_nodes(node)
    return _Uses(tuple(roundings), expression.names & names, frozenset(terms))


def rounded_givens(variant: Variant) -> Iterator[Obstacle]:
    """A fault for each value that the variant shows rounded while a key needs it unrounded."""
    variables = variant.spec.variables
    shown = [*variant.spec.printed_above]
    shown += [expression for part in variant.parts.values() for expression in part.printed]
    known = set().union(*(_uses(expression).unrounded for expression in shown))
    known |= _columns_given(known, variables)
    roundings = [pair for expression in shown for pair in _uses(expression).roundings]
    behind = sorted(variant.spec.reach(known) & variables.keys())
    roundings += [pair for name in behind for pair in _uses(variables[name]).roundings]
    if not roundings:
        return
    # What the student can work out from exact givens is as good as given, unless it is the very thing shown rounded.
    derivable = set(known)
    for name, variable in variables.items():
        if variable.names and variable.names <= derivable and not variable.is_random:
            derivable.add(name)
    exactly = set().union(*(_uses(expression).terms for expression in shown))

    for name, question in variant.questions.items():
        needed = set().union(*(uses.unrounded for uses in _working(question.part, variables, derivable))) - derivable
        terms = set().union(*(uses.terms for uses in _working(question.part, variables, known))) - exactly
        for call, inner in roundings:
            if (inner.names & needed or inner.source in terms) and _loses_digits(call, inner, variant):
                mend = "Round it under `variables`, and use that value in both"
                what = f"the question shows `{inner.source}` rounded, but the key of '{name}' uses it unrounded. {mend}"
                yield Obstacle(what, call.place)


def _columns_given(known: set[str], variables: Mapping[str, Expression]) -> set[str]:
    """The variables that are columns of a data set that the student is given."""
    given = set(known)
    for name, variable in reversed(list(variables.items())):
        if name in given and isinstance(variable.tree, ast.Call) and getattr(variable.tree.func, "id", "") == "dataset":
            given |= _uses(variable).unrounded
    return given


def _working(part: TypedPart, variables: Mapping[str, Expression], given: set[str]) -> Iterator[_Uses]:
    """Each step on the way from what is given to a part's key."""
    seen, waiting = set(given), list(part.deciding())
    while waiting:
        yield (uses := _uses(waiting.pop()))
        waiting += [variables[name] for name in uses.unrounded - seen if name in variables]
        seen |= uses.unrounded


def _loses_digits(call: Expression, inner: Expression, variant: Variant) -> bool:
    if call.is_random:
        return False
    try:
        pairs = zip(entries(call(variant.scope)), entries(inner(variant.scope)), strict=True)
    except UserError:
        return False  # it stands inside a loop, and has no value by itself
    return any(rounding.places(exact) > len(printing.plain(near).partition(".")[2]) for near, exact in pairs)
