"""Finds, by reading a test file, checks that rest on a value being shared with the student's code, and not copied."""

import ast
from collections.abc import Iterable, Iterator

Function = ast.FunctionDef | ast.AsyncFunctionDef

LIVE = ("default_rng", "Generator", "RandomState", "Random", "partial", "iter")
MOCKS = ("Mock", "MagicMock")
INSPECTS = (
    "checks `{}` after passing it to the student's code, which gets a copy. Mark the test `@pytest.mark.in_place` to "
    "see what the code did to it; or, if the check is about your own data, move it before the call."
)
WRITES = (
    "changes `{}` to see what else changes, but a result is a copy, which shares nothing with the student's code. "
    "In a test marked `@pytest.mark.in_place`, you can check that a result `is not` the argument."
)


def inspections(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """The line of each check on an argument in an unmarked test, and what to say about it."""
    if _is_marked(
        each.value for each in tree.body if isinstance(each, ast.Assign) and root(each.targets[0]) == "pytestmark"
    ):
        return
    functions = [node for node in ast.walk(tree) if isinstance(node, Function)]
    classes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef) and _is_marked(node.decorator_list)]
    marked = {each for each in functions if _is_marked(each.decorator_list)}
    marked |= {each for node in classes for each in node.body if isinstance(each, Function)}
    theirs = {"student"}  # and the fixtures that are made from it
    for _ in functions:
        fixtures = (each for each in functions if "fixture" in "".join(map(ast.unparse, each.decorator_list)))
        theirs |= {each.name for each in fixtures if theirs & _parameters(each)}
    reached = [each for each in functions if each.name.startswith("test") and each not in marked]
    for function in reached:  # grows by the helpers and fixtures that an unmarked test uses
        used = _names(function) | _parameters(function)
        reached += [each for each in functions if each.name in used and each not in reached]
        yield from InputWatch(theirs & _parameters(function), _recorders(function, tree)).inspections(function)


def unread_writes(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """The line of each change to a result that is never read again, which can only be meant to show up elsewhere."""
    for function in (node for node in ast.walk(tree) if isinstance(node, Function)):
        results: set[str] = set()
        unread: dict[str, int] = {}
        for statement in _in_order(function.body):
            if isinstance(statement, ast.For | ast.While):  # its next round may read what it changes
                results -= _names(statement)
            unread = {name: line for name, line in unread.items() if name not in _names(statement)}
            match statement:
                case ast.Assign([ast.Subscript() as target]) | ast.AugAssign(target) if root(target) in results:
                    unread[root(target)] = statement.lineno
                case ast.Assign([ast.Name(name)], ast.Call(call)) if root(call) in {"student", *results}:
                    results.add(name)
        yield from ((line, WRITES.format(name)) for name, line in unread.items())


class InputWatch:
    """Follows one function's names, to find a check that rests on an argument and on nothing that came back."""

    def __init__(self, theirs: set[str], recorders: set[str]) -> None:
        self._theirs = set(theirs)  # the student's objects and results, and all that is worked out from them
        self._recorders = recorders
        self._passed: set[str] = set()
        self._unpacked: set[str] = set()  # such as `calls` in `gradient, calls = counting(X)`
        self._harmless = {"rng"}  # generators and functions, whose use a test always sees

    def inspections(self, function: Function) -> Iterator[tuple[int, str]]:
        for statement in _in_order(function.body):
            parts = [child for child in ast.iter_child_nodes(statement) if not isinstance(child, ast.stmt)]
            names = {name for part in parts for name in _names(part)}
            passed = {name for part in parts for name in self._arguments(part)} - self._harmless
            if _is_check(statement):
                checked = statement.test if isinstance(statement, ast.Assert) else statement
                for name in self._inspected(checked, self._passed | passed):
                    yield statement.lineno, INSPECTS.format(name)
            self._passed |= passed
            stored = {name for part in parts for name in _names(part, ast.Store)}
            self._passed -= stored
            if isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Call) and len(stored) > 1:
                self._unpacked |= stored
            if isinstance(statement, Function):
                self._harmless.add(statement.name)
            elif isinstance(statement, ast.Assign) and _is_live(statement.value):
                self._harmless |= stored
            if names & self._theirs:
                self._theirs |= stored | _collectors(statement)
            else:
                self._theirs -= stored

    def _inspected(self, check: ast.AST, passed: set[str]) -> list[str]:
        if isinstance(check, ast.BoolOp) and isinstance(check.op, ast.And):
            return [name for value in check.values for name in self._inspected(value, passed)][:1]
        if isinstance(check, ast.Compare) and isinstance(check.ops[0], ast.Is | ast.IsNot):
            sides = [side.id for side in (check.left, *check.comparators) if isinstance(side, ast.Name)]
            if _names(check) & self._theirs:
                return [name for name in sides if name in passed - self._theirs][:1]
        subjects = _names(check) & passed
        # Checks such as `len(calls) == steps` are about what a function of the test's has recorded.
        records = self._recorders | (set() if subjects & self._unpacked else self._unpacked)
        return [] if _names(check) & (self._theirs | records) else sorted(subjects)[:1]

    def _arguments(self, node: ast.AST) -> Iterator[str]:
        """The names whose values are handed, whole or as a view, to the student's code."""
        for call in ast.walk(node):
            if isinstance(call, ast.Call) and (_names(call.func) & self._theirs or "student" in map(root, call.args)):
                arguments = (*call.args, *(keyword.value for keyword in call.keywords))
                yield from (name for name in _held(arguments) if name and name not in self._theirs)


def _collectors(node: ast.AST) -> set[str]:
    """The names that a statement collects values in, such as `results` in `results.append(x)` or `results[0] = x`."""
    match node.value if isinstance(node, ast.Expr) else node:
        case ast.Call(ast.Attribute(ast.Name(name), "append" | "extend" | "add" | "update")):
            return {name}
        case ast.Assign([ast.Subscript(ast.Name(name))]) | ast.AugAssign(ast.Subscript(ast.Name(name))):
            return {name}
        case ast.Nonlocal(names):
            return set(names)
    return set()


def _recorders(function: Function, tree: ast.Module) -> set[str]:
    """The names under which a test's own functions, mocks and callable objects note how they were called."""
    inner = (node for node in ast.walk(function) if isinstance(node, Function | ast.Lambda) and node is not function)
    found = {name for each in inner for node in ast.walk(each) for name in _collectors(node)}
    classes = (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef))
    makers = {*MOCKS, *(each.name for each in classes if "def __call__" in ast.unparse(each))}
    for node in ast.walk(function):
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Call) and called(node.value) in makers:
            found |= _names(node, ast.Store)
    return found


def _held(values: Iterable[ast.expr]) -> Iterator[str]:
    for value in values:
        if isinstance(value, ast.List | ast.Tuple | ast.Dict):
            yield from _held(value.values if isinstance(value, ast.Dict) else value.elts)
        else:
            yield root(value)


def _is_live(value: ast.expr) -> bool:
    return isinstance(value, ast.Lambda | ast.GeneratorExp) or (isinstance(value, ast.Call) and called(value) in LIVE)


def _is_check(statement: ast.stmt) -> bool:
    is_call = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)
    return isinstance(statement, ast.Assert) or (is_call and called(statement.value).startswith("assert"))  # type: ignore[attr-defined]


def _in_order(statements: Iterable[ast.AST]) -> Iterator[ast.stmt]:
    for statement in statements:
        if isinstance(statement, ast.stmt):
            yield statement
        if not isinstance(statement, Function):
            blocks = ast.stmt | ast.ExceptHandler
            yield from _in_order(child for child in ast.iter_child_nodes(statement) if isinstance(child, blocks))


def _is_marked(marks: Iterable[ast.expr]) -> bool:
    return any("mark.in_place" in ast.unparse(mark) for mark in marks)


def _parameters(function: Function) -> set[str]:
    return {argument.arg for argument in (*function.args.args, *function.args.kwonlyargs)}


def _names(node: ast.AST, use: type = ast.Load) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, use)}


def called(call: ast.Call) -> str:
    """The last part of the name of what is called."""
    return call.func.attr if isinstance(call.func, ast.Attribute) else getattr(call.func, "id", "")


def root(node: ast.AST) -> str:
    """The name that `a.b[0].c` starts with."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Starred):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
