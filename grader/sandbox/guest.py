"""Untrusted code as seen from the grader: a module whose functions run in a worker."""

import json
import sys
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from types import CodeType
from typing import Any, NoReturn

from grader.sandbox import wire
from grader.sandbox.callbacks import Callbacks
from grader.sandbox.crossing import Crossing
from grader.sandbox.launch import Sandbox
from grader.sandbox.limits import MEGABYTE, Cause, Stopped
from grader.sandbox.loading import MAX_TROUBLES
from grader.sandbox.raised import Raised
from grader.sandbox.refusals import ATTEMPTS
from grader.sandbox.remote import Call, Remote, UnkeptResult, remote_class
from grader.sandbox.surroundings import SurroundingsSender

MAX_CALLS_KEPT = 50
MAX_BYTES_KEPT = 1 << 20
REPLY_PER_OUTPUT = 16  # both streams must fit in a reply, where a character can take six bytes
_JSON = json.JSONDecoder()


@dataclass(frozen=True, slots=True)
class Code:
    """Modules as compiled top-level statements. `libraries` are imported first, on a budget of their own.

    `texts` are for code that reads its own source.
    """

    main: str
    modules: Mapping[str, tuple[CodeType, ...]]
    libraries: tuple[str, ...] = ()
    texts: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Endings:
    """The exceptions to raise when the worker is stopped, and when its code calls `sys.exit`."""

    stop: type[Stopped]
    exit: type[SystemExit]


PLAIN_ENDINGS = Endings(Stopped, SystemExit)


class UndefinedError(AttributeError):
    """The module lacks a name that was asked for."""


class Guest:
    """Untrusted code running in one worker. Call `load`, then for each case `begin`, and use `module`.

    After `Stopped` it cannot be used again. The exercise's `own` code may take over the worker that the last such code
    left. A student's never does. If the tests are `seeded`, the worker's global random generators follow theirs.
    """

    def __init__(
        self, sandbox: Sandbox, code: Code, endings: Endings = PLAIN_ENDINGS, *, own: bool = False, seeded: bool = False
    ) -> None:
        self.module: Any = remote_class("module", ())(self, "", code.main)
        self.stopped: Cause | None = None
        self.lookups = 0  # of the module's functions, which need no request
        self.requests = 0
        self.calls: list[Call] = []
        self.printed = ""
        self.dropped_output = False
        self.refused: set[str] = set()
        self._sandbox, self._code, self._limits, self._endings, self._own = sandbox, code, sandbox.limits, endings, own
        self._output_room = sandbox.limits.output_kb * 1024
        self._functions: dict[str, Remote] = {}
        self._crossing, self._surroundings = Crossing(self), SurroundingsSender(seeded)
        self._callbacks = Callbacks(self._crossing, 0)
        self._budget: float | None = None
        self._bytes = 0
        self._closed = False
        self._process = sandbox.start(code.libraries, reuse=own)

    def load(self) -> list[Raised]:
        """Import the code. Returns what its top level raised or warned of."""
        if self._code.libraries:
            self._import({"do": "preload", "names": self._code.libraries}, self._limits.library_seconds, "libraries")
        request = {"do": "load", "main": self._code.main, "modules": dict(self._code.modules)}
        request["texts"] = dict(self._code.texts)
        reply = self._import(request | {"seeded": self._surroundings.seeded}, self._limits.import_seconds, "import")
        try:
            function = remote_class("function", ("call",))
            self._functions = {name: function(self, name, name) for name in map(str, reply["functions"])}
            return self._troubles(reply)
        except Exception:
            self._stop("garbled")

    def begin(self, seconds: float, *, in_place: bool = False) -> None:
        """Start a case, with this much CPU time for all its calls. If `in_place`, changes to arguments come back."""
        self._budget, self.calls, self.printed, self._bytes = seconds, [], "", 0
        self._callbacks = Callbacks(self._crossing, seconds)
        self._crossing.in_place, self._crossing.reduced = in_place, set()
        self._crossing.mirrors.clear()

    @property
    def spent(self) -> float:
        """The CPU seconds of the last case that called the worker."""
        return self._process.spent

    @property
    def reduced(self) -> set[str]:
        """The values of this case that reached the code with less than they had, in words."""
        return self._crossing.reduced

    def close(self) -> None:
        """End the worker, and undo what it changed in the test's values."""
        self._closed = True
        self._sandbox.finish(self._process, keep=self._own and not self.stopped)
        self._crossing.mirrors.undo()

    def get(self, owner: Remote, name: str) -> Any:
        if owner is self.module and name in self._functions:
            self.lookups += 1
            return self._functions[name]
        try:
            value = self.apply("getattr", (owner, name), Call(f"{owner._label}.{name}", None, {}))
        except AttributeError:
            if owner is self.module:
                raise UndefinedError(f"{owner._label} defines no {name}", name=name) from None
            raise
        if isinstance(value, Remote):
            object.__setattr__(value, "_label", name)
        return value

    def is_instance(self, value: Any, kind: Remote) -> bool:
        remote = self._crossing.remote_of(value)
        call = Call("isinstance", (value, kind), {})
        return remote is not None and self.apply("isinstance", (remote, kind), call) is True

    def apply(self, operation: str, args: tuple[Any, ...], call: Call | None = None) -> Any:
        """Have the worker carry out one of `OPERATIONS`. It goes on record if there is a `call` to describe it."""
        if self._closed:
            raise TypeError("an object of the student's was kept beyond their run")
        crossing = self._crossing
        if not self._callbacks.nesting:
            crossing.mirrors.forget()
        request = {
            "do": operation,
            **wire.encode_call(args, call.keywords if call else {}, crossing.refer, crossing.known),
            "mirrors": crossing.mirrors.changes(),
            "surroundings": self._surroundings.changes(),
        }
        if crossing.stand_ins.used:
            request["dropped"] = crossing.stand_ins.take_dropped()
        if _is_listening():
            request["room"] = int(self._limits.reply_mb * MEGABYTE / REPLY_PER_OUTPUT)
        if operation in ("next", "take"):
            request["extra"] = self._callbacks.refund()
        elif operation in ("setattr", "delattr") and args[0] is self.module:
            self._functions.pop(args[1], None)
        result = self._converse_on_record(request, call) if call else self._converse(request)
        if isinstance(result, Raised):
            raise result.exception(self._callbacks.errors.get(result.passed_in), self._endings.exit)
        return result

    def _converse_on_record(self, request: wire.Message, call: Call) -> Any:
        for_record = self._crossing.for_record
        call.args, call.keywords = for_record(call.args), for_record(call.keywords)
        try:
            result = self._converse(request)
            has_room = self._bytes < MAX_BYTES_KEPT or isinstance(result, Raised)
            call.result = for_record(result) if has_room else UnkeptResult()
            return result
        except Stopped as stopped:
            call.result = Stopped(stopped.cause)
            raise
        finally:
            call.number = self.calls[-1].number + 1 if self.calls else 0
            self.calls[MAX_CALLS_KEPT - 1 :] = [call]  # the last is the likeliest to have failed

    def _converse(self, request: wire.Message) -> Any:
        """Send a request, answer any calls to the test's functions, and return the value or what was `Raised`."""
        self.requests += 1
        reply = self._exchange(request)
        while "callback" in reply:
            answer = self._callbacks.answer(reply)
            if self._callbacks.seconds_left < 0:
                self._stop("cpu")
            reply = self._exchange(answer)
        return self._result(reply)

    def _result(self, reply: Any) -> Any:
        try:
            for warning in self._troubles(reply) if "troubles" in reply else ():
                if warning.warning:
                    self._keep_printed(f"{warning.lineage[0]}: {warning.text}\n")
                    warnings.showwarning(error := warning.exception(), type(error), warning.module, warning.line)  # type: ignore[arg-type]
            if "raised" not in reply:
                return wire.decode(reply["value"], self._crossing.resolve)
            raised = Raised.read(reply["raised"])
        except Exception:
            self._stop("garbled")
        if "MemoryError" in raised.lineage or raised.file_too_large:
            self._stop("file" if raised.file_too_large else "memory")
        return raised

    def _troubles(self, reply: Any) -> list[Raised]:
        return [Raised.read(report) for report in reply.get("troubles", ())[:MAX_TROUBLES]]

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
        try:
            reply = _JSON.raw_decode(data.decode())[0]
            self._bytes += 0 if "callback" in reply else len(data)
            self._hear(reply)
            return reply
        except Exception:
            self._stop("garbled")

    def _hear(self, reply: Any) -> None:
        """Take in what a reply tells besides its result."""
        if "mirrors" in reply or self._crossing.mirrors.values:
            self._crossing.mirrors.accept(reply.get("mirrors", ()))
        if "drawn" in reply:
            self._surroundings.follow(reply["drawn"])
        if "refused" in reply:
            self.refused.update(kind for kind in reply["refused"] if kind in ATTEMPTS)
        if "printed" in reply:
            self.dropped_output |= bool(reply["dropped"])
            if reply["dropped"] and _is_listening():
                self.refused.add("output")
            for stream, text in zip((sys.stdout, sys.stderr), map(str, reply["printed"]), strict=True):
                self._keep_printed(text)
                if stream not in (sys.__stdout__, sys.__stderr__):
                    stream.write(text)

    def _keep_printed(self, text: str) -> None:
        self.dropped_output |= len(text) > self._output_room
        self.printed += text[: self._output_room]
        self._output_room = max(self._output_room - len(text), 0)

    def _stop(self, cause: Cause) -> NoReturn:
        self.stopped = cause
        raise self._endings.stop(cause)


def _is_listening() -> bool:
    """Whether the test captures what is printed, as with `capsys`."""
    return sys.stdout is not sys.__stdout__ or sys.stderr is not sys.__stderr__
