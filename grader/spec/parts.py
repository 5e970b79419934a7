"""What the parts of an exercise have in common. Each type of answer, in `grader.answers`, adds its own fields."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import cached_property
from typing import Annotated

from pydantic import Field

from grader.errors import Place, UserError, suggestion
from grader.spec.expression import Expression
from grader.spec.fields import Condition, Formula, Number, OneOrMore, Prose, Share
from grader.spec.template import Template
from grader.spec.yamlfile import YamlModel

Symbols = Annotated[tuple[Annotated[str, Field(pattern=r"^[^\W\d]\w*$")], ...], OneOrMore]


class Mistake(YamlModel):
    """A wrong answer that the author foresaw, and what to say about it."""

    key: Formula = Field(description="The wrong answer to which the mistake leads.")
    feedback: Prose = Field(description="What a student who gives it is told.")
    credit: Share = Field(Fraction(0), description="The share of the points that it earns.")
    when: Condition | None = Field(None, description="The draws on which the mistake makes sense.")
    name: str = Field("", description="What the staff report calls it; the feedback by default.")


class Part(YamlModel):
    """One question of an exercise, as its spec gives it."""

    type: str
    ask: Prose = Field(description="The question.")
    points: Number = Fraction(1)

    @property
    def place(self) -> Place:
        return self.ask.place

    def shown(self) -> Iterator[Template]:
        """The texts that every sheet prints."""
        yield self.ask

    @cached_property
    def printed(self) -> tuple[Expression, ...]:
        return tuple(expression for text in self.shown() for expression in text.expressions)

    def texts(self) -> Iterator[Template]:
        yield from self.shown()

    def deciding(self) -> Iterator[Expression]:
        """The expressions that decide what is right."""
        yield from ()

    def wrong_keys(self) -> Iterator[Expression]:
        """The answers to which the listed mistakes lead."""
        yield from ()

    def right_conditions(self) -> Iterator[Expression]:
        """The conditions under which options are right, leaving out those that are plain true or false."""
        yield from ()

    def expressions(self) -> Iterator[Expression]:
        yield from self.deciding()
        for text in self.texts():
            yield from text.expressions

    @property
    def own_symbols(self) -> tuple[str, ...]:
        """The names that stay symbols in this part alone."""
        return ()

    def extra_names(self, expression: Expression) -> set[str]:
        """The names, beyond the spec's own, that one of this part's expressions may use."""
        return set()

    def check(self, name: str, known: Collection[str], symbols: Collection[str]) -> None:
        """Raise `UserError` if the part does not fit an exercise with these `known` names and `symbols`."""


class TypedPart(Part):
    """A part whose answer the student types or picks."""

    follow_through: Share | None = Field(None, description="The share earned by following on from a wrong answer.")


class KeyedPart(TypedPart):
    """A part whose right answer and mistakes are expressions."""

    key: Formula = Field(description="The right answer; by default the variable with the part's name.")
    mistakes: tuple[Mistake, ...] = ()

    def texts(self) -> Iterator[Template]:
        yield from self.shown()
        yield from (mistake.feedback for mistake in self.mistakes)

    def deciding(self) -> Iterator[Expression]:
        yield self.key

    def wrong_keys(self) -> Iterator[Expression]:
        return (mistake.key for mistake in self.mistakes)

    def expressions(self) -> Iterator[Expression]:
        yield from super().expressions()
        for mistake in self.mistakes:
            yield from filter(None, (mistake.key, mistake.when))

    def check(self, name: str, known: Collection[str], symbols: Collection[str]) -> None:
        if self.key.name == name and name not in known:
            mend = suggestion(name, known) or " Add `key:`."
            raise UserError(f"part '{name}' has no key, and there is no variable '{name}'.{mend}", self.key.place)
