"""Runs a task on many items, in this process or in batches on an executor."""

import os
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from grader.parallel.tasks import In, Out, Task, run_batch

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Item = TypeVar("Item")

WORTH_A_PROCESS = 0.75
"""The seconds of work for which it pays to start another process."""
BATCH_SECONDS = 0.15
BATCHES_AHEAD = 8

Progress = Callable[[Iterable[Item], int], Iterable[Item]]
"""Wraps a run's items, given how many there are, to show how far it has got."""


@dataclass(frozen=True, slots=True)
class Parallelism:
    """Where a run executes: this process, local workers or a cluster. By default its size decides."""

    jobs: int | None = None
    cluster: str | None = None

    def processes(self, items: int, seconds_each: float) -> int:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        wanted = self.jobs or min(cores, int(items * seconds_each / WORTH_A_PROCESS))
        return max(1, min(wanted, items))


def run_all(task: Task[In, Out], items: Sequence[In], where: Parallelism, seconds_each: float) -> Iterator[Out]:
    """The task's result for each item, in order. `seconds_each` is a rough guess that sets the size of a batch."""
    processes = where.processes(len(items), seconds_each)
    if processes == 1 and not where.cluster:
        with closing(task):
            yield from map(task, items)
        return
    payload = pickle.dumps(task)
    if not where.cluster:
        task.warm_up()
    with closing(task), _executor(where, processes, payload) as (executor, width):
        size = max(1, min(int(BATCH_SECONDS / seconds_each), len(items) // (2 * width)))
        waiting: deque[Future[list[Out]]] = deque()
        try:
            for start in range(0, len(items), size):
                waiting.append(executor.submit(run_batch, payload, items[start : start + size]))
                # Results are large, so only so many may pile up behind a slow batch.
                if len(waiting) > BATCHES_AHEAD * width:
                    yield from waiting.popleft().result()
            while waiting:
                yield from waiting.popleft().result()
        finally:
            for future in waiting:
                future.cancel()


def _executor(where: Parallelism, processes: int, payload: bytes) -> AbstractContextManager[tuple["Executor", int]]:
    if where.cluster:
        from grader.parallel.cluster import connect

        return connect(where.cluster, payload)
    from grader.parallel.pool import local_pool

    return local_pool(processes)
