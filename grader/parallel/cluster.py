"""A dask.distributed cluster as an executor. Its workers need betahat installed, and no shared disk."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from importlib.metadata import version
from typing import Any

from grader.errors import UserError
from grader.parallel.tasks import opened, release

PATIENCE_SECONDS = 20


def _objection(payload: bytes, expected: str) -> str | None:
    """Why this worker cannot do the task, if it cannot. It runs on each before any work is given out."""
    if version("betahat") != expected:
        return f"it has betahat {version('betahat')}, not {expected}."
    try:
        opened(payload).prepare()
    except UserError as error:
        return str(error)
    return None


@contextmanager
def connect(address: str, payload: bytes) -> Iterator[tuple[Executor, int]]:
    """The executor, and how many batches it can run at once."""
    try:
        import distributed
    except ImportError as error:
        raise UserError(
            '--cluster needs the extra `cluster`. In betahat\'s folder: pip install ".[cluster]"'
        ) from error
    try:
        client: Any = distributed.Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise UserError(f"the scheduler at {address} cannot be reached: {error}") from error
    try:
        client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
        for worker, objection in client.run(_objection, payload, version("betahat"), on_error="return").items():
            if objection:
                raise UserError(f"the worker at {worker} cannot be used: {objection}")
        with client.get_executor(pure=False) as executor:
            yield executor, max(1, sum(client.nthreads().values()))
    except TimeoutError as error:
        raise UserError(f"the scheduler at {address} has no workers. Start some with `dask worker`.") from error
    except (distributed.KilledWorker, distributed.CancelledError, ConnectionError) as error:
        raise UserError(f"the cluster failed, and no result was written: {error}") from error
    finally:
        with suppress(OSError, RuntimeError):
            if client.status == "running":
                client.run(release, payload, on_error="ignore")
        client.close()
