"""Putting staff's decisions in the journal, without a stale form undoing a newer decision unannounced."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from flask import g, render_template, request
from flask.typing import ResponseReturnValue

from grader.course.journal import JournalEntry
from grader.web.live_assignment import LiveAssignment
from grader.web.site import classroom
from grader.web.staff import typed
from grader.web.staff.shared import policy_stamp, staff
from grader.web.staff.typed import FormRefused


class StaleForm(Exception):
    """The refusal of a form that would replace decisions made since its page. `newer` is from `_since_the_page`."""

    def __init__(self, served: LiveAssignment, newer: Sequence[tuple[JournalEntry, JournalEntry]]) -> None:
        self.served, self.newer = served, newer


@staff.app_errorhandler(StaleForm)
def _ask_first(stale: StaleForm) -> ResponseReturnValue:
    g.seen = {}
    fields = [(name, value) for name, value in request.form.items(multi=True) if name not in ("seen", "csrf")]
    return render_template("staff/stale.html", served=stale.served, newer=stale.newer, fields=fields), 409


def record(served: LiveAssignment, entries: Iterable[JournalEntry]) -> None:
    """Sign the entries with who, when and why, and add them. They are on disk when this returns.

    Raises `StaleForm`. An entry that has just been made, as by a double click, is not made again.
    """
    decisions, why = served.issued.decisions, typed.text("why")
    with classroom().deciding:
        newer = _since_the_page(served)
        recent = {entry.id for entry, _ in newer}
        in_force = decisions.journal.in_force
        fresh = [
            entry
            for entry in entries
            if not ((last := in_force(entry.student).get(entry.matter)) and last.id in recent and _repeats(entry, last))
        ]
        refuse_if_stale(served, fresh)
        at = datetime.now(UTC)
        decisions.decide(*(replace(entry, by=g.staff.signature, why=why or entry.why, at=at) for entry in fresh))


def check_journal(served: LiveAssignment) -> None:
    """Refuses to go on while the journal is damaged, since nothing could be recorded."""
    journal = served.issued.decisions.journal
    journal.refresh()
    if journal.fault:
        raise FormRefused(f"No decision can be recorded until this is mended. {journal.fault}", 409)


def take_back(served: LiveAssignment, entries: Sequence[JournalEntry]) -> None:
    """Undo the entries. Raises `StaleForm`."""
    journal = served.issued.decisions.journal
    with classroom().deciding:
        journal.refresh()
        standing = [entry for entry in entries if not journal.is_undone(entry)]
        refuse_if_stale(served, standing)
        journal.undo(standing, g.staff.signature, typed.text("why"))


def refuse_if_stale(served: LiveAssignment, entries: Sequence[JournalEntry]) -> None:
    """Raises `StaleForm` if one of these matters has been decided, or undone, since the form's page was made."""
    matters, decisions = set(map(_subject, entries)), served.issued.decisions
    own = {entry.id for entry in entries}
    newer = [pair for pair in _since_the_page(served) if _subject(pair[1]) in matters and pair[0].id not in own]
    if request.form.get("seen", "").partition(" ")[2] != policy_stamp(served):
        newer += [(written, written) for written in map(decisions.in_policy, entries) if written]
    if newer:
        raise StaleForm(served, newer)


def _since_the_page(served: LiveAssignment) -> list[tuple[JournalEntry, JournalEntry]]:
    """Each entry since the form's page was made, paired with itself or, for an undo, with what it undid."""
    journal, length = served.issued.decisions.journal, request.form.get("seen", "").partition(" ")[0]
    check_journal(served)
    newer = journal.since(int(length) if length.isdecimal() and len(length) < 12 else 0)
    by_id = {entry.id: entry for entry in journal.since(0)} if any(each.kind == "undo" for each in newer) else {}
    return [(entry, by_id.get(entry.value, entry) if entry.kind == "undo" else entry) for entry in newer]


def _subject(entry: JournalEntry) -> tuple[str, ...]:
    """What an entry settles. Giving a file to a student and leaving it out settle the same thing."""
    kind = "assign" if entry.kind == "ignore" else entry.kind
    return entry.student, kind, entry.part, "" if kind == "reissue" else entry.basis


def _repeats(entry: JournalEntry, last: JournalEntry) -> bool:
    return bool(entry.value["due"] == last.value["due"] if entry.kind == "extension" else entry.value == last.value)
