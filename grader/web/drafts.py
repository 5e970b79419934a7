"""A draft as named entries, and how a page's changes are merged into it.

A page carries the version of the draft that it showed: a stamp of each entry. So an entry that the page left alone
never replaces one that was saved elsewhere, however old the page is.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from grader.files import fingerprint

_PAGES_REMEMBERED = 16


def stamp(text: str) -> str:
    """A short text that changes with the entry. A blank has none."""
    return fingerprint(text.encode(errors="replace"))[:10] if text else ""


@dataclass(frozen=True, slots=True)
class DraftChange:
    """The entries that one page sent, and the `version` that it showed. With no version it is taken to be up to date.

    A page's script counts its posts in `turn`, so that one which was delayed on its way undoes no later one.
    """

    entries: Mapping[str, str]
    version: Mapping[str, str] | None = None
    page: str = ""
    turn: int = 0


class PageMemory(NamedTuple):
    """A page's latest turn, and the stamp of what it last sent for each entry."""

    turn: int
    sent: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class VersionedDraft:
    """A draft's entries by name, none of them blank.

    Where two pages changed one entry, the later text stands and the other is kept in `displaced`.
    """

    entries: Mapping[str, str] = field(default_factory=dict)
    displaced: Mapping[str, str] = field(default_factory=dict)
    pages: Mapping[str, PageMemory] = field(default_factory=dict)

    @property
    def version(self) -> dict[str, str]:
        return {name: stamp(text) for name, text in self.entries.items()}

    def merged(self, change: DraftChange) -> "DraftRevision":
        """The draft with the page's own changes."""
        memory = self.pages.get(change.page, PageMemory(0, {}))
        if change.turn < memory.turn:
            return DraftRevision(self, frozenset(change.entries))

        def knows(name: str, text: str) -> bool:
            return change.version is None or stamp(text) in (change.version.get(name, ""), memory.sent.get(name))

        entries, displaced, unseen = dict(self.entries), dict(self.displaced), set()
        for name in {*self.entries, *change.entries, *(change.version or ())}:
            saved, sent = self.entries.get(name, ""), change.entries.get(name)
            if knows(name, saved) or sent == saved:
                entries[name] = saved if sent is None else sent
                continue
            unseen.add(name)
            if sent and not knows(name, sent):
                entries[name] = sent
                displaced |= {name: saved} if saved else {}
        pages = dict(self.pages)
        if change.page and change.entries:
            pages.pop(change.page, None)
            sent_now = {name: stamp(text) for name, text in change.entries.items()}
            pages[change.page] = PageMemory(change.turn, {**memory.sent, **sent_now})
        draft = VersionedDraft(
            {name: text for name, text in entries.items() if text},
            {name: text for name, text in displaced.items() if text != entries.get(name)},
            dict(list(pages.items())[-_PAGES_REMEMBERED:]),
        )
        return DraftRevision(draft, frozenset(unseen))

    def settled(self, name: str, *, take_other: bool) -> "VersionedDraft":
        """The draft once the student has chosen between an entry and the text that it displaced."""
        others = {each: text for each, text in self.displaced.items() if each != name}
        taken = {name: self.displaced[name]} if take_other and name in self.displaced else {}
        return replace(self, entries={**self.entries, **taken}, displaced=others)


class DraftRevision(NamedTuple):
    """A draft after a change. `unseen` names the entries that were saved elsewhere since the page showed them."""

    draft: VersionedDraft
    unseen: frozenset[str]
