"""What a student is told about their graded work."""

from grader.answers.question import Medium
from grader.course.assignment import Assignment
from grader.course.policy import TOTAL
from grader.grading.grade import Grade
from grader.issuing.sheet import Sheet
from grader.render.frame import framed, header
from grader.render.markup import escape
from grader.render.problems import problem
from grader.render.sheets import who
from grader.render.wording import points

_NO_TOTAL = {
    "no submission": "No work was received from you.",
    "excused": "You are excused from this assignment.",
    "held": "There is no total yet: staff need to look at some of what you sent.",
    "unmarked": "There is no total yet: staff are still marking some of your answers.",
    "error": "There is no total yet: a part could not be marked, through no fault of yours.",
}


def summary(grade: Grade) -> list[str]:
    """The total or why there is none, and then whatever explains it."""
    if grade.total is None:
        return [_NO_TOTAL[grade.status]]
    lines = [f"{points(grade.total)} of {points(grade.points)} points"]
    if TOTAL in grade.replaced:
        lines += filter(None, ["Staff set this total.", grade.comment])
    elif grade.penalty and (earned := grade.result.earned) is not None:
        scope = "" if grade.total == earned * (1 - grade.penalty) else " on what came late"
        lines.append(f"You earned {points(earned)}, less {points(100 * grade.penalty)}% for lateness{scope}.")
    return lines


def feedback_html(assignment: Assignment, grade: Grade, sheet: Sheet | None) -> bytes:
    """A student's page of marks, with the keys and solutions once they are released."""
    first, *rest = summary(grade)
    if sheet and not grade.released:
        rest.append("Keys and worked solutions are not shown yet.")
    title = f"{assignment.title}: feedback"
    medium: Medium = "paper" if assignment.terms.on_paper else "typed"
    content = [
        header(assignment.course.settings.title, title, (who(grade.student), f"sheet {grade.sheet}")),
        f'<div class="box">\n<p><strong>{escape(first)}</strong></p>',
        *(f"<p>{escape(line)}</p>" for line in rest),
        "</div>",
        *(problem(each, grade.parts, grade.released, medium=medium) for each in (sheet.problems if sheet else ())),
    ]
    if grade.pages:
        from grader.render.scans import own_pages

        content.append(own_pages(assignment, grade))
    return framed(title, content)
