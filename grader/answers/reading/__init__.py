"""Reads typed numbers, vectors, matrices and expressions, without knowing the key.

Text is rewritten in plain notation (`notation`, `pasted`), cut into `tokens` and relieved of its unit (`units`).
Labels and working are set aside (`chains`), lists are cut into entries (`layout`, `arrays`), and each value goes
through the grammar (`terminals`, `parser`) to a `tree`, which `arithmetic` works out.
"""

from grader.answers.reading.arithmetic import Approximate
from grader.answers.reading.context import Context, Unreadable
from grader.answers.reading.formula import Formula
from grader.answers.reading.readers import read_expression, read_matrix, read_number, read_vector

__all__ = [
    "Approximate",
    "Context",
    "Formula",
    "Unreadable",
    "read_expression",
    "read_matrix",
    "read_number",
    "read_vector",
]
