"""Finds uses of names that an exercise forbids, by reading the code: imports, aliases and literal look-ups."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import groupby

from grader.solver.program import Program

Name = tuple[str, ...]
MAX_PARTS = 8
MAX_MEANINGS = 20
ALIAS_PASSES = 3


def violations(program: Program, forbidden: Collection[str]) -> list[str]:
    """A sentence for each line that uses a forbidden name, or anything inside one."""
    if not forbidden:
        return []
    banned = {
        _public(tuple(("numpy" + name[2:] if name[:3] == "np." else name).split("."))): name for name in forbidden
    }
    names = Names(program)
    found = {
        (key, node.lineno, spelling)
        for key, nodes in program.nodes.items()
        for node in nodes
        if isinstance(node, ast.expr | ast.Import | ast.ImportFrom)
        for used in names.used_by(node)
        for name, spelling in banned.items()
        if _public(used)[: len(name)] == name
    }
    return [f"{program.modules[key].place(line)} uses {spelling}." for key, line, spelling in sorted(found)]


class Names:
    """What each identifier may stand for, anywhere in the program."""

    def __init__(self, program: Program) -> None:
        self._helpers = program.modules
        self._aliases: defaultdict[str, set[Name]] = defaultdict(set)
        self._starred: set[Name] = set()
        nodes = [node for each in program.nodes.values() for node in each]
        self._own = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
        self._own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        self._own |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        for node in nodes:
            for identifier, name in _bound_by_import(node):
                if identifier == "*":
                    self._starred.add(name[:-1])
                else:
                    self._aliases[identifier].add(name)
        for node in nodes * ALIAS_PASSES:
            self._follow_assignment(node)

    def used_by(self, node: ast.AST) -> set[Name]:
        if isinstance(node, ast.Import):
            return {tuple(alias.name.split(".")) for alias in node.names}
        return {name for _, name in _bound_by_import(node)} or self._meanings(node)

    def _follow_assignment(self, node: ast.AST) -> None:
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                pairs = list(zip(targets, values, strict=False))
            case ast.Assign(targets, value):
                pairs = [(target, value) for target in targets]
            case ast.AnnAssign(target, _, ast.expr() as value) | ast.NamedExpr(target, value):
                pairs = [(target, value)]
            case _:
                return
        for left, right in pairs:
            if isinstance(left, ast.Name) and len(self._aliases[left.id]) < MAX_MEANINGS:
                self._aliases[left.id] |= self._meanings(right)

    def _meanings(self, node: ast.AST, depth: int = 0) -> set[Name]:
        match node:
            case _ if depth > MAX_PARTS:
                return set()
            case ast.Name(identifier):
                return self._identifier(identifier)
            case ast.Attribute(owner, part) | ast.Call(ast.Name("getattr"), [owner, ast.Constant(str(part)), *_]):
                owners = self._meanings(owner, depth + 1)
                if any(len(name) == 1 and name[0] in self._helpers for name in owners):
                    return self._identifier(part)
                return {(*name, part) for name in owners if len(name) < MAX_PARTS}
            case ast.Call(ast.Name("__import__"), [ast.Constant(str(module)), *_]):
                return {tuple(module.split(".")), (module.partition(".")[0],)}
            case ast.Call(ast.Name("import_module") | ast.Attribute(_, "import_module"), [ast.Constant(str(module))]):
                return {tuple(module.split("."))}
        return set()

    def _identifier(self, identifier: str) -> set[Name]:
        meanings = set(self._aliases.get(identifier, ()))
        for module, *rest in list(meanings):
            if module in self._helpers and rest:
                meanings |= self._aliases.get(rest[0], set())
        if identifier not in self._own:
            meanings |= {(identifier,), *((*module, identifier) for module in self._starred)}
        return meanings


def _bound_by_import(node: ast.AST) -> Iterator[tuple[str, Name]]:
    if isinstance(node, ast.Import):
        for alias in node.names:
            parts = tuple(alias.name.split("."))
            yield (alias.asname, parts) if alias.asname else (parts[0], parts[:1])
    elif isinstance(node, ast.ImportFrom) and node.module:
        for alias in node.names:
            yield alias.asname or alias.name, (*node.module.split("."), alias.name)


def _public(name: Name) -> Name:
    """A name without its inner modules: numpy.linalg._linalg.lstsq and numpy.linalg.linalg.lstsq lose one each."""
    inner = [part for part in name[:-1] if not part.startswith("_")]
    return (*(part for part, _ in groupby(inner)), name[-1])
