"""Working an exercise in floating point, as a student with numpy would."""

from types import SimpleNamespace

import numpy as np

import grader


def variants(exercise, count=20):
    loaded = grader.load(exercise)
    return [loaded.draw(seed) for seed in range(count)]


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
