"""Drawn values as JSON, exactly. Long lists and data sets are packed by column, so that the record stays small."""

from fractions import Fraction
from math import lcm
from typing import Any

from grader.maths import multilinear
from grader.maths.datasets import columns_of, from_columns, is_data_set
from grader.maths.symbolic import as_sympy
from grader.maths.values import Value, Verbatim, approximate, describe, from_ratios, is_long, is_symbolic, tidy

_OPERATIONS = frozenset({"Add", "Mul", "Pow", "Abs", "log", "exp"})
_CONSTANTS = {"Pi": "pi", "Exp1": "E"}


def to_json(value: Value) -> Any:
    """A drawn value as data for JSON. Raises `TypeError` for one that cannot be kept, such as a fit."""
    kind = type(value)
    if kind is int or kind is str or kind is bool or value is None:
        return value
    if kind is tuple:
        return (is_long(value) and _packed(value)) or [to_json(entry) for entry in value]
    if kind is Fraction:
        return {"fraction": str(value)}
    if kind is Verbatim:
        return {"verbatim": str(value)}
    if kind is dict:
        return {"record": {name: entry if type(entry) is str else to_json(entry) for name, entry in value.items()}}
    if is_symbolic(value):
        value = as_sympy(value)
        name = type(value).__name__
        if value.is_Float:
            return {"rounded": str(approximate(value))}
        if value.is_Symbol:
            return {"symbol": value.name}
        if name in _CONSTANTS:
            return {"constant": name}
        if name in _OPERATIONS:
            return {name: [to_json(tidy(argument)) for argument in value.args]}
    raise TypeError(f"{describe(value)} cannot be drawn at random. Draw a number or a name, and pick with `if`")


def _packed(items: Value) -> Any:
    """A long list in a short form, if it has one: a data set, numbers over one denominator, or a few texts."""
    if is_data_set(items):
        same_fields = all(type(row) is dict and list(row) == list(items[0]) for row in items)
        if same_fields and items[0]:
            return {"columns": [[name, to_json(column)] for name, column in columns_of(items).items()]}
        return None
    kinds = set(map(type, items))
    if kinds <= {int, Fraction}:
        pairs = [number.as_integer_ratio() for number in items]
        common = lcm(*{bottom for _, bottom in pairs})
        tops = [top * (common // bottom) for top, bottom in pairs]
        return common < 10**30 and {"numbers": [" ".join(map(str, tops)), common]}
    if kinds in ({str}, {Verbatim}):
        levels = {level: str(index) for index, level in enumerate(dict.fromkeys(items))}
        return 2 * len(levels) < len(items) and {
            "picks": [" ".join(map(levels.__getitem__, items)), list(map(to_json, levels))]
        }
    return None


def from_json(stored: Any) -> Value:
    """The value that `to_json` stored."""
    if type(stored) is list:
        return tuple([from_json(entry) for entry in stored])
    if type(stored) is not dict:
        return stored
    ((kind, content),) = stored.items()
    if kind == "fraction":
        top, bottom = content.split("/")
        return Fraction(int(top), int(bottom))
    if kind == "numbers":
        return from_ratios((int(top), content[1]) for top in content[0].split())
    if kind == "picks":
        levels = from_json(content[1])
        return tuple([levels[int(index)] for index in content[0].split()])
    if kind == "columns":
        return from_columns({name: from_json(column) for name, column in content})
    if kind == "rounded":
        return from_ratios([Fraction(content).as_integer_ratio()], rounded=True)[0]
    if kind == "verbatim":
        return Verbatim(content)
    if kind == "record":
        return {name: from_json(entry) for name, entry in content.items()}
    if kind == "symbol":
        return multilinear.symbol(content)
    import sympy

    if kind == "constant":
        return getattr(sympy, _CONSTANTS[content])
    if kind not in _OPERATIONS:
        raise ValueError(f"'{kind}' is not a kind of value")
    return tidy(getattr(sympy, kind)(*map(as_sympy, from_json(content))))
