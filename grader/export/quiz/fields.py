"""A part as the fields that an LMS can mark, or the reason that it cannot."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from grader.answers.choice import ChoiceQuestion
from grader.answers.numeric import NumericQuestion
from grader.answers.p_values import PValueRule
from grader.answers.rule import NOISE_FIGURES, Rule
from grader.generate.variant import Variant
from grader.maths import rounding
from grader.maths.text import Text
from grader.maths.values import Rational, approximate, entries, shape

# What a float holds, which is how both systems keep a key.
_FLOAT_FIGURES = 15
_WHY_NOT = {
    "expression": "a formula needs algebra to mark",
    "code": "code has to be run",
    "text": "a written answer is marked by staff",
}


class Unfaithful(Exception):
    """The error for a part that the LMS would not mark as betahat does. The message says why."""


@dataclass(frozen=True, slots=True)
class AnswerInterval:
    """The answers within `margin` of `centre`, both ends included."""

    centre: Rational
    margin: Rational

    @staticmethod
    def around(key: Rational, rule: Rule) -> "AnswerInterval":
        margin = rule.tolerance or Fraction(1, 2) / Fraction(10) ** rule.last_place(key)
        return AnswerInterval(rounding.rounded(key, rounding.places_for_figures(key, _FLOAT_FIGURES)), margin)


@dataclass(frozen=True, slots=True)
class QuizMistake:
    """A listed mistake as an LMS takes it: the answers that match, their credit and their feedback."""

    interval: AnswerInterval
    credit: Fraction
    feedback: Text


@dataclass(frozen=True, slots=True)
class NumberBox:
    """A box for one number. `name` tells it from the other entries of a vector or a matrix."""

    name: str
    right: AnswerInterval
    is_exact: bool
    slips: tuple[QuizMistake, ...] = ()


@dataclass(frozen=True, slots=True)
class NumberBoxes:
    """A number, vector or matrix as rows of boxes."""

    rows: tuple[tuple[NumberBox, ...], ...]
    instruction: str

    @property
    def boxes(self) -> list[NumberBox]:
        return [box for row in self.rows for box in row]


@dataclass(frozen=True, slots=True)
class QuizOption:
    """One option of a choice in a quiz."""

    text: Text
    is_right: bool
    feedback: Text


@dataclass(frozen=True, slots=True)
class ChoiceField:
    """A choice as an LMS sets it."""

    options: tuple[QuizOption, ...]
    multiple: bool

    @property
    def right(self) -> int:
        return sum(option.is_right for option in self.options)

    @property
    def wrong(self) -> int:
        return len(self.options) - self.right

    @property
    def instruction(self) -> str:
        return "Tick every right option. A wrong one costs marks." if self.multiple else "Choose one."


Field = NumberBoxes | ChoiceField


def decimal(value: Rational) -> str:
    """A number in full, with no exponent or fraction bar: Moodle would import 7/5 as 7."""
    return rounding.fixed(value, min(rounding.places(value), rounding.places_for_figures(value, 2 * _FLOAT_FIGURES)))


def field_of(variant: Variant, name: str) -> Field:
    """The field in which an LMS takes the answer to a part. Raises `Unfaithful`."""
    question = variant.questions.get(name)
    if isinstance(question, ChoiceQuestion):
        return _choice(question)
    if isinstance(question, NumericQuestion):
        return _numbers(question)
    kind = variant.parts[name].type
    raise Unfaithful(_WHY_NOT.get(kind, f"an LMS has no question of the type `{kind}`"))


def _choice(question: ChoiceQuestion) -> ChoiceField:
    options = (
        QuizOption(text, i in question.right, option.feedback.fill(question.scope) if option.feedback else Text(""))
        for i, (text, option) in enumerate(zip(question.texts, question.options, strict=True))
    )
    return ChoiceField(tuple(options), question.part.multiple)


def _numbers(question: NumericQuestion) -> NumberBoxes:
    if question.part.accept:
        raise Unfaithful("it has many right answers (`accept`)")
    rule, form, size = question.rule, question.form, shape(question.target)
    if isinstance(rule, PValueRule):
        rule = rule.stated or Rule(places=3)  # an LMS cannot read a bound, so the box asks for a plain decimal
    slips = () if size else tuple(_slips(question, rule))
    names = _entry_names(size, form.labels)
    boxes = [_box(name, key, rule, slips) for name, key in zip(names, entries(question.target), strict=True)]
    width = size[1] if len(size) == 2 else 1
    sentences = (
        f"Answer in {form.unit}." if form.unit else "",
        rule.instruction,
        f"Type {'each entry as ' * bool(size)}a decimal number alone, not a fraction.",
    )
    rows = tuple(tuple(boxes[start : start + width]) for start in range(0, len(boxes), width))
    return NumberBoxes(rows, " ".join(filter(None, sentences)))


def _entry_names(size: tuple[int, ...], labels: tuple[str, ...]) -> list[str]:
    if len(size) == 2:
        return [f"row {i + 1}, column {j + 1}" for i in range(size[0]) for j in range(size[1])]
    if len(size) == 1:
        return list(labels) if len(labels) == size[0] else [f"entry {i + 1}" for i in range(size[0])]
    return [""]


def _box(name: str, key: Rational, rule: Rule, slips: tuple[QuizMistake, ...]) -> NumberBox:
    right, is_exact = AnswerInterval.around(key, rule), rule.is_exact or bool(rule.figures and not key)
    if is_exact and rounding.places(key) > min(NOISE_FIGURES, rule.last_place(key)):
        raise Unfaithful("its key cannot be typed exactly as a short decimal. Give it `places` or `figures`")
    if max(key, -key, 1) >= (1 if is_exact else right.margin) * 10**NOISE_FIGURES:
        raise Unfaithful("it needs more figures than floating point can be trusted with")
    return NumberBox(name, right, is_exact, slips)


def _slips(question: NumericQuestion, rule: Rule) -> Iterator[QuizMistake]:
    """A part's listed mistakes, the most generous first, as an LMS takes the first that matches."""
    for mistake in sorted(question.mistakes(), key=lambda mistake: -mistake.credit):
        wrong = approximate(question.evaluate(mistake.key))
        interval = AnswerInterval.around(wrong, rule.for_mistake(wrong))
        yield QuizMistake(interval, mistake.credit, mistake.feedback.fill(question.scope))
