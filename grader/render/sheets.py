"""A student's sheet, its solutions and their answers.txt."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from grader.course.assignment import Assignment
from grader.course.roster import Student
from grader.generate.variant import Variant
from grader.issuing.sheet import WITHDRAWN, Problem, Sheet, lone_problem
from grader.maths.text import Text
from grader.render.frame import framed, header
from grader.render.markup import HTML, boxed, escape
from grader.render.problems import problem
from grader.render.wording import how_to_answer, worth

_LONGEST_COMMENT = 110


@dataclass(frozen=True, slots=True)
class Heading:
    """The top of a sheet in any format: its title, facts, instructions and advice. `paper` is the page size."""

    course: str
    title: str
    facts: tuple[str, ...]
    advice: str = ""
    paper: str = "a4"
    instructions: Text = field(default_factory=lambda: Text(""))

    def above(self, solved: bool) -> "Heading":
        """The heading of the sheet itself, or of its solutions, which need no advice on handing in."""
        return replace(self, title=f"{self.title}: solutions", advice="") if solved else self


def who(student: Student) -> str:
    """A student as pages name them: "Ada Sample (ada)"."""
    return f"{student.name} ({student.id})" if student.name else student.id


def when(moment: datetime) -> str:
    return f"{moment:%a} {moment.day} {moment:%b %Y, %H:%M %Z}"


def heading(assignment: Assignment, sheet: Sheet) -> Heading:
    due, settings = assignment.terms.due, assignment.course.settings
    facts = (
        who(sheet.student),
        f"sheet {sheet.id}",
        worth(sheet.points),
        *([f"due {when(due)}"] if due else []),
    )
    advice = ""
    if any(item.question and not item.void for item in sheet.items):
        advice = "These numbers are your own. Put each answer after its label in answers.txt. Fractions are fine."
    if advice and settings.decimal == "comma":
        advice += " A comma or a point marks decimals, so leave thousands ungrouped."
    return Heading(settings.title, assignment.title, facts, advice, settings.paper, assignment.instructions)


def sheet_html(top: Heading, sheet: Sheet, solved: bool = False) -> bytes:
    """A student's sheet as a page or, if `solved`, its keys and worked solutions."""
    return _page(top, sheet.problems, solved, links=not solved)


def prepare_html(sheets: Sequence[Sheet]) -> None:
    """Write the texts of many sheets exercise by exercise, for `sheet_html` to use. That saves a sixth of its time."""
    problems = sorted((each for sheet in sheets for each in sheet.problems), key=lambda each: each.variant.id)
    for each in problems:
        HTML.of(each.variant.prompt, block=True)
    for each in problems:
        HTML.of(each.variant.solution, block=True)
    for item in (item for each in problems for item in each.items):
        for text in item.ask, *item.options:
            HTML.of(text)
        how_to_answer(item)


def preview(variant: Variant, seed: int, solved: bool) -> bytes:
    """A page with one variant, for its author."""
    return _page(Heading("Preview", variant.id, (f"seed {seed}",)), [lone_problem(variant)], solved, links=False)


def _page(top: Heading, problems: Sequence[Problem], solved: bool, links: bool) -> bytes:
    shown = top.above(solved)
    content = [
        header(shown.course, shown.title, shown.facts),
        boxed(shown.instructions),
        f'<p class="box">{escape(shown.advice)}</p>' if shown.advice else "",
        *[problem(each, solved=solved, links=links) for each in problems],
    ]
    return framed(top.title, content)


def answers_template(assignment: Assignment, sheet: Sheet) -> str:
    """The blank answers.txt: each part's label, under comments that say what it asks and how to answer."""
    blocks = [f"student: {sheet.student.id}\nassignment: {assignment.name}\nsheet: {sheet.id}\n"]
    for item in sheet.items:
        ask, how = item.comments
        ask = ask if len(ask) <= _LONGEST_COMMENT else ask[:_LONGEST_COMMENT].rpartition(" ")[0] + " …"
        blank = f"{item.label}: \n" if item.question and not item.void else ""
        blocks.append(f"# {item.label}. {ask}\n# {WITHDRAWN if item.void else how}\n{blank}")
    return "\n".join(blocks)
