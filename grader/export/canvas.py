"""A quiz as a QTI 1.2 zip for Canvas: a group for each part, and in it a question for each variant.

Canvas compares several blanks in one question as text, so each number is asked for in a question of its own.
"""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from markupsafe import escape

from grader.course.assignment import Assignment
from grader.export.archive import zipped
from grader.export.quiz.content import QuizContent
from grader.export.quiz.fields import AnswerInterval, ChoiceField, Field, NumberBox, NumberBoxes, Unfaithful, decimal
from grader.export.quiz.output import BLANK_SEAL, save, xml
from grader.export.quiz.plan import Lms, QuizPool, QuizSettings, QuizVariant, plan
from grader.issuing.sheet import SheetPart
from grader.maths.rounding import places, rounded

_FOLDER = "betahat"
_PLACES = 4
"""Canvas keeps no more of a typed number."""
_SMALLEST = Fraction(1, 10**_PLACES)


@dataclass(frozen=True, slots=True)
class _CanvasAnswer:
    """One option of a Canvas question."""

    id: int
    text: str
    is_right: bool
    feedback: str


@dataclass(frozen=True, slots=True)
class _CanvasQuestion:
    """One Canvas question. A number has `right`, and a choice has `answers`."""

    text: str
    solution: str
    right: AnswerInterval | None = None
    answers: tuple[_CanvasAnswer, ...] = ()
    multiple: bool = False

    @property
    def type(self) -> str:
        if self.right:
            return "numerical_question"
        return "multiple_answers_question" if self.multiple else "multiple_choice_question"

    @property
    def feedback(self) -> dict[int | str, str]:
        texts = {"general": self.solution} | {answer.id: answer.feedback for answer in self.answers}
        return {name: html for name, html in texts.items() if html}


@dataclass(frozen=True, slots=True)
class _Group:
    """Questions of which Canvas gives each student one."""

    title: str
    points: str
    questions: list[_CanvasQuestion]


@dataclass(frozen=True, slots=True)
class _Step:
    """What one question asks for: a choice, or one number of a part."""

    item: SheetPart
    field: Field
    box: NumberBox | None
    points: Fraction


class _Canvas(Lms):
    """Canvas's rules for which parts it can mark."""

    name = "Canvas"
    credits_mistakes = False

    def check(self, fields: Sequence[Field]) -> None:
        numbers = [field.boxes for field in fields if isinstance(field, NumberBoxes)]
        if len(set(map(len, numbers))) > 1:
            raise Unfaithful("its number of entries varies, and a Canvas quiz has a fixed number of questions")
        if any(_too_fine(box) for boxes in numbers for box in boxes):
            raise Unfaithful(f"Canvas keeps only {_PLACES} decimal places of an answer, and this can need more")
        if any(isinstance(field, ChoiceField) and not field.multiple and field.right > 1 for field in fields):
            raise Unfaithful("several options are right where one is asked for")

    def own_credit(self, field: Field) -> str | None:
        # In betahat the wrong ticks together cancel the whole mark: the same only with as many wrong as right.
        if isinstance(field, ChoiceField) and field.multiple and field.wrong not in (0, field.right):
            return "in Canvas each wrong tick cancels one right tick"
        return None

    def can_share(self, first: QuizVariant, second: QuizVariant) -> bool:
        return [step.points for step in _steps(first)] == [step.points for step in _steps(second)]


def _too_fine(box: NumberBox) -> bool:
    if box.is_exact:
        return places(box.right.centre) > _PLACES
    return 2 * box.right.margin < _SMALLEST or 0 < abs(Fraction(box.right.centre)) < _SMALLEST


def export(assignment: Assignment, out: Path, settings: QuizSettings) -> list[str]:
    """Write the quiz as a QTI zip, and return what to tell staff."""
    quiz = plan(assignment, _Canvas(), settings)
    content = QuizContent(f"%24IMS-CC-FILEBASE%24/{_FOLDER}")
    groups = [group for pool in quiz.pools for group in _groups(pool, content)]
    attached = {f"{_FOLDER}/{folder}/{name}": data for (folder, name), data in content.files.items()}
    # Canvas replaces a quiz that has the same id, so only the same questions get the same one.
    id = "b" + hashlib.sha256(repr((assignment.name, groups)).encode()).hexdigest()[:24]
    total = decimal(sum((Fraction(group.points) for group in groups), Fraction(0)))
    members = {
        "imsmanifest.xml": xml("canvas-manifest.xml", id=id, attached=attached),
        f"{id}/{id}.xml": xml("canvas-items.xml", id=id, title=assignment.title, groups=groups),
        f"{id}/assessment_meta.xml": xml("canvas-meta.xml", id=id, title=assignment.title, points=total),
    }
    path = save(out, f"{assignment.name}-canvas.zip", zipped(members | attached, comment=BLANK_SEAL))
    return [*quiz.notes, f"Wrote {path}. It holds the keys. Import it into the course as a QTI .zip file."]


def _steps(version: QuizVariant) -> Iterator[_Step]:
    for item, field in version.marked:
        if isinstance(field, NumberBoxes):
            yield from (_Step(item, field, box, item.points / len(field.boxes)) for box in field.boxes)
        else:
            yield _Step(item, field, None, item.points)


def _groups(pool: QuizPool, content: QuizContent) -> Iterator[_Group]:
    for number, steps in enumerate(zip(*map(_steps, pool.versions), strict=True), 1):
        questions = [_question(version, step, content) for version, step in zip(pool.versions, steps, strict=True)]
        yield _Group(f"{pool.name}, question {number}", decimal(rounded(steps[0].points, 7)), questions)


def _question(version: QuizVariant, step: _Step, content: QuizContent) -> _CanvasQuestion:
    """The Canvas question for one step. It shows the earlier parts too, as this one may build on them."""
    earlier = version.items[: [item.name for item in version.items].index(step.item.name)]
    text = content.prompt(version.variant)
    text += "".join(content.ask(item, "Not marked in this question.") for item in earlier)
    text += content.ask(step.item, step.field.instruction)
    solution = content.block(version.variant.solution)
    if step.box:
        only = f"<p><strong>Give only this: {escape(step.box.name)}.</strong></p>" if step.box.name else ""
        return _CanvasQuestion(text + only, solution, right=step.box.right)
    assert isinstance(step.field, ChoiceField)
    answers = (
        _CanvasAnswer(id, content.inline(option.text), option.is_right, content.inline(option.feedback))
        for id, option in enumerate(step.field.options, 1001)
    )
    return _CanvasQuestion(text, solution, answers=tuple(answers), multiple=step.field.multiple)
