"""What goes into code grading and what comes out. Records hold contents, not paths, so they can travel.

They have no slots, with which a dataclass is several times slower to pickle.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

Verdict = Literal["correct", "partial", "incorrect", "invalid", "blank", "unmarked", "error"]
Outcome = Literal["passed", "failed", "not run", "skipped", "error"]
Trust = Literal["others", "own", "unconfined"]


@dataclass(frozen=True)
class SourceFile:
    """A text file. `name` is relative to the exercise's folder."""

    name: str
    text: str


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class WrongSolver:
    """A known mistake, and what to tell a student whose results match it.

    A solver that fails only where this one does, and with the same results, earns at least the share `credit`.
    """

    source: SourceFile
    feedback: str
    credit: Fraction = Fraction(0)


@dataclass(frozen=True)
class Suite:
    """Everything needed to grade one variant of a code part.

    `support` lies beside the tests, out of the student's reach. `values` are the variant's variables by name, as
    plain data that can be pickled; a test gets them from the fixture `variant`.
    """

    file: str
    tests: SourceFile
    public_tests: SourceFile | None = None
    starter: SourceFile | None = None
    solution: SourceFile | None = None
    forbid: tuple[str, ...] = ()
    limits: Limits = Limits()
    mistakes: tuple[WrongSolver, ...] = ()
    support: tuple[SourceFile, ...] = ()
    values: tuple[tuple[str, object], ...] = field(default=(), hash=False)

    @property
    def shared(self) -> "Suite":
        """What all the part's variants have in common, and so what one pytest session can serve."""
        public = self.public_tests and SourceFile(self.public_tests.name, "")
        return Suite(self.file, self.tests, public, limits=self.limits, support=self.support)


@dataclass(frozen=True)
class CaseResult:
    """One pytest case. `title` and `message` are safe for the student; `name` and `detail` may hold hidden data."""

    name: str
    title: str
    weight: Fraction
    outcome: Outcome
    message: str = ""
    detail: str = ""


@dataclass(frozen=True)
class PublicExample:
    """A public case as the student's code met it. A row is a label, such as "input" or "expected", and its text."""

    title: str
    passed: bool
    rows: tuple[tuple[str, str], ...]

    @property
    def heading(self) -> str:
        return f"A public example{', which your code passes' if self.passed else ''}: {self.title}"


@dataclass(frozen=True)
class CodeResult:
    """A graded submission. `staff_notes` and `attention` are for staff alone.

    `feedback` is all that the student reads, as plain text. Where there are `cases`, it says the same as `diagnosis`,
    `cases`, `examples` and `notes`, in that order. `mistake` is the feedback of the wrong solver that the code matched.
    """

    verdict: Verdict
    share: Fraction
    feedback: str
    cases: tuple[CaseResult, ...] = ()
    staff_notes: str = ""
    attention: tuple[str, ...] = ()
    mistake: str | None = None
    diagnosis: str = ""
    tally: str = ""  # the line that heads the cases
    examples: tuple[PublicExample, ...] = ()
    notes: tuple[str, ...] = ()
