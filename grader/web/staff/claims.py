"""Which marker has which answer in hand."""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from flask import g
from werkzeug.exceptions import Conflict

from grader.web.access import session_id
from grader.web.site import classroom

CLAIM_MINUTES = 20


class MarkersClaim(NamedTuple):
    """One marker's hold on the answer with this `key`, until it `lapses`."""

    key: str
    name: str
    lapses: float


class MarkingQueue:
    """The claims on the answers to one question, as the current marker sees them.

    A marker holds one answer at most. Claims are kept in the database, so that they outlast a restart.
    """

    def __init__(self, *question: str) -> None:
        self._setting = f"claims {json.dumps(question)}"
        # Several people may hold the shared link, so each of its sessions is a marker of its own.
        self._marker = str(g.staff.id) or session_id()

    def take_next(self, waiting: Sequence[str], *, moving_on: bool) -> str | None:
        """Claim the first answer that nobody holds. Unless they are `moving_on`, the marker keeps the one they have."""
        with self._claims() as claims:
            held = claims.pop(self._marker, None)
            taken = {claim.key for claim in claims.values()}
            free = [key for key in waiting if key not in taken]
            if not free:
                return None
            key = held.key if held and held.key in free and not moving_on else free[0]
            claims[self._marker] = MarkersClaim(key, g.staff.name or g.staff.id, time.time() + 60 * CLAIM_MINUTES)
            return key

    def take(self, key: str) -> None:
        """Claim one answer. Raises `Conflict` if another marker holds it."""
        if not self.take_next([key], moving_on=True):
            raise Conflict(f"This answer is being marked by {self._holders().get(key, 'someone else')}.")

    def leave(self) -> list[str]:
        """Give up this marker's claim, and return the names of those who are still at work."""
        with self._claims() as claims:
            claims.pop(self._marker, None)
            return sorted(claim.name for claim in claims.values())

    def _holders(self) -> dict[str, str]:
        with self._claims() as claims:
            return {claim.key: claim.name for claim in claims.values()}

    @contextmanager
    def _claims(self) -> Iterator[dict[str, MarkersClaim]]:
        """The claims that have not lapsed, by marker. Changes to them are stored."""
        database = classroom().database
        with database.transaction(durable=False):
            stored = json.loads(database.setting(self._setting, "{}"))
            every = {marker: MarkersClaim(*claim) for marker, claim in stored.items()}
            yield (claims := {marker: claim for marker, claim in every.items() if claim.lapses > time.time()})
            database.set(self._setting, json.dumps(claims))
