"""Finds, by reading a test file, tests that would pass here where plain pytest would fail them.

The student's code runs in another process, so a test can neither patch what it calls nor see what it does to a copy.
"""

import ast
from collections.abc import Iterator

from grader.solver.inspections import called, inspections, root, unread_writes
from grader.solver.records import SourceFile

PATCHERS = ("setattr", "delattr", "setitem", "delitem", "patch", "object", "dict", "multiple")
ENVIRONMENT = ("setenv", "delenv", "putenv")
MEASURES = ("get_traced_memory", "take_snapshot", "getrusage", "memory_info", "process_time", "thread_time")
SHARING = ("shares_memory", "may_share_memory")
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
IMPORTED = "looks at what the test's own process has imported. To rule out a library, list it under `forbid`."


def objections(source: SourceFile) -> list[str]:
    """A sentence for each line that can have no effect here, with the mend. A file that is not Python has none."""
    try:
        tree = ast.parse(source.text)
    except (SyntaxError, ValueError):
        return []
    found = {*_patches(tree), *inspections(tree), *unread_writes(tree)}
    return [f"{source.name}, line {line} {words}" for line, words in sorted(found)]


def _patches(tree: ast.Module) -> Iterator[tuple[int, str]]:
    imports = (node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom))
    imported = {(alias.asname or alias.name).partition(".")[0] for node in imports for alias in node.names}
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            is_setting = ".options." in ast.unparse(node) or (
                isinstance(node, ast.Subscript) and root(node) not in ("os", "sys")
            )
            if root(node) in imported and not is_setting:
                yield node.lineno, PATCHES.format(ast.unparse(node))
        elif isinstance(node, ast.Call) and (name := called(node)) in SHARING:
            yield node.lineno, SHARES
        elif isinstance(node, ast.Call) and name in MEASURES:
            yield node.lineno, MEASURING
        elif isinstance(node, ast.Compare) and ast.unparse(node.comparators[-1]) == "sys.modules":
            yield node.lineno, IMPORTED
        elif isinstance(node, ast.Call) and name in ENVIRONMENT:
            yield node.lineno, "sets an environment variable, which the student's process does not see."
        elif isinstance(node, ast.Call) and name in PATCHERS and node.args:
            if name in ("object", "dict", "multiple") and "patch" not in ast.unparse(node.func):
                continue
            target = node.args[0]
            if isinstance(target, ast.Constant | ast.JoinedStr) or root(target) in imported:
                yield node.lineno, PATCHES.format(ast.unparse(target).strip("'"))
