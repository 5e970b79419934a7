"""Grading an assignment into a folder of results."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from grader.course.assignment import Assignment
from grader.course.attention import Attention
from grader.course.journal import JournalEntry
from grader.course.roster import folder_name
from grader.course.worksheet import Worksheet
from grader.errors import Place, UserError
from grader.export import results
from grader.export.grades_csv import grades_csv, marks_to_give
from grader.export.junit import junit_xml
from grader.export.lms_grades import LMS_FILES, lms_gradebooks
from grader.export.moodle_assignment import RETURNED_FILES, returned_files
from grader.grading.case import StudentCase
from grader.grading.cohort import GradingTask, case_of, gather, grade_all, graded_students
from grader.grading.grade import Grade
from grader.issuing.issued_assignment import IssuedAssignment, open_issued
from grader.output import OutputFolder, writing
from grader.parallel.running import Parallelism, Progress
from grader.render.feedback import feedback_html
from grader.render.markup import markdown
from grader.solver.records import Trust
from grader.submissions.finding_sources import find_sources, named_paths
from grader.submissions.online import rules_with_activity
from grader.workflows.basis import ClassRules, basis_stamps, save_basis
from grader.workflows.counted import CountedWork, refuse_to_drop
from grader.workflows.review import ClassReview, review_class

TO_MARK = "to-mark.csv"
_TERMINAL = "the terminal"


class GradingOutcome(NamedTuple):
    """What a grading run found.

    `changes` has a line for each mark that moved, `notes` tells of files that were passed over or kept aside, and
    `gradebooks` names the files to import into an LMS.
    """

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
    private = tuple(path if path.is_dir() else path.parent for path in (*paths, out / results.NAME))
    task = GradingTask(assignment, assignment.course.secret(), feedback_html, trust, private)
    sources = find_sources(assignment, paths, list(_ours(paths, out)))
    with writing(out) as folder:
        earlier = results.read_earlier(out / results.NAME, assignment.name)
        issued, is_releasing = _opened(assignment, release)
        now = datetime.now(UTC)
        rules = rules_with_activity(issued, list(issued.students), now)
        stamps = basis_stamps(folder, issued, rules)  # before the work is read, as more may arrive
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
            refuse_to_drop(folder, earlier, counted, cases, rules)

        markdown()  # loaded here once, and not by each process that grades
        graded = progress(grade_all(task, cases, where), len(cases))
        grades, returned = _write_feedback(folder, graded, earlier, received.worksheet, rules)
        review = review_class(issued, received.attention, cases, grades)
        gradebooks = lms_gradebooks(assignment, issued.roster, grades) | returned
        _write_results(folder, review, gradebooks)
        counted.save(folder)
        save_basis(folder, stamps, cases, grades)
        _record(issued, cases, grades, is_releasing=is_releasing)
    notes = [*_unread(assignment, paths), *folder.notes]
    return GradingOutcome(grades, review.attention, list(results.changes(earlier, grades)), notes, list(gradebooks))


def _opened(assignment: Assignment, release: bool | None) -> tuple[IssuedAssignment, bool]:
    """The assignment as this run grades it, and whether the run is to record a release."""
    issued = open_issued(assignment)
    if release is False:
        _unrelease(issued)
    is_releasing = bool(release) and (issued.waits_in_subfolder or not issued.decisions.release)
    return issued.as_if_released() if is_releasing else issued, is_releasing


def _unrelease(issued: IssuedAssignment) -> None:
    """Take back every release that was made by button or from the terminal."""
    if issued.decisions.policy.file.release:
        raise UserError("says `release: true`. Take that out.", Place(issued.assignment.policy_path))
    journal = issued.decisions.journal
    made = [entry for entry in journal.history() if entry.kind == "release" and not journal.is_undone(entry)]
    journal.undo(made, _TERMINAL)


def _write_feedback(
    folder: OutputFolder,
    graded: Iterable[tuple[Grade, bytes]],
    earlier: Collection[str],
    worksheet: Worksheet | None,
    rules: ClassRules,
) -> tuple[list[Grade], dict[str, str | bytes]]:
    """Write each student's page as it comes, and withdraw those of the `earlier` students who have left.

    Returns the grades and, given a worksheet, the files for Moodle, which hold only the pages that students may see.
    """
    grades, visible = [], {}
    for grade, page in graded:
        grades.append(grade)
        folder.put(feedback_name(id := grade.student.id), page)
        if worksheet and (rules[id].sees_marks or rules[id].marks_wait_for_publishing):
            visible[id] = page
    for id in {*earlier} - {grade.student.id for grade in grades}:
        folder.withdraw(feedback_name(id))
    return grades, returned_files(worksheet, grades, visible) if worksheet else {}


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
    if assignment.terms.on_paper:
        from grader.workflows.scan_results import write_scans

        write_scans(folder, assignment, grades, review.attention)
    folder.put("junit.xml", junit_xml(assignment.name, grades))
    folder.put("report.html", review.report(beside_feedback=True))
    folder.put(results.NAME, results.results_json(assignment.name, grades, review.attention))


def _record(
    issued: IssuedAssignment, cases: Sequence[StudentCase], grades: Sequence[Grade], *, is_releasing: bool
) -> None:
    """Add to the journal any release, what staff's marks were first applied to, and whose feedback has keys."""
    if is_releasing:
        issued.decisions.journal.add(JournalEntry("release", by=_TERMINAL))
    issued.remember(entry for grade in grades for entry in grade.first_applied)
    both = zip(cases, grades, strict=True)
    issued.record_keys_shown(
        "file", [(case.student.id, grade.sheet, case.stamp) for case, grade in both if grade.has_keys]
    )


def _is_named(path: Path, issued: IssuedAssignment) -> bool:
    """Whether the policy file reads its marks from this path."""
    named = issued.decisions.policy.file.marks
    return bool(named and named.resolve() == path.resolve())


def feedback_name(student: str) -> str:
    """The name of a student's page within the folder of results."""
    return f"feedback/{folder_name(student)}.html"


def _unread(assignment: Assignment, paths: Sequence[Path]) -> Iterator[str]:
    """A note if the course's submissions folder holds files, and the run read none of them."""
    own = assignment.submissions_folder
    home, read = own.resolve(), [path.resolve() for path in paths]
    if named_paths(assignment, []) and not any(home.is_relative_to(each) or home in each.parents for each in read):
        yield f"The files in {own} were not read, since you named other sources. For them to count, name it too."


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
