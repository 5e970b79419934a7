"""A student's code as a set of statements that renaming, comments, layout and the order of functions do not change."""

import ast
import builtins
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from grader.solver.modules import Module, UnreadableCode, read_module
from grader.solver.records import SourceFile

FULL_SIZE = 10
"""A statement of so many syntax nodes counts as one whole choice. A shorter one counts for its share of that."""

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)
_UNTELLING = (*_DEFINITIONS, *_IMPORTS, ast.Pass, ast.Try)
_IGNORED_FIELDS = {"ctx", "annotation", "type_comment", "simple", "kind", "handlers", "finalbody", "cases"}
_IGNORED_IN_STATEMENTS = {*_IGNORED_FIELDS, "body", "orelse"}
_BUILTINS = frozenset(dir(builtins))
_REMARK = re.compile(r"""#+ *(.{20,})|"([^"\n]{20,})"|'([^'\n]{20,})'""")

Line = tuple[str, int]
"""A file's name, and a line's number in it."""


class CodeFeatures(NamedTuple):
    """The features of one answer: statements with their lines, and `remarks` (comments and messages)."""

    modules: tuple[Module, ...]
    statements: Mapping[str, Sequence[Line]]
    remarks: frozenset[str]


def weight(statement: str) -> float:
    """How much of a choice it is to write this statement, from 0 to 1."""
    return min(1.0, (statement.count(" ") + 1) / FULL_SIZE)


@lru_cache(maxsize=8192)
def features_of(sources: tuple[SourceFile, ...]) -> CodeFeatures:
    """The features of the code inside functions and classes. A file that is not Python has none."""
    modules: list[Module] = []
    statements: dict[str, list[Line]] = {}
    for source in sources:
        with suppress(UnreadableCode, RecursionError):
            module = read_module(source)
            spelling = _Spelling(module.statements)
            for node in _statements(module.statements, inside=False):
                body = getattr(node, "body", None)
                last = max(node.lineno, body[0].lineno - 1) if body else node.end_lineno or node.lineno
                lines = [(source.name, number) for number in range(node.lineno, last + 1)]
                statements.setdefault(spelling.of(node), []).extend(lines)
            modules.append(Module(module.file, module.text, ()))
    found = (match for module in modules for match in _REMARK.finditer(module.text))
    remarks = frozenset(" ".join(match[match.lastindex or 0].lower().split()) for match in found)
    return CodeFeatures(tuple(modules), statements, remarks)


def _statements(block: Sequence[ast.AST], inside: bool) -> Iterator[ast.stmt]:
    for node in block:
        value = getattr(node, "value", None)
        is_output = isinstance(node, ast.Expr) and (
            isinstance(value, ast.Constant) or getattr(getattr(value, "func", None), "id", "") in ("print", "display")
        )
        counts = (inside or isinstance(value, ast.Lambda)) and not is_output and not isinstance(node, _UNTELLING)
        if counts and isinstance(node, ast.stmt):
            yield node
        for field in "body", "orelse", "handlers", "finalbody", "cases":
            yield from _statements(getattr(node, field, ()), inside or isinstance(node, _DEFINITIONS))


def _nodes(module: Sequence[ast.stmt]) -> list[ast.AST]:
    """The nodes that `ast.walk` gives, less the contexts of names, and faster."""
    nodes: list[ast.AST] = list(module)
    for node in nodes:
        for field in () if type(node) in (ast.Name, ast.Constant) else node._fields:
            if isinstance(value := getattr(node, field, None), list):
                nodes += [each for each in value if isinstance(each, ast.AST)]
            elif field != "ctx" and isinstance(value, ast.AST):
                nodes.append(value)
    return nodes


class _Spelling:
    """Writes a module's statements with libraries under their full names and the student's own names as numbers."""

    def __init__(self, module: Sequence[ast.stmt]) -> None:
        self._imported: dict[str, str] = {}
        self._own: set[str] = set()
        self._numbers: dict[str, int] = {}
        self._words: list[str] = []
        for node in _nodes(module):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                self._own.add(node.id)
            elif isinstance(node, ast.arg):
                self._own.add(node.arg)
            elif isinstance(node, _DEFINITIONS):
                self._own.add(node.name)
            elif isinstance(node, _IMPORTS):
                package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                self._imported |= {each.asname or each.name: package + each.name for each in node.names}

    def of(self, statement: ast.stmt) -> str:
        """A statement as words. A compound one is written without the blocks under it."""
        self._numbers, self._words = {}, []
        self._write(statement)
        return " ".join(self._words)

    def _number(self, name: str) -> str:
        return f"#{self._numbers.setdefault(name, len(self._numbers))}"

    def _library_name(self, node: ast.AST) -> str | None:
        if isinstance(node, ast.Attribute):
            return (owner := self._library_name(node.value)) and f"{owner}.{node.attr}"
        if isinstance(node, ast.Name) and node.id not in self._own:
            return self._imported.get(node.id) or (node.id if node.id in _BUILTINS else None)
        return None

    def _write(self, node: ast.AST) -> None:
        if word := self._library_name(node) or self._leaf(node):
            self._words.append(word)
            return
        self._words.append(self._kind(node))
        ignored = _IGNORED_IN_STATEMENTS if isinstance(node, ast.stmt) else _IGNORED_FIELDS
        for field in node._fields:
            value = None if field in ignored else getattr(node, field, None)
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    self._write(child)

    def _leaf(self, node: ast.AST) -> str | None:
        """The one word for a name of the student's own, or for a constant."""
        if isinstance(node, ast.Name):
            return self._number(node.id)
        if isinstance(node, ast.arg):
            return self._number(node.arg)
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self":
            return self._number(f"self.{node.attr}")
        if isinstance(node, (ast.JoinedStr, ast.Constant)):
            value = getattr(node, "value", "")
            return (
                "text" if isinstance(value, (str, bytes)) else str(hash(value)) if type(value) is int else repr(value)
            )
        return None

    def _kind(self, node: ast.AST) -> str:
        if isinstance(node, ast.Attribute):
            return f".{node.attr}"
        if isinstance(node, ast.keyword):
            return "=" if node.arg in self._own else f"{node.arg}="
        return "Assign" if isinstance(node, ast.AnnAssign) else type(node).__name__
