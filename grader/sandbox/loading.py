"""Imports a student's modules one top-level statement at a time, so that a line that fails costs only itself."""

import errno
import linecache
import sys
import traceback
from collections.abc import Collection, Mapping, Sequence
from importlib.machinery import ModuleSpec
from os.path import abspath
from types import CodeType, ModuleType
from typing import Any

from .refusals import RefusalLog
from .wire import Message

MAX_TEXT = 2000
MAX_TROUBLES = 100
MAX_REPEATS = 50  # after so many troubles, only a warning of a new kind is noted


class Loader:
    """A finder and loader for modules that arrived as compiled statements, each with its module's name as file."""

    def __init__(self, modules: Mapping[str, Sequence[CodeType]], withheld: Collection[str]) -> None:
        self.modules = modules
        self.withheld = withheld
        self.texts: Mapping[str, str] = {}
        self.refusals = RefusalLog()
        self._troubles: list[Message] = []
        self._warned: set[tuple[type, str, int]] = set()

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name in self.modules:
            return ModuleSpec(name, self)  # type: ignore[arg-type]
        if name in self.withheld:
            raise ModuleNotFoundError(f"'{name}' is not available to submitted code", name=name)
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def get_source(self, name: str) -> str | None:
        return self.texts.get(name)

    def exec_module(self, module: ModuleType) -> None:
        module.__file__ = abspath(f"{module.__name__}.py")
        for statement in self.modules[module.__name__]:
            try:
                exec(statement, vars(module))
            except BaseException as error:
                self._note(self.describe(error))

    def load(self, name: str, modules: Mapping[str, Sequence[CodeType]]) -> ModuleType:
        """The submitted module of that name. As on the student's machine, their modules hide any library's."""
        if self.modules:
            linecache.clearcache()
        for submitted in (*self.modules, *modules):
            sys.modules.pop(submitted, None)
        self.modules = modules
        module = sys.modules[name] = ModuleType(name)
        module.__spec__, module.__loader__ = self.find_spec(name), self  # type: ignore[assignment]
        self.exec_module(module)
        return module

    def show_warning(self, message: Any, category: type, filename: str, lineno: int, *_: Any, **__: Any) -> None:
        is_new = (kind := (category, filename, lineno)) not in self._warned
        if len(self._troubles) < (MAX_TROUBLES if is_new else MAX_REPEATS):  # before the cost of describing it
            self._warned.add(kind)
            self._note({**self.describe(message), "module": filename, "line": lineno, "warning": True})

    def take_troubles(self) -> list[Message]:
        """The warnings, and the exceptions of top-level statements, since the last time."""
        troubles, self._troubles = self._troubles, []
        self._warned.clear()
        return troubles

    def describe(self, error: BaseException) -> Message:
        """An exception as data, placed at the last line of the student's own that it passed through."""
        self.refusals.note(error)
        module, line = "", 0
        for frame, at in traceback.walk_tb(error.__traceback__):
            if (file := frame.f_code.co_filename) in self.modules:
                module, line = file, at
        try:
            text = "\n".join([str(error), *getattr(error, "__notes__", ())])[:MAX_TEXT]  # as pytest matches it
        except Exception:
            text = ""
        return {
            "lineage": lineage(type(error)),
            "text": text,
            "module": module,
            "line": line or 0,
            "missing": (error.name or "") if isinstance(error, ModuleNotFoundError) else "",
            "file_too_large": isinstance(error, OSError) and error.errno == errno.EFBIG,
            "passed_in": vars(error).get("passed_in", -1),
        }

    def _note(self, trouble: Message) -> None:
        if len(self._troubles) < MAX_TROUBLES:
            self._troubles.append(trouble)


def lineage(kind: type) -> list[str]:
    """The names of an exception class and its ancestors, nearest first."""
    return [ancestor.__name__ for ancestor in kind.__mro__ if ancestor not in (object, BaseException)]
