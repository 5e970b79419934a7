"""What numeric and expression questions share: a key and listed mistakes that are expressions."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import TypeVar

from grader.answers.question import Obstacle, Question, Remark
from grader.lazy import cached_property
from grader.maths.text import Text
from grader.maths.values import Value
from grader.spec.expression import Expression
from grader.spec.parts import KeyedPart, Mistake

K = TypeVar("K", bound=KeyedPart)


class KeyedQuestion(Question[K]):
    """A question whose key and mistakes are expressions."""

    @cached_property
    def value(self) -> Value:
        return self.evaluate(self.part.key)

    @property
    def variable(self) -> str | None:
        """The variable that the part asks for."""
        name = self.part.key.name
        return name if name in self.scope.spec.variables else None

    @abstractmethod
    def evaluate(self, key: Expression) -> Value:
        """The value of a key or a mistake, checked to be of this question's type."""

    @abstractmethod
    def is_mistake(self, answer: Value, wrong: Value) -> bool:
        """Whether the answer is the one to which a mistake leads."""

    @abstractmethod
    def would_pass(self, wrong: Value) -> bool:
        """Whether a student who made this mistake would be marked right."""

    def mistakes(self) -> list[Mistake]:
        """The listed mistakes that apply to this draw."""
        return [mistake for mistake in self.part.mistakes if not mistake.when or mistake.when.holds(self.scope)]

    def feedback_texts(self) -> Iterator[Text]:
        return (mistake.feedback.fill(self.scope) for mistake in self.mistakes())

    def cases_met(self) -> Iterator[Expression]:
        return (mistake.key for mistake in self.mistakes())

    def listed(self, answer: Value) -> Remark | None:
        made = [mistake for mistake in self.mistakes() if self.is_mistake(answer, self.evaluate(mistake.key))]
        if not made:
            return None
        best = max(made, key=lambda mistake: mistake.credit)
        return Remark((best.feedback.fill(self.scope),), best.name or best.feedback.summary, best.credit)

    def obstacle(self) -> Obstacle | None:
        self.value  # noqa: B018  # an undefined key is a fault whether or not there are mistakes
        for mistake in self.mistakes():
            if self.would_pass(self.evaluate(mistake.key)):
                return equals_the_key(mistake.key)
        return None


def equals_the_key(wrong: Expression) -> Obstacle:
    """The obstacle of a draw on which this mistake would be marked right."""
    return Obstacle(f"the mistake `{wrong.source}` equals the key", wrong.place)
