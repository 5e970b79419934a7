"""What goes into code grading and what comes out. Records hold contents, not paths, so they can travel."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

Verdict = Literal["correct", "partial", "incorrect", "invalid", "blank", "unmarked", "error"]
Outcome = Literal["passed", "failed", "not run", "skipped", "error"]
Trust = Literal["others", "own", "unconfined"]


@dataclass(frozen=True, slots=True)
class SourceFile:
    """A text file. `name` is relative to the exercise's folder."""

    name: str
    text: str


@dataclass(frozen=True, slots=True)
class Limits:
    """What one submission may use. The field names are the keys of a code part's `limits`."""

    case_seconds: float = 2.0  # CPU time
    import_seconds: float = 4.0  # CPU time, for the submission's own top level
    library_seconds: float = 60.0  # CPU time, for importing the libraries that it names
    wall_seconds: float = 15.0  # on top of each of those; waiting for a busy processor does not count
    memory_mb: int = 1024
    file_mb: int = 16
    reply_mb: int = 8
    output_kb: int = 16


@dataclass(frozen=True, slots=True)
class WrongSolver:
    """A known mistake, and what to tell a student whose results match it."""

    source: SourceFile
    feedback: str


@dataclass(frozen=True, slots=True)
class Suite:
    """Everything needed to grade one code part. `support` lies beside the tests, out of the student's reach."""

    file: str
    tests: SourceFile
    public_tests: SourceFile | None = None
    starter: SourceFile | None = None
    solution: SourceFile | None = None
    forbid: tuple[str, ...] = ()
    limits: Limits = Limits()
    mistakes: tuple[WrongSolver, ...] = ()
    support: tuple[SourceFile, ...] = ()


@dataclass(frozen=True, slots=True)
class CaseResult:
    """One pytest case. `title` and `message` are safe for the student; `name` and `detail` may hold hidden data."""

    name: str
    title: str
    weight: Fraction
    outcome: Outcome
    message: str = ""
    detail: str = ""


@dataclass(frozen=True, slots=True)
class CodeResult:
    """A graded submission. `feedback` is plain text for the student; `staff_notes` and `attention` are not theirs."""

    verdict: Verdict
    share: Fraction
    feedback: str
    cases: tuple[CaseResult, ...] = ()
    staff_notes: str = ""
    attention: tuple[str, ...] = ()
    mistake: str | None = None
