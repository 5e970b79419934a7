"""What each student's results were worked out from, kept beside them so that stale ones are never published."""

import json
from collections.abc import Mapping, Sequence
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


class GradedBasis(NamedTuple):
    """One student's entry: a stamp of all that their grade stood on, the sheet, and a stamp of the work alone."""

    stamp: str
    sheet: str
    work: str
    has_keys: bool


def save_basis(
    folder: OutputFolder, stamps: Mapping[str, str], cases: Sequence[StudentCase], grades: Sequence[Grade]
) -> None:
    """Keep each student's entry in the folder of results. `stamps` is from `basis_stamps`."""
    entries = {
        case.student.id: GradedBasis(
            stamps[case.student.id], grade.sheet, case.stamp, grade.released and bool(grade.sheet)
        )
        for case, grade in zip(cases, grades, strict=True)
    }
    folder.put(_NAME, json.dumps(entries))


def current_basis(folder: OutputFolder, issued: IssuedAssignment, now: datetime) -> Mapping[str, GradedBasis]:
    """The entry of each student who has results. Raises `UserError` if grading again could change any of them."""
    graded = results.read_earlier(folder.root / results.NAME, issued.name).keys() & issued.students.keys()
    entries = {id: GradedBasis(*entry) for id, entry in json.loads(folder.read(_NAME) or "{}").items() if id in graded}
    stamps = basis_stamps(issued, sorted(graded), now)
    if stale := [id for id, stamp in stamps.items() if id not in entries or entries[id].stamp != stamp]:
        cause = "the policy, a decision, a sheet, an exercise or the work has changed since they were graded"
        mend = f"Run `betahat grade {issued.assignment.path}` again, then publish."
        raise UserError(
            f"the marks of {listing(stale, _MOST_LISTED)} are out of date: {cause}. {mend}", Place(folder.root)
        )
    return entries


def basis_stamps(issued: IssuedAssignment, students: Sequence[str], now: datetime) -> dict[str, str]:
    """For each student, a short text that changes with the terms, exercises, decisions, sheet and online work."""
    assignment, decided = issued.assignment, issued.decisions.for_class
    shared = (
        [getattr(assignment.terms, name) for name in Terms.model_fields],
        [(slot.choices, slot.pick, slot.points) for slot in assignment.slots],
        [copy.name for copy in assignment.copies.today.values()],
        assignment.course.settings.decimal,
        [sorted(decided(kind).items()) for kind in ("assign", "ignore")],
        sorted(
            (entry.matter, entry.value)
            for entry in issued.decisions.journal.in_force().values()
            if entry.kind == "typed-in"
        ),
    )
    common = fingerprint(ascii(shared).encode())
    stamps = {}
    for id, rules in rules_with_activity(issued, students, now).items():
        own = issued.sheets(id)[-1].sheet, rules.decisions.stamp, rules.activity.last_submitted
        stamps[id] = fingerprint(ascii((common, own)).encode())
    return stamps
