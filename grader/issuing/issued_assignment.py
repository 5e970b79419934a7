"""An assignment together with its record, its class and staff's decisions: what every command starts from."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from fractions import Fraction
from typing import Any

from grader.course.assignment import Assignment
from grader.course.decisions import Decisions, StudentDecisions
from grader.course.journal import Journal, JournalEntry
from grader.course.policy import Policy, PolicyNames, load_policy
from grader.course.roster import Roster, Student
from grader.course.rulebook import Showing, StudentRules
from grader.issuing.drawing import check_ids, enrolled
from grader.issuing.record import IssuedRecord, IssuedSheet, issued_record
from grader.issuing.sheet import Problem, Sheet
from grader.lazy import cached_property


@dataclass(frozen=True, eq=False)
class IssuedAssignment:
    """An assignment that has been issued. `is_served` is true of the one that the web app holds."""

    assignment: Assignment
    record: IssuedRecord
    roster: Roster
    decisions: Decisions
    is_served: bool = False

    @property
    def name(self) -> str:
        return self.assignment.name

    @cached_property
    def holders(self) -> Mapping[str, Student]:
        """Everyone with a sheet that counts, by id. An anonymous version stands as a student."""
        return {student.id: student for student in enrolled(self.record, self.roster.students)}

    @cached_property
    def versions(self) -> Sequence[IssuedSheet]:
        """The anonymous sheets, which students with none of their own may share."""
        return [issued for sheets in self.record.sheets.values() for issued in sheets if issued.anonymous]

    @cached_property
    def without_sheet(self) -> Mapping[str, Student]:
        return {student.id: student for student in self.roster.students if student.id not in self.record.sheets}

    @cached_property
    def students(self) -> Mapping[str, Student]:
        """Everyone whose work can be marked, by id."""
        return {**self.holders, **(self.without_sheet if self.versions else {})}

    def sheets(self, student: str) -> Sequence[IssuedSheet]:
        """The sheets that a student's work may answer: their own, with the current one last, or else the versions."""
        return self.record.sheets.get(student) or self.versions

    def rules(self, student: str, now: datetime) -> StudentRules:
        """What the student may do and see, leaving aside what they have done in the web app."""
        decisions, own = self.decisions.about(student), self.record.sheets.get(student)
        all_seen = bool(own and len(locked_problems(own, own[-1], decisions)) == len(own[-1].posed))
        return self._rules(decisions, now, has_own_sheet=bool(own), has_seen_all_keys=all_seen)

    def _rules(self, decisions: StudentDecisions, now: datetime, **facts: Any) -> StudentRules:
        terms, is_kept_back = self.assignment.terms, self.is_served and self.waits_in_subfolder
        return StudentRules(terms, decisions, now, self.record.first_on_paper, is_kept_back=is_kept_back, **facts)

    @property
    def waits_in_subfolder(self) -> bool:
        """Whether it lies in a subfolder, which keeps it from students in the web app until a release is recorded.

        The policy's `release: true` is not enough: it may have been written when no subfolder was ever served.
        """
        return self.assignment.is_in_subfolder and not self.decisions.has_recorded_release

    @property
    def is_withheld(self) -> bool:
        """Whether it is not yet shown to students, as a paper is not until its release."""
        return self._usual_rules(datetime.now(UTC)).is_withheld

    def _usual_rules(self, now: datetime) -> StudentRules:
        return self._rules(StudentDecisions(release=self.decisions.release), now)

    def is_over(self, now: datetime) -> bool:
        """Whether every student may see the solutions."""
        usual = self._usual_rules(now)
        everyone = (usual, *(replace(usual, decisions=decisions) for decisions in self.decisions.extensions()))
        return not self.decisions.fault and all(rules.sees_keys for rules in everyone)

    def as_if_released(self) -> "IssuedAssignment":
        """The assignment as it will stand after a release. Nothing is recorded."""
        policy = self.decisions.policy
        released = replace(policy, file=policy.file.model_copy(update={"release": True}))
        return replace(self, decisions=Decisions(released, self.decisions.journal, self.assignment.course.zone))

    def record_keys_shown(self, how: Showing, shown: Iterable[tuple[str, str, str]]) -> None:
        """Note each first showing of keys, given as the student, their sheet and the stamp of their work so far."""
        entries = (JournalEntry("keys-shown", stamp, student, how, sheet) for student, sheet, stamp in shown)
        self.remember(entries, must=how != "file")

    def remember(self, entries: Iterable[JournalEntry], *, must: bool = False) -> None:
        """Add the events that the journal lacks. Unless it `must` have them, a read-only course is no fault."""
        journal = self.decisions.journal
        with suppress(*([] if must else [OSError])):
            journal.add(*(entry for entry in entries if entry.matter not in journal.in_force(entry.student)))


def open_issued(assignment: Assignment) -> IssuedAssignment:
    """The assignment with all that goes with it. Raises `UserError` if nothing is issued, or a file is faulty."""
    record, roster = issued_record(assignment), assignment.course.roster()
    check_ids(record, roster.students)
    issued = with_policy(assignment, record, roster, load_policy(assignment, policy_names(record, roster)))
    if issued.decisions.fault:
        raise issued.decisions.fault
    return issued


def with_policy(assignment: Assignment, record: IssuedRecord, roster: Roster, policy: Policy) -> IssuedAssignment:
    decisions = Decisions(policy, Journal(assignment.journal_path), assignment.course.zone)
    return IssuedAssignment(assignment, record, roster, decisions)


def policy_names(record: IssuedRecord, roster: Roster) -> PolicyNames:
    """What the policy file can name. That takes in students who have since left."""
    everyone = {id: Student(id) for id in record.sheets} | {student.id: student for student in roster.students}
    labels: defaultdict[str, set[str]] = defaultdict(set)
    for exercise, parts in {(p.exercise, p.labels) for own in record.sheets.values() for s in own for p in s.posed}:
        for name, label in parts:
            labels[label].add(f"{exercise}/{name}")
    return PolicyNames(list(everyone.values()), dict(labels))


def locked_problems(sheets: Sequence[IssuedSheet], issued: IssuedSheet, decisions: StudentDecisions) -> set[int]:
    """The numbers of the problems that could not vary when this sheet replaced one whose keys were shown."""
    if not issued.after_keys:
        return set()
    shown = {entry.basis for entry in decisions.of_kind("keys-shown")} - {issued.sheet}
    seen = {(posed.exercise, posed.fingerprint) for each in sheets if each.sheet in shown for posed in each.posed}
    return {number for number, posed in enumerate(issued.posed, 1) if (posed.exercise, posed.fingerprint) in seen}


def with_voids(sheet: Sheet, decisions: StudentDecisions) -> Sheet:
    """The sheet with its withdrawn parts marked as such, and worth nothing."""

    def voided(problem: Problem) -> Problem:
        items = (
            item._replace(void=True, points=Fraction(0))
            if decisions.is_void(item.label, problem.variant.id, item.name)
            else item
            for item in problem.items
        )
        return replace(problem, items=tuple(items))

    return replace(sheet, problems=tuple(map(voided, sheet.problems))) if decisions.void else sheet
