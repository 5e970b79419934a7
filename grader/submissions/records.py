"""What intake is told, and what it finds."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from zoneinfo import ZoneInfo

from grader.course.attention import Attention


@dataclass(frozen=True, slots=True)
class ExpectedWork:
    """What each student, by id, was asked for. `handouts` names the files that come back and mean nothing.

    `starters` has the code that was handed out, by module. `day_first` is how the course writes dates, and
    `is_penalised` says that work after `due` loses marks.
    """

    assignment: str
    labels: Mapping[str, Collection[str]]
    code_files: Mapping[str, Collection[str]]
    zone: ZoneInfo
    handouts: Collection[str] = ()
    starters: Mapping[str, str] = field(default_factory=dict)
    day_first: bool | None = None
    due: datetime | None = None
    is_penalised: bool = False
    versions: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class FileDecisions:
    """Staff's lasting decisions. A file, folder or table row is named as its attention item names it."""

    assign: Mapping[str, str] = field(default_factory=dict)
    ignore: Collection[str] = ()


@dataclass(frozen=True, slots=True)
class Submission:
    """One student's work.

    `late` and `on_time` are an LMS's word on that, where it gives no time. `unsettled` says that some of the work is
    held back for staff, so no total can be given. `untouched` names the files that came back as they were handed out.
    By label, `unclear` has the reason why an answer cannot be read, and `awaiting` a stamp of the handwriting that
    staff have yet to type in. Neither is a blank. `pages` has the ids of their scanned pages.
    """

    student: str
    answers: Mapping[str, str] = field(default_factory=dict)
    sheet: str | None = None
    files: Mapping[str, bytes] = field(default_factory=dict)
    submitted: datetime | None = None
    late: bool = False
    origins: tuple[str, ...] = ()
    unsettled: bool = False
    unclear: Mapping[str, str] = field(default_factory=dict)
    untouched: frozenset[str] = frozenset()
    awaiting: Mapping[str, str] = field(default_factory=dict)
    on_time: bool = False
    pages: tuple[str, ...] = ()

    @property
    def answered(self) -> set[str]:
        """The labels that were not left blank."""
        return {*self.answers, *self.unclear, *self.awaiting}


@dataclass(frozen=True, slots=True)
class Intake:
    """A student who sent nothing at all is absent from `submissions`."""

    submissions: Mapping[str, Submission]
    attention: tuple[Attention, ...]
