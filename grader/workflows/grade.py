"""Grading an assignment into a folder of results."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from grader.course.assignment import Assignment
from grader.course.attention import Attention
from grader.course.journal import JournalEntry
from grader.course.roster import folder_name
from grader.errors import Place, UserError
from grader.export import results
from grader.export.grades_csv import grades_csv, marks_to_give
from grader.export.junit import junit_xml
from grader.export.lms_grades import LMS_FILES, lms_gradebooks
from grader.export.moodle_assignment import RETURNED_FILES, returned_files
from grader.grading.cohort import GradingTask, case_of, gather, grade_all, graded_students
from grader.grading.grade import Grade
from grader.issuing.issued_assignment import IssuedAssignment, open_issued
from grader.output import OutputFolder, writing
from grader.parallel.running import Parallelism, Progress
from grader.render.feedback import feedback_html
from grader.solver.records import Trust
from grader.submissions.finding_sources import find_sources, named_paths
from grader.submissions.online import rules_with_activity
from grader.submissions.sources import ReceivedWork
from grader.workflows.basis import basis_stamps, save_basis
from grader.workflows.counted import CountedWork, refuse_to_drop
from grader.workflows.review import ClassReview, review_class
from grader.workflows.scan_results import write_scans

TO_MARK = "to-mark.csv"
_TERMINAL = "the terminal"


@dataclass(frozen=True, slots=True)
class GradingOutcome:
    """What a run found. `changes` has a line for each mark that moved, and `notes` for each file kept aside."""

    grades: list[Grade]
    attention: list[Attention]
    changes: list[str]
    notes: list[str]
    gradebooks: list[str]


def grade_into(
    assignment: Assignment,
    named: Sequence[Path],
    out: Path,
    *,
    release: bool | None = None,
    drop: bool = False,
    trust: Trust = "others",
    where: Parallelism = Parallelism(),
    progress: Progress[tuple[Grade, bytes]] = lambda graded, count: graded,
) -> GradingOutcome:
    """Grade the work in the named paths and in the course's own sources, and write the results to `out`.

    `release` records a release once the run has succeeded, or takes one back at once. With `drop`, marks in the folder
    for work that is not among the sources may be lost.
    """
    paths = named_paths(assignment, named)
    folders = tuple(path if path.is_dir() else path.parent for path in (*paths, out / results.NAME))
    task = GradingTask(assignment, assignment.course.secret(), feedback_html, trust, folders)
    sources = find_sources(assignment, paths, list(_ours(paths, out)))
    with writing(out) as folder:
        earlier = results.read_earlier(out / results.NAME, assignment.name)
        issued = open_issued(assignment)
        if release is False:
            _unrelease(issued)
        is_releasing = release and not issued.decisions.release
        issued = issued.as_if_released() if is_releasing else issued
        now = datetime.now(UTC)
        stamps = basis_stamps(issued, list(issued.students), now)  # before the work is read, as more may arrive
        received = gather(issued, sources, now)
        if not (paths or received.attempts or release is not None):
            mend = "Name the folders, zips or tables that hold the submissions."
            raise UserError(f"nothing has been submitted for it in the web app. {mend}", Place(assignment.path))
        cases = [
            case_of(issued, id, received.attempts.get(id, ()), now, earlier[id].overridden if id in earlier else None)
            for id in graded_students(issued, received.attempts)
        ]
        counted = CountedWork.of(paths, cases)
        if not drop:
            left_out = CountedWork.last(folder).left_out(counted)
            reopened = _at_their_quiz(issued, [case.student.id for case in cases], now) - left_out
            to_keep = {id: result for id, result in earlier.items() if id not in reopened}
            refuse_to_drop(to_keep, left_out, cases, out / results.NAME)
        grades, pages = [], {}
        for grade, page in progress(grade_all(task, cases, where), len(cases)):
            folder.put(feedback_name(grade.student.id), page)
            grades.append(grade)
            if received.worksheet:
                pages[grade.student.id] = page
        for left in earlier.keys() - {grade.student.id for grade in grades}:
            folder.withdraw(feedback_name(left))
        review = review_class(issued, received.attention, cases, grades)
        gradebooks = lms_gradebooks(assignment, issued.roster, grades) | _for_moodle(issued, received, grades, pages)
        _write_results(folder, review, gradebooks)
        counted.save(folder)
        save_basis(folder, stamps, cases, grades)
        if is_releasing:
            issued.decisions.journal.add(JournalEntry("release", by=_TERMINAL))
        issued.remember(entry for grade in grades for entry in grade.first_applied)
        with_keys = [(case, grade) for case, grade in zip(cases, grades, strict=True) if grade.released and grade.sheet]
        issued.record_keys_shown("file", [(case.student.id, grade.sheet, case.stamp) for case, grade in with_keys])
    return GradingOutcome(
        grades, review.attention, list(results.changes(earlier, grades)), folder.notes, list(gradebooks)
    )


def _at_their_quiz(issued: IssuedAssignment, students: Sequence[str], now: datetime) -> set[str]:
    """The students whose clock is running. A draft that counted before they were given more time is a draft again."""
    rules = rules_with_activity(issued, students, now) if issued.assignment.terms.time_limit else {}
    return {id for id, own in rules.items() if own.ends and not (own.draft_counts or own.activity.submissions)}


def _unrelease(issued: IssuedAssignment) -> None:
    """Take back every release that was made by button or from the terminal."""
    if issued.decisions.policy.file.release:
        raise UserError("says `release: true`. Take that out.", Place(issued.assignment.policy_path))
    journal = issued.decisions.journal
    made = [entry for entry in journal.history() if entry.kind == "release" and not journal.is_undone(entry)]
    journal.undo(made, _TERMINAL)


def _for_moodle(
    issued: IssuedAssignment, received: ReceivedWork, grades: Sequence[Grade], pages: Mapping[str, bytes]
) -> dict[str, str | bytes]:
    """The filled-in worksheet, if one was given, and a zip of the feedback that students may see."""
    if not received.worksheet:
        return {}
    rules = rules_with_activity(issued, list(pages), datetime.now(UTC))
    visible = {id: page for id, page in pages.items() if rules[id].sees_marks or rules[id].marks_wait_for_publishing}
    return returned_files(received.worksheet, grades, visible)


def _write_results(folder: OutputFolder, review: ClassReview, gradebooks: Mapping[str, str | bytes]) -> None:
    """Write the files about the whole class."""
    issued, assignment, grades = review.issued, review.issued.assignment, review.grades
    folder.put("grades.csv", grades_csv(grades))
    for name in (*LMS_FILES, *RETURNED_FILES):
        if name in gradebooks:
            folder.put(name, gradebooks[name])
        else:
            folder.withdraw(name)
    if table := marks_to_give(grades):
        folder.put(TO_MARK, table, theirs=True)
    elif not _is_named(folder.root / TO_MARK, issued):
        folder.withdraw(TO_MARK)
    write_scans(folder, assignment, grades, review.attention)
    folder.put("junit.xml", junit_xml(assignment.name, grades))
    folder.put("report.html", review.report(beside_feedback=True))
    folder.put(results.NAME, results.results_json(assignment.name, grades, review.attention))


def _is_named(path: Path, issued: IssuedAssignment) -> bool:
    """Whether the policy file reads its marks from this path."""
    named = issued.decisions.policy.file.marks
    return bool(named and named.resolve() == path.resolve())


def feedback_name(student: str) -> str:
    return f"feedback/{folder_name(student)}.html"


def _ours(sources: Sequence[Path], out: Path) -> Iterator[str]:
    """The folders in the sources that hold these results, or the staff's copies of the sheets, and so no work."""
    for source in sources:
        name = os.path.basename(os.path.abspath(source))
        if out.resolve() == source.resolve():
            raise UserError("holds the submissions. Give the results a folder of their own with --out.", Place(out))
        if out.resolve().is_relative_to(source.resolve()):
            yield f"{name}/{out.resolve().relative_to(source.resolve()).as_posix()}"
        if (source / "staff" / "keys.json").is_file():
            yield f"{name}/staff"
