"""Follow-through: marking a part against the key that a student's own earlier answers lead to."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from grader.answers.question import FULL, Question
from grader.answers.slips import Departure
from grader.errors import UserError
from grader.maths.values import Value
from grader.spec.scope import Supposing

MOST_UNEXPLAINED = 1
"""With more wrong answers than this that nothing explains, the work is more than a slip."""


@dataclass(frozen=True, slots=True)
class _OwnValue:
    """A student's value for a variable. `accepted`: it was right, or rounded as told. `derived`: it followed."""

    value: Value
    accepted: bool
    derived: bool


@dataclass(frozen=True, slots=True)
class FollowedKey:
    """A question worked out from a student's own values. `fair`: all of those values were accepted."""

    question: Question[Any]
    fair: bool

    @property
    def share(self) -> Fraction:
        """What a match earns."""
        own = self.question.part.follow_through
        return FULL if self.fair else self.question.scope.spec.follow_through if own is None else own


@dataclass(slots=True)
class Working:
    """What a student has answered so far in one exercise, as far as later parts may follow from it."""

    values: dict[str, _OwnValue] = field(default_factory=dict)
    unexplained: int = 0
    has_right_value: bool = False

    def add(self, question: Question[Any], answer: Value, *, accepted: bool, derived: bool, explained: bool) -> None:
        """Note an answer. A wrong one is `explained` if it follows, is a listed mistake or has a diagnosis.

        Junk is not followed. Nor is a list unrelated to its key, unless a right value shows work on this sheet.
        """
        if not (carried := question.carried(answer)):
            return
        name, value = carried
        self.has_right_value |= accepted
        if not (accepted or explained):
            self.unexplained += 1
            departure = question.departure(answer)
            if departure is Departure.JUNK or (departure is Departure.UNRELATED and not self.has_right_value):
                return
        self.values[name] = _OwnValue(value, accepted, derived)

    def keys_for(self, question: Question[Any]) -> Iterator[FollowedKey]:
        """The other keys to which the working leads. A student may carry what they wrote, or its unrounded value."""
        spec, scope = question.scope.spec, question.scope
        names = [name for expression in question.part.deciding() for name in expression.names]
        unrounded = {
            name: replace(own, value=scope[name]) if own.accepted else own
            for name, own in self.values.items()
            if not own.derived
        }
        for values in (self.values,) if unrounded == self.values else (self.values, unrounded):
            used = {name: values[name] for name in spec.reach(names, spec.givens | values.keys()) & values.keys()}
            fair = all(own.accepted for own in used.values())
            if all(own.value == scope[name] for name, own in used.items()):
                continue
            if fair or self.unexplained <= MOST_UNEXPLAINED:
                with suppress(UserError):
                    if followed := question.following(Supposing(scope, {name: used[name].value for name in used})):
                        yield FollowedKey(followed, fair)
