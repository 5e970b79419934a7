"""The untrusted side of the conversation. Student code can rewrite all of this, so nothing here is a defence."""

import builtins
import gc
import marshal
import sys
import threading
import warnings
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from types import FunctionType
from typing import IO, Any

import numpy as np

from . import operations, wire
from .handles import Handles, is_error
from .held import HeldResults
from .loading import Loader
from .output import CapturedOutput
from .surroundings import SurroundingsReceiver
from .wire import Message


class Worker:
    """Answers requests about one submitted module."""

    _incoming: IO[bytes]
    _outgoing: IO[bytes]

    def __init__(self, plan: Message, on_request: Callable[[Message], None] | None = None) -> None:
        self.loader = Loader({}, plan["withheld"])
        self._output = CapturedOutput(plan["output_bytes"])
        self._on_request = on_request
        self._handlers = {"preload": self._preload, "load": self._load}
        self._turn = threading.RLock()  # held by the thread that may use the pipes
        self._first_filters = list(warnings.filters)
        self._reset()

    def take_over(self) -> None:
        """End this process's start-up. From here on its output, warnings and imports go through the worker."""
        self._output.install()
        sys.meta_path.insert(0, self.loader)
        warnings.showwarning = self.loader.show_warning
        self.settle()

    def adopt(self, plan: Message) -> None:
        """Take on one sandbox's rules, in place of those of the process that this one was forked from."""
        self.loader.withheld, self._output.limit = plan["withheld"], plan["output_bytes"]
        self.settle()

    def settle(self) -> None:
        """Forget what importing libraries printed, warned of or drew, and spare the collector what it made."""
        self._news()
        self._first_filters = list(warnings.filters)
        self._reset()
        gc.freeze()
        gc.enable()

    def serve(self, requests: int, replies: int) -> None:
        with open(requests, "rb") as self._incoming, open(replies, "wb") as self._outgoing, suppress(EOFError):
            self._turn.acquire()
            while True:
                request = self._receive()
                self._turn.release()
                reply = self._answer(request)
                self._turn.acquire()
                self._send(reply)

    def _reset(self) -> None:
        self._handles = Handles(self.loader, self._call_back)
        self._held = HeldResults(self._handles.mirrors)
        self._surroundings = SurroundingsReceiver()
        warnings.resetwarnings()
        warnings.filters.extend(self._first_filters)  # type: ignore[attr-defined]

    def _receive(self) -> Message:
        if not (header := self._incoming.read(wire.HEADER.size)):
            raise EOFError
        request: Message = marshal.loads(self._incoming.read(*wire.HEADER.unpack(header)))
        if self._on_request:
            self._on_request(request)
        return request

    def _send(self, text: str) -> None:
        self._outgoing.write(wire.frame(text.encode()))
        self._outgoing.flush()

    def _answer(self, request: Message) -> str:
        if "budget" in request:
            self._output.make_room()
            self._held = HeldResults(self._handles.mirrors)
        if "room" in request:
            self._output.make_room(request["room"])
        try:
            reply = self._handlers.get(request["do"], self._apply)(request)
            if self._handles.mirrors.values:
                reply["mirrors"] = self._handles.mirrors.changes()
            return wire.as_json(reply | self._news())
        except BaseException as error:
            reply = {"raised": self.loader.describe(error)}
            if self._handles.mirrors.values:
                with suppress(Exception):
                    self._held.review()
                    reply["mirrors"] = self._handles.mirrors.changes()
            return wire.as_json(reply | self._news())

    def _news(self) -> Message:
        """What has happened since the last reply, besides its result."""
        news = self._output.take()
        if drawn := self._surroundings.drawn():
            news["drawn"] = drawn
        if refused := self.loader.refusals.take():
            news["refused"] = refused
        if troubles := self.loader.take_troubles():
            news["troubles"] = troubles
        return news

    def _preload(self, request: Message) -> Message:
        for name in request["names"]:
            with suppress(BaseException):  # the student's own import statement will meet it again
                import_module(name)
        self.loader.take_troubles()
        self.loader.refusals.take()
        return {}

    def _load(self, request: Message) -> Message:
        if self.loader.modules:
            self._reset()
        self._surroundings.seeded = request["seeded"]
        self.loader.texts = request["texts"]
        self._handles.module = self.loader.load(request["main"], request["modules"])
        named = vars(self._handles.module).items()
        functions = [name for name, value in named if type(value) in (FunctionType, type) and not is_error(value)]
        return {"functions": functions}

    def _apply(self, request: Message) -> Message:
        self._surroundings.apply(request["surroundings"], new_case="budget" in request)
        self._handles.follow(request)
        results = [self._perform(request)]  # with no other name for it, so that it shows whether the code has one
        self._held.review(results)
        try:
            return {"value": wire.encode(results[0], self._handles.refer, self._handles.known)}
        except RecursionError:  # it holds itself, so no copy of it has an end
            return {"value": self._handles.refer(results[0])}

    def _perform(self, request: Message) -> Any:
        args, keywords = wire.decode_call(request, self._handles.resolve)
        if request["do"] in ("setattr", "delattr") and args[0] is self._handles.module:
            self._handles.replaced.setdefault(args[1], getattr(self._handles.module, args[1], None))
        return operations.OPERATIONS[request["do"]](*args, **keywords)

    def _call_back(self, number: int, args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        """Have the test's process call one of its functions, which may call this module in turn."""
        with self._turn:
            self._held.review()
            call = wire.encode_call(args, keywords, self._handles.refer, self._handles.known)
            news = self._output.take() | {"mirrors": self._handles.mirrors.changes()}
            self._send(wire.as_json({"callback": number, **call, **news}))
            while (request := self._receive())["do"] != "answer":
                self._send(self._answer(request))
            self._handles.follow(request)
            if "value" in request:
                return wire.decode(request["value"], self._handles.resolve)
        kind: Any = getattr(builtins, request["kind"], np.linalg.LinAlgError)
        error = kind.__new__(kind)
        error.args, error.passed_in = ("from a function that was passed in",), request["error"]
        raise error
