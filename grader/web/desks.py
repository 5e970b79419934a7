"""Practice work in progress, which is held in memory alone."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from cachetools import LRUCache

from grader.files import MEGABYTE
from grader.submissions.attempts import Work
from grader.web.drafts import VersionedDraft


@dataclass(frozen=True, slots=True)
class PracticeDesk:
    """A visitor's work on one variant.

    `checked` is the work of the latest of their `tries`, and `recorded` counts the tries that their progress has taken
    in. Once they have seen the solution, `is_over`, and they may go on changing their answers while `is_editing`.
    """

    draft: VersionedDraft = field(default_factory=VersionedDraft)
    checked: Work = field(default_factory=Work)
    tries: int = 0
    recorded: int = 0
    gave_up: bool = False
    is_over: bool = False
    is_editing: bool = False

    @property
    def size(self) -> int:
        texts = (*self.draft.entries.values(), *self.checked.answers.values(), *self.checked.files.values())
        return 4000 + sum(map(len, texts))


class PracticeStore:
    """Each visitor's desks. The least recently used makes room for a new one."""

    def __init__(self) -> None:
        self._desks: LRUCache[tuple[str, str], PracticeDesk] = LRUCache(64 * MEGABYTE, getsizeof=lambda desk: desk.size)
        self._lock = threading.RLock()

    def get(self, key: tuple[str, str]) -> PracticeDesk:
        with self._lock:
            return self._desks.get(key, PracticeDesk())

    def update(self, key: tuple[str, str], change: Callable[[PracticeDesk], PracticeDesk]) -> PracticeDesk:
        with self._lock:
            desk = self._desks[key] = change(self.get(key))
            return desk
