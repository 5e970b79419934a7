"""Untrusted code as seen from the grader: a module whose functions run in a worker."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from types import CodeType
from typing import Any, NoReturn

from grader.sandbox import wire
from grader.sandbox.launch import Sandbox
from grader.sandbox.limits import Cause, Stopped
from grader.sandbox.processes import Process
from grader.sandbox.raised import Raised, exception_type, read_lineage

MAX_TROUBLES = 50
MAX_CALLS_KEPT = 50
MAX_BYTES_KEPT = 1 << 20


@dataclass(frozen=True, slots=True)
class Code:
    """Modules as compiled top-level statements. `libraries` are imported first, on a budget of their own."""

    main: str
    modules: Mapping[str, tuple[CodeType, ...]]
    libraries: tuple[str, ...] = ()


@dataclass(slots=True)
class Call:
    """A call, or with `args` of None a look at an attribute. `result` is a value, a `Raised` or a `Stopped`."""

    name: str
    args: tuple[Any, ...] | None
    keywords: Mapping[str, Any]
    result: Any = None


class UndefinedError(AttributeError):
    """The module lacks a name that was asked for."""


class CallbackError(Exception):
    """The caller passed something that is not data."""


class Guest:
    """One worker's life: `load`, then for each case `begin` and any use of `module`. After `Stopped` it is spent."""

    def __init__(self, sandbox: Sandbox, code: Code, stop: type[Stopped] = Stopped) -> None:
        self.module: Any = Remote(self, "", code.main)
        self.stopped: Cause | None = None
        self.lookups = 0  # of the module's functions, which need no request
        self.requests = 0
        self.calls: list[Call] = []
        self.printed = ""
        self.dropped_output = False
        self._code, self._limits, self._stop_type = code, sandbox.limits, stop
        self._output_room = sandbox.limits.output_kb * 1024
        self._functions: frozenset[str] = frozenset()
        self._remotes: dict[int, Remote] = {}
        self._budget: float | None = None
        self._bytes = 0
        self._process: Process = sandbox.start()

    def load(self) -> list[Raised]:
        """Import the code. Returns what its top level raised or warned of."""
        if self._code.libraries:
            self._import({"do": "preload", "names": self._code.libraries}, self._limits.library_seconds, "libraries")
        request = {"do": "load", "main": self._code.main, "modules": dict(self._code.modules)}
        reply = self._import(request, self._limits.import_seconds, "import")
        try:
            self._functions = frozenset(reply["functions"])
            return [Raised.read(report) for report in reply["troubles"][:MAX_TROUBLES]]
        except Exception:
            self._stop("garbled")

    def begin(self, seconds: float) -> None:
        """Start a case, with this much CPU time for all its calls."""
        self._budget, self.calls, self.printed, self._bytes = seconds, [], "", 0

    @property
    def spent(self) -> float:
        """The CPU seconds of the last case that called the worker."""
        return self._process.spent

    def close(self) -> None:
        self._process.close()

    def get(self, handle: int | str, label: str, name: str) -> Any:
        if handle == "" and name in self._functions:
            self.lookups += 1
            return Remote(self, str(name), name)
        try:
            value = self.apply("get", handle, Call(f"{label}.{name}", None, {}), (name,))
        except AttributeError:
            if handle == "":
                raise UndefinedError(f"{label} defines no {name}", name=name) from None
            raise
        if isinstance(value, Remote):
            vars(value)["_label"] = name
        return value

    def apply(self, action: str, handle: int | str, call: Call, args: tuple[Any, ...]) -> Any:
        request = {
            "do": action,
            "target": handle,
            "args": [wire.encode(arg, self._refer) for arg in args],
            "keywords": {str(name): wire.encode(arg, self._refer) for name, arg in call.keywords.items()},
        }
        self.requests += 1
        try:
            call.result = self._result(self._exchange(request))
        except Stopped as stopped:
            call.result = Stopped(stopped.cause)
            raise
        finally:
            if len(self.calls) < MAX_CALLS_KEPT and self._bytes < MAX_BYTES_KEPT:
                self.calls.append(call)
        if isinstance(call.result, Raised):
            raise call.result.exception()
        return call.result

    def _result(self, reply: Any) -> Any:
        try:
            if "raised" not in reply:
                return wire.decode(reply["value"], self._resolve)
            raised = Raised.read(reply["raised"])
        except Exception:
            self._stop("garbled")
        if "MemoryError" in raised.lineage or raised.file_too_large:
            self._stop("file" if raised.file_too_large else "memory")
        return raised

    def _import(self, request: wire.Message, seconds: float, when_slow: Cause) -> Any:
        self.begin(seconds)
        try:
            return self._exchange(request)
        except Stopped as stopped:
            self._stop(when_slow if stopped.cause == "cpu" else stopped.cause)

    def _exchange(self, request: wire.Message) -> Any:
        if self.stopped:
            self._stop(self.stopped)
        if self._budget is not None:
            request["budget"], self._budget = self._budget, None
        try:
            data = self._process.exchange(request)
        except Stopped as stopped:
            self._stop(stopped.cause)
        self._bytes += len(data)
        try:
            reply = json.loads(data.decode())
            if "printed" in reply:
                text = str(reply["printed"])[: self._output_room]
                self._output_room -= len(text)
                self.printed += text
                self.dropped_output = bool(reply["dropped"])
            return reply
        except Exception:
            self._stop("garbled")

    def _stop(self, cause: Cause) -> NoReturn:
        self.stopped = cause
        raise self._stop_type(cause)

    def _refer(self, value: Any) -> list[Any]:
        if not isinstance(value, Remote):
            raise CallbackError(f"only data can be passed to student code, and a {type(value).__name__} is not data")
        return ["handle", value._handle]

    def _resolve(self, tree: list[Any]) -> Any:
        match tree:
            case ["handle", int(handle), str(label)]:
                return self._remotes.setdefault(handle, Remote(self, handle, label[:100]))
            case ["exception", names]:
                return exception_type(read_lineage(names))
        raise ValueError("not a value")


class Remote:
    """An object that stays in the worker. It can be called and has attributes; it equals nothing but itself."""

    _guest: Guest
    _handle: int | str
    _label: str

    def __init__(self, guest: Guest, handle: int | str, label: str) -> None:
        vars(self).update(_guest=guest, _handle=handle, _label=label)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # numpy and pytest ask after their protocols
            raise AttributeError(name)
        return self._guest.get(self._handle, self._label, name)

    def __setattr__(self, name: str, value: Any) -> None:
        self._guest.apply("set", self._handle, Call("setattr", (self, name, value), {}), (name, value))

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        return self._guest.apply("call", self._handle, Call(self._label, args, keywords), args)

    def __bool__(self) -> bool:
        raise TypeError(f"{self!r} is an object, not true or false")

    def __repr__(self) -> str:
        return f"<{self._label}>"
