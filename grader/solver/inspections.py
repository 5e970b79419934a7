"""Finds, by reading a test file, checks that rest on a value being shared with the student's code, and not copied."""

import ast
from collections.abc import Iterable, Iterator

from grader.solver.tree_questions import (
    Function,
    called,
    check_in,
    functions_in,
    in_order,
    names,
    parameters,
    parametrized,
    root,
)

LIVE = ("default_rng", "Generator", "RandomState", "Random", "partial", "iter", "StringIO", "BytesIO")
COMPARISONS = ("array_equal", "allclose", "equals", "all", "any")
LISTENERS = {"capsys", "capfd", "recwarn"}  # fixtures that hold what the student's code gave out
COLLECTIONS = ast.List | ast.Tuple | ast.Dict
COLLECTING = ("append", "extend", "add", "update")
MOCKS = ("Mock", "MagicMock")
INSPECTS = (
    "checks `{}` after passing it to the student's code, which gets a copy. Mark the test `@pytest.mark.in_place` to "
    "see what the code did to it; or, if the check is about your own data, move it before the call."
)


def inspections(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """The line of each check on an argument in an unmarked test, and what to say about it."""
    if _is_marked(
        each.value for each in tree.body if isinstance(each, ast.Assign) and root(each.targets[0]) == "pytestmark"
    ):
        return
    functions = functions_in(tree)
    classes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef) and _is_marked(node.decorator_list)]
    marked = {each for each in functions if _is_marked(each.decorator_list)}
    marked |= {each for node in classes for each in node.body if isinstance(each, Function)}
    theirs = {"student"}  # and the fixtures that are made from it
    for _ in functions:
        fixtures = (each for each in functions if "fixture" in "".join(map(ast.unparse, each.decorator_list)))
        theirs |= {each.name for each in fixtures if theirs & parameters(each)}
    assignments = (node for node in ast.walk(tree) if isinstance(node, ast.Assign) and names(node) & theirs)
    attributes = {name for node in assignments for name in names(node, ast.Store) if name.startswith("self.")}
    checkers = {each.name for each in functions if _only_checks(each, theirs)}
    reached = [each for each in functions if each.name.startswith("test") and each not in marked]
    for function in reached:  # grows by the helpers and fixtures that an unmarked test uses
        used = names(function) | parameters(function)
        reached += [each for each in functions if each.name in used and each not in reached]
        known = (theirs | LISTENERS) & parameters(function) | attributes
        yield from InputWatch(known, _recorders(function, tree), checkers).inspections(function)


class InputWatch:
    """Follows one function's names, to find a check that rests on an argument and on nothing that came back."""

    def __init__(self, theirs: set[str], recorders: set[str], checkers: set[str]) -> None:
        self._theirs = set(theirs)  # the student's objects and results, and all that is worked out from them
        self._recorders, self._checkers = recorders, checkers
        self._passed: set[str] = set()
        self._unpacked: set[str] = set()  # such as `calls` in `gradient, calls = counting(X)`
        self._harmless = {"rng"}  # constants; and generators and functions, whose use a test always sees
        self._contents: dict[str, set[str]] = {}  # such as `X` under `args`, after `args = (X, 1)`
        self._flags: dict[str, list[str]] = {}  # such as `X` under `same`, after `same = (X == before).all()`

    def inspections(self, function: Function) -> Iterator[tuple[int, str]]:
        self._harmless |= {name for named, values in parametrized(function) if _are_constants(values) for name in named}
        for statement in in_order(function.body):
            parts = [child for child in ast.iter_child_nodes(statement) if not isinstance(child, ast.stmt)]
            passed = {name for part in parts for name in self._arguments(part)}
            self._passed |= passed.union(*(self._contents.get(name, ()) for name in passed)) - self._harmless
            if check := check_in(statement, self._checkers):
                yield from ((statement.lineno, INSPECTS.format(name)) for name in self._inspected(check))
            self._follow(statement, parts)

    def _follow(self, statement: ast.stmt, parts: list[ast.AST]) -> None:
        """Note what the names that a statement binds now stand for."""
        stored = {name for part in parts for name in names(part, ast.Store)}
        if isinstance(statement, ast.Assign):
            value = statement.value
            self._flags |= dict.fromkeys(stored, self._inspected(value) if _compares(value) else [])
            self._contents |= dict.fromkeys(stored, {*_held([value])} if isinstance(value, COLLECTIONS) else set())
            self._unpacked |= stored if isinstance(value, ast.Call) and len(stored) > 1 else set()
            self._harmless = self._harmless | stored if _is_harmless(value) else self._harmless - stored
        elif isinstance(statement, Function):
            stored.add(statement.name)
            self._harmless.add(statement.name)
        self._passed -= stored
        # What `pytest.raises` catches comes from its block, and what a function returns from its body.
        sources = [statement] if isinstance(statement, ast.With | Function) else parts
        if any(names(source) & self._theirs for source in sources):
            self._theirs |= stored | _collectors(statement)
        elif not isinstance(statement, ast.AugAssign):
            self._theirs -= stored

    def _inspected(self, check: ast.AST) -> list[str]:
        if isinstance(check, ast.BoolOp) and isinstance(check.op, ast.And):
            return [name for value in check.values for name in self._inspected(value)][:1]
        if (sides := _identified(check)) is not None and names(check) & self._theirs:
            return [name for name in sides if name in self._passed - self._theirs][:1]
        subjects = names(check) & self._passed | {each for name in names(check) for each in self._flags.get(name, ())}
        # Checks such as `len(calls) == steps` are about what a function of the test's has recorded.
        records = self._recorders | (set() if subjects & self._unpacked else self._unpacked)
        return [] if names(check) & (self._theirs | records) else sorted(subjects)[:1]

    def _arguments(self, node: ast.AST) -> Iterator[str]:
        """The names whose values are handed, whole or as a view, to the student's code."""
        for call in ast.walk(node):
            if isinstance(call, ast.Yield) and call.value:  # a fixture's, whose test passes it on
                yield from (name for name in _held([call.value]) if name and name not in self._theirs)
            elif isinstance(call, ast.Call) and (names(call.func) & self._theirs or "student" in map(root, call.args)):
                arguments = (*call.args, *(keyword.value for keyword in call.keywords))
                yield from (name for name in _held(arguments) if name and name not in self._theirs)


def _identified(check: ast.AST) -> list[str] | None:
    """The names in a check of whether two values are one object, or None for any other check."""
    match check:
        case ast.Compare(left, [ast.Is() | ast.IsNot(), *_], [right, *_]):
            pass
        case ast.Compare(ast.Call(ast.Name("id"), [left]), _, [ast.Call(ast.Name("id"), [right])]):
            pass
        case _:
            return None
    return [side.id for side in (left, right) if isinstance(side, ast.Name)]


def _collectors(node: ast.AST) -> set[str]:
    """The names that a statement collects values in, such as `results` in `results.append(x)` or `results[0] = x`."""
    match node.value if isinstance(node, ast.Expr) else node:
        case ast.Call(ast.Attribute(ast.Name(name), method)) if method in COLLECTING:
            return {name}
        case ast.Assign([ast.Subscript(ast.Name(name))]) | ast.AugAssign(ast.Subscript(ast.Name(name))):
            return {name}
        case ast.Nonlocal(outer):
            return set(outer)
    return set()


def _recorders(function: Function, tree: ast.Module) -> set[str]:
    """The names under which a test's own functions, mocks and callable objects note how they were called."""
    inner = (node for node in ast.walk(function) if isinstance(node, Function | ast.Lambda) and node is not function)
    found = {name for each in inner for node in ast.walk(each) for name in _collectors(node)}
    classes = (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef))
    makers = {*MOCKS, *(each.name for each in classes if "def __call__" in ast.unparse(each))}
    for node in ast.walk(function):
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Call) and called(node.value) in makers:
            found |= names(node, ast.Store)
        elif isinstance(node, ast.Call):  # as in `callback=seen.append`
            given = (*node.args, *(keyword.value for keyword in node.keywords))
            found |= {root(each) for each in given if isinstance(each, ast.Attribute) and each.attr in COLLECTING}
    return found


def _held(values: Iterable[ast.expr]) -> Iterator[str]:
    for value in values:
        if isinstance(value, COLLECTIONS):
            yield from _held(value.values if isinstance(value, ast.Dict) else value.elts)
        else:
            yield root(value)


def _is_harmless(value: ast.expr) -> bool:
    is_live = isinstance(value, ast.Call) and called(value) in LIVE
    return is_live or root(value) == "variant" or isinstance(value, ast.Lambda | ast.GeneratorExp | ast.Constant)


def _are_constants(values: ast.expr) -> bool:
    """Whether a list of parameters holds only numbers and text, which nothing can change."""
    allowed = ast.Constant | ast.UnaryOp | ast.Tuple | ast.unaryop | ast.expr_context
    return isinstance(values, ast.List | ast.Tuple) and all(
        isinstance(node, allowed) for value in values.elts for node in ast.walk(value)
    )


def _compares(value: ast.expr) -> bool:
    is_asked = isinstance(value, ast.Call) and called(value) in COMPARISONS
    return is_asked or isinstance(value, ast.Compare)


def _only_checks(function: Function, theirs: set[str]) -> bool:
    """Whether a helper checks its arguments, and does not call the student's code."""
    return not names(function) & theirs and any(map(check_in, in_order(function.body)))


def _is_marked(marks: Iterable[ast.expr]) -> bool:
    return any("mark.in_place" in ast.unparse(mark) for mark in marks)
