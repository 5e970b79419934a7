"""What `run_autograder` starts: `python -m grader.workflows.gradescope_run ROOT ASSIGNMENT` grades one submission."""

import json
import shutil
import sys
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import AwareDatetime, BaseModel, ValidationError

from grader import files
from grader.course.assignment import Assignment, load_assignment
from grader.course.people import People
from grader.course.roster import Student, folder_name
from grader.errors import Place, UserError
from grader.export.gradescope_results import Results, message, results, unmarked
from grader.grading.cohort import GatheredClass, GradingTask, gather
from grader.grading.student import StudentCase
from grader.issuing.drawing import enrolled
from grader.issuing.record import issued_record

_OUR_FAULT = "Your work could not be marked, through no fault of yours. Please tell staff."
_UNKNOWN = (
    "No sheet was found for you. Check the `student:` line of your answers, "
    "and ask staff whether your email on Gradescope is the one on their roster."
)


class User(BaseModel):
    email: str | None = None
    sid: str | int | None = None


class Metadata(BaseModel):
    created_at: AwareDatetime | None = None
    users: list[User] = []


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
    students = enrolled(issued_record(assignment), assignment.course.roster().students)
    known = _known(students, metadata.users)
    with TemporaryDirectory() as scratch:
        # In a folder with the sender's name, work is theirs. Otherwise its `student:` line says whose it is.
        source = Path(scratch, "submission")
        shutil.copytree(root / "submission", source / folder_name(*known) if len(known) == 1 else source, symlinks=True)
        gathered = gather(assignment, [source])
    # Whoever has an email on the roster can be spoken for only by its owner, or by staff's own trial, which has none.
    possible = known or {student.id for student in students if not (student.email and metadata.users)}
    cases = [case for case in gathered.cases if case.student.id in possible and (case.attempts or len(known) == 1)]
    if len(cases) != 1:
        return unmarked(_UNKNOWN, "\n".join(item.message for item in gathered.attention if item.holds))
    return _graded(gathered, _timed(cases[0], metadata.created_at, assignment), root)


def _metadata(path: Path) -> Metadata:
    try:
        return Metadata.model_validate_json(files.read_bytes(path, 100 * files.MEGABYTE))
    except ValidationError as error:
        raise UserError(f"is not as Gradescope writes it: {error}", Place(path)) from error


def _known(students: Sequence[Student], users: Sequence[User]) -> set[str]:
    """By email, or else by student number. A name is not enough, since users choose their own."""
    people = People([replace(student, name="") for student in students])
    return {id for user in users for id in people.find(user.email or "") or people.find(str(user.sid or ""))}


def _timed(case: StudentCase, moment: datetime | None, assignment: Assignment) -> StudentCase:
    submitted = moment and moment.astimezone(assignment.course.zone)
    return replace(case, attempts=tuple(replace(work, submitted=submitted) for work in case.attempts))


def _graded(gathered: GatheredClass, case: StudentCase, root: Path) -> Results:
    assignment = gathered.assignment
    private = (root / "source", root / "submission", root / "results")
    with closing(GradingTask(assignment, assignment.course.secret(), lambda *_: None, private=private)) as task:
        grade, _ = task(case)
    attention = [item for item in gathered.undismissed([grade]) if item.student in (None, case.student.id)]
    return results(assignment.terms, grade, attention)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2]))
