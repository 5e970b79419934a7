"""A sheet as Typst source: calls of the functions in sheet.typ, which holds the layout."""

from typing import NamedTuple

from grader.issuing.sheet import Problem, Sheet, SheetPart
from grader.render.pdf.markup import array, expression, joined
from grader.render.pdf.maths import string
from grader.render.problems import points
from grader.render.sheets import Heading, who


class Sources(NamedTuple):
    """`spare` is a page for the back of a last sheet of paper, where the next student's would otherwise start."""

    sheet: str
    solutions: str
    spare: str


def sources(top: Heading, sheet: Sheet) -> Sources:
    spare = _document(top.title, top.paper, sheet, "spare", numbered=False)
    return Sources(_whole(top, sheet, solved=False), _whole(top, sheet, solved=True), spare)


def _whole(top: Heading, sheet: Sheet, solved: bool) -> str:
    title = f"{top.title}: solutions" if solved else top.title
    facts = array(map(string, top.facts))
    opening = f"opening({string(top.course)},{string(title)},{facts},{string('' if solved else top.advice)})"
    return _document(
        title, top.paper, sheet, joined([opening, *(_problem(problem, solved) for problem in sheet.problems)])
    )


def _document(title: str, paper: str, sheet: Sheet, body: str, numbered: bool = True) -> str:
    names = ",".join(map(string, (title, who(sheet.student), sheet.id)))
    return f"#sheet({names},paper:{string(paper)},named:{_flag(sheet.student.name)},numbered:{_flag(numbered)},{body})"


def _flag(value: object) -> str:
    return "true" if value else "false"


def _problem(problem: Problem, solved: bool) -> str:
    variant = problem.variant
    calls = [f"problem({problem.number},{expression(variant.title)},{expression(variant.prompt)})"]
    if variant.files and not solved:
        calls.append(f"files({array(map(string, variant.files))})")
    calls += (_part(item, solved) for item in problem.items)
    if solved and variant.solution:
        calls.append(f"solution({expression(variant.solution)})")
    return joined(calls)


def _part(item: SheetPart, solved: bool) -> str:
    worth = f"{points(item.points)} {'point' if item.points == 1 else 'points'}"
    words = ",".join((string(item.label), string(worth), expression(item.ask), string(item.instruction)))
    key = string(item.key) if solved and item.key else "none"
    return f"part({words},{string(item.part.type)},options:{array(map(expression, item.options))},key:{key})"
