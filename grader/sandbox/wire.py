"""What crosses between the grader and untrusted code: plain data, as tagged trees in frames of known length.

A request is marshalled, which is quick and carries compiled code. A reply is JSON, which is safe to read from anyone.
"""

import math
import numbers
import re
import struct
import sys
from array import ArrayType
from binascii import a2b_base64, b2a_base64
from collections import deque, namedtuple
from collections.abc import Callable, Iterator, Mapping, MappingView
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

HEADER = struct.Struct("!I")
PLAIN_DTYPE = re.compile(r"[<>|](?:[biufcUS][1-9]\d*|[Mm]8(?:\[\w+\])?)")
MAX_DIGITS = 25_000  # arithmetic on longer numbers would stall the reader
MAX_ENTRIES = 50_000_000

Message = dict[str, Any]


def frame(body: bytes) -> bytes:
    return HEADER.pack(len(body)) + body


def encode(value: Any, refer: Callable[[Any], Any]) -> Any:
    """A JSON tree for `value`. Subclasses lose their behaviour; `refer` gives the tree for what is not data."""
    if value is None or type(value) in (bool, float, str):
        return value
    if isinstance(value, (np.ndarray, np.generic)):
        array = np.asarray(value)
        if not PLAIN_DTYPE.fullmatch(dtype := array.dtype.str):
            return ["objects", array.shape, [encode(item, refer) for item in array.ravel().tolist()]]
        return ["array" if isinstance(value, np.ndarray) else "scalar", array.shape, dtype, _text(array.tobytes())]

    def each(items: Any) -> list[Any]:
        return [encode(item, refer) for item in items]

    if isinstance(value, tuple):
        fields = getattr(value, "_fields", None)
        return ["named", list(fields), each(value)] if fields else ["tuple", each(value)]
    if isinstance(value, list | range | deque | ArrayType | Iterator | MappingView):
        return ["list", each(value)]
    if isinstance(value, Mapping):
        return ["dict", each(value.keys()), each(value.values())]
    if isinstance(value, set | frozenset):
        return ["set", each(value)]
    if (pandas := sys.modules.get("pandas")) is not None:
        if isinstance(value, pandas.Series):
            return ["series", each((value.to_numpy(), list(value.index), value.name))]
        if isinstance(value, pandas.DataFrame):
            columns = [column.to_numpy() for _, column in value.items()]
            return ["frame", each((columns, list(value.index), list(value.columns)))]
    return _encode_single(value, refer)


def _encode_single(value: Any, refer: Callable[[Any], Any]) -> Any:
    if isinstance(value, numbers.Integral):
        return ["int", hex(int(value))]
    if isinstance(value, numbers.Rational):
        return ["fraction", hex(int(value.numerator)), hex(int(value.denominator))]
    if isinstance(value, Decimal):
        return ["decimal", str(value)]
    if isinstance(value, complex):
        return ["complex", value.real, value.imag]
    if isinstance(value, str):
        return str(value)
    if isinstance(value, bytes | bytearray):
        return ["bytes", _text(value)]
    if hasattr(type(value), "__array__"):
        return encode(np.asarray(value), refer)
    if isinstance(value, numbers.Number) and hasattr(value, "__float__"):
        return float(value)
    return refer(value)


def decode(tree: Any, resolve: Callable[[list[Any]], Any]) -> Any:
    """The value that `tree` stands for. A forged tree can only give other data, or raise an `Exception`."""

    def each(items: Any) -> list[Any]:
        return [decode(item, resolve) for item in items]

    match tree:
        case ["array" | "scalar" as tag, shape, dtype, data] if PLAIN_DTYPE.fullmatch(dtype):
            array = np.frombuffer(bytearray(a2b_base64(data)), dtype).reshape(_shape(shape))
            return array if tag == "array" else array[()]
        case None | bool() | float() | str():
            return tree
        case ["list", items]:
            return each(items)
        case ["tuple", items]:
            return tuple(each(items))
        case ["int", digits]:
            return _integer(digits)
        case ["dict", keys, values]:
            return dict(zip(each(keys), each(values), strict=True))
        case ["set", items]:
            return set(each(items))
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
            return a2b_base64(data)
        case ["series" | "frame" as tag, parts]:
            return _table(tag, *each(parts))
    return resolve(tree)


def _text(data: bytes | bytearray) -> str:
    return b2a_base64(data, newline=False).decode()


def _integer(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise ValueError("a number is too long")
    return int(digits, 16)


def _shape(shape: list[int]) -> list[int]:
    # An array of shape (10**12, 0) takes no bytes to send and all of memory to turn into lists.
    if len(shape) > 32 or {*map(type, shape)} - {int} or math.prod(filter(None, shape)) > MAX_ENTRIES:
        raise ValueError("an array is too large")
    return shape


def _table(tag: str, data: Any, index: list[Any], names: Any) -> Any:
    import pandas

    if tag == "series":
        return pandas.Series(data, index=index, name=names)
    return pandas.DataFrame(dict(enumerate(data)), index=index).set_axis(names, axis="columns")
