"""Telling a student's work on a module from its starter code, and from their other code."""

import ast
import re

from grader.solver.modules import UnreadableCode, read_module
from grader.solver.records import SourceFile
from grader.submissions.received import ReceivedFile

_DEFINED = re.compile(r"^(?:def|class) (\w+)", re.MULTILINE)


def is_untouched(file: ReceivedFile, starter: str) -> bool:
    """Whether the file is empty, or is the starter but for what an editor does to white space."""
    return file.text.split() in ([], starter.split())


def may_answer(file: ReceivedFile, starter: str) -> bool:
    """Whether the code defines something that the starter asks for. Any code may, if the starter defines nothing."""
    asked = "|".join(_DEFINED.findall(starter))
    return not asked or bool(re.search(rf"\b(?:def|class) +(?:{asked})\b|\b(?:{asked}) *=", file.text))


def is_exported(notebook: ReceivedFile, script: ReceivedFile) -> bool:
    """Whether the script has every function and class of the notebook, unchanged."""
    try:
        return _definitions("notebook.ipynb", notebook) <= _definitions("script.py", script)
    except (UnreadableCode, RecursionError):
        return False


def _definitions(name: str, file: ReceivedFile) -> set[str]:
    statements = read_module(SourceFile(name, file.text)).statements
    return {ast.dump(node) for node in statements if isinstance(node, ast.FunctionDef | ast.ClassDef)}
