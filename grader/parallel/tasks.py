"""A job that can be sent to a worker, and the copies of such jobs that a worker keeps."""

import pickle
from collections.abc import Sequence
from typing import Any, Protocol, TypeVar

In = TypeVar("In", contravariant=True)
Out = TypeVar("Out", covariant=True)


class Task(Protocol[In, Out]):
    """A job that holds all that it needs, so that a copy works in another process or on another machine."""

    def __call__(self, item: In, /) -> Out: ...

    def prepare(self) -> None:
        """Raise `UserError` if this machine cannot do the job."""
        return

    def warm_up(self) -> None:
        """Start whatever the copies in processes forked from this one can share, until `close`."""
        return

    def close(self) -> None:
        """Free what the task holds."""
        return


# A worker keeps its copy of the task from batch to batch, and with it the task's sandbox.
_open: dict[bytes, Task[Any, Any]] = {}


def opened(payload: bytes) -> Task[Any, Any]:
    return _open.get(payload) or _open.setdefault(payload, pickle.loads(payload))


def run_batch(payload: bytes, items: Sequence[Any]) -> list[Any]:
    return list(map(opened(payload), items))


def release(payload: bytes | None = None) -> None:
    """Close this process's copy of one task, or of all."""
    for key in [key for key in _open if payload in (None, key)]:
        _open.pop(key).close()
