"""A student's own marks: their row of the gradebook, and their queries. No address names a student."""

import threading
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from grader.course.journal import JournalEntry
from grader.course.term_plan import term_plan
from grader.errors import UserError
from grader.export.gradebook_csv import rounded_percent
from grader.submissions.online import StudentState
from grader.submissions.records import Submission
from grader.text import without_controls
from grader.web.homework import own_assignment
from grader.web.live_assignment import LiveAssignment
from grader.web.live_term import own_term
from grader.web.marks import MarksWithheld
from grader.web.queries import queries_of
from grader.web.site import classroom

QUERY_CHARACTERS = 2000
QUERIES_A_PART = 3

own_marks = Blueprint("own_marks", __name__)
own_marks.add_app_template_global(queries_of)
own_marks.record_once(lambda setup: setup.app.jinja_env.globals.update(QUERY_CHARACTERS=QUERY_CHARACTERS))

_asking = threading.Lock()


@own_marks.app_template_filter()
def percent(value: Fraction | None) -> str:
    """A percentage as the gradebook's file has it, or nothing."""
    return "" if value is None else str(rounded_percent(value))


@own_marks.get("/term")
def term() -> ResponseReturnValue:
    room = classroom()
    if g.staff:
        return redirect(url_for("staff.gradebook"), 303)
    try:
        plan = term_plan(g.snapshot.course)
    except UserError:
        return render_template("notice.html", title="Your term", message="Staff have yet to set up the term's total.")
    titles = {
        name: served.assignment.title
        for name, served in g.snapshot.assignments.items()
        if g.person in served.students and not served.issued.rules(g.person, g.arrived).is_withheld
    }
    row = own_term(room, g.snapshot, plan, g.snapshot.people[g.person])
    return render_template("student/term.html", plan=plan, row=row, titles=titles)


@own_marks.app_template_global()
def uploaded_work(served: LiveAssignment, standing: StudentState) -> Sequence[Submission]:
    """The student's work that came by another way than the web app."""
    return classroom().marks.uploaded(served, standing.seat.student) if standing.sees_sheet else ()


@own_marks.app_template_global()
def parts_to_query(served: LiveAssignment, standing: StudentState) -> list[str]:
    """The labels that the student may ask about now: none before marks are out, and none that awaits a reply."""
    if not standing.sees_marks:
        return []
    try:
        parts = classroom().marks.of(served, standing).grade.attempted
    except MarksWithheld:
        return []
    asked = queries_of(served, standing.seat.student)
    times, waiting = Counter(query.asked.part for query in asked), {each.asked.part for each in asked if not each.reply}
    marked = (label for label, part in parts.items() if part.result.has_mark and not part.void)
    return [label for label in marked if label not in waiting and times[label] < QUERIES_A_PART]


def _visible(name: str) -> tuple[LiveAssignment, StudentState]:
    served, standing = own_assignment(name)
    if not standing.sees_sheet:
        raise NotFound
    return served, standing


@own_marks.get("/work/<name>/queries")
def queries(name: str) -> ResponseReturnValue:
    served, standing = _visible(name)
    return render_template("student/queries_page.html", served=served, standing=standing)


@own_marks.post("/work/<name>/queries")
def ask(name: str) -> ResponseReturnValue:
    served, standing = _visible(name)
    label = request.form.get("part", "")
    reason = without_controls(request.form.get("reason", "").replace("\r\n", "\n")).strip()
    with _asking:
        earlier = [query for query in queries_of(served, g.person) if query.asked.part == label]
        if not (earlier and not earlier[-1].reply and earlier[-1].asked.value == reason):  # else a double click
            if refusal := _refusal(label in parts_to_query(served, standing), reason):
                page = "student/queries_page.html"
                return render_template(page, served=served, standing=standing, refusal=refusal, reason=reason), 422
            served.issued.decisions.journal.add(JournalEntry("request", reason, g.person, label, str(len(earlier) + 1)))
    return redirect(url_for(".queries", name=name), 303)


def _refusal(may_ask: bool, reason: str) -> str:
    if not may_ask:
        rule = f"its mark is out, once any earlier query about it has a reply, and at most {QUERIES_A_PART} times"
        return f"Your query was not sent. You can ask about a part once {rule}."
    if not 0 < len(reason) <= QUERY_CHARACTERS:
        return f"Your query was not sent. Give a reason of at most {QUERY_CHARACTERS:,} characters."
    return ""
