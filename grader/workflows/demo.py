"""The demo's course: a made-up class, its work, and what its staff decided."""

import random
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from grader import files
from grader.answers.choice import ChoiceQuestion
from grader.answers.code import CodePart
from grader.answers.numeric import NumericQuestion
from grader.answers.written import WrittenQuestion
from grader.course.assignment import Assignment
from grader.course.journal import JournalEntry
from grader.errors import Place, UserError
from grader.grading.staff_marks import mark_basis
from grader.issuing.issued_assignment import open_issued
from grader.issuing.record import IssuedRecord
from grader.issuing.sheet import Sheet, SheetPart, open_sheet
from grader.maths.printing import typed
from grader.workflows.init import STARTERS, start_course

_MARKER = ".betahat/demo"
_NAMES = (
    "Ada Ben Cleo Dev Elif Finn Gita Hugo Ines Jun Kofi Lena Mateo Nia Omar "
    "Pia Quinn Rosa Sami Tess Uma Viktor Wen Ximena Yara Zeno Arlo Bea Cyrus Dana"
)
# What some of the class do, by their place on the roster.
_ABSENT, _NO_CODE, _LOOPS, _UNREADABLE = (7, 22), 11, 15, 4
_LENDER, _COPIER = 18, 26
_LEFT_TO_MARK = 27, 28, 29
_LONGEST_EXACT = 40
_LOOP = "def fit(*arguments, **options):\n    while True:\n        pass\n"
_LENT = """\
import numpy as np


def eliminate(table):
    size = len(table)
    for col in range(size):
        best = col + int(np.argmax(abs(table[col:, col])))
        if abs(table[best, col]) < 1e-9:
            raise ValueError("no unique solution")
        table[[col, best]] = table[[best, col]]
        table[col] = table[col] / table[col, col]
        for row in set(range(size)) - {col}:
            table[row] -= table[row, col] * table[col]
    return table[:, size]


def fit(X, y, weight, penalty=0):
    design = np.array([[1.0, *row] for row in X])
    gram = sum(w * np.outer(row, row) for w, row in zip(weight, design))
    gram[1:, 1:] += penalty * np.identity(len(gram) - 1)
    answer = eliminate(np.c_[gram, design.T.dot(weight * y)])
    return answer, y - design.dot(answer)
"""
_RENAMED = {"eliminate": "gauss", "table": "M", "col": "j", "row": "i", "best": "k", "gram": "G", "answer": "b"}


def start_demo(folder: Path) -> None:
    """Write whatever the demo's course lacks. A folder that holds anything else is refused."""
    is_new = not (folder / _MARKER).exists()
    if is_new and folder.exists() and any(folder.iterdir()):
        raise UserError("is not empty, and is not a demo. Name a new folder.", Place(folder))
    start_course(folder)
    rows = [(name.lower(), f"{name} Sample", f"{name.lower()}@example.org") for name in _NAMES.split()]
    contents = {path.name: path.read_text("utf-8") for path in (STARTERS / "demo").iterdir()}
    contents |= {"roster.csv": files.csv_text([("id", "name", "email"), *rows]), _MARKER: ""}
    for name, content in contents.items():
        if is_new or not (folder / name).exists():
            files.write(folder / name, content)


def write_submissions(assignment: Assignment, folder: Path) -> None:
    """Write right, wrong, copied and missing work, in a folder for each student."""
    for number, sheet in _sheets_handed_in(assignment):
        chance = random.Random(number)
        skill = 1 if number == 0 else chance.uniform(0.45, 1)
        (folder / sheet.student.id).mkdir(parents=True, exist_ok=True)
        for name, content in _work(assignment.name, sheet, number, skill, chance):
            if not (path := folder / sheet.student.id / name).exists():
                files.write(path, content)


def record_decisions(homework: Assignment, project: Assignment) -> None:
    """Record what staff would do by button: an excuse, an override, and marks for most written answers.

    A journal that has entries already is left as it is.
    """
    instructor = "Iris Sample"
    override = {"score": Fraction(2, 5), "comment": "Your method was right."}
    made = [
        JournalEntry("excuse", True, "hugo", by=instructor, why="Ill all week"),
        JournalEntry("override", override, "finn", "2a", by=instructor, why="Showed the method on paper"),
    ]
    for assignment, entries in (homework, iter(made)), (project, _marks(project)):
        decisions = open_issued(assignment).decisions
        if not decisions.journal.length:
            decisions.decide(*entries)


def _marks(assignment: Assignment) -> Iterator[JournalEntry]:
    for number, sheet in _sheets_handed_in(assignment):
        for item in sheet.items:
            if isinstance(item.question, WrittenQuestion) and number not in _LEFT_TO_MARK:
                text, met = _report(item.question, number)
                mark, basis = {"items": met, "sheet": sheet.id}, mark_basis({}, item.label, sheet.id, text)
                yield JournalEntry("mark", mark, sheet.student.id, item.label, basis, by="Max Sample")


def _sheets_handed_in(assignment: Assignment) -> Iterator[tuple[int, Sheet]]:
    """The sheet of each student who hands work in, after their place on the roster."""
    record = IssuedRecord(assignment.record_path)
    for number, student in enumerate(assignment.course.roster().students):
        if number not in _ABSENT:
            yield number, open_sheet(assignment, student, record.sheets[student.id][-1])


def _work(assignment: str, sheet: Sheet, number: int, skill: float, chance: random.Random) -> Iterator[tuple[str, str]]:
    answers = {
        item.label: _report(item.question, number)[0]
        if isinstance(item.question, WrittenQuestion)
        else _answer(item, chance.random() < skill, chance)
        for item in sheet.items
        if item.question
    }
    if number == _UNREADABLE and assignment == "hw1":
        answers[next(iter(answers))] = "about 12 or 13"
    lines = {"student": sheet.student.id, "assignment": assignment, "sheet": sheet.id} | answers
    yield "answers.txt", "".join(f"{label}: {text}\n" for label, text in lines.items())
    for item in sheet.items:
        if isinstance(part := item.part, CodePart) and part.solution and number != _NO_CODE:
            source = part.solution if chance.random() < skill else chance.choice(part.suite.mistakes).source
            yield part.file, {_LOOPS: _LOOP, _LENDER: _LENT, _COPIER: _copied(_LENT)}.get(number, source.text)


def _copied(code: str) -> str:
    """The code with other names, and its two functions the other way round."""
    imports, first, second = re.sub(r"\w+", lambda word: _RENAMED.get(word[0], word[0]), code).strip().split("\n\n\n")
    return f"{imports}\n\n\n# All my own work\n{second}\n\n\n{first}\n"


def _answer(item: SheetPart, right: bool, chance: random.Random) -> str:
    question = item.question
    assert question
    if right:
        return question.key
    if isinstance(question, ChoiceQuestion):
        return chance.choice([letter for letter in "ABC" if letter != question.key])
    if isinstance(question, NumericQuestion) and question.mistakes() and chance.random() < 0.85:
        value = question.evaluate(chance.choice(question.mistakes()).key)
        return typed(value) if len(typed(value)) <= _LONGEST_EXACT else _decimals(value)
    return ""


def _decimals(value: Any) -> str:
    return f"[{', '.join(map(_decimals, value))}]" if isinstance(value, Sequence) else f"{float(value):.4f}"


def _report(question: WrittenQuestion, number: int) -> tuple[str, list[str]]:
    """A student's written answer, and the rubric items that it meets.

    It is the start of the model answer, which has a sentence for each item in turn.
    """
    items = list(question.part.rubric)
    met = items[: len(items) - number % len(items)]
    return " ".join(re.split(r"(?<=\.) (?=[A-Z])", " ".join(question.key.split()))[: len(met)]), met
