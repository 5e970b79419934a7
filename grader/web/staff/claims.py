"""Which marker has which answer in hand."""

import threading
import time
from collections.abc import Hashable, Iterable
from typing import NamedTuple, TypeVar

from flask import g

from grader.web.access import session_id

CLAIM_MINUTES = 20

Key = TypeVar("Key", bound=Hashable)


class Claim(NamedTuple):
    """One marker's hold on one thing in a queue."""

    key: Hashable
    name: str
    lapses: float


class Claims:
    """The claims in every queue. Each marker holds at most one in each, and it lapses if they walk away.

    They are kept in memory alone: after a restart, `recording.record` still stops one mark from replacing another.
    """

    def __init__(self) -> None:
        self._queues: dict[Hashable, dict[str, Claim]] = {}
        self._lock = threading.RLock()

    def take(self, queue: Hashable, candidates: Iterable[Key]) -> Key | None:
        """The candidate that this marker holds, or else the first that nobody holds, which is now theirs."""
        with self._lock:
            taken, claims = self.others(queue), self._queues.setdefault(queue, {})
            free, held = [key for key in candidates if key not in taken], claims.pop(_marker(), None)
            key = next((key for key in free if held and key == held.key), next(iter(free), None))
            if key is not None:
                claims[_marker()] = Claim(key, g.staff.name or g.staff.id, time.monotonic() + 60 * CLAIM_MINUTES)
            return key

    def release(self, queue: Hashable) -> None:
        """Give up this marker's claim."""
        with self._lock:
            self._queues.get(queue, {}).pop(_marker(), None)

    def others(self, queue: Hashable) -> dict[Hashable, str]:
        """The names of the other markers, by what each holds."""
        with self._lock:
            claims, now, own = self._queues.get(queue, {}), time.monotonic(), _marker()
            return {claim.key: claim.name for marker, claim in claims.items() if marker != own and claim.lapses > now}


def _marker() -> str:
    """Who is asking. Several people may hold the shared link, so each of its sessions is a marker of its own."""
    return str(g.staff.id) or session_id()
