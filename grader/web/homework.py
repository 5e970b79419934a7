"""A student's pages. No address names a student: it is always the one who is signed in."""

from collections.abc import Sequence
from datetime import datetime

from flask import Blueprint, g, get_template_attribute, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import Conflict, Forbidden, NotFound

from grader.issuing.sheet import Sheet
from grader.submissions.attempts import Attempt
from grader.submissions.online import StudentState
from grader.web import entries, forms, replies
from grader.web.answer_form import AnswerForm
from grader.web.classroom import WorkRefused, answer_form, open_parts
from grader.web.drafts import DraftChange, DraftRevision, VersionedDraft
from grader.web.home import cards
from grader.web.links import STAFF
from grader.web.live_assignment import LiveAssignment
from grader.web.review import carried_problems, review_page
from grader.web.site import classroom, site

_REFUSALS = {
    "not open": "This assignment is not open yet.",
    "not started": "You have not started this quiz.",
    "no attempts left": "You have no attempts left.",
    "time is up": "Your time is up.",
    "closed": "This assignment has closed.",
}
_ON_TIME = "no"
_SETTLING = ("take", "discard")

homework = Blueprint("homework", __name__)


@homework.get("/")
def home() -> ResponseReturnValue:
    if not site().classroom:
        return redirect(url_for("practice.topics"), 303)
    if g.person == STAFF:
        return redirect(url_for("staff.overview"), 303)
    return render_template("home.html", cards=cards(classroom(), g.snapshot, g.person))


def own_assignment(name: str, at: datetime | None = None) -> tuple[LiveAssignment, StudentState]:
    """One of the signed-in student's assignments, and their state in it at this moment or now."""
    room = classroom()
    served: LiveAssignment | None = g.snapshot.assignments.get(name)
    if not served or g.person not in served.students or (state := room.standing(served, g.person, at)).is_withheld:
        raise NotFound("You have no assignment of this name.")
    return served, state


def _ready(name: str, at: datetime | None = None) -> tuple[LiveAssignment, StudentState]:
    return classroom().ready_for(*own_assignment(name, at))


@homework.get("/work/<name>/")
def sheet(name: str) -> ResponseReturnValue:
    """The page for the student's phase. `held` in its address says why the post before it submitted nothing."""
    served, standing = _ready(name)
    if not standing.sees_sheet:
        return render_template("door.html", served=served, standing=standing)
    if standing.phase != "open":
        return review_page(served, standing)
    sheet = served.sheet(g.person)
    form = classroom().form(served, standing, sheet)
    return render_template(
        "work.html",
        served=served,
        standing=standing,
        sheet=sheet,
        form=form,
        carried=carried_problems(served, standing, sheet, standing.last),
        public=classroom().public_tests(served, sheet, form.work, run=False),
        held=request.args.getlist("held"),
        newer=form.labels_of(request.args.getlist("newer")),
        late=_lateness(standing),
    )


def _lateness(standing: StudentState) -> str:
    """What a form warns of: nothing, or the share that late work loses."""
    return str(float(standing.penalty)) if standing.window.is_late(standing.now) else _ON_TIME


def _is_warned(standing: StudentState) -> bool:
    """Whether the posted form told of all that lateness costs now. Within a late rule's grace it costs nothing."""
    if request.form.get("late") == _ON_TIME:
        return not standing.penalty if standing.terms.late else not standing.window.is_late(standing.now)
    return float(standing.penalty) <= request.form.get("late", 1.0, type=float)


@homework.post("/work/<name>/start")
def start(name: str) -> ResponseReturnValue:
    classroom().start(_ready(name)[1])
    return redirect(url_for(".sheet", name=name), 303)


@homework.post("/work/<name>/")
def answer(name: str) -> ResponseReturnValue:
    """Save the posted answers to the draft, and then do what the form's `action` asks."""
    served, standing = _ready(name, g.arrived)
    verb, _, label = request.form.get("action", "save").partition("-")
    sheet = served.sheet(g.person)
    if request.form.get("sheet") != sheet.id:
        raise Conflict("You have been given a new sheet, so these answers were not taken. Open the assignment again.")
    if verb == "cells":
        return replies.cells(sheet.items if standing.sees_sheet else (), served.assignment.course.settings.decimal)
    posted = forms.posted(open_parts(sheet, standing))

    def revise(draft: VersionedDraft) -> DraftRevision:
        draft, unseen = draft.merged(posted.change)
        return DraftRevision(draft.settled(label, take_other=verb == "take") if verb in _SETTLING else draft, unseen)

    try:
        standing, (draft, unseen) = classroom().revise(served, sheet, revise, g.arrived)
        form = answer_form(served, standing, sheet, draft)
        if replies.is_from_script() and verb != "submit":
            state = get_template_attribute("terms.html", "submitted")(standing, form.changed)
            return form.reply(posted, unseen, state=str(state), seconds=standing.seconds_left)
        posted.raise_refusal()
        newer = form.labels_of(unseen)
        if verb == "submit":
            return _submit(served, standing, sheet, form, newer, anyway=label == "anyway")
    except WorkRefused as refused:
        return _refuse(served, refused.standing, sheet, posted.change)
    if verb == "test":
        site().submissions.spend(g.caller)
        classroom().public_tests(served, sheet, form.work, run=True, trial=True)
    anchor = f"test-{label}" if verb == "test" else f"ask-{label}" if label else "hand-in"
    return redirect(url_for(".sheet", name=name, newer=newer, _anchor=None if newer else anchor), 303)


def _submit(
    served: LiveAssignment, standing: StudentState, sheet: Sheet, form: AnswerForm, newer: Sequence[str], anyway: bool
) -> ResponseReturnValue:
    """Submit the form's work, or go back to the form if there is something that the student should see first."""
    site().submissions.spend(g.caller)
    doubts = {
        "newer": newer,
        "empty": not form.work,
        "unreadable": not anyway and form.unreadable,
        "late": not _is_warned(standing),
    }
    if (held := [doubt for doubt, applies in doubts.items() if applies]) and form.work != form.submitted:
        return redirect(url_for(".sheet", name=served.name, held=held, newer=newer), 303)
    return _to_receipt(classroom().submit(served, standing, sheet, form.work))


def _to_receipt(attempt: Attempt) -> ResponseReturnValue:
    return redirect(url_for(".receipt", name=attempt.seat.assignment, receipt=attempt.receipt), 303)


def _refuse(served: LiveAssignment, standing: StudentState, sheet: Sheet, change: DraftChange) -> ResponseReturnValue:
    """Refuse a post that the terms do not allow. One that repeats the last submission gets its receipt again."""
    if standing.last and not replies.is_from_script():
        draft, _ = VersionedDraft(entries.entries_of(sheet.items, standing.last.work)).merged(change)
        if not answer_form(served, standing, sheet, draft).changed:
            return _to_receipt(standing.last)
    lost = "What you have just sent was not taken." if change.entries else ""
    kept = f"Your submission with receipt {standing.last.receipt} stands." if standing.last else ""
    raise Forbidden(" ".join(filter(None, [_REFUSALS.get(standing.phase, _REFUSALS["closed"]), lost, kept])))


def _receipted(name: str, receipt: str) -> tuple[LiveAssignment, StudentState, Attempt]:
    served, standing = _ready(name)
    for attempt in standing.attempts:
        if attempt.receipt == receipt and (standing.sees_sheet or attempt.seat != standing.seat):
            return served, standing, attempt
    reopened = " If it was submitted automatically and you have been given more time, it is your draft again."
    raise NotFound("You have no submission with this receipt." + reopened * bool(standing.ends))


@homework.get("/work/<name>/receipt-<receipt>")
def receipt(name: str, receipt: str) -> ResponseReturnValue:
    return review_page(*_receipted(name, receipt))


@homework.get("/work/<name>/receipt-<receipt>/<file>")
def submitted_file(name: str, receipt: str, file: str) -> ResponseReturnValue:
    files = _receipted(name, receipt)[2].work.files
    if file not in files:
        raise NotFound
    return replies.download(file, files[file])


def _visible(name: str) -> tuple[LiveAssignment, StudentState, Sheet]:
    served, standing = _ready(name)
    if not (standing.sees_sheet and standing.has_own_sheet):
        raise NotFound
    return served, standing, served.sheet(g.person)


@homework.get("/work/<name>/notebook/<label>")
def notebook(name: str, label: str) -> ResponseReturnValue:
    return replies.notebook(classroom().form(*_visible(name)), label)


@homework.get("/work/<name>/<file>")
def handout(name: str, file: str) -> ResponseReturnValue:
    return replies.handout(_visible(name)[2].items, file)
