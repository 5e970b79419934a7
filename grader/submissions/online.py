"""The web app's database as one more source of submissions."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from grader.course.assignment import Assignment
from grader.course.attention import Attention
from grader.course.course import PRIVATE
from grader.errors import Place, UserError
from grader.submissions.database import FILE_NAME, Attempt, Database
from grader.submissions.merging import merge
from grader.submissions.records import Submission


@dataclass(frozen=True, slots=True)
class OnlineWork:
    """Each student's attempts, oldest first. `others` are the remaining sources; they count unless `is_last`."""

    attempts: Mapping[str, Sequence[Submission]]
    others: Sequence[Path]
    is_last: bool

    def joined(self, student: str, other: Submission | None) -> tuple[Submission, ...]:
        attempts = self.attempts.get(student, ())
        if not other:
            return tuple(attempts)
        return tuple(merge(other, own) if self.is_last else merge(own, other) for own in attempts) or (other,)

    def overlaps(self, others: Mapping[str, Submission]) -> list[Attention]:
        winner, loser = ("web app", "other") if self.is_last else ("other", "web app's")
        told = f"Where they overlap, the {winner} source counts. To reverse that, name the {loser} source last."
        return [
            Attention("two-sources", f"{id} submitted in the web app and also {_origin(work)}. {told}", id)
            for id, work in others.items()
            if id in self.attempts
        ]


def _origin(work: Submission) -> str:
    return f"in {work.origins[0]}" if work.origins else "elsewhere"


def read_online(assignment: Assignment, sources: Sequence[Path]) -> OnlineWork:
    """The course's own database is always read. It comes before the other sources, unless it is named last."""
    own = assignment.course.private / FILE_NAME
    named = {source: path for source in sources if (path := _database_at(source))}
    held = {path: _attempts(path, assignment) for path in (own, *named.values()) if path.is_file()}
    # A course's folder may hold students' folders too, so it stands for its database only if that has work.
    named = {source: path for source, path in named.items() if held[path] or source in (path, path.parent)}
    found = {attempt.receipt: attempt for attempts in held.values() for attempt in attempts}
    if not sources and not found:
        mend = "Name the folders, zips or tables that hold the submissions."
        raise UserError(f"nothing has been submitted for it in the web app. {mend}", Place(assignment.path))
    attempts: dict[str, list[Submission]] = {}
    for attempt in sorted(found.values(), key=lambda attempt: attempt.at) if len(held) > 1 else found.values():
        attempts.setdefault(attempt.seat.student, []).append(attempt.submission(assignment.course.zone))
    others = [source for source in sources if source not in named]
    return OnlineWork(attempts, others, is_last=bool(sources) and sources[-1] in named)


def _database_at(source: Path) -> Path | None:
    candidates = (source, source / FILE_NAME, source / PRIVATE / FILE_NAME)
    return next((path for path in candidates if path.suffix == ".sqlite3" and path.is_file()), None)


def _attempts(path: Path, assignment: Assignment) -> list[Attempt]:
    with closing(Database(path)) as database:
        students = database.submitters(assignment.name)
        return [attempt for student in students for attempt in database.attempts(assignment.name, student)]
