"""A student's files, read and compiled, and ready to send to a worker. Nothing here runs them."""

import __future__

import ast
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath
from types import CodeType

from grader.sandbox.guest import Code
from grader.solver.modules import Module, UnreadableCode, read_module
from grader.solver.records import SourceFile, Suite

MAIN_GUARDS = ("__name__ == '__main__'", "'__main__' == __name__")
CALLABLES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
LOOPS = (ast.While, ast.For, ast.comprehension)
BLOCKS = ("body", "orelse", "handlers", "finalbody", "cases")
NOTEBOOK_BUILTINS = compile("def display(*values, **_): print(*values, sep=chr(10))", "<notebook>", "exec")


@dataclass(frozen=True)
class Program:
    """The main module and the helpers that it imports, by name."""

    main: str
    modules: Mapping[str, Module]
    code: Code
    notes: tuple[str, ...]

    @cached_property
    def nodes(self) -> Mapping[str, Sequence[ast.AST]]:
        """All the syntax of each module that can run."""
        return {
            name: [node for top in _live(module) for node in ast.walk(top)] for name, module in self.modules.items()
        }

    def definitions(self) -> Code:
        """The code without its top-level work, for when that never ends."""
        own = {node.name for nodes in self.nodes.values() for node in nodes if isinstance(node, CALLABLES)}
        kept = {
            name: _compile(name, module, [each for each in _live(module) if _only_defines(each, own)], [])
            for name, module in self.modules.items()
        }
        return replace(self.code, modules=kept)

    def mentions(self, word: str) -> bool:
        return any(word in module.text for module in self.modules.values())


def build(name: str, main: Module, others: Iterable[SourceFile] = (), needs: Iterable[str] = ()) -> Program:
    """A program from its main module, the `others` beside it, and libraries that the tests' values will need.

    Only helpers that an import statement names are sent, so no code runs that `forbid` has not read.
    """
    scripts_last = sorted(others, key=lambda source: source.name.endswith(".py"))
    helpers = {PurePath(source.name).stem: source for source in scripts_last if PurePath(source.name).stem != name}
    modules: dict[str, Module] = {}
    statements: dict[str, tuple[CodeType, ...]] = {}
    notes: list[str] = []
    imports = list(needs)
    pending = [(name, main)]
    while pending:
        key, module = pending.pop()
        live = list(_live(module))
        notes += module.notes
        modules[key] = module
        statements[key] = _compile(key, module, live, notes)
        for imported in imported_names(_statements(live)):
            imports.append(imported)
            if helper := helpers.pop(imported, None):
                try:
                    pending.append((imported, read_module(helper)))
                except UnreadableCode as error:
                    pending.append((imported, Module(helper.name, "", (), notes=(str(error),))))
    libraries = dict.fromkeys(each for each in imports if each.partition(".")[0] not in (*modules, "numpy"))
    texts = {key: module.text for key, module in modules.items()}
    return Program(name, modules, Code(name, statements, tuple(libraries), texts), tuple(notes))


def for_suite(suite: Suite, main: Module, others: Iterable[SourceFile]) -> Program:
    """The program that a suite's tests run. It needs pandas if they name it, so the import costs no case its time."""
    uses_pandas = any("pandas" in source.text for source in (suite.tests, *suite.support))
    return build(PurePath(suite.file).stem, main, others, ["pandas"] * uses_pandas)


def imported_names(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """Whatever these nodes' import statements could load."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _statements(top: Sequence[ast.AST]) -> list[ast.AST]:
    """These statements and those within them, found without going through their expressions."""
    found = list(top)
    for node in found:
        found += [child for block in BLOCKS for child in getattr(node, block, ())]
    return found


def _live(module: Module) -> Iterator[ast.stmt]:
    """The statements that an import runs."""
    for statement in module.statements:
        if isinstance(statement, ast.If) and _is_main_guard(statement.test):
            yield from statement.orelse
        elif isinstance(statement, ast.Import):  # one name at a time, so that a missing library costs only itself
            yield from (ast.copy_location(ast.Import([alias]), statement) for alias in statement.names)
        else:
            yield statement


def _is_main_guard(test: ast.expr) -> bool:
    match test:
        case ast.Compare(ast.Name() | ast.Constant(), [ast.Eq()], [ast.Name() | ast.Constant()]):
            return ast.unparse(test) in MAIN_GUARDS
    return False


def _only_defines(statement: ast.stmt, own: Collection[str]) -> bool:
    """Whether a statement only defines names. It may call a library, as `np.finfo(float).eps` does, but not `own`."""
    if isinstance(statement, CALLABLES):
        return True
    nodes = list(ast.walk(statement))
    calls = any(isinstance(node, ast.Call) for node in nodes)
    uses_own = any(isinstance(node, ast.Name) and node.id in own for node in nodes)
    harmless_calls = isinstance(statement, ast.Assign | ast.AnnAssign) and not uses_own
    return not any(isinstance(node, LOOPS) for node in nodes) and (harmless_calls or not calls)


def _compile(name: str, module: Module, statements: Iterable[ast.stmt], notes: list[str]) -> tuple[CodeType, ...]:
    compiled, flags = [NOTEBOOK_BUILTINS] if module.cells else [], 0
    for statement in statements:
        try:
            code = compile(ast.Module([statement], []), name, "exec", flags, dont_inherit=True)
        except (SyntaxError, RecursionError, MemoryError) as error:
            cause = error.msg if isinstance(error, SyntaxError) else "it is nested too deeply"
            notes.append(f"{module.place(statement.lineno)} was skipped: {cause}.")
        else:
            compiled.append(code)
            flags |= code.co_flags & __future__.annotations.compiler_flag
    return tuple(compiled)
