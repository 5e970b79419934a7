"""Copies of data whose class has more than the plain one, as a `Counter`, an enum or scipy's results do."""

from typing import Any

import numpy as np

from grader.sandbox.remote import Remote

EXTENSIBLE = (dict, list, tuple, set, int, float, str, np.ndarray)


def extended(value: Any, original: Remote) -> Any:
    """Plain data that ask the `original` in the worker for any attribute or key that they lack.

    Comparisons and arithmetic stay those of the plain data.
    """
    if isinstance(value, bool | np.generic) or not isinstance(value, EXTENSIBLE):
        return value

    def attribute(_: object, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(original, name)

    methods = ["__missing__", "__call__"]
    if not isinstance(value, np.ndarray):  # what is worked out from an array has its class too
        methods += ["__str__", "__repr__"]
    members = {name: getattr(original, name) for name in methods if name in vars(type(original))}
    if not isinstance(value, np.ndarray):
        members["__setattr__"] = lambda _, name, item: setattr(original, name, item)
    if hasattr(value, "_fields"):
        members["_replace"] = lambda _, /, **changes: original._replace(**changes)
    if type(value) in EXTENSIBLE and not isinstance(value, np.ndarray):
        members["__reduce_ex__"] = lambda self, _: (type(value), (type(value)(self),))  # a copy of it is plain
    kind: Any = type(type(original).__name__, (type(value),), members | {"__getattr__": attribute})
    if isinstance(value, np.ndarray):
        return value.view(kind)
    return tuple.__new__(kind, value) if isinstance(value, tuple) else kind(value)
