"""Working an exercise in floating point, as a student with numpy would."""

import io
import re
from functools import cache
from types import SimpleNamespace

import numpy as np
import pandas as pd

import grader
from grader.generate.batches import draw_each


@cache
def variants(exercise, count=20):
    return draw_each(grader.load(exercise), range(count))


def given(variant, names):
    """The named variables as floats and arrays."""
    return SimpleNamespace(**{name: np.array(variant.scope[name], dtype=float)[()] for name in names.split()})


def options(variant, part):
    return variant.questions[part].form.options


def letters(variant, part, is_right):
    """The letters of the options whose text passes the test."""
    return ", ".join(letter for letter, text in zip("ABCDEF", options(variant, part), strict=False) if is_right(text))


def saying(variant, part, *phrases):
    return letters(variant, part, lambda text: any(phrase in text for phrase in phrases))


def assert_correct(variant, answers):
    """Text is typed as it is, and numbers to 9 places, which drops floating-point noise."""
    typed = {part: text if isinstance(text, str) else str(np.round(text, 9).tolist()) for part, text in answers.items()}
    marked = variant.mark(typed).parts
    assert {part: marked[part].verdict for part in typed} == dict.fromkeys(typed, "correct"), typed


def with_ones(*columns):
    return np.column_stack([np.ones(len(columns[0])), *columns])


def least_squares(X, y):
    return np.linalg.lstsq(X, y, rcond=None)[0]


def sheet(variant, part=None):
    """The prompt, or a part's question, as one line of plain text."""
    return " ".join(str(variant.asks[part] if part else variant.prompt).split())


def read(pattern, text):
    """The numbers that stand where the pattern has a #."""
    found = re.search(re.escape(pattern).replace(r"\#", r"(-?\d+(?:\.\d+)?)"), text)
    numbers = [float(number) for number in found.groups()]
    return numbers if len(numbers) > 1 else numbers[0]


def printed_tables(variant):
    """Each table of the prompt, indexed by its first column."""
    blocks = [block for block in str(variant.prompt).split("\n\n") if " | " in block]
    return [pd.read_csv(io.StringIO(block.replace(" | ", "|")), sep="|", index_col=0) for block in blocks]


def handed_out(variant):
    return [pd.read_csv(io.StringIO(text)) for text in variant.files.values()]


def assert_full_marks(variant, **answers):
    """Every part but a written one is answered, with what Python prints for the value."""
    typed = {name: str(answers.get(name.replace("-", "_"), "Some sentences.")) for name in variant.parts}
    marked = variant.mark(typed).parts
    expected = {name: "unmarked" if part.type == "text" else "correct" for name, part in variant.parts.items()}
    assert {name: part.verdict for name, part in marked.items()} == expected, typed
