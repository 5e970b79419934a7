"""The errors for quantities that have no single right value."""

from typing import Any


class Undefined(ValueError):
    """The error for a quantity that has no value for these data. The message says why."""


class RankDeficient(ValueError):
    """The error for linearly dependent columns. Each vector of `null_space` combines them into zero."""

    def __init__(self, message: str, rank: int, null_space: list[list[Any]]) -> None:
        super().__init__(message)
        self.rank = rank
        self.null_space = null_space

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.rank, self.null_space)
