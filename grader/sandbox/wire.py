"""What crosses between the grader and untrusted code: plain data, as tagged trees in frames of known length.

A request is marshalled, which is quick and carries compiled code. A reply is JSON, which is safe to read from anyone,
with any bytes in base64.
"""

import json
import math
import numbers
import re
import struct
from array import ArrayType
from binascii import a2b_base64, b2a_base64
from collections import deque, namedtuple
from collections.abc import Callable, Iterable, Mapping, MappingView, Set
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from . import arrays, buffers, frames, generators, times

HEADER = struct.Struct("!I")
PLAIN_DTYPE = re.compile(r"[<>|](?:[biufcUS][1-9]\d*|[Mm]8(?:\[\w+\])?)")
MAX_DIGITS = 25_000  # arithmetic on longer numbers would stall the reader
MAX_ENTRIES = 50_000_000

# As given for a `dtype`.
_TYPES: tuple[type, ...] = (bool, int, float, complex, str, object, *np.sctypeDict.values())
SIMPLE_TYPES = {f"{kind.__module__}.{kind.__name__}": kind for kind in _TYPES}

Message = dict[str, Any]
Refer = Callable[[Any], Any]  # gives the tree for what is not data
Known = Callable[[Any], Any]  # gives the tree for data that are not to be copied, or else None
Resolve = Callable[[list[Any]], Any]  # gives the value for a tree from either of those

as_json = json.JSONEncoder(check_circular=False, default=lambda data: b2a_base64(data, newline=False).decode()).encode


class ListedView(list[Any]):
    """A dict's keys or items, as a list that also equals the set of them, as the view itself would."""

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Set):
            return len(self) == len(other) and all(item in other for item in self)
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other if isinstance(other, Set) else super().__ne__(other)


def frame(body: bytes) -> bytes:
    return HEADER.pack(len(body)) + body


def encode(value: Any, refer: Refer, known: Known | None = None) -> Any:
    """A tree of lists, text, floats and bytes for `value`. Subclasses lose their behaviour."""
    if value is None or type(value) in (bool, float, str):
        return ["nan"] if value is np.nan else value
    if type(value) is int:
        return ["int", hex(value)]
    if type(value) is np.float64:  # of which lists, such as a history of losses, can be long
        return ["float64", value.hex()]
    return (known and known(value)) or encode_contents(value, refer, known)


def encode_call(args: Iterable[Any], keywords: Mapping[str, Any], refer: Refer, known: Known | None = None) -> Message:
    message: Message = {"args": [encode(arg, refer, known) for arg in args]}
    if keywords:
        message["keywords"] = {str(name): encode(arg, refer, known) for name, arg in keywords.items()}
    return message


def decode_call(message: Message, resolve: Resolve) -> tuple[list[Any], dict[str, Any]]:
    args = [decode(tree, resolve) for tree in message["args"]]
    if "keywords" not in message:
        return args, {}
    return args, {name: decode(tree, resolve) for name, tree in message["keywords"].items()}


def encode_contents(value: Any, refer: Refer, known: Known | None = None) -> Any:
    """The tree for a value as `encode` gives it, but with `known` asked only about what the value holds."""
    if type(value) is np.ndarray and (dtype := _plain_name(value.dtype)):
        flags = value.flags
        if flags.fnc:  # stored by columns, as a frame's values are
            return ["transposed", encode_contents(value.T, refer)]
        return ["array" if flags.writeable else "read-only", value.shape, dtype, value.tobytes()]
    return _encode_other(value, refer, known)


def _encode_other(value: Any, refer: Refer, known: Known | None) -> Any:
    def each(items: Any, known: Known | None = known) -> list[Any]:
        return [encode(item, refer, known) for item in items]

    if parts := arrays.take_apart(value):
        return ["numpy", each(parts, None)]
    if isinstance(value, (np.ndarray, np.generic)):
        array: Any = np.asarray(value)
        if not _plain_name(array.dtype):
            return ["objects", array.shape, each(array.ravel().tolist())]
        tag, *parts = encode_contents(array, refer)
        return ["scalar" if isinstance(value, np.generic) else tag, *parts]
    if isinstance(value, tuple):
        fields = getattr(value, "_fields", None)
        return ["named", list(fields), each(value)] if fields else ["tuple", each(value)]
    if isinstance(value, list | range | deque | ArrayType | MappingView):
        return ["view" if isinstance(value, Set) else "list", each(value)]
    if isinstance(value, Mapping):
        return ["dict", each(value.keys()), each(value.values())]
    if isinstance(value, set | frozenset):
        return ["set" if isinstance(value, set) else "frozenset", each(value)]
    if isinstance(value, generators.KINDS):
        return ["generator", each(generators.take_apart(value), None)]
    if isinstance(value, buffers.KINDS):
        return ["buffer", each(buffers.take_apart(value))]
    if isinstance(value, slice):
        return ["slice", each((value.start, value.stop, value.step))]
    if parts := frames.take_apart(value):
        return ["pandas", each(parts, None)]
    if parts := times.take_apart(value):
        return ["time", each(parts)]
    return _encode_single(value, refer)


def _encode_single(value: Any, refer: Refer) -> Any:
    if isinstance(value, numbers.Integral):
        return ["int", hex(int(value))]
    if isinstance(value, numbers.Rational):
        return ["fraction", hex(int(value.numerator)), hex(int(value.denominator))]
    if isinstance(value, Decimal):
        return ["decimal", str(value)]
    if isinstance(value, complex):
        return ["complex", value.real, value.imag]
    if isinstance(value, str):
        return str.__str__(value)  # an enum's own `__str__` gives its name
    if isinstance(value, bytes | bytearray):
        return ["bytes", bytes(value)]
    if isinstance(value, np.dtype) and (value.kind == "O" or _plain_name(value)):
        return ["dtype", value.str]
    if isinstance(value, type) and value in SIMPLE_TYPES.values():
        return ["type", f"{value.__module__}.{value.__name__}"]
    if hasattr(type(value), "__array__"):
        return encode(np.asarray(value), refer)
    if hasattr(type(value), "__float__") and (isinstance(value, numbers.Number) or _is_real_constant(value)):
        return float(value)
    return refer(value)


def _is_real_constant(value: Any) -> bool:
    """Whether it is a formula of sympy's that stands for one real number, as `sqrt(2)` does."""
    return type(value).__module__.startswith("sympy.") and bool(value.is_number and value.is_real)


def decode(tree: Any, resolve: Resolve) -> Any:
    """The value that `tree` stands for. A forged tree can only give other data, or raise an `Exception`."""
    match tree:
        case ["array" | "read-only" | "scalar" as tag, shape, name, data]:
            array = np.frombuffer(bytearray(_bytes(data)), _plain_dtype(name))
            array = array.reshape(shape if array.size else _shape(shape))
            if tag == "read-only":
                array.flags.writeable = False
            return array[()] if tag == "scalar" else array
        case None | bool() | float() | str():
            return tree
        case ["float64", digits]:
            return np.float64(float.fromhex(digits))
        case ["handle", _]:  # as every call begins
            return resolve(tree)
    return _decode_other(tree, resolve)


def _decode_other(tree: Any, resolve: Resolve) -> Any:
    def each(items: Any) -> list[Any]:
        return [decode(item, resolve) for item in items]

    match tree:
        case ["transposed", ["array" | "read-only", *_] as array_tree]:
            return decode(array_tree, resolve).T
        case ["list", items]:
            return each(items)
        case ["view", items]:
            return ListedView(each(items))
        case ["tuple", items]:
            return tuple(each(items))
        case ["int", digits]:
            return _integer(digits)
        case ["dict", keys, values]:
            return dict(zip(each(keys), each(values), strict=True))
        case ["set", items]:
            return set(each(items))
        case ["frozenset", items]:
            return frozenset(each(items))
        case ["dtype", name]:
            return np.dtype(object) if name == "|O" else _plain_dtype(name)
        case ["named", fields, items] if len(fields) < 256:
            return namedtuple("Result", fields, rename=True)(*each(items))
        case ["objects", shape, items]:
            return np.fromiter(each(items), object).reshape(_shape(shape))
        case ["fraction", numerator, denominator]:
            return Fraction(_integer(numerator), _integer(denominator))
        case ["decimal", str(text)] if len(text) < MAX_DIGITS and abs(Decimal(text).adjusted()) < MAX_DIGITS:
            return Decimal(text)
        case ["complex", float(real), float(imaginary)]:
            return complex(real, imaginary)
        case ["bytes", data]:
            return _bytes(data)
        case ["type", name]:
            return SIMPLE_TYPES[name]
        case ["nan"]:
            return np.nan
        case ["slice", parts]:
            return slice(*each(parts))
        case ["numpy", parts]:
            return arrays.rebuild(each(parts))
        case ["buffer", parts]:
            return buffers.rebuild(each(parts))
        case ["generator", parts]:
            return generators.rebuild(each(parts))
        case ["pandas", parts]:
            return frames.rebuild(each(parts))
        case ["time", parts]:
            return times.rebuild(each(parts))
    return resolve(tree)


@lru_cache(maxsize=100)
def _plain_name(dtype: np.dtype[Any]) -> str | None:
    """The name of a dtype whose arrays are nothing but their bytes."""
    return dtype.str if PLAIN_DTYPE.fullmatch(dtype.str) else None


@lru_cache(maxsize=100)
def _plain_dtype(name: str) -> np.dtype[Any]:
    if not PLAIN_DTYPE.fullmatch(name):
        raise ValueError("not a plain dtype")
    return np.dtype(name)


def _bytes(data: bytes | str) -> bytes:
    return data if type(data) is bytes else a2b_base64(data)


def _integer(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise ValueError("a number is too long")
    return int(digits, 16)


def _shape(shape: list[int]) -> list[int]:
    # An array of shape (10**12, 0) takes no bytes to send and all of memory to turn into lists.
    if len(shape) > 32 or {*map(type, shape)} - {int} or math.prod(filter(None, shape)) > MAX_ENTRIES:
        raise ValueError("an array is too large")
    return shape
