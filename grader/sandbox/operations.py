"""What a test can do to an object that stays in a worker. Most operations have the name of their special method."""

import copy
import inspect
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from .mutable import is_mutable

Operation = Callable[..., Any]
Parameters = list[tuple[str, int, Sequence[Any]]]  # each one's name, its kind, and its default if it has one


def parameters(function: Callable[..., Any]) -> Parameters:
    listed = inspect.signature(function).parameters.values()
    return [(each.name, int(each.kind), () if each.default is each.empty else (each.default,)) for each in listed]


def signature(listed: Iterable[tuple[str, Any, Sequence[Any]]]) -> inspect.Signature:
    """The signature with these parameters."""
    empty = inspect.Parameter.empty
    return inspect.Signature(
        [inspect.Parameter(name, kind, default=[*given, empty][0]) for name, kind, given in listed]
    )


def take(items: Iterator[Any], count: int | None) -> list[Any]:
    """The next items, or all. In a batch each is copied, as a loop would have seen it before the next was made."""
    batch = islice(items, count)
    return [copy.copy(item) if is_mutable(item) else item for item in batch] if count and count > 1 else list(batch)


def _named(*functions: Operation) -> dict[str, Operation]:
    return {function.__name__: function for function in functions}


ALONE = _named(len, iter, next, bool, str, repr, format, float, int, abs, round, operator.neg, operator.index)
ALONE |= _named(operator.call, operator.getitem, operator.setitem, operator.delitem)
ALONE |= {"missing": operator.getitem}
ALONE |= {"enter": lambda manager: manager.__enter__(), "exit": lambda manager: manager.__exit__(None, None, None)}

PAIRED = _named(*(getattr(operator, name) for name in "eq lt le gt ge add sub mul truediv matmul".split()))  # noqa: SIM905
"""These need another of the student's objects. With data, an object could equal any expected value, or be 0 from it.

For the same reason `in` is not among the operations, and loops over the object instead.
"""

OPERATIONS = ALONE | PAIRED | _named(getattr, setattr, delattr, isinstance, issubclass, dir, take, parameters)
OPERATIONS |= _named(copy.copy, copy.deepcopy)

_BY_METHOD = {f"__{name}__": name for name in (*ALONE, *PAIRED)}


def offered(kind: type) -> list[str]:
    """The operations for which a class has methods of its own."""
    return sorted({_BY_METHOD[method] for base in kind.__mro__[:-1] for method in _BY_METHOD.keys() & vars(base)})
