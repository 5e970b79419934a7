"""The policy file, `<assignment>.policy.yaml`, in which staff write decisions that survive every regrade."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from grader.course.assignment import Assignment
from grader.course.journal import JournalEntry
from grader.course.marks_table import read_marks
from grader.course.people import People
from grader.course.policy_file import COPY, PolicyFile
from grader.course.roster import Student
from grader.course.time_columns import read_times
from grader.errors import Place, UserError
from grader.spec import yamlfile
from grader.spec.yamlfile import Fields, Scalar

TOTAL = "total"
_MOST_FAULTS = 100


@dataclass(frozen=True)
class Policy:
    """The policy file and the tables that it names. `fault` says what had to be left out, if anything."""

    file: PolicyFile = field(default_factory=PolicyFile)
    times: Mapping[str, datetime] = field(default_factory=dict)
    marks: Sequence[JournalEntry] = ()
    fault: UserError | None = None

    def entries(self) -> Iterator[JournalEntry]:
        """Its decisions, in the form that the journal gives to those made by button."""
        file = self.file
        yield from (JournalEntry("extension", {"due": due}, id) for id, due in file.extensions.items())
        yield from (JournalEntry("extra-minutes", minutes, id) for id, minutes in file.extra_minutes.items())
        yield from (JournalEntry("excuse", student=id) for id in file.excused)
        yield from (JournalEntry("sheet", sheet, id) for id, sheet in file.sheets.items())
        for each in file.overrides:
            value = {"score": each.score, "bonus": each.bonus, "comment": each.comment, "was": each.was}
            yield JournalEntry("override", value, str(each.student), each.part or TOTAL, why=each.reason)
        for id, answers in file.answers.items():
            if not COPY.fullmatch(id):
                yield from (JournalEntry("answer", text, id, label) for label, text in answers.items())
        yield from self.marks
        yield from (JournalEntry("assign", id, part=name) for name, id in file.assign.items())
        for kind, parts in ("void", file.void), ("ignore", file.ignore), ("dismiss", file.dismiss):
            yield from (JournalEntry(kind, part=part) for part in parts)
        if file.release:
            yield JournalEntry("release")


class PolicyNames(NamedTuple):
    """The names that a policy file can use: every student, and each label with the parts that have it on some sheet."""

    students: Sequence[Student]
    labels: Mapping[str, Collection[str]]


def load_policy(assignment: Assignment, names: PolicyNames) -> Policy:
    """The assignment's policy, which is empty if it has no such file. Raises `UserError` at any fault."""
    path = assignment.policy_path
    return _policy(yamlfile.read(path), assignment, names) if path.exists() else Policy()


def salvage_policy(assignment: Assignment, names: PolicyNames, fault: UserError, spare: Path) -> Policy:
    """What can be used of a faulty policy, so that students can go on working.

    Faulty entries are left out one by one. If the file is not YAML at all, the earlier copy `spare` stands in.
    """
    for is_spare in False, True:
        with suppress(UserError):
            root = yamlfile.read(spare if is_spare else assignment.policy_path)
            for table in "times", "marks":
                root.pop(Scalar(table), None)
            for _ in range(_MOST_FAULTS):
                try:
                    return replace(_policy(root, assignment, names), fault=fault)
                except UserError as error:
                    if not _drop_entry(root, error.place):
                        break
    return Policy(fault=fault)


def _drop_entry(root: Fields, place: Place | None) -> bool:
    """Remove the entry, or else the whole field, that begins last at or before the place."""
    line = (place.line if place else None) or 0
    if not (begun := [name for name in root if (name.place.line or 0) <= line]):
        return False
    entries = root[begun[-1]]
    earlier = [] if isinstance(entries, Scalar) else [each for each in entries if (each.place.line or 0) <= line]
    if not earlier:
        del root[begun[-1]]
    elif isinstance(entries, Fields):
        del entries[next((name for name in earlier if name.place is place), earlier[-1])]
    else:
        entries.remove(next((each for each in earlier if each.place is place), earlier[-1]))
    return True


def _policy(root: Fields, assignment: Assignment, names: PolicyNames) -> Policy:
    people = People(names.students)
    parts = {f"{id}/{name}" for id, exercise in assignment.exercises.items() for name in exercise.spec.parts}
    context = {"people": people, "zone": assignment.course.zone, "labels": names.labels, "parts": parts}
    file = yamlfile.validate(PolicyFile, root, on_paper=assignment.terms.on_paper, **context)
    return Policy(
        file,
        read_times(file.times, people, assignment.course.zone, assignment.course.day_first) if file.times else {},
        tuple(read_marks(file.marks, people, names.labels)) if file.marks else (),
    )
