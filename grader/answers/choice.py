"""Answers that pick one or several options."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from fractions import Fraction
from string import ascii_uppercase as LETTERS
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from grader.answers.question import (
    FULL,
    NONE,
    Decimal,
    Form,
    Frozen,
    Irreconcilable,
    Medium,
    Obstacle,
    Question,
    Reading,
    Remark,
    Shuffler,
)
from grader.answers.reading import UnreadableAnswer
from grader.lazy import cached_property
from grader.maths.text import Text
from grader.maths.values import Value
from grader.spec.expression import EvaluationError, Expression
from grader.spec.fields import Condition, Prose
from grader.spec.functions.draws import shuffle
from grader.spec.parts import TypedPart
from grader.spec.scope import Scope
from grader.spec.template import Template
from grader.spec.yamlfile import YamlModel

_LEAD = re.compile(r"^(?:the )?(?:answers?|options?|choices?)(?: is| are)?\W+")
_LETTER_AND_TEXT = re.compile(r"[(\[]?([a-z])(?:[).:\]]+ ?| - | (?=\())(.+)", re.DOTALL)
_BETWEEN_LETTERS = re.compile(r"(?:\band\b|[\s,;&+.()\[\]{}'\"*])+")
_LONGEST = 2000
_DIRECTIONS = {
    "typed": ("Give one letter.", "Give the letter of"),
    "web": ("Choose one.", "Tick"),
    "paper": ("Choose one.", "Choose"),
}


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).replace("−", "-").casefold().split()).rstrip(".")


def _picked(text: str, options: list[str], multiple: bool) -> list[int] | None:
    """The places of the options that a folded answer names: by letters, by their words, or by both."""
    letters = LETTERS[: len(options)].lower()
    words = [word for word in _BETWEEN_LETTERS.split(text) if word]
    if words and all(len(word) == 1 and word in letters for word in words) and (len(words) == 1 or text not in options):
        return [letters.index(word) for word in words]
    if options.count(text) == 1:
        return [options.index(text)]
    if (both := _LETTER_AND_TEXT.fullmatch(text)) and both[1] in letters:
        index = letters.index(both[1])
        return [index] if options[index] in (both[2], both[2][1:-1]) else None
    names = [name.strip() for name in re.split(r"[,;\n]|\band\b", text) if name.strip()]
    if names and all(options.count(name) == 1 for name in names):
        return [options.index(name) for name in names]
    if multiple and set(text) <= set(letters) and len(set(text)) == len(text):
        return [letters.index(letter) for letter in text]
    return None


class Option(YamlModel):
    """One option of a choice, as its spec gives it."""

    text: Prose
    correct: Condition | None = Field(None, description="true, false or a condition.")
    feedback: Prose | None = Field(None, description="What a student who picks it is told.")
    when: Condition | None = Field(None, description="The draws on which the option is offered.")

    @model_validator(mode="before")
    @classmethod
    def _text_alone(cls, node: Any) -> Any:
        return {"text": node} if isinstance(node, str) else node


class ChoicePart(TypedPart):
    """A part that offers options."""

    type: Literal["choice"]
    options: tuple[Option, ...] = Field(min_length=2, max_length=26)
    multiple: bool = Field(False, description="Ask for every right option.")
    shuffle: bool = True

    def texts(self) -> Iterator[Template]:
        yield self.ask
        for option in self.options:
            yield from filter(None, (option.text, option.feedback))

    def deciding(self) -> Iterator[Expression]:
        yield from (option.correct for option in self.options if option.correct)

    def right_conditions(self) -> Iterator[Expression]:
        return (condition for condition in self.deciding() if condition.names)

    def expressions(self) -> Iterator[Expression]:
        yield from super().expressions()
        yield from (option.when for option in self.options if option.when)


class ChoiceQuestion(Question[ChoicePart]):
    """A choice on one draw. `order` holds the position in the spec of the option under each letter."""

    part_class = ChoicePart

    def __init__(self, part: ChoicePart, scope: Scope, order: Sequence[int]) -> None:
        super().__init__(part, scope)
        self.order = tuple(order)
        self.options = [part.options[index] for index in order]

    @classmethod
    def draw(cls, part: ChoicePart, scope: Scope, below: Shuffler) -> Self:
        order = tuple([i for i, option in enumerate(part.options) if not option.when or option.when.holds(scope)])
        return cls(part, scope, shuffle(order, _below=below) if part.shuffle and order else order)

    def freeze(self) -> Frozen:
        shown = zip(self.order, self.form.options, strict=True)
        return {"options": [list(pair) for pair in shown], "multiple": self.part.multiple}

    @classmethod
    def thaw(cls, name: str, part: ChoicePart, scope: Scope, issued: Frozen) -> Self:
        if part.multiple != issued["multiple"]:
            raise Irreconcilable(f"`multiple` of part '{name}' is not as it was issued.", part.place)
        return cls(part, scope, [index for index, _ in issued["options"]])

    def shown(self) -> Iterator[Expression]:
        yield from self.part.printed
        for option in self.options:
            yield from option.text.expressions

    @property
    def offered(self) -> list[int]:
        return sorted(self.order)

    @staticmethod
    def read(form: Form, text: str, decimal: Decimal) -> Reading:
        options, folded = [_folded(option) for option in form.options], _folded(text[:_LONGEST])
        picked = _picked(folded if folded in options else _LEAD.sub("", folded), options, form.multiple)
        last = LETTERS[len(options) - 1]
        if not picked or len(text) > _LONGEST:
            how = "letters, with commas between them," if form.multiple else "one letter"
            raise UnreadableAnswer(f"This names no option. Give {how} from A to {last}.")
        if len(set(picked)) > 1 and not form.multiple:
            raise UnreadableAnswer(f"This names several options. Give one letter from A to {last}.")
        return Reading(frozenset(picked), _lettered(frozenset(picked)))

    @cached_property
    def texts(self) -> list[Text]:
        return [option.text.fill(self.scope) for option in self.options]

    @cached_property
    def form(self) -> Form:
        return Form("choice", options=tuple(map(str, self.texts)), multiple=self.part.multiple)

    @cached_property
    def right(self) -> frozenset[int]:
        return frozenset(
            i for i, option in enumerate(self.options) if option.correct and option.correct.holds(self.scope)
        )

    @property
    def key(self) -> str:
        return _lettered(self.right)

    @property
    def key_in_words(self) -> str:
        return " and ".join(sorted(self.form.options[index] for index in self.right))

    def directions(self, medium: Medium) -> str:
        one, several = _DIRECTIONS[medium]
        return f"{several} every right option. A wrong one costs marks." if self.part.multiple else one

    def feedback_texts(self) -> Iterator[Text]:
        return (option.feedback.fill(self.scope) for option in self.options if option.feedback)

    def cases_met(self) -> Iterator[Expression]:
        return filter(None, (self.options[index].correct for index in self.right))

    def credit(self, answer: Value) -> Fraction:
        if not self.right:
            raise self.no_right_option()
        if not self.part.multiple:
            return FULL if answer <= self.right else NONE
        wrong = len(self.options) - len(self.right)
        found = Fraction(len(answer & self.right), len(self.right))
        return max(NONE, found - Fraction(len(answer - self.right), wrong or 1))

    def no_right_option(self) -> EvaluationError:
        return EvaluationError("no option is right. Mark one with `correct`.", self.part.place)

    def listed(self, answer: Value) -> Remark | None:
        picked = [self.options[i] for i in sorted(answer)]
        notes: list[Text | str] = [option.feedback.fill(self.scope) for option in picked if option.feedback]
        if self.part.multiple and self.right - answer:
            notes.append("You left out a right option.")
        wrong = sorted(answer - self.right)
        if self.part.multiple and wrong:
            notes.append("You chose a wrong option.")
        return Remark(tuple(notes), f"Chose “{self._name(wrong[0])}”" if wrong else None)

    def praise(self, answer: Value) -> Remark | None:
        return self.listed(answer)

    def _name(self, index: int) -> str:
        """An option's wording without this draw's values, unless that leaves no word to know it by."""
        summary = self.options[index].text.summary
        return summary if re.search(r"\w\w", summary) else self.form.options[index]

    def following(self, scope: Scope) -> Self | None:
        followed = type(self)(self.part, scope, self.order)
        return followed if 0 < len(followed.right) < len(self.options) and followed.right != self.right else None

    def obstacle(self) -> Obstacle | None:
        seen = set()
        for option, text in zip(self.options, self.form.options, strict=True):
            if (words := " ".join(text.split())) in seen:
                return Obstacle(f"the option “{option.text.summary}” reads the same as another", self.part.place)
            seen.add(words)
        if not self.right:
            raise self.no_right_option()
        return None

    def faults(self) -> Iterator[Obstacle]:
        if len(self.options) < 2:
            yield Obstacle("fewer than two options are offered", self.part.place)
        elif len(self.right) > 1 and not self.part.multiple:
            yield Obstacle("several options are right where one is asked for. Say `multiple: true`", self.part.place)
        elif len(self.right) == len(self.options):
            yield Obstacle("every option is right, so ticking them all earns full marks", self.part.place)


def _lettered(picked: frozenset[int]) -> str:
    return ", ".join(LETTERS[index] for index in sorted(picked))
