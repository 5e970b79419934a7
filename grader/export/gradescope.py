"""An autograder zip for Gradescope. It holds betahat, the course's secret and all that grading reads."""

import shlex
from fractions import Fraction
from pathlib import Path

from grader import files
from grader.course.assignment import Assignment
from grader.course.course import PRIVATE, SETTINGS
from grader.export.archive import zipped
from grader.export.course_files import course_files, name_within
from grader.export.scripts import script
from grader.export.wheel import PYTHON, own_wheel, pinned_libraries
from grader.issuing.issued_assignment import open_issued
from grader.issuing.sheet import points_of
from grader.render.wording import points


def export(assignment: Assignment, out: Path) -> list[str]:
    """Write the autograder, and return what to tell staff. `out` is the zip, or a folder to put it in."""
    course = assignment.course
    # A fault in the policy should stop staff now, not every student later.
    secret, issued = course.secret(), open_issued(assignment)
    record = issued.record
    worth = sum(points_of(assignment, next(iter(record.sheets.values()))[-1]).values(), Fraction(0))

    carried = {SETTINGS: b"decimal: point\n", f"{PRIVATE}/secret": secret}
    carried |= {name: path.read_bytes() for name, path in course_files(assignment).items()}
    named = shlex.quote(name_within(course.folder, assignment.path))
    scripts = {name: script(name, assignment=named, python=PYTHON) for name in ("setup.sh", "run_autograder")}
    wheel = own_wheel(bank=True)
    contents = scripts | {wheel.name: wheel.content, "constraints.txt": pinned_libraries().encode()}
    contents |= {f"course/{name}": data for name, data in carried.items()}

    path = out / f"{assignment.name}-autograder.zip" if out.is_dir() else out
    path.parent.mkdir(parents=True, exist_ok=True)
    files.write(path, zipped(contents, executable=scripts), mode=0o600)
    lines = [
        f"Upload {path} as the autograder of a programming assignment worth {points(worth)} points.",
        "It holds the course's secret and every key: keep it from students, and out of git.",
        "Export it again after any change to the roster, the sheets, the exercises or the policy.",
    ]
    if unknown := sum(not student.email for student in issued.holders.values()):
        lines.append(f"With no email on the roster, {unknown:,} will be known by their id or `student:` line alone.")
    return lines
