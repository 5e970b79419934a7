"""The records of work done in the web app: drafts, and the attempts that were submitted."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime, tzinfo

from grader.files import fingerprint
from grader.submissions.merging import module_name
from grader.submissions.records import Submission


@dataclass(frozen=True, slots=True)
class SheetKey:
    """One student's sheet of one assignment."""

    assignment: str
    student: str
    sheet: str

    def __iter__(self) -> Iterator[str]:
        return iter((self.assignment, self.student, self.sheet))


@dataclass(frozen=True, slots=True)
class Work:
    """Typed answers by label, and the text of code files by name."""

    answers: Mapping[str, str] = field(default_factory=dict)
    files: Mapping[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.answers or self.files)

    @property
    def code(self) -> dict[str, bytes]:
        return {name: text.encode(errors="replace") for name, text in self.files.items()}

    @property
    def as_json(self) -> tuple[str, str]:
        """The answers and the files, each as JSON that is the same for the same work."""
        return json.dumps(self.answers, sort_keys=True), json.dumps(self.files, sort_keys=True)

    @property
    def digest(self) -> str:
        return fingerprint(*(text.encode() for text in self.as_json))

    def handed_in(self, earlier: "Work | None" = None) -> "Work":
        """What this draft submits. A notebook stands in for its script, and a blank part keeps its `earlier` answer."""
        earlier = earlier or Work()
        versions = (*earlier.files.items(), *sorted(self.files.items(), key=lambda file: file[0].endswith(".ipynb")))
        by_module = {module_name(name): (name, text) for name, text in versions}
        return Work({**earlier.answers, **self.answers}, dict(by_module.values()))


@dataclass(frozen=True, slots=True)
class Draft:
    """Work that is saved and not submitted."""

    work: Work
    at: datetime

    def handed_in(self, seat: SheetKey) -> "Attempt":
        """The attempt that the draft is once its quiz has ended. Its receipt is the same whoever asks."""
        digits = fingerprint(ascii((*seat, self.at.timestamp())).encode())
        return Attempt(receipt_of(digits), seat, self.at, self.work.handed_in(), is_automatic=True)


@dataclass(frozen=True, slots=True)
class Attempt:
    """All of a student's work as it stood when they submitted."""

    receipt: str
    seat: SheetKey
    at: datetime
    work: Work
    is_automatic: bool = False

    def submission(self, zone: tzinfo) -> Submission:
        return Submission(
            self.seat.student,
            self.work.answers,
            self.seat.sheet,
            self.work.code,
            self.at.astimezone(zone),
            origins=(f"receipt {self.receipt}",),
        )


def receipt_of(digits: str) -> str:
    """A receipt as students see it, made from twelve hex digits."""
    return f"{digits[:4]}-{digits[4:8]}-{digits[8:12]}".upper()
