"""The gradebook's page."""

from flask import g, render_template, request
from flask.typing import ResponseReturnValue

from grader.course.people import squash
from grader.course.term_plan import TermPlan, term_plan
from grader.export.gradebook_csv import GRADEBOOK, gradebook_csv
from grader.grading.term import TermRow
from grader.web import replies
from grader.web.live_term import class_term
from grader.web.marks import withholding
from grader.web.site import classroom
from grader.web.staff.shared import is_searched_for, staff


def _gradebook() -> tuple[TermPlan, list[TermRow]]:
    with withholding():
        plan = term_plan(g.snapshot.course)
    return plan, class_term(classroom(), g.snapshot, plan, g.arrived)


@staff.get("/gradebook")
def gradebook() -> ResponseReturnValue:
    (plan, rows), order = _gradebook(), request.args.get("sort", "")
    shown = [row for row in rows if is_searched_for(row.student)]
    if order.endswith("total"):
        shown.sort(key=lambda row: -1 if row.total is None else float(row.total), reverse=order == "-total")
    elif order:
        shown.sort(key=lambda row: squash(row.student.name or row.student.id), reverse=order.startswith("-"))
    return render_template("staff/gradebook.html", plan=plan, rows=rows, shown=shown)


@staff.get(f"/{GRADEBOOK}")
def gradebook_file() -> ResponseReturnValue:
    return replies.download(GRADEBOOK, gradebook_csv(*_gradebook()))
