"""Parses a spec's expression with Python's parser, but for the few things that a spec reads differently."""

import ast
import re
import warnings

from grader.errors import Place, UserError

MAX_LENGTH = 20_000

# Python refuses `010`. Here it is ten, unless it stands in quotes.
_LEADING_ZEROS = re.compile(r"""('[^'\n]*'|"[^"\n]*")|(?<![\w.])0+(?=\d)""")
# To Python `lambda` is a keyword. Its stand-in has as many bytes, so positions in the source stay right.
_LAMBDA = "λλλ"


class ExpressionSource:
    """An expression's text and its syntax tree. Raises `UserError` if the text is not an expression."""

    def __init__(self, source: str, place: Place) -> None:
        self.text = source
        self._parsed_text = "(" + _LEADING_ZEROS.sub(r"\1", source) + "\n)"
        if not source.strip():
            raise UserError("an expression is missing here.", place)
        if len(source) > MAX_LENGTH:
            raise UserError(f"an expression may have at most {MAX_LENGTH:,} characters.", place)
        try:
            self.tree = _parsed(self._parsed_text)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            cause = getattr(error, "msg", "it is nested too deeply").partition(". ")[0]
            message = f"`{source.strip()[:200]}` is not an expression: {cause}. {_syntax_mend(source)}"
            raise UserError(message, place) from error

    def digits(self, node: ast.Constant) -> str:
        """A number as it is written."""
        line = self._parsed_text.split("\n")[node.lineno - 1]
        return line.encode()[node.col_offset : node.end_col_offset].decode()


def _syntax_mend(source: str) -> str:
    if source.count("(") > source.count(")"):
        return "Close the bracket. Within YAML's { } or [ ] a comma ends a value, so put quotes round the expression."
    if re.search(r"(?<![=!<>])=(?!=)", re.sub(r"\(.*\)", "", source)):
        return "Compare with ==."
    return "Write products with *, and put text in quotes."


def _parsed(source: str) -> ast.expr:
    """The syntax tree of an expression in which `lambda` is a name like any other."""
    disguised = re.sub(r"\blambda\b", _LAMBDA, source)
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(disguised, mode="eval").body
    for node in ast.walk(tree) if disguised != source else ():
        for field, value in ast.iter_fields(node):
            if type(value) is str:
                setattr(node, field, value.replace(_LAMBDA, "lambda"))
    return tree
