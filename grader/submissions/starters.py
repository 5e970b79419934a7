"""Telling a student's work on a module from its starter code, and from their other code."""

import ast
import re
from dataclasses import dataclass
from functools import lru_cache

from grader.files import fingerprint
from grader.solver.modules import UnreadableCode, read_module
from grader.solver.records import SourceFile

_DEFINED = re.compile(r"^(?:def|class) (\w+)", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Starter:
    """The code that a student was given for one file: a stamp of each version, and the names that it defines."""

    stamps: tuple[str, ...] = ()
    defines: tuple[str, ...] = ()

    @staticmethod
    @lru_cache(maxsize=1024)
    def of(*versions: str) -> "Starter":
        defines = dict.fromkeys(name for code in versions for name in _DEFINED.findall(code))
        return Starter(tuple(map(_stamp, versions)), tuple(defines))

    def is_untouched(self, code: str) -> bool:
        """Whether the code is empty, or is the starter but for what an editor does to white space."""
        return not code.strip() or _stamp(code) in self.stamps

    def is_defined_in(self, code: str) -> bool:
        """Whether the code, which may be a notebook's JSON, defines something that the starter asks for."""
        asked, lines = "|".join(map(re.escape, self.defines)), re.sub(r"\\[nt]", "\n", code)
        return bool(asked and re.search(rf"\b(?:def|class) +(?:{asked})\b|\b(?:{asked}) *=", lines))

    def may_be_answered_by(self, code: str) -> bool:
        """Whether the code could be work on this starter. Any code could, if the starter defines nothing."""
        return not self.defines or self.is_defined_in(code)


def _stamp(code: str) -> str:
    return fingerprint(" ".join(code.split()).encode(errors="replace"))


def is_exported(notebook: str, script: str) -> bool:
    """Whether the script has every function and class of the notebook, unchanged."""
    try:
        return _definitions("notebook.ipynb", notebook) <= _definitions("script.py", script)
    except (UnreadableCode, RecursionError):
        return False


def is_outline_of(script: str, notebook: str) -> bool:
    """Whether the script has functions left to write, and none written that the notebook lacks."""
    try:
        own, theirs = _functions("script.py", script), _functions("notebook.ipynb", notebook)
    except (UnreadableCode, RecursionError):
        return False
    return not all(own.values()) and {*filter(own.get, own)} < {*filter(theirs.get, theirs)}


def _functions(name: str, text: str) -> dict[str, bool]:
    """Each function and method as syntax, and whether it does more than hold a place."""
    nodes = (node for top in read_module(SourceFile(name, text)).statements for node in ast.walk(top))
    return {ast.dump(node): not all(map(_is_filler, node.body)) for node in nodes if isinstance(node, ast.FunctionDef)}


def _is_filler(statement: ast.stmt) -> bool:
    is_constant = isinstance(statement, ast.Expr | ast.Return) and isinstance(statement.value, ast.Constant)
    return is_constant or isinstance(statement, ast.Pass | ast.Raise)


def _definitions(name: str, text: str) -> set[str]:
    statements = read_module(SourceFile(name, text)).statements
    return {ast.dump(node) for node in statements if isinstance(node, ast.FunctionDef | ast.ClassDef)}
