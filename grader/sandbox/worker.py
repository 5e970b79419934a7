"""The untrusted side of the conversation. Student code can rewrite all of this, so nothing here is a defence."""

import gc
import io
import json
import marshal
import os
import random
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy.random

from . import wire
from .loading import Loader, lineage
from .wire import Message


class Output(io.RawIOBase):
    """Keeps the start of what is printed, and drops the rest."""

    def __init__(self, limit: int) -> None:
        self.room = limit
        self.kept = bytearray()

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        if self.room > 0:
            self.kept += data[: self.room]
        self.room -= len(data)
        return len(data)


class Worker:
    """Answers requests about one submitted module. Objects that are not data stay here, and cross as handles."""

    def __init__(self, plan: Message) -> None:
        self.output = Output(plan["output_bytes"])
        self.stream = io.TextIOWrapper(io.BufferedWriter(self.output), "utf-8", "replace")
        self.loader = Loader({}, plan["withheld"])
        self.module = ModuleType("unloaded")
        self.objects: dict[int, Any] = {}

    def take_over(self) -> None:
        """End this process's start-up. From here on its output, warnings and imports go through the worker."""
        gc.freeze()
        gc.enable()
        random.seed(0)
        numpy.random.seed(0)
        sys.stdout = sys.stderr = self.stream
        sys.meta_path.insert(0, self.loader)
        warnings.showwarning = self.loader.show_warning

    def serve(self, requests: int, replies: int, on_budget: Callable[[float], None] | None = None) -> None:
        with open(requests, "rb") as incoming, open(replies, "wb") as outgoing:
            while header := incoming.read(wire.HEADER.size):
                request = marshal.loads(incoming.read(*wire.HEADER.unpack(header)))
                if on_budget and "budget" in request:
                    on_budget(request["budget"])
                outgoing.write(wire.frame(self._answer(request).encode()))
                outgoing.flush()

    def _answer(self, request: Message) -> str:
        try:
            reply = {"preload": self._preload, "load": self._load}.get(request["do"], self._apply)(request)
            return json.dumps(reply | self._printed())
        except BaseException as error:
            return json.dumps({"raised": self.loader.describe(error)} | self._printed())

    def _preload(self, request: Message) -> Message:
        for name in request["names"]:
            with suppress(BaseException):  # the student's own import statement will meet it again
                import_module(name)
        self.loader.troubles.clear()
        return {}

    def _load(self, request: Message) -> Message:
        self.loader.modules = request["modules"]
        self.module = self.loader.load(request["main"])
        functions = [name for name, value in vars(self.module).items() if callable(value) and not _is_error(value)]
        return {"functions": functions, "troubles": self.loader.troubles}

    def _apply(self, request: Message) -> Message:
        target = self._resolve(["handle", request["target"]])
        args = [wire.decode(tree, self._resolve) for tree in request["args"]]
        keywords = {name: wire.decode(tree, self._resolve) for name, tree in request["keywords"].items()}
        if request["do"] == "call":
            value = target(*args, **keywords)
        else:
            value = (getattr if request["do"] == "get" else setattr)(target, *args)
        return {"value": wire.encode(value, self._refer)}

    def _resolve(self, tree: list[Any]) -> Any:
        handle = tree[1]
        if isinstance(handle, int):
            return self.objects[handle]
        return getattr(self.module, handle) if handle else self.module

    def _refer(self, value: Any) -> list[Any]:
        if _is_error(value):
            return ["exception", lineage(value)]
        self.objects[id(value)] = value
        return ["handle", id(value), type(value).__name__]

    def _printed(self) -> Message:
        with suppress(ValueError):  # the student closed it
            self.stream.flush()
        if not self.output.kept and self.output.room >= 0:
            return {}
        text = self.output.kept.decode(errors="replace")
        self.output.kept.clear()
        return {"printed": text, "dropped": self.output.room < 0}


def _is_error(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, Exception)


def silence() -> None:
    """Point the standard descriptors at the null device: `input()` meets the end of its file at once."""
    null = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(null, descriptor)
    os.close(null)
