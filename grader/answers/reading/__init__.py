"""Reads typed numbers, vectors, matrices and expressions, without knowing the key.

Text is rewritten in plain notation (`notation`). Unless it is one of the `printouts` or `intervals`, it is
unwrapped (`pasted`), cut into `tokens` and relieved of its unit (`units`).
Labels and working are set aside (`chains`), lists are cut into entries (`layout`, `naming`, `arrays`), and each
value goes through the grammar (`terminals`, `parser`) to a `tree`, which `arithmetic` works out.
"""

from grader.answers.reading import limits
from grader.answers.reading.arithmetic import Approximate
from grader.answers.reading.context import Context, UnreadableAnswer
from grader.answers.reading.formula import TypedFormula
from grader.answers.reading.readers import read_expression, read_matrix, read_number, read_vector

__all__ = [
    "Approximate",
    "Context",
    "TypedFormula",
    "UnreadableAnswer",
    "limits",
    "read_expression",
    "read_matrix",
    "read_number",
    "read_vector",
]
