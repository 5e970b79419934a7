"""Catching a question that shows a value rounded, while its key uses the value as it was before rounding."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from grader.answers.question import Obstacle
from grader.errors import UserError
from grader.generate.variant import Variant
from grader.maths import printing, rounding
from grader.maths.values import entries
from grader.spec.expression import Expression

_ROUNDING = ("round", "fixed", "about")


@dataclass(frozen=True, slots=True)
class _Uses:
    """What an expression rounds, as (the call, its first argument), and the variables that it uses unrounded."""

    roundings: tuple[tuple[Expression, Expression], ...]
    unrounded: frozenset[str]


@lru_cache(maxsize=1024)
def _uses(expression: Expression) -> _Uses:
    roundings, names = [], set()
    waiting: list[ast.AST] = [expression.tree]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in _ROUNDING and node.args:
            call, inner = (Expression(ast.unparse(part), expression.place) for part in (node, node.args[0]))
            roundings.append((call, inner))
        elif isinstance(node, ast.Name):
            names.add(node.id)
        else:
            waiting += ast.iter_child_nodes(node)
    return _Uses(tuple(roundings), expression.names & names)


def rounded_givens(variant: Variant) -> Iterator[Obstacle]:
    variables = variant.spec.variables
    shown = [*variant.spec.printed_above]
    shown += [expression for part in variant.parts.values() for expression in part.printed]
    known = set().union(*(_uses(expression).unrounded for expression in shown))
    roundings = [pair for expression in shown for pair in _uses(expression).roundings]
    roundings += [pair for name in sorted(known) if name in variables for pair in _uses(variables[name]).roundings]
    if not roundings:
        return
    # What the student can work out from exact givens is as good as given.
    for name, variable in variables.items():
        if variable.names and variable.names <= known and not variable.is_random:
            known.add(name)

    for name, question in variant.questions.items():
        needed: set[str] = set()
        waiting = [used for expression in question.part.deciding() for used in _uses(expression).unrounded]
        while waiting:
            if (used := waiting.pop()) in variables and used not in known | needed:
                needed.add(used)
                waiting += _uses(variables[used]).unrounded
        for call, inner in roundings:
            if inner.names & needed and _loses_digits(call, inner, variant):
                mend = "Round it under `variables`, and use that value in both"
                what = f"the question shows `{inner.source}` rounded, but the key of '{name}' uses it unrounded. {mend}"
                yield Obstacle(what, call.place)


def _loses_digits(call: Expression, inner: Expression, variant: Variant) -> bool:
    if call.is_random:
        return False
    try:
        pairs = zip(entries(call(variant.scope)), entries(inner(variant.scope)), strict=True)
    except UserError:
        return False  # it stands inside a loop, and has no value by itself
    return any(rounding.places(exact) > len(printing.plain(near).partition(".")[2]) for near, exact in pairs)
