"""A student's sheet, its solutions and their answers.txt."""

from dataclasses import dataclass
from datetime import datetime

from grader.course.assignment import Assignment
from grader.course.roster import Student
from grader.course.sheet import Sheet, lone_problem
from grader.generate.variant import Variant
from grader.render.pages import page_bytes
from grader.render.problems import points

_LONGEST_COMMENT = 110


@dataclass(frozen=True, slots=True)
class Heading:
    """What stands above the problems, in any format, and the paper for those that have pages."""

    course: str
    title: str
    facts: tuple[str, ...]
    advice: str = ""
    paper: str = "a4"


def who(student: Student) -> str:
    return f"{student.name} ({student.id})" if student.name else student.id


def when(moment: datetime) -> str:
    return f"{moment:%a} {moment.day} {moment:%b %Y, %H:%M %Z}"


def heading(assignment: Assignment, sheet: Sheet) -> Heading:
    due, settings = assignment.terms.due, assignment.course.settings
    facts = (
        who(sheet.student),
        f"sheet {sheet.id}",
        f"{points(sheet.points)} points",
        *([f"due {when(due)}"] if due else []),
    )
    advice = ""
    if any(item.question for item in sheet.items):
        advice = "These numbers are your own. Put each answer after its label in answers.txt. Fractions are fine."
    if advice and settings.decimal == "comma":
        advice += " A comma or a point marks decimals, so leave thousands ungrouped."
    return Heading(settings.title, assignment.title, facts, advice, settings.paper)


def sheet_html(top: Heading, sheet: Sheet, solved: bool = False) -> bytes:
    return page_bytes("sheet.html", heading=top, problems=sheet.problems, solved=solved, links=not solved)


def preview(variant: Variant, seed: int, solved: bool) -> bytes:
    top = Heading("Preview", variant.id, (f"seed {seed}",))
    return page_bytes("sheet.html", heading=top, problems=[lone_problem(variant)], solved=solved, links=False)


def answers_template(assignment: Assignment, sheet: Sheet) -> str:
    lines = [f"student: {sheet.student.id}", f"assignment: {assignment.name}", f"sheet: {sheet.id}"]
    for item in sheet.items:
        ask = " ".join(str(item.ask).split())
        ask = ask if len(ask) <= _LONGEST_COMMENT else ask[:_LONGEST_COMMENT].rpartition(" ")[0] + " …"
        lines += ["", f"# {item.label}. {ask}", f"# {' '.join(item.instruction.split())}"]
        if item.question:
            lines.append(f"{item.label}: ")
    return "\n".join(lines) + "\n"
