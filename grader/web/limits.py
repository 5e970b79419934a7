"""The stated limits on size and rate."""

import math
import threading
import time
from dataclasses import dataclass

from cachetools import TTLCache
from werkzeug.exceptions import TooManyRequests

from grader.answers.reading.limits import CHARACTERS
from grader.files import MEGABYTE

REQUEST_BYTES = 2 * MEGABYTE
REFUSED_BYTES = 8 * REQUEST_BYTES
"""Up to this size, a request is refused by a page that shows what was typed. A larger one is not even received."""
ANSWER_CHARACTERS = CHARACTERS
SCRIPT_CHARACTERS = 100_000
CONNECTIONS = 2000

REQUESTS_A_MINUTE = 600
SUBMISSIONS_A_MINUTE = 20
"""The most submissions and runs of code by one person."""
BAD_LINKS_A_MINUTE = 30

_MINUTE = 60


@dataclass(slots=True)
class _MinuteTally:
    """One caller's count in the minute that `began` with their first call."""

    began: float
    count: int = 0


class RateLimit:
    """A limit on how often each caller may do something in a minute."""

    def __init__(self, most: int, what: str) -> None:
        self._most, self._what = most, what
        self._tallies: TTLCache[str, _MinuteTally] = TTLCache(maxsize=100_000, ttl=_MINUTE)
        self._lock = threading.Lock()

    def spend(self, caller: str) -> None:
        """Count one call. Raises `TooManyRequests` if it is past the limit."""
        now = time.monotonic()
        with self._lock:
            tally = self._tallies.setdefault(caller, _MinuteTally(now))
            tally.count += 1
        if tally.count > self._most:
            wait = max(1, math.ceil(tally.began + _MINUTE - now))
            message = f"The limit is {self._most} {self._what} a minute. Try again in {wait} seconds."
            raise TooManyRequests(message, retry_after=wait)
