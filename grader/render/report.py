"""The staff report."""

from collections.abc import Sequence

from grader.course.assignment import Assignment
from grader.course.attention import Attention
from grader.course.grade import Grade
from grader.render.pages import page


def report_html(assignment: Assignment, grades: Sequence[Grade], attention: Sequence[Attention]) -> str:
    return page("report.html", assignment=assignment, grades=grades, attention=attention)
