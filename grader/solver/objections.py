"""Finds, by reading a test file, tests that would pass here where plain pytest would fail them.

The student's code runs in another process, so a test can neither patch what it calls nor see what it does to a copy.
"""

import ast
import re
from collections.abc import Iterator
from itertools import dropwhile

from grader.solver.inspections import inspections
from grader.solver.records import SourceFile
from grader.solver.tree_questions import Function, called, check_in, functions_in, in_order, names, parametrized, root

PATCHERS = ("setattr", "delattr", "setitem", "delitem", "patch", "object", "dict", "multiple")
NAMING = ast.Name | ast.Attribute | ast.Constant | ast.Tuple | ast.List | ast.expr_context
PATCHES = (
    "patches {}, which has no effect on the student's code: that runs in another process. "
    "To rule out a library's function, list it under `forbid`."
)
SHARES = (
    "asks whether arrays share memory, which none that cross to the student's process do. "
    "In a test marked `@pytest.mark.in_place`, check that the result `is not` the argument."
)
MEASURING = (
    "measures the test's own process, and the student's code runs in another. "
    "Set `limits`, and pass data that a wasteful method cannot handle within them."
)
WRITES = (
    "changes `{}` to see what else changes, but a result shares no memory with an argument. "
    "In a test marked `@pytest.mark.in_place`, you can check that a result `is not` the argument."
)
SETS = "sets an environment variable, which the student's process does not see."
FILES = (
    "looks for files, but the student's code has a folder of its own, which the test cannot see. "
    "Have the code return its data, or write to an `io.StringIO` that the test passes."
)
SETTINGS = (
    "looks at the figures, logs or settings of the test's own process, and the student's code runs in another. "
    "Check what the code returns."
)
LOOKS = dict.fromkeys(("listdir", "scandir", "iterdir", "glob", "rglob", "exists", "isfile", "is_file"), FILES)
LOOKS |= dict.fromkeys(("get_fignums", "gca", "gcf", "assertLogs", "assertNoLogs", "geterr", "get_option"), SETTINGS)
LOOKS |= dict.fromkeys(("get_printoptions", "getcwd"), SETTINGS)
CALLS = dict.fromkeys(("setenv", "delenv", "putenv"), SETS) | dict.fromkeys(
    ("shares_memory", "may_share_memory"), SHARES
)
CALLS |= dict.fromkeys(("get_traced_memory", "take_snapshot", "getrusage", "memory_info"), MEASURING)
CALLS |= dict.fromkeys(("process_time", "thread_time"), MEASURING)
CONFIGURES = (
    "changes a setting of the test's own process, which the student's does not share. If it is for your expected "
    "values, set it in a `with` block that does not call the student's code."
)
CONTEXTS = ("localcontext", "option_context", "config_context", "rc_context")
SETTER = re.compile(
    r"(\w+\.)*(getcontext\(\)\.(?!clear_flags)|options\.(mode|future)\.|set_option\('(mode|future)\."
    r"|(setcontext|setlocale|setrecursionlimit|set_config)\()"
)
IDENTIFIES = "takes the `id` of a value that it does not keep, which says nothing here. Keep the value, and use `is`."
IMPORTED = "looks at what the test's own process has imported. To rule out a library, list it under `forbid`."


def objections(source: SourceFile, *, public: bool = False) -> list[str]:
    """A sentence for each line that can have no effect here, with the mend. A file that is not Python has none.

    A `public` file may change settings, which then hold when a student runs it with pytest.
    """
    try:
        tree = ast.parse(source.text)
    except (SyntaxError, ValueError):
        return []
    found = {*_patches(tree), *inspections(tree), *_looks_around(tree), *(() if public else _settings(tree))}
    found |= {each for function in functions_in(tree) for each in _writes(function)}
    return [f"{source.name}, line {line} {words}" for line, words in sorted(found)]


def _imported(tree: ast.Module) -> set[str]:
    imports = (node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom))
    return {(alias.asname or alias.name).partition(".")[0] for node in imports for alias in node.names}


def _patches(tree: ast.Module) -> Iterator[tuple[int, str]]:
    imported = _imported(tree)
    libraries = _with_aliases(imported, tree)
    # At the top of the file it is meant for the test's own libraries, as MPLBACKEND is.
    in_functions = {node for function in functions_in(tree) for node in ast.walk(function)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            target = ast.unparse(node)
            is_setting = ".options." in target or (isinstance(node, ast.Subscript) and root(node) != "sys")
            if target.startswith("os.environ[") and node in in_functions:
                yield node.lineno, SETS
            elif root(node) in imported and not is_setting:
                yield node.lineno, PATCHES.format(target)
        elif isinstance(node, ast.Compare) and ast.unparse(node.comparators[-1]) == "sys.modules":
            yield node.lineno, IMPORTED
        elif isinstance(node, ast.Call) and (words := CALLS.get(called(node))):
            yield node.lineno, words
        elif isinstance(node, ast.Call) and re.match(r"id\(\w+[.(\[]", ast.unparse(node)):
            yield node.lineno, IDENTIFIES
        elif isinstance(node, ast.Call) and _patches_library(node, libraries):
            yield node.lineno, PATCHES.format(ast.unparse(node.args[0]).strip("'"))


def _patches_library(call: ast.Call, libraries: set[str]) -> bool:
    name, whole = called(call), ast.unparse(call.func)
    if name not in PATCHERS or not call.args or (name in ("object", "dict", "multiple") and "patch" not in whole):
        return False
    takes_text = name == "patch" or (whole.endswith(".setattr") and len(call.args) == 2)
    return takes_text or isinstance(call.args[0], ast.Constant | ast.JoinedStr) or root(call.args[0]) in libraries


def _with_aliases(imported: set[str], tree: ast.Module) -> set[str]:
    """These names, and those that a loop, an assignment or `parametrize` sets to parts of what they name."""
    found = set(imported)
    bindings = [pair for function in functions_in(tree) for pair in parametrized(function)]
    for node in ast.walk(tree):
        if isinstance(node, ast.For | ast.Assign):
            target, value = (node.target, node.iter) if isinstance(node, ast.For) else (node.targets[0], node.value)
            bindings.append(([*names(target, ast.Store)], value))
    for bound, value in bindings:
        if set() < names(value) <= found and all(isinstance(node, NAMING) for node in ast.walk(value)):
            found |= {*bound}
    return found


def _settings(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """The lines that would change how a library works for the student's code, if the two shared a process."""
    imported = _imported(tree)
    enclosed: set[ast.AST] = set()  # in a block that undoes them
    for node in ast.walk(tree):
        match node:
            case ast.With(items) if any(_sets_for_a_block(item.context_expr) for item in items):
                enclosed |= {*ast.walk(node)}
                if "student" in names(node) or any(isinstance(each, ast.Yield) for each in ast.walk(node)):
                    yield node.lineno, CONFIGURES
            case ast.Assign([setting]) | ast.Expr(setting) if node not in enclosed:
                if SETTER.match(text := ast.unparse(setting)) and re.split(r"\W", text)[0] in imported:
                    yield node.lineno, CONFIGURES


def _sets_for_a_block(manager: ast.expr) -> bool:
    return isinstance(manager, ast.Call) and called(manager) in CONTEXTS


def _looks_around(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """The lines at which a test looks for what the student's code has left behind."""
    elsewhere = {"__file__", "student"}  # and all that is made from them: the tests' own files, and results
    for node in sorted((node for node in ast.walk(tree) if isinstance(node, ast.Assign)), key=lambda node: node.lineno):
        elsewhere |= names(node, ast.Store) if names(node) & elsewhere else set()
    for function in functions_in(tree):
        for statement in dropwhile(lambda each: "student" not in names(each), function.body):
            for call in ast.walk(statement):
                if isinstance(call, ast.Call) and called(call) in LOOKS and not names(call) & elsewhere:
                    yield call.lineno, LOOKS[called(call)]


def _writes(function: Function) -> Iterator[tuple[int, str]]:
    """The line of each change to a result that is then looked for in an argument, or the other way round."""
    results: set[str] = set()
    arguments: set[str] = set()
    written: dict[str, int] = {}  # since the student's code was last asked anything
    for statement in in_order(function.body):
        if isinstance(statement, ast.For | ast.While | ast.With):
            continue  # the statements of its block follow
        owners = {root(node) for node in ast.walk(statement) if isinstance(node, ast.Attribute)}
        if "student" in owners:
            written.clear()
        elif owners & results:  # the result may be an object, which answers from what it holds now
            written = {name: line for name, line in written.items() if name in results}
        if check := check_in(statement):
            for name, line in written.items():
                same, other = (results, arguments) if name in results else (arguments, results)
                if names(check) & other and not names(check) & same:
                    yield line, WRITES.format(name)
        else:  # a change that is worked with is made for its own sake
            written = {name: line for name, line in written.items() if name not in names(statement)}
        match statement:
            case ast.Assign([ast.Subscript() as target]) | ast.AugAssign(target) if root(target) in results:
                written[root(target)] = statement.lineno
            case ast.Assign([ast.Subscript() as target], ast.Constant()) if root(target) in arguments:
                written[root(target)] = statement.lineno
            case ast.Assign([ast.Name(name)], ast.Call() as call) if root(call.func) in {"student", *results}:
                results.add(name)
                arguments |= {*map(root, call.args)} - results
