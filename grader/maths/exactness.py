"""Whether the irrational numbers of a long list are rounded to 50 digits, or stay symbolic.

They are rounded, as roots and logarithms of many rows are slow to work with. A sheet that 0.1.0 issued printed them
symbolically, so its values are worked out that way still.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_ROUNDS = ContextVar("rounds", default=True)


def rounds_data() -> bool:
    return _ROUNDS.get()


@contextmanager
def symbolically() -> Iterator[None]:
    """Within this, nothing is rounded, however long its list."""
    token = _ROUNDS.set(False)
    try:
        yield
    finally:
        _ROUNDS.reset(token)
