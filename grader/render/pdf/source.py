"""A sheet as Typst source: calls of the functions in sheet.typ, which holds the layout."""

from collections.abc import Iterable
from typing import NamedTuple

from grader.issuing.sheet import Problem, Sheet, SheetPart
from grader.render.pdf.markup import array, expression, is_short, joined
from grader.render.pdf.maths import flag, string
from grader.render.sheets import Heading, who
from grader.render.wording import WORKED_SOLUTION, YOUR_DATA, part_wording


class Sources(NamedTuple):
    """The Typst source of a student's PDFs.

    `spare` is the call that sets a page for their working, which `spare_pages` takes.
    """

    sheet: str
    solutions: str
    spare: str


def sources(top: Heading, sheet: Sheet) -> Sources:
    spare = f"spare({string(who(sheet.student))},{string(sheet.id)},{flag(sheet.student.name)})"
    return Sources(_whole(top, sheet, solved=False), _whole(top, sheet, solved=True), spare)


def spare_pages(paper: str, spares: Iterable[str]) -> str:
    """The source of one document with many students' spare pages, which costs far less than one for each."""
    return f'#sheet("","","",paper:{string(paper)},{joined(spares)})'


def _whole(top: Heading, sheet: Sheet, solved: bool) -> str:
    top = top.above(solved)
    names = ",".join(map(string, (top.title, who(sheet.student), sheet.id)))
    body = joined([opening(top), *(_problem(problem, solved) for problem in sheet.problems)])
    return f"#sheet({names},paper:{string(top.paper)},named:{flag(sheet.student.name)},{body})"


def opening(top: Heading) -> str:
    """The call that sets the title, the facts, the instructions and the advice."""
    words = ",".join((string(top.course), string(top.title), array(map(string, top.facts)), string(top.advice)))
    return f"opening({words},instructions:{expression(top.instructions) if top.instructions else 'none'})"


def statement(problem: Problem) -> str:
    """The call that sets a problem's title and prompt."""
    title, prompt = problem.variant.title, problem.variant.prompt
    return f"problem({problem.number},{expression(title)},{expression(prompt)},short:{flag(is_short(prompt))})"


def _problem(problem: Problem, solved: bool) -> str:
    variant = problem.variant
    calls = [statement(problem)]
    if variant.files and not solved:
        calls.append(f"files({string(YOUR_DATA)},{array(map(string, variant.files))})")
    calls += (_part(item, solved) for item in problem.items)
    if solved and variant.solution:
        calls.append(f"solution({string(WORKED_SOLUTION)},{expression(variant.solution)})")
    return joined(calls)


def _part(item: SheetPart, solved: bool) -> str:
    words = part_wording(item, solved)
    texts = ",".join((string(item.label), string(words.worth), expression(item.ask), string(words.directions)))
    if item.void:
        return f"part({texts},{string('withdrawn')})"
    key = "none"
    if words.key:
        shown = f"raw({string(words.key)})" if isinstance(words.key, str) else expression(words.key)
        key = joined([f"strong({string(f'{words.key_name}: ')})", shown])
    options = f"options:{array(map(expression, item.options))},short:{flag(is_short(*item.options))}"
    return f"part({texts},{string(item.part.type)},{options},key:{key})"
