"""A variant's variables, as a test sees them."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any

UNCHANGING = (str, int, float)


class VariantValues:
    """The fixture `variant`: each variable is an attribute. Every look gives a new copy, so no test can change one."""

    def __init__(self, values: Iterable[tuple[str, object]]) -> None:
        self.__values = dict(values)
        # These need no copy, and a plain attribute is found ten times as fast.
        vars(self).update((name, value) for name, value in self.__values.items() if isinstance(value, UNCHANGING))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return _copy(_look_up(self.__values, name, "the exercise has no variable"))

    def __repr__(self) -> str:
        return f"variant({self.__values})"


class RecordValue(dict[str, Any]):
    """A variable with named fields, which can be read as keys or as attributes."""

    def __getattr__(self, name: str) -> Any:
        return _look_up(self, name, "this variable has no field")


def _look_up(values: dict[str, Any], name: str, absence: str) -> Any:
    if name not in values:
        raise AttributeError(f"{absence} '{name}'. It has: {', '.join(map(str, values)) or 'none'}")
    return values[name]


def _copy(value: Any) -> Any:
    """Sequences become lists, as `<< >>` prints them."""
    if isinstance(value, UNCHANGING):
        return value
    if isinstance(value, list | tuple):
        return [_copy(item) for item in value]
    if isinstance(value, dict):
        return RecordValue({name: _copy(item) for name, item in value.items()})
    return deepcopy(value)
