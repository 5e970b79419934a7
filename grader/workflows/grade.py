"""Grading an assignment into a folder of results."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.analysis.copying import copying_notices
from grader.course.assignment import Assignment
from grader.course.attention import Attention
from grader.course.roster import folder_name
from grader.errors import Place, UserError
from grader.export import results
from grader.export.grades_csv import grades_csv
from grader.export.junit import junit_xml
from grader.export.lms_grades import LMS_FILES, lms_gradebooks
from grader.grading.cohort import GradingTask, gather, grade_all
from grader.grading.grade import Grade
from grader.output import writing
from grader.parallel.running import Parallelism, Progress
from grader.render.feedback import feedback_html
from grader.render.report import report_html
from grader.solver.records import Trust
from grader.workflows.counted import CountedWork, refuse_to_drop


@dataclass(frozen=True, slots=True)
class GradingOutcome:
    """`changes` has a line for each mark that differs from the last run's, and `notes` for each file kept aside."""

    grades: list[Grade]
    attention: list[Attention]
    changes: list[str]
    notes: list[str]
    gradebooks: list[str]


def grade_into(
    assignment: Assignment,
    sources: Sequence[Path],
    out: Path,
    *,
    release: bool = False,
    drop: bool = False,
    trust: Trust = "others",
    where: Parallelism = Parallelism(),
    progress: Progress[tuple[Grade, bytes]] = lambda graded, count: graded,
) -> GradingOutcome:
    """With `drop`, marks in the folder for work that is not among the sources may be lost."""
    folders = tuple(path if path.is_dir() else path.parent for path in (*sources, out / results.NAME))
    task = GradingTask(assignment, assignment.course.secret(), feedback_html, trust, folders)
    ignore = list(_ours(sources, out))
    with writing(out) as folder:
        earlier = results.read_earlier(out / results.NAME, assignment.name)
        replaced = {id: before.overridden for id, before in earlier.items()}
        gathered = gather(assignment, sources, release=release, replaced=replaced, ignore=ignore)
        counted = CountedWork.of(sources, gathered.cases)
        if not drop:
            refuse_to_drop(earlier, CountedWork.last(folder).left_out(counted), gathered.cases, out / results.NAME)

        grades = []
        for grade, page in progress(grade_all(task, gathered.cases, where), len(gathered.cases)):
            folder.put(_feedback(grade.student.id), page)
            grades.append(grade)
        for left in earlier.keys() - {grade.student.id for grade in grades}:
            folder.withdraw(_feedback(left))
        attention = gathered.undismissed(grades, *copying_notices(assignment, grades))
        folder.put("grades.csv", grades_csv(grades))
        gradebooks = lms_gradebooks(assignment, gathered.roster, grades)
        for name in LMS_FILES:
            if name in gradebooks:
                folder.put(name, gradebooks[name])
            else:
                folder.withdraw(name)
        folder.put("junit.xml", junit_xml(assignment.name, grades))
        folder.put("report.html", report_html(assignment, grades, attention, beside_feedback=True))
        folder.put(results.NAME, results.results_json(assignment.name, grades, attention))
        counted.save(folder)
    return GradingOutcome(grades, attention, list(results.changes(earlier, grades)), folder.notes, list(gradebooks))


def _feedback(student: str) -> str:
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
