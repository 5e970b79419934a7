"""Two GitHub Actions workflows: `precheck` for a student's repository, and the grade of record for the course's."""

import json
from pathlib import Path

from grader.course.assignment import Assignment
from grader.course.assignment_paths import assignments_in
from grader.course.course import SECRET_VARIABLE
from grader.course.roster import folder_name
from grader.errors import Place, UserError
from grader.export.course_files import course_files, name_within
from grader.export.scripts import script
from grader.export.wheel import PYTHON, Wheel, own_wheel
from grader.issuing.record import issued_record
from grader.output import OutputFolder, writing


def export(assignment: Assignment, out: Path) -> list[str]:
    """Write the folders `student/` and `instructor/`, each to be copied into the top of a repository."""
    if out.is_file():
        raise UserError("is a file, and GitHub's workflows need a folder. Name one with --out.", Place(out))
    course = assignment.course.folder
    root = next(
        (folder for folder in (course.resolve(), *course.resolve().parents) if (folder / ".git").exists()), course
    )
    if assignment.record_path.exists():
        issued_record(assignment)  # a record of format 1 gains its copies now, so that they are committed too
    copies = f"{name_within(root, assignment.copies.folder)}/"
    names = (name_within(root, path) for path in course_files(assignment).values())
    needed = dict.fromkeys(copies if name.startswith(copies) else name for name in names)
    places = {
        "assignment": name_within(root, assignment.path),
        "submissions": name_within(root, _submissions(assignment)),
        "results": name_within(root, assignment.results_folder),
    }
    with writing(out) as folder:
        _write(folder, "student", "precheck.yml", "precheck", own_wheel(bank=False), {})
        workflow, title = f"grade-{folder_name(assignment.name)}", f"grade {assignment.name}".replace("${{", "{{")
        _write(folder, "instructor", "grade.yml", workflow, own_wheel(bank=True), places | {"title": title})
    unissued = [] if assignment.record_path.exists() else [f"  Run `betahat generate {assignment.path}` first."]
    return [
        *folder.notes,
        f"For each student's repository: copy {out / 'student' / '.github'} beside their sheet. It holds no key.",
        f"For the course's private repository: copy {out / 'instructor' / '.github'} into {root.resolve()}",
        *unissued,
        f"  Commit it with {', '.join(needed)} and the work in {places['submissions']}.",
        f"  Set the Actions secret {SECRET_VARIABLE} to the text of {assignment.course.private / 'secret'}.",
    ]


def _submissions(assignment: Assignment) -> Path:
    """The folder that the workflow grades.

    It is `submissions/NAME`, unless the course's only assignment already has its work straight in `submissions`.
    """
    own = assignment.submissions_folder
    shared = own.parent
    is_flat = shared.is_dir() and any(shared.glob("[!.]*")) and not own.exists()
    return shared if is_flat and len(assignments_in(assignment.path.parent)) == 1 else own


def _literal(text: str) -> str:
    """Text as a YAML string in which GitHub finds no expression of the text's own."""
    return json.dumps(text.replace("${{", "${{ '${{' }}"), ensure_ascii=False)


def _write(folder: OutputFolder, side: str, template: str, workflow: str, wheel: Wheel, blanks: dict[str, str]) -> None:
    carried = f".github/betahat/{wheel.name}"
    blanks = blanks | {"wheel": carried, "python": PYTHON}
    quoted = {name: _literal(text) for name, text in blanks.items()}
    folder.put(f"{side}/{carried}", wheel.content)
    folder.put(f"{side}/.github/workflows/{workflow}.yml", script(template, **quoted))
