"""The queue of students' queries about their marks."""

from contextlib import suppress

from flask import render_template, request
from flask.typing import ResponseReturnValue

from grader.course.journal import JournalEntry
from grader.web.access import for_markers
from grader.web.marks import MarksWithheld
from grader.web.queries import all_queries, open_queries, queries_of
from grader.web.site import classroom
from grader.web.staff import typed
from grader.web.staff.recording import record
from grader.web.staff.shared import done, served_assignment, staff
from grader.web.staff.typed import FormRefused

_A_PAGE = 50


@staff.get("/work/<name>/requests")
@for_markers
def requests(name: str) -> ResponseReturnValue:
    served = served_assignment(name)
    waiting, marks = open_queries(served), {}
    with suppress(MarksWithheld):
        for id in {query.asked.student for query in waiting[:_A_PAGE]}:
            marks[id] = classroom().marks.of(served, classroom().standing(served, id))
    answered = [(query.reply.at, query) for query in all_queries(served) if query.reply]
    return render_template(
        "staff/requests.html",
        served=served,
        count=len(waiting),
        waiting=waiting[:_A_PAGE],
        marks=marks,
        answered=[query for _, query in sorted(answered, key=lambda pair: pair[0], reverse=True)[:_A_PAGE]],
    )


@staff.post("/work/<name>/requests")
@for_markers
def reply(name: str) -> ResponseReturnValue:
    served = served_assignment(name)
    own = queries_of(served, request.form.get("student", ""))
    if not (asked := next((query.asked for query in own if query.asked.id == request.form.get("request")), None)):
        raise FormRefused("There is no such request. Reload the page.", 409)
    text = typed.text("reply", needed="Write a reply for the student.")
    record(served, [JournalEntry("reply", text, asked.student, asked.part, asked.basis)])
    return done(f"Replied about {asked.part}.")
