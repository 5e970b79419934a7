"""Staff's decisions about an assignment, from the policy file and the journal together."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta, tzinfo
from typing import Any

from grader.course.attention import Attention
from grader.course.journal import Journal, JournalEntry, Matter
from grader.course.policy import Policy
from grader.errors import UserError
from grader.files import fingerprint
from grader.lazy import cached_property

_EVENTS = ("keys-shown", "marks-shown", "first-applied", "reissue", "request", "reply")
"""Kinds of entry that record what happened, and decide no mark."""
_MARKS = ("override", "mark", "answer")


@dataclass(frozen=True)
class StudentDecisions:
    """The decisions that are in force for one student.

    `submitted` is from the table of times, and `conflicts` are items for staff. `rubric` has the changes to rubric
    items' points, if the student has a mark that they could affect.
    """

    own: Mapping[Matter, JournalEntry] = field(default_factory=dict)
    void: frozenset[str] = frozenset()
    release: bool = False
    submitted: datetime | None = None
    conflicts: tuple[Attention, ...] = ()
    rubric: Mapping[str, Any] = field(default_factory=dict)

    def of_kind(self, kind: str) -> list[JournalEntry]:
        return [entry for entry in self.own.values() if entry.kind == kind]

    def value(self, kind: str) -> Any:
        """The value of a decision that concerns no part, or None."""
        entry = self.own.get(Matter(kind))
        return entry and entry.value

    @property
    def extension(self) -> datetime | None:
        return (self.value("extension") or {}).get("due")

    @property
    def extra_minutes(self) -> int:
        return self.value("extra-minutes") or 0

    @property
    def excused(self) -> bool:
        return bool(self.value("excuse"))

    @cached_property
    def overrides(self) -> dict[str, JournalEntry]:
        """The student's overrides, by label or by `TOTAL`."""
        return {entry.part: entry for entry in self.of_kind("override")}

    def is_void(self, label: str, exercise: str, part: str) -> bool:
        return bool(self.void) and (label in self.void or f"{exercise}/{part}" in self.void)

    def marking_stamp(self, *, is_penalised: bool) -> str:
        """A short text that changes with any decision that can change the student's marks.

        An extension can do that only where late work `is_penalised`.
        """
        timing = ("extra-minutes",) if is_penalised else ("extra-minutes", "extension")
        own = [(matter, repr(each.value)) for matter, each in self.own.items() if each.kind not in _EVENTS + timing]
        holds = [item for item in self.conflicts if item.holds]
        return fingerprint(
            ascii((sorted(own), sorted(self.void), self.submitted, holds, sorted(self.rubric.items()))).encode()
        )


class Decisions:
    """The policy and the journal as one. On a matter that both settle, the journal wins."""

    def __init__(self, policy: Policy, journal: Journal, zone: tzinfo) -> None:
        self.policy, self.journal, self._zone = policy, journal, zone
        self._written: dict[str, dict[Matter, JournalEntry]] = {}
        for entry in policy.entries():
            self._written.setdefault(entry.student, {})[entry.matter] = entry
        self._class_cache: tuple[object, dict[str, dict[str, Any]]] = None, {}
        self._student_cache: dict[str, tuple[object, StudentDecisions]] = {}

    def for_class(self, kind: str) -> Mapping[str, Any]:
        """The values, by part, of one kind of decision about the whole class, such as `void` or `assign`."""
        recorded, (source, by_kind) = self.journal.in_force(), self._class_cache
        if source is not recorded:
            by_kind = {}
            for matter, entry in (self._written.get("", {}) | dict(recorded)).items():
                if entry.value:
                    by_kind.setdefault(matter.kind, {})[matter.part] = entry.value
            self._class_cache = recorded, by_kind
        return by_kind.get(kind, {})

    @property
    def fault(self) -> UserError | None:
        """Why some decisions may be missing, if any may be."""
        return self.policy.fault or self.journal.fault

    @property
    def release(self) -> bool:
        return bool(self.for_class("release"))

    @property
    def has_recorded_release(self) -> bool:
        """Whether a release by button or from the terminal is in force, whatever the policy file says."""
        return any(matter.kind == "release" and entry.value for matter, entry in self.journal.in_force().items())

    def about(self, student: str) -> StudentDecisions:
        """What is in force for a student. It is the very same object until that changes."""
        recorded, void, release = self.journal.in_force(student), frozenset(self.for_class("void")), self.release
        changed = self.for_class("rubric")
        rubric = changed if changed and any(matter.kind == "mark" for matter in recorded) else {}
        source, known = self._student_cache.get(student, (None, None))
        if known and source is recorded and (known.void, known.release, known.rubric) == (void, release, rubric):
            return known
        own, conflicts = self._written.get(student, {}) | dict(recorded), []
        for entry in recorded.values() if student in self._written else ():
            if (written := self.in_policy(entry)) and (item := self.conflict(entry)):
                conflicts.append(item)
                if entry.kind == "extension" and written.value["due"] > entry.value["due"]:
                    own[entry.matter] = written
                if entry.kind == "extra-minutes" and written.value > entry.value:
                    own[entry.matter] = written
        if (extension := own.get(Matter("extension"))) is not None:
            due = extension.value["due"].astimezone(self._zone)  # days late are counted on the course's clock
            own[extension.matter] = replace(extension, value=extension.value | {"due": due})
        known = StudentDecisions(own, void, release, self.policy.times.get(student), tuple(conflicts), rubric)
        self._student_cache[student] = recorded, known
        return known

    def extensions(self) -> Iterator[StudentDecisions]:
        """The decisions about each student who has an extension."""
        everyone = map(self.about, {*filter(None, self._written), *self.journal.students()})
        return (each for each in everyone if each.extension)

    def decide(self, *entries: JournalEntry) -> None:
        """Record decisions, each with the policy's value that it replaces. They are on disk when this returns."""
        self.journal.refresh()
        self.journal.add(*map(self._completed, entries))

    def _completed(self, entry: JournalEntry) -> JournalEntry:
        if entry.kind == "extension" and self.release:
            entry = replace(entry, value=entry.value | {"despite_release": True})
        last = self.journal.in_force(entry.student).get(entry.matter)
        if last and last.at >= entry.at:  # made on a machine whose clock is ahead
            entry = replace(entry, at=last.at + timedelta(microseconds=1))
        written = self.in_policy(entry)
        return replace(entry, replaces=self._gist(written)) if written else entry

    def written(self, student: str = "") -> list[JournalEntry]:
        """The policy file's decisions about a student, or about the class."""
        return list(self._written.get(student, {}).values())

    def in_policy(self, entry: JournalEntry) -> JournalEntry | None:
        """The policy file's decision on the same matter, if it has one."""
        written = self._written.get(entry.student, {})
        return written.get(entry.matter) or written.get(Matter(entry.kind, entry.part))

    def _gist(self, entry: JournalEntry) -> str:
        """A decision's value in a few words."""
        value = entry.value
        if entry.kind == "extension":
            return f"{value['due'].astimezone(self._zone):%Y-%m-%d %H:%M:%S}".removesuffix(":00")
        if entry.kind in ("override", "mark"):
            return f"{float(value['score']):g}" if "score" in value else ", ".join(value.get("items", ())) or "0"
        return {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value)

    def conflict(self, entry: JournalEntry) -> Attention | None:
        """An item, if the policy's value on the matter has been edited since this decision was made by button."""
        if not (written := self.in_policy(entry)) or self._gist(written) in (entry.replaces, self._gist(entry)):
            return None
        what = f"{entry.student}'s {entry.kind.replace('-', ' ')}{f' for {entry.part}' * bool(entry.part)}"
        both = f"{entry.by or 'staff'} set {self._gist(entry)}, and the policy has since been edited to"
        if entry.kind in _MARKS:
            outcome = "There is no total until you undo one of them, or decide it again."
        elif entry.kind in ("extension", "extra-minutes"):
            outcome = "The one that gives more time applies."
        else:
            outcome = "The first applies."
        message = f"{what} is decided twice: {both} {self._gist(written)}. {outcome}"
        return Attention("two-decisions", message, entry.student, holds=entry.kind in _MARKS, part=entry.part)
