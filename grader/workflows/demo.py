"""A made-up class and its work, for the demo."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from grader import files
from grader.answers.choice import ChoiceQuestion
from grader.answers.code import CodePart
from grader.answers.numeric import NumericQuestion
from grader.course.assignment import Assignment
from grader.issuing.record import IssuedRecord
from grader.issuing.sheet import Sheet, SheetPart, open_sheet
from grader.maths.printing import typed

NAMES = (
    "Ada Ben Cleo Dev Elif Finn Gita Hugo Ines Jun Kofi Lena Mateo Nia Omar "
    "Pia Quinn Rosa Sami Tess Uma Viktor Wen Ximena Yara Zeno Arlo Bea Cyrus Dana"
)
# What some of the class do, by their place on the roster.
_ABSENT, _NO_CODE, _LOOPS, _UNREADABLE = (7, 22), 11, 15, 4
_LENDER, _COPIER = 18, 26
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


def roster_csv() -> str:
    """The made-up class."""
    rows = [(name.lower(), f"{name} Sample", f"{name.lower()}@example.org") for name in NAMES.split()]
    return files.csv_text([("id", "name", "email"), *rows])


def write_submissions(assignment: Assignment, folder: Path) -> None:
    """Write right, wrong, copied and missing work, in a folder for each student."""
    record = IssuedRecord(assignment.record_path)
    for number, student in enumerate(assignment.course.roster().students):
        if number in _ABSENT:
            continue
        chance = random.Random(number)
        skill = 1 if number == 0 else chance.uniform(0.45, 1)
        sheet = open_sheet(assignment, student, record.sheets[student.id][-1])
        (folder / student.id).mkdir(parents=True, exist_ok=True)
        for name, content in _work(assignment.name, sheet, number, skill, chance):
            if not (path := folder / student.id / name).exists():
                files.write(path, content)


def _work(assignment: str, sheet: Sheet, number: int, skill: float, chance: random.Random) -> Iterator[tuple[str, str]]:
    answers = {item.label: _answer(item, chance.random() < skill, chance) for item in sheet.items if item.question}
    if number == _UNREADABLE:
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
    if isinstance(question, NumericQuestion) and chance.random() < 0.85:
        return typed(question.evaluate(chance.choice(question.mistakes()).key))
    return ""
