"""Answers that are a number, a vector or a matrix."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import repeat
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from grader.answers import accepting, diagnoses, numeric_faults, numeric_text, p_values, slips
from grader.answers.keyed import KeyedQuestion
from grader.answers.labels import Label, counted_by, filled
from grader.answers.numeric_values import is_near, of_type
from grader.answers.question import (
    FULL,
    NONE,
    Form,
    Frozen,
    Irreconcilable,
    Medium,
    Obstacle,
    Remark,
)
from grader.answers.reading.entries import SHAPE, roles
from grader.answers.rule import EXACT, THREE_FIGURES, Rule
from grader.errors import UserError
from grader.lazy import cached_property
from grader.maths import printing, rounding
from grader.maths.values import Rational, Value, approximate, each, entries, shape
from grader.spec.expression import Expression
from grader.spec.fields import Condition, Distance, OneOrMore, Prose
from grader.spec.parts import KeyedPart
from grader.spec.scope import Scope
from grader.spec.template import Template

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

    @cached_property
    def rule(self) -> Rule:
        return Rule(self.places, self.figures, self.tolerance)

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
        self.rule = p_values.PValueRule(*part.rule) if self.is_p_value and not part.exact else part.rule
        self.rules: tuple[Rule, ...] = (self.rule,)
        if issued is not None and issued != self.rule:
            self.rules += (type(self.rule)(*issued),)

    def freeze(self) -> Frozen:
        (places, figures, tolerance), form = self.rule, self.form
        kept = {
            "places": places,
            "figures": figures,
            "tolerance": None if tolerance is None else str(tolerance),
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
        unit = issued.get("unit", today.unit)
        if labels == today.labels and unit == today.unit:
            return question
        if any(label in labels and labels[i : i + 1] != (label,) for i, label in enumerate(today.labels)):
            raise Irreconcilable(f"the labels of part '{name}' were issued as {', '.join(labels)}.", part.place)
        aliases = today.aliases if len(labels) == len(today.labels) else ()
        if labels != today.labels and len(labels) == len(today.labels):
            aliases = tuple(
                (label, *others) for label, others in zip(today.labels, aliases or repeat(()), strict=False)
            )
        question.form = today._replace(labels=labels, aliases=aliases, unit=unit)
        return question

    read = staticmethod(numeric_text.read)

    @cached_property
    def form(self) -> Form:
        part, (labels, aliases) = self.part, self._entry_names()
        unit = str(part.unit.fill(self.scope)) if part.unit else ""
        counts = counted_by(part.ask) if part.type == "number" else ""
        thousandths = self.rule.asks_for_thousandths and self.rules[-1].asks_for_thousandths
        return Form(
            part.type, unit, labels, aliases=aliases, counts=counts, thousandths=thousandths, p_value=self.is_p_value
        )

    def _entry_names(self) -> tuple[tuple[str, ...], tuple[tuple[str, ...], ...]]:
        """Each entry's label and, if any entry has them, its other names."""
        if self.part.type != "vector":
            return (), ()
        if not (names := filled(self.part.labels, self.scope)):
            return self.part.key.entry_names(self.scope), ()
        aliases = tuple([each[1:] for each in names])
        return tuple([each[0] for each in names]), aliases if any(aliases) else ()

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
        if self.form.counts or (self.form.labels and roles(self.form.labels) == SHAPE):
            with suppress(UserError):  # directions are needed even where an edit has left the key with no value
                return all(type(entry) is int for entry in entries(self.target))
        return False

    def evaluate(self, key: Expression) -> Value:
        return of_type(self.part.type, key(self.scope), key)

    @cached_property
    def target(self) -> Value:
        """The key in rationals."""
        return each(approximate, self.value)

    def matches(self, answer: Value) -> bool:
        return any(is_near(answer, self.target, rule) for rule in self.rules)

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
        wrong = each(approximate, wrong)
        return any(is_near(answer, wrong, rule.for_mistake(wrong)) for rule in self.rules)

    def would_pass(self, wrong: Value) -> bool:
        wrong = each(approximate, wrong)
        if is_near(wrong, self.target, self.rule) or self._accepted(wrong):
            return True
        return not self.rule.is_exact and is_near(each(self._as_told, wrong), self.target, self.rule)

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
        if is_near(answer, self.target, EXACT):
            return name, self.scope[name]
        layout = shape(self.scope[name])
        if layout != shape(answer):
            answer = (answer,) if layout[0] == 1 else tuple((entry,) for entry in answer)
        return name, answer

    def _rounds_to_zero(self, answer: Value) -> bool:
        return all(self.rule.accepts(entry, 0) for entry in entries(answer))

    def faults(self) -> Iterator[Obstacle]:
        part, key, labels = self.part, self.value, self.form.labels
        troubles = []
        if not (self.is_p_value or part.accept):
            if self.rule.is_exact and not part.exact:
                troubles.append(numeric_faults.too_many_places(key, self.written))
            troubles.append(numeric_faults.untypable(key, self.written))
        if not self.is_p_value:
            troubles.append(numeric_faults.too_loose(key, self.rule))
        yield from (Obstacle(trouble, part.key.place) for trouble in troubles if trouble)
        if labels and len(labels) != len(key):
            place = part.labels[0][0].place if part.labels else part.key.place
            yield Obstacle(f"the key has {len(key)} entries and `labels` {len(labels)}", place)
        if part.accept:
            try:
                if not accepting.holds(part.accept, self.scope, self.value):
                    yield Obstacle(f"the key {self.key} does not meet `accept`", part.accept.place)
            except UserError as error:
                yield Obstacle(error.message.rstrip("."), part.accept.place)
