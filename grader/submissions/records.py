"""The records that go into reading submissions, and those that come out."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from zoneinfo import ZoneInfo

from grader.course.attention import Attention
from grader.course.worksheet import Worksheet
from grader.submissions.answers_file import Wording, unknown_wording
from grader.submissions.starters import Starter


@dataclass(frozen=True, slots=True)
class AskedWork:
    """What one student's sheets ask for. `written` are the labels that take prose.

    `starter` gives the code that they were handed for one of the `code_files`.
    """

    labels: Collection[str] = ()
    code_files: Collection[str] = ()
    written: Collection[str] = ()
    starter: Callable[[str], Starter] = lambda file: Starter()
    wording: Wording = unknown_wording


@dataclass(frozen=True)
class ExpectedWork:
    """What intake knows about an assignment. `asked` is by student id.

    `handouts` names the files that students were only meant to read, and `handout_stamps` has their contents' stamps.
    `versions` gives the id of each sheet that anyone may answer, by its code, and `any_version` what those ask for.
    `day_first` is how the course writes dates, and `is_penalised` says that work after `due` loses marks.
    """

    assignment: str
    asked: Mapping[str, AskedWork]
    zone: ZoneInfo
    handouts: Collection[str] = ()
    handout_stamps: Collection[str] = ()
    versions: Mapping[str, str] = field(default_factory=dict)
    any_version: AskedWork = AskedWork()
    roster: Path | None = None
    day_first: bool | None = None
    due: datetime | None = None
    is_penalised: bool = False

    def of(self, student: str, sheet: str | None = None) -> AskedWork:
        """What the student was asked, on the version that `sheet` names if it names one."""
        return self.asked.get(self.versions.get(self.version_code(sheet) or "", student), self.any_version)

    def version_code(self, name: str | None) -> str | None:
        """The code of the shared version that has this code or this id."""
        name = (name or "").strip().lower()
        return name if name in self.versions else self.version_ids.get(name)

    @cached_property
    def version_ids(self) -> Mapping[str, str]:
        """The id of each shared version, with the code of its current sheet."""
        return {id: code for code, id in self.versions.items()}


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

    @property
    def is_from_web_app(self) -> bool:
        """Whether all of it was handed in there, and so on the page of the sheet that it names."""
        return bool(self.origins) and all(origin.startswith("receipt ") for origin in self.origins)


@dataclass(frozen=True, slots=True)
class Intake:
    """What the sources hold. A student who sent nothing at all is absent from `submissions`.

    `worksheet` is Moodle's grading worksheet for this assignment, if there is one.
    """

    submissions: Mapping[str, Submission]
    attention: tuple[Attention, ...]
    worksheet: Worksheet | None = None
