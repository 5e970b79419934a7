"""The syntax of scripts and notebook cells, less Jupyter's magics.

Students get a copy of this in conftest.py, so it uses only the standard library.
"""

import ast
import json
import re

MAX_MAGICS = 100
MAGIC = re.compile(r"(\s*)(?:[%!?].*|[\w\s,.]+=\s*[%!].*|[\w.]+\?\??\s*|(?:pip3?|conda) install .*)")
PYTHON_CELL_MAGIC = re.compile(r"\s*%%(?:time|timeit|capture|prun|writefile\s+\S+\.py)\b")


def code_cells(notebook: str) -> dict[int, str]:
    """The text of each code cell, by its number among all the cells."""
    numbered = enumerate(json.loads(notebook)["cells"], start=1)
    return {number: "".join(cell["source"]) for number, cell in numbered if cell["cell_type"] == "code"}


def parse_cell(text: str) -> ast.Module:
    """The syntax of a cell, which is empty if a magic gives it to another language. Raises `SyntaxError`."""
    is_python = PYTHON_CELL_MAGIC.match(text) or not text.lstrip().startswith("%%")
    return parse_script(_unindent(text) if is_python else "")


def _unindent(cell: str) -> str:
    """The cell with its first line's indent taken off every line, as Jupyter does."""
    indent = cell[: len(cell) - len(cell.lstrip())].rpartition("\n")[2]
    return "\n".join(line.removeprefix(indent) for line in cell.split("\n"))


def parse_script(text: str) -> ast.Module:
    """The syntax of the text, with `pass` for each magic.

    A line is taken for a magic only where Python rejects it, since `% 2` can also continue an expression.
    """
    lines = text.split("\n")
    for _ in range(MAX_MAGICS):
        try:
            return ast.parse("\n".join(lines))
        except SyntaxError as error:
            index = (error.lineno or 0) - 1
            if not (0 <= index < len(lines) and (magic := MAGIC.fullmatch(lines[index][:1000]))):
                raise
            last = index
            while lines[last].endswith("\\") and last + 1 < len(lines):
                last += 1
            lines[index : last + 1] = [f"{magic[1]}pass", *[""] * (last - index)]
        except (RecursionError, MemoryError):
            raise SyntaxError("it is nested too deeply") from None
        except ValueError:
            raise SyntaxError("it is not plain text") from None
    raise SyntaxError(f"it has more than {MAX_MAGICS} magics or shell lines")
