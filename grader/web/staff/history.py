"""The page of an assignment's decisions, and undoing them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from flask import g, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import Forbidden

from grader.course.journal import JournalEntry
from grader.issuing.issued_assignment import policy_names
from grader.issuing.reissuing import restore
from grader.text import counted
from grader.web.access import for_markers
from grader.web.live_assignment import LiveAssignment
from grader.web.site import classroom
from grader.web.staff.recording import refuse_if_stale, take_back
from grader.web.staff.shared import class_list, done, served_assignment, staff
from grader.web.staff.typed import FormRefused
from grader.web.staff.wording import described

MARKERS_KINDS = ("mark", "typed-in", "reply")
_NOT_DECISIONS = ("undo", "first-applied", "keys-shown", "marks-shown", "request")
_A_PAGE = 100


@dataclass(frozen=True, slots=True)
class ButtonPress:
    """The entries that one press of a button made. `undo` is the entry that took them back, if one did."""

    entries: Sequence[JournalEntry]
    undo: JournalEntry | None
    stands: bool

    @property
    def first(self) -> JournalEntry:
        return self.entries[0]

    @property
    def can_be_undone(self) -> bool:
        return self.stands and _can_undo(self.first)


def _can_undo(entry: JournalEntry) -> bool:
    """Whether this member of staff may undo it. An upload has its own page, and a first sheet replaced nothing."""
    is_fixed = entry.kind in (*_NOT_DECISIONS, "upload") or (entry.kind == "reissue" and not entry.value)
    return not is_fixed and (g.staff.is_instructor or entry.kind in MARKERS_KINDS)


def presses(served: LiveAssignment, entries: Iterable[JournalEntry]) -> list[ButtonPress]:
    """The entries as the presses that made them, the latest first."""
    journal = served.issued.decisions.journal
    undos = {entry.value: entry for entry in journal.since(0) if entry.kind == "undo"}

    def stands(entry: JournalEntry) -> bool:
        current = served.record.current(entry.student) if entry.kind == "reissue" else None
        is_in_force = journal.in_force(entry.student).get(entry.matter) is entry
        return is_in_force and (not current or current.sheet == entry.basis)

    found = []
    for _, same in groupby(entries, lambda entry: (entry.at, entry.by, entry.kind, entry.id in undos)):
        made = list(same)
        found.append(ButtonPress(made, undos.get(made[0].id), any(map(stands, made))))
    return found[::-1]


@staff.get("/work/<name>/decisions")
def history(name: str) -> ResponseReturnValue:
    served, with_marking = served_assignment(name), "marking" in request.args
    decisions = served.issued.decisions
    hidden = _NOT_DECISIONS if with_marking else (*_NOT_DECISIONS, *MARKERS_KINDS)
    made = presses(served, (entry for entry in decisions.journal.since(0) if entry.kind not in hidden))
    start = max(0, request.args.get("from", 0, int))
    return render_template(
        "staff/decisions.html",
        served=served,
        people=class_list(served),
        presses=made[start : start + _A_PAGE],
        older=start + _A_PAGE if start + _A_PAGE < len(made) else None,
        with_marking=with_marking,
        written=[entry for entry in decisions.policy.entries() if entry.kind != "mark"],
        releases=[each for each in decisions.journal.history() if each.kind == "release"],
        parts=_voidable(served),
    )


def _voidable(served: LiveAssignment) -> dict[str, str]:
    """What to call each part that still counts, by the name that voids it."""
    labels, void = policy_names(served.record, served.issued.roster).labels, served.issued.decisions.for_class("void")
    names = {
        label if len(parts) == 1 else part: f"{label} ({part})"
        for label in sorted(labels, key=lambda label: (len(label.rstrip("abcdefghijklmnopqrstuvwxyz")), label))
        for parts in [labels[label]]
        for part in sorted(parts)
        if part not in void
    }
    return {name: words for name, words in names.items() if name not in void}


@staff.post("/work/<name>/undo")
@for_markers
def undo(name: str) -> ResponseReturnValue:
    served, ids = served_assignment(name), set(request.form.get("entries", "").split())
    journal = served.issued.decisions.journal
    if not (entries := [entry for entry in journal.since(0) if entry.id in ids]):
        raise FormRefused("The journal has no such decision. Reload the page.", 409)
    if not all(map(_can_undo, entries)):
        raise Forbidden("This cannot be undone, or only by an instructor.")
    with classroom().deciding:
        standing = [entry for entry in entries if not journal.is_undone(entry)]
        refuse_if_stale(served, standing)
        for entry in standing:
            if entry.kind == "reissue":
                _restore(served, entry)
        take_back(served, standing)
    if len({(entry.student, entry.matter) for entry in entries}) > 1:
        return done(f"Undone: {counted(len(entries), 'decision')}.")
    last = entries[-1]
    stands = journal.in_force(last.student).get(last.matter) or served.issued.decisions.in_policy(last)
    return done(f"Undone: {described(last)}." + (f" Now in force: {described(stands)}." if stands else ""))


def _restore(served: LiveAssignment, reissued: JournalEntry) -> None:
    files = classroom().files
    current = files.now(at_once=True).assignments.get(served.name, served).record.current(reissued.student)
    if not current or current.sheet not in (reissued.basis, reissued.value):
        raise FormRefused("The student has had another sheet since, so this one cannot be taken back.", 409)
    restore(served.assignment, reissued.student, reissued.value)
    files.look_soon()
