"""Answers that are a number, a vector or a matrix."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import repeat
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from grader.answers import accepting, diagnoses, numeric_text, p_values, slips
from grader.answers.labels import Label, counted_by, filled
from grader.answers.question import (
    FULL,
    NONE,
    Decimal,
    Form,
    Frozen,
    Irreconcilable,
    KeyedQuestion,
    Medium,
    Obstacle,
    Reading,
    Remark,
)
from grader.answers.reading import UnreadableAnswer
from grader.answers.reading.entries import SHAPE, roles
from grader.answers.rule import EXACT, MOST_PLACES, THREE_FIGURES, Rule
from grader.errors import UserError
from grader.lazy import cached_property
from grader.maths import printing, rounding
from grader.maths.values import (
    Rational,
    Value,
    approximate,
    describe,
    each,
    entries,
    is_matrix,
    shape,
)
from grader.spec.expression import EvaluationError, Expression
from grader.spec.fields import (
    Condition,
    Distance,
    OneOrMore,
    Prose,
)
from grader.spec.parts import KeyedPart
from grader.spec.scope import Scope
from grader.spec.template import Template

_RATIONAL = frozenset({int, Fraction})
_DIMENSIONS = {"number": 0, "vector": 1, "matrix": 2}
_TOO_SMALL, _MOST_DIGITS = Fraction(1, 10**15), 17
EMPTY_CELL = "□"
"""What the web app's grid writes for a cell that is left empty, so that the matrix keeps its size."""
_HOW_TO_TYPE = {"number": "", "vector": "Type it as [a, b, …].", "matrix": "Type it row by row, as [a b; c d]."}


class NumericPart(KeyedPart):
    """A part that asks for a number, a vector or a matrix."""

    type: Literal["number", "vector", "matrix"]
    places: int | None = Field(None, ge=0, le=30, description="Accept the key rounded to so many decimal places.")
    figures: int | None = Field(None, ge=1, le=30, description="Accept the key rounded to so many figures.")
    tolerance: Distance | None = Field(None, description="Accept anything this near to the key.")
    exact: bool = Field(False, description="Ask for the exact value, though it has more than 4 places.")
    unit: Prose | None = None
    accept: Condition | None = Field(None, description="A condition on `answer`, where many answers are right.")
    labels: Annotated[tuple[Label, ...], OneOrMore] = Field(
        (), description="A name for each entry of a vector, or a list of names of which the first is printed."
    )
    p_value: bool | None = Field(None, description="Take it as software prints it; by default if the key is so named.")
    partial: Literal["entries"] | None = Field(None, description="Give credit for each right entry.")

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if sum(rule is not None for rule in (self.places, self.figures, self.tolerance)) + self.exact > 1:
            raise ValueError("give at most one of places, figures, tolerance and exact")
        if self.labels and self.type != "vector":
            raise ValueError("only a vector has labels")
        return self

    def shown(self) -> Iterator[Template]:
        yield from filter(None, (self.ask, self.unit, *(names[0] for names in self.labels)))

    def texts(self) -> Iterator[Template]:
        yield from super().texts()
        yield from (alias for names in self.labels for alias in names[1:])

    def deciding(self) -> Iterator[Expression]:
        yield from filter(None, (self.key, self.accept))

    def extra_names(self, expression: Expression) -> set[str]:
        return {"answer"} if expression == self.accept else set()


class NumericQuestion(KeyedQuestion[NumericPart]):
    """A numeric part on one draw. An answer may meet the spec's rule, or the `issued` one that the sheet stated."""

    part_class = NumericPart

    def __init__(self, part: NumericPart, scope: Scope, issued: Rule | None = None) -> None:
        super().__init__(part, scope)
        self.is_p_value = p_values.is_p_value(part.key, scope.spec) if part.p_value is None else part.p_value
        kind = p_values.PValueRule if self.is_p_value and not part.exact else Rule
        self.rule = kind(part.places, part.figures, part.tolerance)
        self.rules: tuple[Rule, ...] = (self.rule,) if issued in (None, self.rule) else (self.rule, kind(*issued or ()))

    def freeze(self) -> Frozen:
        rule, form = self.rule, self.form
        kept = {
            "places": rule.places,
            "figures": rule.figures,
            "tolerance": None if rule.tolerance is None else str(rule.tolerance),
            "labels": list(form.labels) or None,
            "unit": form.unit or None,
        }
        return {field: value for field, value in kept.items() if value is not None}

    @classmethod
    def thaw(cls, name: str, part: NumericPart, scope: Scope, issued: Frozen) -> Self:
        """The part as it was issued, read with the unit and labels of its sheet even if they were since reworded."""
        tolerance = Fraction(issued["tolerance"]) if "tolerance" in issued else None
        question = cls(part, scope, Rule(issued.get("places"), issued.get("figures"), tolerance))
        today = question.form
        labels = tuple(issued.get("labels", today.labels))
        if any(label in labels and labels[i : i + 1] != (label,) for i, label in enumerate(today.labels)):
            raise Irreconcilable(f"the labels of part '{name}' were issued as {', '.join(labels)}.", part.place)
        aliases = today.aliases if len(labels) == len(today.labels) else ()
        if labels != today.labels and len(labels) == len(today.labels):
            aliases = tuple(
                (label, *others) for label, others in zip(today.labels, aliases or repeat(()), strict=False)
            )
        question.form = today._replace(labels=labels, aliases=aliases, unit=issued.get("unit", today.unit))
        return question

    @staticmethod
    def read(form: Form, text: str, decimal: Decimal) -> Reading:
        if form.type == "matrix" and EMPTY_CELL in text:
            rows = text.partition(EMPTY_CELL)[0].split("\n")
            column = rows[-1].count("\t") + 1
            raise UnreadableAnswer(f"The cell in row {len(rows)}, column {column} is empty.")
        return numeric_text.read(form, text, decimal)

    @cached_property
    def form(self) -> Form:
        part, names = self.part, filled(self.part.labels, self.scope)
        if part.type == "vector" and not names:
            names = [(name,) for name in part.key.entry_names(self.scope)]
        return Form(
            part.type,
            str(part.unit.fill(self.scope)) if part.unit else "",
            tuple(each[0] for each in names),
            aliases=tuple(each[1:] for each in names) if any(each[1:] for each in names) else (),
            counts=counted_by(part.ask) if part.type == "number" else "",
            thousandths=all(rule.asks_for_thousandths for rule in self.rules),
            p_value=self.is_p_value,
        )

    @cached_property
    def key(self) -> str:
        return printing.typed(each(self.written, self.value))

    @property
    def key_in_words(self) -> str:
        return "0.000" if self.form.p_value and not shape(self.target) and self.matches(0) else self.key

    def written(self, entry: Value) -> str:
        """One entry as a student who follows the directions would type it."""
        exact = self.rule.is_exact or self.part.accept
        return numeric_text.exactly(entry) if exact else self.rule.written(approximate(entry))

    def directions(self, medium: Medium) -> str:
        form, rule = self.form, self.rules[-1]
        verb, layout = ("Write", "") if medium == "paper" else ("Type", _HOW_TO_TYPE[form.type])
        precision = rule.instruction
        if rule.is_exact and self.part.exact:
            precision = "Give the exact value, such as a fraction."
        elif rule.is_exact and self._is_count():
            precision = "Give whole numbers." if form.labels else "Give a whole number."
        sentences = (
            f"Answer in {form.unit}." if form.unit else "",
            f"{verb} it as [{', '.join(form.labels)}]." if form.labels else layout,
            precision,
        )
        return " ".join(filter(None, sentences))

    def _is_count(self) -> bool:
        with suppress(UserError):  # directions are needed even where an edit has left the key with no value
            asks_for_one = self.form.counts or roles(self.form.labels) == SHAPE
            return bool(asks_for_one) and all(type(entry) is int for entry in entries(self.target))
        return False

    def evaluate(self, key: Expression) -> Value:
        value = key(self.scope)
        if type(value) in _RATIONAL and self.part.type == "number":
            return value
        if type(value) is tuple and value and self.part.type == "vector" and _RATIONAL.issuperset(map(type, value)):
            return value
        size = shape(value)
        if self.part.type == "vector" and len(size) == 2 and 1 in size:
            value = tuple(entries(value))
            size = shape(value)
        # A mistake may have another shape than the key, such as XX' for X'X, but it is still of the same type.
        if len(size) != _DIMENSIONS[self.part.type] or 0 in size or (len(size) == 2 and not is_matrix(value)):
            raise EvaluationError(f"`{key.source}` should be a {self.part.type}, not {describe(value)}.", key.place)
        try:
            _approximated(value)
        except (TypeError, ValueError, ArithmeticError) as error:
            raise key.failure(error) from error
        return each(int, value) if type(next(entries(value))) is bool and set(entries(value)) <= {0, 1} else value

    @cached_property
    def target(self) -> Value:
        """The key in rationals."""
        return _approximated(self.value)

    def matches(self, answer: Value) -> bool:
        return any(_near(answer, self.target, rule) for rule in self.rules)

    def credit(self, answer: Value) -> Fraction:
        if self.matches(answer) or self._accepted(answer):
            return FULL
        if self.part.partial and shape(answer) == shape(self.target):
            pairs = list(zip(entries(answer), entries(self.target), strict=True))
            return Fraction(sum(any(rule.accepts(a, k) for rule in self.rules) for a, k in pairs), len(pairs))
        return NONE

    def _accepted(self, answer: Value) -> bool:
        accept = self.part.accept
        return accept is not None and accepting.admits(accept, self.scope, answer, self.value, self.rules[-1])

    def is_mistake(self, answer: Value, wrong: Value) -> bool:
        wrong = _approximated(wrong)
        return any(_near(answer, wrong, rule.for_mistake(wrong)) for rule in self.rules)

    def would_pass(self, wrong: Value) -> bool:
        wrong = _approximated(wrong)
        if _near(wrong, self.target, self.rule) or self._accepted(wrong):
            return True
        return not self.rule.is_exact and _near(each(self._as_told, wrong), self.target, self.rule)

    def _as_told(self, entry: Rational) -> Rational:
        return rounding.rounded(entry, self.rule.digits(entry) or 0)

    def diagnosis(self, answer: Value) -> Remark | None:
        if isinstance(answer, p_values.Below):
            return Remark(("The p-value is not as small as that.",), "Bound too small")
        return diagnoses.of_numbers(answer, self.target, self.matches, self.rules[-1], one_key=not self.part.accept)

    def misrounding(self, answer: Value) -> Remark | None:
        return diagnoses.of_rounding(answer, self.target, self.rules[-1])

    def departure(self, answer: Value) -> slips.Departure:
        return slips.of_numbers(answer, self.target, self.rules[-1].accepts, self.written)

    def following(self, scope: Scope) -> Self | None:
        followed = type(self)(self.part, scope)
        if self.part.accept or followed.target == self.target:
            return None
        followed.rules = tuple(THREE_FIGURES if rule.is_exact else rule for rule in self.rules)
        return followed

    def carried(self, answer: Value) -> tuple[str, Value] | None:
        name = self.variable
        if (
            isinstance(answer, p_values.Below)
            or not name
            or shape(answer) != shape(self.value)
            or self._rounds_to_zero(answer)
        ):
            return None
        if _near(answer, self.target, EXACT):
            return name, self.scope[name]
        layout = shape(self.scope[name])
        if layout != shape(answer):
            answer = (answer,) if layout[0] == 1 else tuple((entry,) for entry in answer)
        return name, answer

    def _rounds_to_zero(self, answer: Value) -> bool:
        return all(self.rule.accepts(entry, 0) for entry in entries(answer))

    def faults(self) -> Iterator[Obstacle]:
        part, numbers = self.part, list(entries(self.target))
        if not (self.is_p_value or part.accept) and (trouble := self._untypable()):
            yield Obstacle(trouble, part.key.place)
        if not (self.is_p_value or self.rule.is_exact) and any(x and self.rule.accepts(0, x) for x in numbers):
            key = printing.typed(each(lambda entry: printing.significant(entry, 4), self.target))
            yield Obstacle(f"the rounding rule is so loose that 0 passes for the key {key}", part.key.place)
        if self.form.labels and len(self.form.labels) != len(numbers):
            yield Obstacle(
                f"the key has {len(numbers)} entries and `labels` {len(self.form.labels)}",
                part.labels[0][0].place if part.labels else part.key.place,
            )
        if part.accept:
            try:
                if not accepting.holds(part.accept, self.scope, self.value):
                    yield Obstacle(f"the key {self.key} does not meet `accept`", part.accept.place)
            except UserError as error:
                yield Obstacle(error.message.rstrip("."), part.accept.place)

    def _untypable(self) -> str | None:
        """Why nobody could be expected to type the key."""
        if self.rule.is_exact and not self.part.exact and max(map(rounding.places, entries(self.value))) > MOST_PLACES:
            mend = "Add `places`, `figures` or `tolerance`; say `exact: true`; or `require` a shorter key"
            return f"the key {self.key} has more than {MOST_PLACES} places. {mend}"
        for entry, number in zip(entries(self.value), entries(self.target), strict=True):
            if 0 < abs(number) < _TOO_SMALL:
                mend = "If it is a p-value, say `p_value: true`; otherwise change its units"
                return f"nobody could type the key {printing.significant(number, 3)}, which is all but 0. {mend}"
            if (digits := len(re.sub(r"\D", "", self.written(entry)).strip("0"))) > _MOST_DIGITS:
                return f"nobody could type the key, which has {digits} digits. Ask for fewer `places` or `figures`"
        return None


def matrix_cells(form: Form, text: str, decimal: Decimal = "point") -> list[list[str]]:
    """A typed matrix as rows of cell texts, for a grid. Raises `UnreadableAnswer`.

    Joined by tabs and line ends, the cells are read as the same matrix.
    """
    rows = NumericQuestion.read(form, text.strip(), decimal).value
    return [[numeric_text.as_decimal(entry) or str(entry) for entry in row] for row in rows]


def _near(answer: Value, key: Value, rule: Rule) -> bool:
    if type(key) is not tuple:
        return rule.accepts(answer, key)
    return len(answer) == len(key) and all(map(_near, answer, key, repeat(rule)))


def _approximated(value: Value) -> Value:
    if type(value) is not tuple:
        return value if type(value) in _RATIONAL else approximate(value)
    return value if _RATIONAL.issuperset(map(type, value)) else tuple(map(_approximated, value))
