"""Drawn values as JSON, exactly."""

from fractions import Fraction
from typing import Any

from grader.maths.values import Value, Verbatim, describe, is_sympy, tidy

_OPERATIONS = frozenset({"Add", "Mul", "Pow", "Abs", "log", "exp"})
_CONSTANTS = {"Pi": "pi", "Exp1": "E"}


def to_json(value: Value) -> Any:
    kind = type(value)
    if kind is int or kind is str or kind is bool:
        return value
    if kind is tuple:
        return [to_json(entry) for entry in value]
    if kind is Fraction:
        return {"fraction": str(value)}
    if kind is Verbatim:
        return {"verbatim": str(value)}
    if kind is dict:
        return {"record": {name: to_json(entry) for name, entry in value.items()}}
    if is_sympy(value) and value.is_Symbol:
        return {"symbol": value.name}
    if is_sympy(value) and kind.__name__ in _CONSTANTS:
        return {"constant": kind.__name__}
    if is_sympy(value) and kind.__name__ in _OPERATIONS:
        return {kind.__name__: [to_json(tidy(argument)) for argument in value.args]}
    raise TypeError(f"{describe(value)} cannot be drawn at random. Draw a number or a name, and pick with `if`")


def from_json(stored: Any) -> Value:
    if type(stored) is list:
        return tuple([from_json(entry) for entry in stored])
    if type(stored) is not dict:
        return stored
    ((kind, content),) = stored.items()
    if kind == "fraction":
        top, bottom = content.split("/")
        return Fraction(int(top), int(bottom))
    if kind == "verbatim":
        return Verbatim(content)
    if kind == "record":
        return {name: from_json(entry) for name, entry in content.items()}
    import sympy

    if kind == "symbol":
        return sympy.Symbol(content)
    if kind == "constant":
        return getattr(sympy, _CONSTANTS[content])
    if kind not in _OPERATIONS:
        raise ValueError(f"'{kind}' is not a kind of value")
    arguments = [
        argument if is_sympy(argument) else sympy.Rational(Fraction(argument)) for argument in from_json(content)
    ]
    return getattr(sympy, kind)(*arguments)
