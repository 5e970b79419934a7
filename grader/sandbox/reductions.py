"""Tells when a test's value reaches student code with less than it has, as a `Counter` does as a plain dict."""

from array import ArrayType
from collections import deque
from collections.abc import Mapping
from enum import Enum
from typing import Any

import numpy as np

from grader.sandbox.instances import extended

WHOLE = ("builtins.", "numpy.", "pandas.", "scipy.sparse.")  # whose classes cross whole, or have nothing to lose
FAMILIES: dict[type, Any] = {
    dict: Mapping,
    list: list | deque | ArrayType,
    tuple: tuple,
    set: set,
    str: str,
    np.ndarray: np.ndarray,
}


def reduction(value: Any) -> str | None:
    """What the value is and what arrives, if that lacks some of its attributes."""
    kind = type(value)
    if f"{kind.__module__}.".startswith(WHOLE):
        return None
    if isinstance(value, Enum):
        return f"a value of class {kind.__name__}, which arrives as its plain value"
    for plain, family in FAMILIES.items():
        if isinstance(value, family):
            extra = {*dir(value)} - {*dir(plain), *getattr(kind, "_fields", ())}
            if kind.__module__ == extended.__module__ or any(not name.startswith("_") for name in extra):
                return f"a value of class {kind.__name__}, which arrives as a plain {plain.__name__}"
    return None
