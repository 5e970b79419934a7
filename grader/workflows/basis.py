"""What each student's results were worked out from, kept beside them so that stale ones are never published."""

import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from grader.course.terms import Terms
from grader.errors import Place, UserError
from grader.export import results
from grader.files import fingerprint
from grader.grading.case import StudentCase
from grader.grading.grade import Grade
from grader.issuing.issued_assignment import IssuedAssignment
from grader.output import OutputFolder
from grader.submissions.online import rules_with_activity
from grader.text import listing

_NAME = ".betahat-basis.json"
_MOST_LISTED = 8


class BasisStamps(NamedTuple):
    """Stamps of all that a student's marks stand on, and of all that decides what they may see of them."""

    marks: str
    visibility: str


class GradedBasis(NamedTuple):
    """One student's entry: their `BasisStamps`, the sheet that was marked, and a stamp of the work alone."""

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
        case.student.id: GradedBasis(
            *stamps[case.student.id], grade.sheet, case.stamp, grade.released and bool(grade.sheet)
        )
        for case, grade in zip(cases, grades, strict=True)
    }
    folder.put(_NAME, json.dumps(entries))


def current_basis(folder: OutputFolder, issued: IssuedAssignment, now: datetime) -> Mapping[str, GradedBasis]:
    """The entry of each student who has results. Raises `UserError` if grading again could change their feedback."""
    graded = results.read_earlier(folder.root / results.NAME, issued.name).keys() & issued.students.keys()
    entries = {id: entry for id, entry in _saved(folder).items() if id in graded}
    stamps = basis_stamps(issued, sorted(graded), now)
    if stale := [id for id, both in stamps.items() if id not in entries or entries[id][:2] != both]:
        cause = "the policy, a decision, a sheet, an exercise or the work has changed since they were graded"
        mend = f"Run `betahat grade {issued.assignment.path}` again, then publish."
        raise UserError(
            f"the marks of {listing(stale, _MOST_LISTED)} are out of date: {cause}. {mend}", Place(folder.root)
        )
    return entries


def stale_marks(folder: OutputFolder, issued: IssuedAssignment, students: Iterable[str], now: datetime) -> set[str]:
    """Those of the students whose marks could change if they were graded again."""
    entries = _saved(folder)
    stamps = basis_stamps(issued, sorted(entries.keys() & issued.students.keys() & set(students)), now)
    return {id for id, both in stamps.items() if entries[id].marks != both.marks}


def _saved(folder: OutputFolder) -> dict[str, GradedBasis]:
    return {id: GradedBasis(*entry) for id, entry in json.loads(folder.read(_NAME) or "{}").items()}


def basis_stamps(issued: IssuedAssignment, students: Sequence[str], now: datetime) -> dict[str, BasisStamps]:
    """Each student's stamps, which change with the terms, exercises, decisions, sheet, uploads and online work."""
    assignment, terms, decided = issued.assignment, issued.assignment.terms, issued.decisions.for_class
    recorded = issued.decisions.journal.in_force().values()
    marking = _stamp(
        terms.counts,
        terms.late and (terms.late, terms.due),
        [(slot.choices, slot.pick, slot.points) for slot in assignment.slots],
        [copy.name for copy in assignment.copies.today.values()],
        assignment.course.settings.decimal,
        [sorted(decided(kind).items()) for kind in ("assign", "ignore")],
        sorted((entry.matter, entry.value) for entry in recorded if entry.kind in ("typed-in", "upload")),
    )
    showing = _stamp(*(getattr(terms, name) for name in Terms.model_fields))
    stamps = {}
    for id, rules in rules_with_activity(issued, students, now).items():
        own = rules.decisions
        stamps[id] = BasisStamps(
            _stamp(marking, own.marking_stamp(is_penalised=bool(terms.late)), rules.activity.last_submitted),
            _stamp(showing, issued.sheets(id)[-1].sheet, own.value("extension"), own.extra_minutes, own.release),
        )
    return stamps


def _stamp(*facts: object) -> str:
    return fingerprint(ascii(facts).encode())
