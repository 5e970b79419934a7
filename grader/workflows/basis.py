"""What each student's results were worked out from, kept beside them so that stale ones are never used."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from grader.course.rulebook import StudentRules
from grader.course.terms import Terms
from grader.errors import Place, UserError
from grader.export import results
from grader.files import fingerprint
from grader.grading.case import StudentCase
from grader.grading.grade import Grade
from grader.issuing.issued_assignment import IssuedAssignment
from grader.output import OutputFolder
from grader.submissions.entries import list_folder
from grader.text import listing

_NAME = ".betahat-basis.json"
_MOST_LISTED = 8

ClassRules = Mapping[str, StudentRules]
"""Students' rules by id, with what each has done in the web app."""


class BasisStamps(NamedTuple):
    """Stamps of all that a student's marks stand on, and of all that decides what they may see of them."""

    marks: str
    visibility: str


class GradedBasis(NamedTuple):
    """What one student was graded on: their `BasisStamps`, the sheet that was marked, and a stamp of the work alone."""

    marks: str
    visibility: str
    sheet: str
    work: str
    has_keys: bool


def save_basis(
    folder: OutputFolder, stamps: Mapping[str, BasisStamps], cases: Sequence[StudentCase], grades: Sequence[Grade]
) -> None:
    """Keep each student's entry in the folder of results. `stamps` is from `basis_stamps`."""
    entries = {
        case.student.id: GradedBasis(*stamps[case.student.id], grade.sheet, case.stamp, grade.has_keys)
        for case, grade in zip(cases, grades, strict=True)
    }
    folder.put(_NAME, json.dumps(entries))


def current_basis(folder: OutputFolder, issued: IssuedAssignment, rules: ClassRules) -> Mapping[str, GradedBasis]:
    """The entry of each student who has results. Raises `UserError` if grading again could change their feedback."""
    graded = sorted(results.read_earlier(folder.root / results.NAME, issued.name).keys() & rules.keys())
    entries, stamps = _saved(folder), basis_stamps(folder, issued, {id: rules[id] for id in graded})
    if stale := [id for id in graded if id not in entries or entries[id][:2] != stamps[id]]:
        cause = "the policy, a decision, a sheet, an exercise or the work has changed since they were graded"
        mend = f"Run `betahat grade {issued.assignment.path}` again, with any sources that it had, then publish."
        raise UserError(
            f"the marks of {listing(stale, _MOST_LISTED)} are out of date: {cause}. {mend}", Place(folder.root)
        )
    return {id: entries[id] for id in graded}


def with_stale_marks(folder: OutputFolder, issued: IssuedAssignment, rules: ClassRules) -> set[str]:
    """Those of the students whose marks could change if they were graded again."""
    entries = _saved(folder)
    stamps = basis_stamps(folder, issued, {id: rules[id] for id in rules if id in entries and id in issued.students})
    return {id for id, both in stamps.items() if entries[id].marks != both.marks}


def _saved(folder: OutputFolder) -> dict[str, GradedBasis]:
    return {id: GradedBasis(*entry) for id, entry in json.loads(folder.read(_NAME) or "{}").items()}


def basis_stamps(folder: OutputFolder, issued: IssuedAssignment, rules: ClassRules) -> dict[str, BasisStamps]:
    """Each student's stamps for the results in this folder.

    They change with the terms, the exercises, the decisions, the sheet, the student's work in the web app, and any file
    in the course's submissions folder, since only reading that can say whose work it holds.
    """
    assignment, terms, decided = issued.assignment, issued.assignment.terms, issued.decisions.for_class
    recorded = issued.decisions.journal.in_force().values()
    marking = _stamp(
        terms.counts,
        terms.late and (terms.late, terms.due),
        [(slot.choices, slot.pick, slot.points) for slot in assignment.slots],
        [copy.name for copy in assignment.copies.today.values()],
        (assignment.course.settings.decimal, assignment.course.settings.dates),
        [sorted(decided(kind).items()) for kind in ("assign", "ignore")],
        sorted((entry.matter, entry.value) for entry in recorded if entry.kind == "typed-in"),
        list(_contents(assignment.submissions_folder.resolve(), folder.root.resolve())),
    )
    showing = _stamp(*(getattr(terms, name) for name in Terms.model_fields))
    stamps = {}
    for id, each in rules.items():
        own, sheets = each.decisions, issued.sheets(id)
        handed_out = [sheet.sheet for sheet in sheets if not sheet.after_keys]  # fresh numbers change no mark
        stamps[id] = BasisStamps(
            _stamp(marking, handed_out, own.marking_stamp(is_penalised=bool(terms.late)), each.activity.last_submitted),
            _stamp(showing, sheets[-1].sheet, own.value("extension"), own.extra_minutes, own.release),
        )
    return stamps


def _contents(submissions: Path, out: Path) -> Iterator[tuple[tuple[str, ...], bytes]]:
    """The name and digest of each file that may be work. The results are not, if they are kept among the work."""
    ours = out.relative_to(submissions).parts if out.is_relative_to(submissions) else None
    for entry in list_folder(str(submissions), ()) if submissions.is_dir() else ():
        if not ours or entry.parts[: len(ours)] != ours:
            yield entry.parts, _digest(submissions.joinpath(*entry.parts))


def _digest(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():
            status = path.stat()
            return _digest_as_of(path, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    return b""


@lru_cache(maxsize=4096)
def _digest_as_of(path: Path, *state: int) -> bytes:
    """A file's digest, remembered while the file stays in this state, since the web app asks for every page."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _stamp(*facts: object) -> str:
    return fingerprint(ascii(facts).encode())
