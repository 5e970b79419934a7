"""A course's folder: its settings, its roster and its secret."""

import hmac
import os
import secrets
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, available_timezones

from pydantic import BeforeValidator, Field, field_validator

from grader import files
from grader.answers.question import Decimal
from grader.course.issued_ids import with_issued_ids
from grader.course.roster import Roster, read_roster
from grader.errors import Place, UserError, suggestion
from grader.spec import yamlfile
from grader.spec.fields import Number, OneOrMore, lower_case

SETTINGS = "course.yaml"
PRIVATE = ".betahat"
SECRET_VARIABLE = "BETAHAT_SECRET"


class GradeGroup(yamlfile.YamlModel):
    """One entry of `gradebook`: assignments that together have one weight in the term's total."""

    name: str = Field(min_length=1)
    assignments: Annotated[tuple[str, ...], OneOrMore] = Field(min_length=1)
    weight: Number
    drop_lowest: int = Field(0, ge=0)


class CourseSettings(yamlfile.YamlModel):
    """The fields of course.yaml."""

    title: str = ""
    timezone: str = "UTC"
    decimal: Annotated[Decimal, BeforeValidator(lower_case)] = "point"
    dates: Annotated[Literal["day-first", "month-first"], BeforeValidator(lower_case)] | None = None
    paper: Annotated[Literal["a4", "letter"], BeforeValidator(lower_case)] = "a4"
    roster: str = ""
    gradebook: tuple[GradeGroup, ...] = ()

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        try:
            return ZoneInfo(name).key
        except (LookupError, ValueError, OSError):
            mend = suggestion(name, available_timezones()) or " Write it as Europe/London."
            raise ValueError(f"there is no time zone '{name}'.{mend}") from None


@dataclass(frozen=True)
class Course:
    """A course's folder, with its settings."""

    folder: Path
    settings: CourseSettings

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.settings.timezone)

    @property
    def day_first(self) -> bool | None:
        """How to read 01/02/2027 in a table whose other rows do not show it."""
        return self.settings.dates == "day-first" if self.settings.dates else None

    @property
    def private(self) -> Path:
        return self.folder / PRIVATE

    @property
    def issued(self) -> Path:
        """The folder of the issued records."""
        return self.folder / "issued"

    @property
    def results(self) -> Path:
        """The folder of the gradebook, and of each assignment's results."""
        return self.folder / "results"

    @property
    def has_settings(self) -> bool:
        """Whether the folder has a course.yaml, without which it has the default settings."""
        return (self.folder / SETTINGS).is_file()

    def record_path(self, assignment: str) -> Path:
        """The issued record of the assignment with this name."""
        return self.issued / f"{assignment}.jsonl"

    def secret(self) -> bytes:
        """The course's secret, from the environment or else from its private folder. There is no default."""
        path = self.private / "secret"
        text = os.environ.get(SECRET_VARIABLE, "").strip()
        if not text and path.is_file():
            text = files.decode(files.read_bytes(path, files.MEGABYTE)).strip()
        if not text:
            mend = f"Copy it here, or set {SECRET_VARIABLE}. For a new course, `betahat init {self.folder}` makes one."
            raise UserError(f"the course's secret is missing. {mend}", Place(path))
        return text.encode(errors="replace")

    def make_secret(self) -> None:
        self.private.mkdir(mode=0o700, exist_ok=True)
        files.write(self.private / ".gitignore", "*\n")
        files.write(self.private / "secret", secrets.token_hex(32) + "\n", durable=True, mode=0o600)

    @cached_property
    def roster_path(self) -> Path | None:
        if self.settings.roster:
            return self.folder / self.settings.roster
        found = sorted(path for path in self.folder.iterdir() if path.name.lower() in ("roster.csv", "roster.xlsx"))
        if len(found) > 1:
            mend = f"Delete one, or add `roster: {found[1].name}` to {SETTINGS}."
            raise UserError(f"there is also {found[1].name}. {mend}", Place(found[0]))
        return found[0] if found else None

    def roster(self) -> Roster:
        """The class list, empty if there is none. A student whose id has changed keeps the one on their sheets."""
        return with_issued_ids(read_roster(self.roster_path), self.issued) if self.roster_path else Roster(())


def load_course(start: Path) -> Course:
    """The course that holds this folder. A folder with no course.yaml in or above it has the default settings."""
    for depth, folder in enumerate((whole := start.resolve(), *whole.parents)):
        if (folder / SETTINGS).is_file():
            home = folder if depth else start
            return Course(home, yamlfile.load(CourseSettings, home / SETTINGS))
    return Course(start, CourseSettings())


def derive(secret: bytes, *facts: object) -> str:
    """Hex digits that only a holder of the secret can work out from the facts."""
    return hmac.digest(secret, "\0".join(map(str, facts)).encode(errors="replace"), "sha256").hex()
