"""What every type of answer provides. A type is one subclass, listed in `grader.answers.registry`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Self, TypeVar

from grader.answers.slips import Departure
from grader.errors import Place, UserError
from grader.maths.text import Text
from grader.maths.values import Value
from grader.spec.expression import Expression
from grader.spec.parts import Part, TypedPart
from grader.spec.scope import Scope

Decimal = Literal["point", "comma"]
Medium = Literal["typed", "web", "paper"]
"""Where an answer is given: in a file or a terminal, on a web page, or by hand."""
Frozen = dict[str, Any]
"""Plain data for the issued record."""
Shuffler = Callable[[int], int]
"""Gives a random whole number below its argument."""
NONE, FULL = Fraction(0), Fraction(1)


class Form(NamedTuple):
    """All that is needed to read an answer. It says nothing of the key, so a student may have it."""

    type: str
    unit: str = ""
    labels: tuple[str, ...] = ()
    symbols: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    multiple: bool = False
    aliases: tuple[tuple[str, ...], ...] = ()
    counts: str = ""
    thousandths: bool = False
    p_value: bool = False


class Reading(NamedTuple):
    """An answer's value, and that value written out for the student to confirm."""

    value: Value
    shown: str


@dataclass(frozen=True, slots=True)
class Remark:
    """What to say about an answer. `mistake` names it for the staff report."""

    notes: tuple[Text | str, ...]
    mistake: str | None = None
    credit: Fraction = NONE


@dataclass(frozen=True, slots=True)
class Obstacle:
    """Why a draw cannot be used."""

    what: str
    place: Place


class Irreconcilable(UserError):
    """Today's spec no longer describes what a student was given."""


D = TypeVar("D", bound=Part)


class DrawnPart(ABC, Generic[D]):
    """One part of an exercise on one draw. `part_class` holds the fields that a spec gives for its type."""

    part_class: ClassVar[type[Part]]
    marked_by_staff: ClassVar[bool] = False

    def __init__(self, part: D, scope: Scope) -> None:
        self.part = part
        self.scope = scope

    @classmethod
    def draw(cls, part: D, scope: Scope, below: Shuffler) -> Self:
        """The part on a new draw."""
        return cls(part, scope)

    def freeze(self) -> Frozen:
        """What the student was shown that the draw's variables do not decide."""
        return {}

    @classmethod
    def thaw(cls, name: str, part: D, scope: Scope, issued: Frozen) -> Self:
        """The part as it was frozen, with today's key. Raises `Irreconcilable`."""
        return cls(part, scope)

    @abstractmethod
    def directions(self, medium: Medium) -> str:
        """How to give the answer in this medium."""

    @property
    def instruction(self) -> str:
        """How to give the answer in a file or a terminal."""
        return self.directions("typed")

    @property
    def texts(self) -> Sequence[Text]:
        """The options on offer, in the order of their letters, if the part has any."""
        return ()

    def feedback_texts(self) -> Iterator[Text]:
        """All that the spec might tell a student about their answer on this draw."""
        yield from ()

    def shown(self) -> Iterator[Expression]:
        """The expressions whose values the part gives the student."""
        return iter(self.part.printed)

    @property
    def offered(self) -> list[int]:
        """The places in the spec of the options on offer, if the part has any."""
        return []

    def obstacle(self) -> Obstacle | None:
        """A reason to draw again."""
        return None

    def faults(self) -> Iterator[Obstacle]:
        """What is wrong with the spec, as this draw shows."""
        yield from ()


P = TypeVar("P", bound=TypedPart)


class Question(DrawnPart[P]):
    """A drawn part whose answer the student types or picks."""

    @staticmethod
    @abstractmethod
    def read(form: Form, text: str, decimal: Decimal) -> Reading:
        """The value of a typed answer. Raises `UnreadableAnswer`, and never guesses."""

    @property
    @abstractmethod
    def form(self) -> Form:
        """What is needed to read an answer."""

    @property
    @abstractmethod
    def key(self) -> str:
        """Text that is marked correct or, where staff mark, the model answer."""

    @property
    def key_in_words(self) -> str:
        """The key, written so that it can be compared between draws whose options are in different orders."""
        return self.key

    def cases_met(self) -> Iterator[Expression]:
        """Which of the part's `wrong_keys` apply on this draw, and which of its `right_conditions` hold."""
        yield from ()

    @abstractmethod
    def credit(self, answer: Value) -> Fraction:
        """The share of the points that the answer earns against the key."""

    def listed(self, answer: Value) -> Remark | None:
        """What the spec says about this wrong answer."""
        return None

    def praise(self, answer: Value) -> Remark | None:
        """What the spec says about this right answer."""
        return None

    def diagnosis(self, answer: Value) -> Remark | None:
        """What can be said about a wrong answer with no help from the spec."""
        return None

    def misrounding(self, answer: Value) -> Remark | None:
        """What to say if the answer misses only by being rounded too far."""
        return None

    def departure(self, answer: Value) -> Departure:
        """How a wrong answer that can be `carried` stands to the key."""
        return Departure.OTHER

    def following(self, scope: Scope) -> Self | None:
        """The question with its key worked out from a student's own values; None if the key is the same."""
        return None

    def carried(self, answer: Value) -> tuple[str, Value] | None:
        """The variable that this part asks for and the student's value of it, if anything can follow from that."""
        return None
