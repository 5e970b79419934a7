"""An exam's sheet as Typst source: calls of the functions in exam.typ, which holds the layout."""

from dataclasses import replace
from functools import cache
from importlib.resources import files

from grader.issuing.sheet import Problem, Sheet, SheetPart
from grader.render.pdf.markup import array, expression, joined
from grader.render.pdf.maths import string
from grader.render.pdf.source import opening, statement
from grader.render.sheets import Heading, who
from grader.render.wording import part_wording, worth
from grader.scanning.codes import CIRCLE_RADIUS

_RADIUS = f"{CIRCLE_RADIUS}mm"
# By type of answer: the width and height of the box, and the room for working above it.
_BOXES = {"number": "60mm,14mm,14mm", "matrix": "90mm,36mm,10mm", "text": "100%,48mm,0mm"}
_OTHER_BOX = "120mm,16mm,18mm"


@cache
def _layout() -> str:
    return files(__package__).joinpath("exam.typ").read_text(encoding="utf-8")


def exam_source(top: Heading, sheet: Sheet, id_rows: int | None) -> str:
    """The source of one exam. `id_rows` is the size of a shared version's id grid, and None on a named sheet."""
    owner = who(sheet.student) if id_rows is None else f"Version {sheet.student.id}"
    body = [opening(replace(top, facts=(owner, worth(sheet.points)), advice=_advice(sheet)))]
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
    return joined([statement(problem), *map(_part, problem.items)])


def _part(item: SheetPart) -> str:
    assert item.question
    if item.options:
        kind = "several" if item.question.form.multiple else "one"
        answer = f"options({string(kind)},{string(item.label)},{_RADIUS},{array(map(expression, item.options))})"
    else:
        answer = f"writing({string(item.label)},{_BOXES.get(item.part.type, _OTHER_BOX)})"
    words = part_wording(item, solved=False, medium="paper")
    texts = ",".join((string(item.label), string(words.worth), expression(item.ask), string(words.directions)))
    return f"asked({texts},{answer})"
