"""The attention items, with the buttons that settle them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from flask import render_template, request
from flask.typing import ResponseReturnValue

from grader.course.attention import Attention
from grader.course.journal import JournalEntry
from grader.grading.staff_marks import answer_stamp
from grader.text import counted
from grader.web.live_assignment import LiveAssignment
from grader.web.marks import StudentMarks
from grader.web.site import classroom
from grader.web.staff import decisions, typed
from grader.web.staff.recording import record, take_back
from grader.web.staff.shared import class_list, done, named_student, served_assignment, staff
from grader.web.staff.typed import FormRefused

_SHOWN_OF_A_KIND = 25
_AN_HOUR = 3600
_ASSIGNABLE = (
    "unmatched", "ambiguous", "wrong-student", "wrong-assignment", "misnamed",
    "unreadable-page", "unmatched-copy", "several-copies",
)  # fmt: skip
_OWN_ACTIONS = {
    "unreadable-answer": ("correct",),
    "which-sheet": ("sheet",),
    "unknown-sheet": ("sheet",),
    "after-close": ("extend",),
    "late": ("extend",),
    "not-issued": ("issue",),
    "unused-file": ("ignore",),
    "draft": ("ignore",),
    "stale-override": ("confirm", "withdraw"),
    "two-decisions": ("confirm", "withdraw"),
    "bad-override": ("withdraw",),
}
_TOGETHER = ("extend", "issue", "ignore", "confirm", "withdraw", "dismiss")


def actions_for(served: LiveAssignment, item: Attention) -> list[str]:
    """The names of the buttons that can settle an item."""
    actions = list(_OWN_ACTIONS.get(item.kind, ()))
    if item.kind in _ASSIGNABLE and item.file:
        actions.append("assign")
    if item.holds and item.file:
        actions.append("keep" if item.choices else "ignore")
    if not _buttons_behind(served, item):  # it is the policy file's, which only an edit can withdraw
        actions = [action for action in actions if action not in ("confirm", "withdraw")]
    return actions + ["dismiss"] * (not item.holds)


def _buttons_behind(served: LiveAssignment, item: Attention) -> list[JournalEntry]:
    """The decisions by button that an item about an override, or about two decisions, calls into question."""
    decided = served.issued.decisions
    own = [entry for entry in decided.journal.in_force(item.student or "").values() if entry.part == item.part]
    if item.kind == "two-decisions":
        return [entry for entry in own if decided.conflict(entry) == item]
    return [entry for entry in own if entry.kind == "override"] if item.kind.endswith("-override") else []


def _marks(served: LiveAssignment, item: Attention) -> StudentMarks:
    return classroom().marks.of(served, classroom().standing(served, item.student or ""))


def _correct(served: LiveAssignment, item: Attention) -> Iterator[JournalEntry]:
    marked = _marks(served, item).grade.parts[item.part]
    basis = answer_stamp(marked.sheet, marked.given)
    if (text := typed.text("text")) == marked.result.typed:
        raise FormRefused("That is the text that cannot be read. Change it, or dismiss the item.")
    yield JournalEntry("answer", text, item.student or "", item.part, basis)


def _assign(served: LiveAssignment, item: Attention) -> Iterator[JournalEntry]:
    yield JournalEntry("assign", typed.student("student", served), part=item.file or "")


def _keep(served: LiveAssignment, item: Attention) -> Iterator[JournalEntry]:
    if (kept := request.form.get("choice")) not in item.choices:
        raise FormRefused("Choose the one to keep.")
    yield from (JournalEntry("ignore", part=name) for name in item.choices if name != kept)


def _confirm(served: LiveAssignment, item: Attention) -> Iterator[JournalEntry]:
    """The entries that make the doubted decisions again, on today's facts."""
    for entry in _buttons_behind(served, item):
        value = entry.value
        if entry.kind == "override" and (now := _marks(served, item).grade.computed.get(entry.part)) is not None:
            value = value | {"was": now}
        yield JournalEntry(entry.kind, value, entry.student, entry.part, entry.basis, why=entry.why)


_ENTRIES: dict[str, Callable[[LiveAssignment, Attention], Iterator[JournalEntry]]] = {
    "correct": _correct,
    "assign": _assign,
    "keep": _keep,
    "confirm": _confirm,
    "dismiss": lambda served, item: iter([JournalEntry("dismiss", part=item.id)]),
    "ignore": lambda served, item: iter([JournalEntry("ignore", part=item.file or "")]),
    "sheet": lambda served, item: iter([decisions.which_sheet(served, item.student or "")]),
    "extend": lambda served, item: iter([decisions.extension(served, item.student or "")]),
}


@staff.get("/work/<name>/attention")
def attention(name: str) -> ResponseReturnValue:
    served, only = served_assignment(name), request.args.get("kind")
    everyone = classroom().marks.of_class(served)
    by_kind: defaultdict[str, list[tuple[Attention, list[str]]]] = defaultdict(list)
    for item in classroom().marks.items(served, everyone):
        if only in (None, item.kind):
            by_kind[item.kind].append((item, actions_for(served, item)))
    together = {
        kind: [action for action in _TOGETHER if any(action in actions for _, actions in items)]
        for kind, items in by_kind.items()
    }
    return render_template(
        "staff/attention.html",
        served=served,
        people=class_list(served),
        everyone=everyone,
        by_kind=by_kind,
        together=together,
        most=10 * _SHOWN_OF_A_KIND if only else _SHOWN_OF_A_KIND,
    )


@staff.post("/work/<name>/attention")
def settle(name: str) -> ResponseReturnValue:
    """Settle the items that the form names. One that has changed since has another id, and is left alone."""
    served, action = served_assignment(name), request.form.get("action", "")
    ids = {*request.form.getlist("item"), *request.form.get("every", "").split()}
    if not ids:
        raise FormRefused("Tick the items to settle, or tick the box for all of them.")
    current = classroom().marks.items(served, classroom().marks.of_class(served), patience=_AN_HOUR)
    items = [item for item in current if item.id in ids and action in actions_for(served, item)]
    if not items:
        raise FormRefused("That has been settled, or has changed, since this page was made. Reload it.", 409)
    _act(served, action, items)
    passed = len(ids - {item.id for item in items})
    rest = f" {passed:,} had changed or cannot be settled this way, and were left." if passed else ""
    return done(f"{counted(len(items), 'item')} settled. To undo, see Decisions.{rest}")


def _act(served: LiveAssignment, action: str, items: Sequence[Attention]) -> None:
    if action == "issue":
        decisions.issue_sheets(served, [named_student(served, item.student or "") for item in items])
    elif action == "withdraw":
        journal = served.issued.decisions.journal
        behind = [entry for item in items for entry in _buttons_behind(served, item)]
        take_back(
            served, [each for last in behind for each in journal.history(last.student) if each.matter == last.matter]
        )
    else:
        record(served, [entry for item in items for entry in _ENTRIES[action](served, item)])
