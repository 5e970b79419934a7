"""An exam's sheet as Typst source: calls of the functions in exam.typ, which holds the layout."""

from functools import cache
from importlib.resources import files

from grader.issuing.sheet import Problem, Sheet, SheetPart
from grader.maths.text import Text
from grader.render.pdf.markup import array, expression, joined
from grader.render.pdf.maths import string
from grader.render.problems import points
from grader.render.sheets import Heading, who
from grader.scanning.codes import CIRCLE_RADIUS
from grader.text import counted

_RADIUS = f"{CIRCLE_RADIUS}mm"
# By type of answer: the width and height of the box, and the room for working above it.
_BOXES = {"number": "60mm,14mm,14mm", "matrix": "90mm,36mm,10mm", "text": "100%,48mm,0mm"}
_OTHER_BOX = "120mm,16mm,18mm"


@cache
def _layout() -> str:
    return files(__package__).joinpath("exam.typ").read_text(encoding="utf-8")


def exam_source(top: Heading, instructions: Text | None, sheet: Sheet, id_rows: int | None) -> str:
    """`id_rows` is the size of the id grid on a shared version, and None on a sheet that has its student's name."""
    owner = who(sheet.student) if id_rows is None else f"Version {sheet.student.id}"
    facts = array(map(string, (owner, counted(points(sheet.points), "point"))))
    body = [f'opening({string(top.course)},{string(top.title)},{facts},"")']
    if instructions:
        body.append(f"block({expression(instructions)})")
    body.append(f"block(width:100%,inset:7pt,radius:3pt,stroke:rule,text(size:9.5pt,{string(_advice(sheet))}))")
    if id_rows is not None:
        body.append(f"identity({id_rows},{_RADIUS})")
    body += map(_problem, sheet.problems)
    names = ",".join(map(string, (top.title, owner, sheet.id, top.paper)))
    return f"{_layout()}\n#exam({names},{joined(body)})"


def _advice(sheet: Sheet) -> str:
    sentences = ["Use a dark pen, and keep clear of the codes in the corners."]
    if not all(item.options for item in sheet.items):
        sentences.append("Write each answer inside its box: what is outside is taken as working.")
    if any(item.options for item in sheet.items):
        sentences.append("Choose an option by filling in its circle. To take that back, put a large cross through it.")
    return " ".join(sentences)


def _problem(problem: Problem) -> str:
    variant = problem.variant
    opening = f"problem({problem.number},{expression(variant.title)},{expression(variant.prompt)})"
    return joined([opening, *map(_part, problem.items)])


def _part(item: SheetPart) -> str:
    assert item.question
    if item.options:
        name = f"{'several' if item.question.form.multiple else 'one'}:{item.label}"
        answer = f"options({string(name)},{_RADIUS},{array(map(expression, item.options))})"
    else:
        answer = f"writing({string(item.label)},{_BOXES.get(item.part.type, _OTHER_BOX)})"
    worth, directions = counted(points(item.points), "point"), item.question.directions("paper")
    return f"asked({string(item.label)},{string(worth)},{expression(item.ask)},{string(directions)},{answer})"
