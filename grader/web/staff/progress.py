"""The list of assignments, and the class's progress on one."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from flask import g, render_template, request
from flask.typing import ResponseReturnValue

from grader.course.people import squash
from grader.course.roster import Student
from grader.grading.grade import Grade
from grader.web.access import for_markers
from grader.web.live_assignment import LiveAssignment
from grader.web.marks import MarksWithheld, StudentMarks
from grader.web.queries import open_queries
from grader.web.site import classroom
from grader.web.staff.downloads import offered
from grader.web.staff.shared import class_list, is_searched_for, served_assignment, staff

LATE = "late"
_SECONDS_BETWEEN_COMPARISONS = 30


@dataclass(frozen=True, slots=True)
class ProgressRow:
    """Where one student has got to. `sent` counts their submissions online, and `grade` is None until it is known."""

    student: Student
    state: str
    sent: int
    is_uploaded: bool = False
    is_late: bool = False
    grade: Grade | None = None

    @property
    def has_work(self) -> bool:
        return bool(self.sent or self.is_uploaded or (self.grade and self.grade.work))


_ORDERS: Mapping[str, Callable[[ProgressRow], Any]] = {
    "student": lambda row: squash(row.student.name or row.student.id),
    "state": lambda row: (row.state, row.is_late),
    "sent": lambda row: row.grade.submitted.timestamp() if row.grade and row.grade.submitted else 0,
    "score": lambda row: float(row.grade.total) if row.grade and row.grade.total is not None else -1,
}


@staff.get("/")
@for_markers
def overview() -> ResponseReturnValue:
    room, rows = classroom(), []
    for name, served in g.snapshot.assignments.items():
        submitted = len((room.database.submitters(name).keys() | room.marks.uploaders(served)) & served.students.keys())
        rows.append((served, submitted, len(open_queries(served))))
    return render_template("staff/overview.html", rows=rows)


@staff.get("/work/<name>/")
@for_markers
def progress(name: str) -> ResponseReturnValue:
    served = served_assignment(name)
    try:
        everyone, fault = classroom().marks.of_class(served), ""
    except MarksWithheld as error:
        everyone, fault = None, str(error)
    rows = _rows(served, everyone)
    totals = [(row.grade.total, row.grade.points) for row in rows if row.grade and row.grade.total is not None]
    percents = [100 * float(score) / float(most) for score, most in totals if most]
    is_full = everyone is not None and g.staff.is_instructor
    return render_template(
        "staff/progress.html",
        served=served,
        fault=fault,
        rows=rows,
        shown=_chosen(rows),
        states=Counter(row.state for row in rows) + Counter(LATE for row in rows if row.is_late),
        mean=sum(percents) / len(percents) if percents else None,
        items=len(classroom().marks.items(served, everyone, patience=_SECONDS_BETWEEN_COMPARISONS))
        if everyone is not None and is_full
        else None,
        requests=len(open_queries(served)),
        downloads=offered(served, everyone) if everyone is not None and is_full else {},
    )


def _rows(served: LiveAssignment, everyone: Mapping[str, StudentMarks] | None) -> list[ProgressRow]:
    """A row for each student. Without marks, the rows say only who has submitted."""
    room, rows = classroom(), []
    submitters, drafting = room.database.submitters(served.name), room.database.drafting(served.name)
    uploaded = room.marks.uploaders(served)
    for id, student in class_list(served).items():
        sent, marks = submitters.get(id, 0), (everyone or {}).get(id)
        if not marks:
            if id in served.issued.without_sheet:
                state = "excused" if served.issued.decisions.about(id).excused else "no sheet"
                rows.append(ProgressRow(student, state, 0))
            elif everyone is None:
                rows.append(ProgressRow(student, "submitted" if sent else "nothing online", sent))
            continue
        grade = marks.grade
        state = "draft only" if grade.status == "no submission" and id in drafting else grade.status
        if marks.is_waiting:
            state = "being marked"
        rows.append(
            ProgressRow(student, state, sent, id in uploaded, marks.is_late, None if marks.is_waiting else grade)
        )
    return rows


def _chosen(rows: list[ProgressRow]) -> list[ProgressRow]:
    """The rows that the address asks for, in its order."""
    state, order = request.args.get("state"), request.args.get("sort", "")
    if state:
        rows = [row for row in rows if row.state == state or (state == LATE and row.is_late)]
    rows = [row for row in rows if is_searched_for(row.student)]
    key = _ORDERS.get(order.removeprefix("-"))
    return sorted(rows, key=key, reverse=order.startswith("-")) if key else rows
