"""The test's side of a worker's calls to the functions that it was given."""

import time
from typing import Any

from grader.sandbox import wire
from grader.sandbox.crossing import Crossing
from grader.sandbox.limits import CALLBACK_CASES, Stopped
from grader.sandbox.raised import standard_type

MAX_ERRORS = 1000
MAX_NESTING = 50
CROSSING_SECONDS = 0.0002  # what calling back costs a worker, and is given back to it


class Callbacks:
    """Runs the test's functions for a worker during one case. The worker learns only an exception's built-in type."""

    def __init__(self, crossing: Crossing, case_seconds: float) -> None:
        self.errors: dict[int, BaseException] = {}  # the latest, by number
        self.nesting = 0
        self.seconds_left = case_seconds * CALLBACK_CASES
        self._crossing = crossing
        self._refund = case_seconds * (CALLBACK_CASES - 1)
        self._raised = 0

    def refund(self) -> float:
        """The CPU time that the worker gets back for one crossing in the middle of its work."""
        seconds = min(CROSSING_SECONDS, self._refund)
        self._refund -= seconds
        return seconds

    def answer(self, message: Any) -> wire.Message:
        crossing, began = self._crossing, time.process_time()
        answer: wire.Message = {"do": "answer", "extra": self.refund()}
        self.nesting += 1
        try:
            if self.nesting > MAX_NESTING:
                raise RecursionError
            args, keywords = wire.decode_call(message, self._data_only)
            value = crossing.functions[message["callback"]](*args, **keywords)
            answer["value"] = wire.encode(value, crossing.refer, crossing.known)
        except (Stopped, KeyboardInterrupt):
            raise
        except BaseException as error:
            answer |= self._keep(error)
        finally:
            self.nesting -= 1
        if not self.nesting:
            self.seconds_left -= time.process_time() - began
        answer["mirrors"] = crossing.mirrors.changes()
        if crossing.stand_ins.used:
            answer["dropped"] = crossing.stand_ins.take_dropped()
        return answer

    def _keep(self, error: BaseException) -> wire.Message:
        self._raised += 1
        self.errors[self._raised] = error
        self.errors.pop(self._raised - MAX_ERRORS, None)
        kind = next(each.__name__ for each in type(error).__mro__ if standard_type(each.__name__))
        return {"kind": kind, "error": self._raised}

    def _data_only(self, tree: list[Any]) -> Any:
        if tree[0] == "function":
            raise TypeError("a function that was passed in can be called only with data")
        if tree[0] == "instance":
            return self._crossing.instance(tree[1], wire.decode(tree[2], self._data_only))
        return self._crossing.resolve(tree)
