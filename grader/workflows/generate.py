"""Issuing an assignment: draw a sheet for each student who has none, record it, and write everyone's files."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from grader.course.assignment import Assignment
from grader.course.roster import Student
from grader.course.worksheet import find_worksheet
from grader.errors import Place, UserError, suggestion
from grader.issuing.drawing import SheetOrder, anonymous_students, check_ids, check_unchanged, enrolled
from grader.issuing.interrupted import RunMarker
from grader.issuing.issued_assignment import open_issued
from grader.issuing.record import IssuedRecord, locked
from grader.issuing.reissuing import reworded
from grader.output import writing
from grader.parallel.running import Parallelism, Progress
from grader.submissions.handed_out import note_handouts
from grader.text import counted
from grader.workflows.handouts import Handout, HandoutTask, KeptSheet, make_handouts
from grader.workflows.sheets_folder import CLASS_PDF, StagedHandouts, stage_handouts

if TYPE_CHECKING:
    from grader.workflows.printing import PdfPrinter


@dataclass(frozen=True, slots=True)
class IssueSummary:
    """What a run did, by student id. `left` have a sheet but are no longer on the roster."""

    added: list[str]
    reissued: list[str]
    kept: list[str]
    left: list[str]
    notes: list[str]


def issue(
    assignment: Assignment,
    out: Path,
    *,
    formats: tuple[str, ...] = ("html",),
    versions: int | None = None,
    copies: int | None = None,
    worksheet: Path | None = None,
    reissue: Collection[str] | None = None,
    where: Parallelism = Parallelism(),
    progress: Progress[Handout] = lambda handouts, count: handouts,
) -> IssueSummary:
    """Issue the assignment: the record and the folder gain all of the run's sheets, or none.

    `reissue` names the students who get a new draw; if it is empty, everyone does.
    """
    task = HandoutTask(assignment, assignment.course.secret(), formats, _withdrawn(assignment))
    press = _printer(assignment, formats, where, copies)
    if worksheet and assignment.terms.on_paper:
        raise UserError("is an exam on paper, which is not handed out in Moodle.", Place(assignment.path))
    moodle = None if assignment.terms.on_paper else find_worksheet(assignment.course, worksheet)
    with writing(out) as folder, locked(assignment) as record:
        marker = RunMarker(record)
        students, anonymous = _students(assignment, record, versions)
        again = _to_reissue(students, record, reissue) - marker.recorded.keys()
        on_paper = not record.sheets and formats == ("pdf",)
        orders = [
            SheetOrder(student, len(record.sheets.get(student.id, ())), student.id in anonymous, on_paper)
            for student in students
            if student.id in again or student.id not in record.sheets
        ]
        # A run for a late joiner is no sign that the others are handed their sheets again.
        kept, outdated = _kept(assignment, record, [s for s in students if s.id not in again], reword=not orders)
        made = make_handouts(task, kept, orders, record, where)
        made = press.with_pdfs(made, len(students)) if press else made
        with marker.running():
            staged = stage_handouts(assignment, students, progress(made, len(students)), record, folder, moodle)
            if press:
                press.bind(students, folder)
            elif staged.redrawn:
                folder.withdraw(CLASS_PDF)
        _record(assignment, record, staged, marker, drew=bool(orders))
        folder.commit()
        marker.clear()
    return IssueSummary(
        [order.student.id for order in orders if not order.round],
        [order.student.id for order in orders if order.round],
        [student.id for student, _ in kept],
        sorted(record.sheets.keys() - {student.id for student in students}),
        [*marker.notes, *_wording_notes(outdated, bool(orders)), *folder.notes, *_kept_back(assignment, record)],
    )


def _kept(
    assignment: Assignment, record: IssuedRecord, students: Sequence[Student], reword: bool
) -> tuple[list[KeptSheet], int]:
    """The sheets that these students already have, and how many of them were issued with an earlier wording."""
    kept = [(student, issued) for student in students if (issued := record.current(student.id))]
    for _, issued in kept:
        check_unchanged(assignment, issued)
    latest = [(student, reworded(assignment, student, issued)) for student, issued in kept]
    outdated = sum(new is not old for (_, new), (_, old) in zip(latest, kept, strict=True))
    return latest if reword else kept, outdated


def _record(
    assignment: Assignment, record: IssuedRecord, staged: StagedHandouts, marker: RunMarker, drew: bool
) -> None:
    """Add the run's new and reworded sheets to the record, after the copies that they refer to."""
    assignment.copies.keep(posed.exercise for issued in staged.sheets for posed in issued.posed)
    if new := [issued for issued in staged.sheets if issued != record.current(issued.student)]:
        marker.mark(new if drew else ())
        record.add(new)
    note_handouts(assignment, staged.stamps)


def _printer(
    assignment: Assignment, formats: Sequence[str], where: Parallelism, copies: int | None
) -> "PdfPrinter | None":
    """What makes the run's PDFs, if it has any. `copies` is how many to print of an exam's shared versions."""
    if copies and not (assignment.terms.on_paper and "pdf" in formats):
        needs = "It needs `on_paper: true` here, and the format pdf."
        raise UserError(f"`--copies` numbers the printed copies of an exam. {needs}", Place(assignment.path))
    if "pdf" not in formats:
        return None
    from grader.workflows.printing import ExamPrinter, PdfPrinter

    return ExamPrinter(where, assignment, copies) if assignment.terms.on_paper else PdfPrinter(where, assignment)


def _withdrawn(assignment: Assignment) -> frozenset[str]:
    """The parts that staff have made void. A faulty policy file stops no sheet, and an exam stays as it was printed."""
    if not assignment.terms.on_paper and (assignment.policy_path.exists() or assignment.journal_path.exists()):
        with suppress(UserError):
            return open_issued(assignment).decisions.about("").void
    return frozenset()


def _wording_notes(outdated: int, drew: bool) -> Iterator[str]:
    if outdated and drew:
        yield f"Kept the earlier wording on {counted(outdated, 'sheet')}. To give them today's, run `generate` again."
    elif outdated:
        yield f"Reworded {counted(outdated, 'sheet')}. Feedback will show the new wording, so hand them out again."


def _kept_back(assignment: Assignment, record: IssuedRecord) -> Iterator[str]:
    """A note for an assignment that students will not find online."""
    if assignment.terms.on_paper:
        yield f"{assignment.name} has `on_paper: true`, so it is not served or published until you release it."
    elif record.first_on_paper and not assignment.terms.opens:
        yield (
            f"{assignment.name} was first issued as PDF alone, so it is not served or published "
            "until you give it an `opens` date or release it."
        )


def _students(assignment: Assignment, record: IssuedRecord, versions: int | None) -> tuple[list[Student], set[str]]:
    """Everyone who is to have a sheet, and the ids of the anonymous versions among them."""
    anonymous = {student.id: student for student in (*enrolled(record, ()), *anonymous_students(versions or 0))}
    roster = assignment.course.roster().students
    check_ids(record, roster)
    if anonymous:
        issued = [student for student in roster if student.id in record.sheets]
        roster = roster if issued and not versions else tuple(issued)
    if not roster and not anonymous:
        mend = "Add roster.csv with the columns id, name and email, or issue anonymous sheets with `--versions N`."
        raise UserError(f"the course has no roster. {mend}", Place(assignment.course.folder))
    return list((anonymous | {student.id: student for student in roster}).values()), set(anonymous)


def _to_reissue(students: Sequence[Student], record: IssuedRecord, named: Collection[str] | None) -> set[str]:
    ids = {student.id for student in students}
    for id in named or ():
        if id not in ids:
            raise UserError(f"no student has the id '{id}'.{suggestion(id, ids)}")
    return set() if named is None else set(named or ids) & record.sheets.keys()
