"""An assignment's terms: when work is due, what lateness costs, and when answers are shown."""

import math
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, PlainValidator, ValidationInfo, model_validator

from grader.course.times import EndOfDay, parse_time
from grader.errors import UserError
from grader.spec.fields import Share, lower_case, written_as
from grader.spec.yamlfile import Node, Scalar, YamlModel


def _moment(node: Node, info: ValidationInfo) -> datetime:
    if not isinstance(node, Scalar):
        raise ValueError("this should be a date and time, such as 2027-02-01 17:00")
    assert info.context
    try:
        return parse_time(node, info.context["zone"])
    except UserError as error:
        raise UserError(error.message, node.place) from error


def _opening(node: Node, info: ValidationInfo) -> datetime:
    """The moment of opening. A bare date, which elsewhere means the end of that day, here means its start."""
    moment = _moment(node, info)
    return moment.start if isinstance(moment, EndOfDay) else moment


Moment = Annotated[datetime, PlainValidator(_moment), written_as("string")]
Opening = Annotated[datetime, PlainValidator(_opening), written_as("string")]
Lower = BeforeValidator(lower_case)


class LateRule(YamlModel):
    """The penalty for late work, in shares of the student's own score."""

    per_day: Share = Field(description="Taken off for each day, or part of a day.")
    most: Share = Fraction(1)
    grace_minutes: int = Field(0, ge=0, le=1_000_000)

    def penalty(self, due: datetime, submitted: datetime) -> Fraction:
        """The share lost. Grace is time that has passed; days go by the wall clock, on which each is as long."""
        if submitted.astimezone(UTC) - due.astimezone(UTC) <= timedelta(minutes=self.grace_minutes):
            return Fraction(0)
        days = math.ceil((submitted.astimezone(due.tzinfo) - due) / timedelta(days=1))
        return min(self.most, self.per_day * max(days, 1))


class StudentDates(NamedTuple):
    """One student's dates. With no `closes`, they can submit until staff release the solutions."""

    opens: datetime | None
    due: datetime | None
    closes: datetime | None

    def is_closed(self, now: datetime) -> bool:
        return self.closes is not None and now.astimezone(UTC) > self.closes

    def is_late(self, moment: datetime) -> bool:
        return self.due is not None and moment.astimezone(UTC) > self.due


class Terms(YamlModel):
    """The fields of an assignment that the rulebook reads."""

    opens: Opening | None = None
    due: Moment | None = None
    closes: Moment | None = Field(None, description="By default `due`, unless there is a `late` rule.")
    late: LateRule | None = None
    attempts: int | None = Field(None, ge=1, description="In the web app; no limit by default.")
    counts: Annotated[Literal["last", "best"], Lower] = "last"
    time_limit: int | None = Field(None, ge=1, le=1_000_000, description="Minutes, from when a student starts.")
    feedback: Annotated[Literal["after-close", "at-once", "on-release"], Lower] = "after-close"
    solutions: Annotated[Literal["after-close", "on-release"], Lower] = "after-close"
    on_paper: bool = Field(False, description="An exam: printed, and kept from students until it is released.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        dates = [date for date in (self.opens, self.due, self.closes) if date]
        if dates != sorted(dates):
            raise ValueError("`opens`, `due` and `closes` should come in that order")
        if self.late and not self.due:
            raise ValueError("`late` needs a `due` date")
        return self

    def window(self, extension: datetime | None = None) -> StudentDates:
        """One student's dates. An extension is a new due date, and moves the closing date if that would come first."""
        due = extension or self.due
        closes = self.closes or (None if self.late else self.due)
        return StudentDates(self.opens, due, closes and max(closes, due or closes))
