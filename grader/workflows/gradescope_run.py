"""What `run_autograder` starts: `python -m grader.workflows.gradescope_run ROOT ASSIGNMENT` grades one submission."""

import json
import shutil
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import AwareDatetime, BaseModel, ValidationError

from grader import files
from grader.course.assignment import Assignment, load_assignment
from grader.course.attention import Attention
from grader.course.people import People
from grader.course.roster import Student, folder_name
from grader.errors import Place, UserError
from grader.export.gradescope_results import Results, message, results, unmarked
from grader.grading.case import StudentCase
from grader.grading.cohort import case_of, gather
from grader.grading.student import grade_student
from grader.issuing.issued_assignment import IssuedAssignment, open_issued
from grader.solver.grading import CodeGrader
from grader.solver.handin import our_fault
from grader.solver.records import CodeResult, Suite
from grader.submissions.finding_sources import FileSource
from grader.workflows.review import undismissed

_OUR_FAULT = "Your work could not be marked, through no fault of yours. Please tell staff."
_UNKNOWN = (
    "No sheet was found for you. Check the `student:` line of your answers, "
    "and ask staff whether your email on Gradescope is the one on their roster."
)


class GradescopeUser(BaseModel):
    """One of the people who submitted, as Gradescope knows them."""

    email: str | None = None
    sid: str | int | None = None


class GradescopeSubmission(BaseModel):
    """What Gradescope says about a submission."""

    created_at: AwareDatetime | None = None
    users: list[GradescopeUser] = []


def main(root: Path, assignment: str) -> int:
    """The exit status is 2 if the fault is ours. Its cause goes to the log, which only staff see."""
    path = root / "results" / "results.json"
    path.parent.mkdir(exist_ok=True)
    files.write(path, json.dumps(message(_OUR_FAULT)))
    try:
        outcome = _run(load_assignment(root / "source" / "course" / assignment), root)
    except UserError as error:
        print(error, file=sys.stderr)
        return 2
    files.write(path, json.dumps(outcome, indent=1))
    if "score" not in outcome:
        print(*(test["output"] for test in outcome["tests"]), file=sys.stderr)
    return 0 if "score" in outcome else 2


def _run(assignment: Assignment, root: Path) -> Results:
    metadata = _metadata(root / "submission_metadata.json")
    issued, now = open_issued(assignment), datetime.now(UTC)
    students = list(issued.students.values())
    known = _known(students, metadata.users)
    with TemporaryDirectory() as scratch:
        # In a folder with the sender's name, work is theirs. Otherwise its `student:` line says whose it is.
        source = Path(scratch, "submission")
        shutil.copytree(root / "submission", source / folder_name(*known) if len(known) == 1 else source, symlinks=True)
        received = gather(issued, [FileSource([source])], now)
    # Whoever has an email on the roster can be spoken for only by its owner, or by staff's own trial, which has none.
    possible = known or {student.id for student in students if not (student.email and metadata.users)}
    senders = [id for id in possible if id in received.attempts or len(known) == 1]
    if len(senders) != 1:
        return unmarked(_UNKNOWN, "\n".join(item.message for item in received.attention if item.holds))
    submitted = metadata.created_at and metadata.created_at.astimezone(assignment.course.zone)
    attempts = [replace(work, submitted=submitted) for work in received.attempts.get(senders[0], ())]
    return _graded(issued, case_of(issued, senders[0], attempts, now), received.attention, root)


def _metadata(path: Path) -> GradescopeSubmission:
    try:
        return GradescopeSubmission.model_validate_json(files.read_bytes(path, 100 * files.MEGABYTE))
    except ValidationError as error:
        raise UserError(f"is not as Gradescope writes it: {error}", Place(path)) from error


def _known(students: Sequence[Student], users: Sequence[GradescopeUser]) -> set[str]:
    """The ids of those who submitted, by email or student number. A name is not enough: users choose their own."""
    people = People([replace(student, name="") for student in students])
    return {id for user in users for id in people.find(user.email or "") or people.find(str(user.sid or ""))}


def _graded(issued: IssuedAssignment, case: StudentCase, found: Sequence[Attention], root: Path) -> Results:
    assignment = issued.assignment
    private = (assignment.course.folder, root / "source", root / "submission", root / "results")
    with _CodeGraderThatGoesOn(assignment.course.secret(), assignment.name, private=private) as code:
        grade, _ = grade_student(assignment, case, code)
    items = [
        item for item in undismissed(issued, [*found, *grade.attention]) if item.student in (None, case.student.id)
    ]
    return results(case.rules, grade, items, code_refused=code.refused)


class _CodeGraderThatGoesOn(CodeGrader):
    """Leaves code with no mark where it refuses to run it, so that the typed answers are still marked."""

    refused = False

    def grade(self, suite: Suite, files: Mapping[str, bytes]) -> CodeResult:
        try:
            return super().grade(suite, files)
        except UserError as error:
            self.refused = True
            return our_fault(str(error))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2]))
