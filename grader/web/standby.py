"""Loading an assignment for the web app in such a way that a faulty file keeps no student from working."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from grader import files
from grader.course.assignment import Assignment, load_as_issued, load_assignment
from grader.course.course import Course
from grader.course.policy import Policy, PolicyNames, load_policy, salvage_policy
from grader.course.roster import Roster
from grader.errors import UserError
from grader.issuing.edits import is_edited
from grader.issuing.issued_assignment import IssuedAssignment, policy_names, with_policy
from grader.issuing.record import issued_record
from grader.issuing.sheet import Sheet, open_sheet, points_of
from grader.maths.text import Text

_SHEETS_TRIED_QUICKLY = 100


class AssignmentLoader:
    """Loads assignments, and remembers which sheets it has found to fit an edit.

    It calls `on_long_check` before it tries an edit on a large class's sheets.
    """

    def __init__(self, on_long_check: Callable[[], None]) -> None:
        self._on_long_check = on_long_check
        self._fitting: set[object] = set()

    def load(self, path: Path, course: Course, roster: Roster) -> tuple[IssuedAssignment, str]:
        """The assignment, and the fault for which it is served as it was issued, if there is one.

        A copy of its file is kept for the day that the file cannot be read. Raises `UserError` if nothing will do.
        """
        spare = course.private / f"{path.stem}.last-assignment.yaml"
        try:
            issued = self._issued(load_assignment(path), roster)
        except UserError as fault:
            for stand_in in None, spare:
                with suppress(UserError):
                    return self._issued(load_as_issued(path, stand_in), roster), str(fault)
            raise
        _keep(path, spare)
        return issued, ""

    def with_new_sheets(self, before: IssuedAssignment) -> IssuedAssignment | None:
        """The assignment with its record read again. None if that is faulty, or changes what a policy can name."""
        with suppress(UserError):
            issued, old = replace(before, record=issued_record(before.assignment)), before.record
            new = [id for id in issued.holders if issued.record.current(id) is not old.current(id)]
            has_same_names = policy_names(issued.record, issued.roster) == policy_names(old, issued.roster)
            if has_same_names and issued.record.sheets.keys() == old.sheets.keys():
                self._check_sheets(issued, new)
                return issued
        return None

    def _issued(self, assignment: Assignment, roster: Roster) -> IssuedAssignment:
        record = issued_record(assignment)
        issued = with_policy(assignment, record, roster, _policy(assignment, policy_names(record, roster)))
        self._check_sheets(issued, issued.holders)
        return replace(issued, is_served=True)

    def _check_sheets(self, issued: IssuedAssignment, students: Iterable[str]) -> None:
        """Open one sheet with each exercise, and every sheet with an edited one: an edit may fit only some draws."""
        assignment, met, untried = issued.assignment, set[str](), {}
        edits = assignment.name, assignment.accepted_edits, *(copy.name for copy in assignment.copies.today.values())
        for id in students:
            sheet = issued.sheets(id)[-1]
            points_of(assignment, sheet)
            exercises, facts = {posed.exercise for posed in sheet.posed}, (edits, sheet.sheet, sheet.posed)
            has_edits = not assignment.is_as_issued and any(is_edited(assignment, posed) for posed in sheet.posed)
            if has_edits and facts not in self._fitting:
                untried[id] = sheet, facts
            elif exercises - met:
                _try_out(open_sheet(assignment, issued.holders[id], sheet), solved=False)
            met |= exercises
        if len(untried) > _SHEETS_TRIED_QUICKLY:
            self._on_long_check()
        for id, (sheet, facts) in untried.items():
            _try_out(open_sheet(assignment, issued.holders[id], sheet), solved=True)
            self._fitting.add(facts)


def _try_out(sheet: Sheet, *, solved: bool) -> list[Text]:
    """The sheet's texts, which are worked out only on demand. Raises `UserError` if one cannot be."""
    variants = [problem.variant for problem in sheet.problems]
    solutions = [variant.solution for variant in variants if solved]
    return [*solutions, *(text for variant in variants for text in (variant.prompt, *variant.asks.values()))]


def _policy(assignment: Assignment, names: PolicyNames) -> Policy:
    """The policy, or what can be saved of it. A copy of a sound one is kept for the day that it cannot be read."""
    spare = assignment.course.private / f"{assignment.name}.last-policy.yaml"
    try:
        policy = load_policy(assignment, names)
    except UserError as fault:
        return salvage_policy(assignment, names, fault, spare)
    _keep(assignment.policy_path, spare)
    return policy


def _keep(path: Path, spare: Path) -> None:
    with suppress(OSError):
        files.write(spare, path.read_bytes() if path.exists() else b"", mode=0o600)
