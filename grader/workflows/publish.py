"""A static site with an unguessable folder for each student: their sheet, their files and their feedback."""

import json
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from grader import files
from grader.course.assignment import Assignment
from grader.course.course import derive
from grader.course.journal import JournalEntry
from grader.course.roster import Student, folder_name
from grader.errors import Place, UserError
from grader.export.archive import zipped
from grader.issuing.issued_assignment import IssuedAssignment, open_issued
from grader.issuing.record import IssuedSheet
from grader.output import LEDGER, OutputFolder, reading
from grader.parallel.running import Progress
from grader.render.pages import page
from grader.render.sheets import who
from grader.submissions.online import rules_with_activity
from grader.workflows.basis import ClassRules, GradedBasis, current_basis
from grader.workflows.grade import feedback_name

_HEX_DIGITS = 32
_FEEDBACK, _INDEX = "feedback.html", "index.html"
_FRONT_PAGE = '<!doctype html><meta name="robots" content="noindex"><title>Private</title><p>Use your own link.\n'


@dataclass(frozen=True, slots=True)
class PublishFolders:
    """The folders that `publish` uses. `generate` wrote `sheets`, `grade` wrote `results`, and `site` is uploaded."""

    sheets: Path
    results: Path
    site: Path
    links: Path


@dataclass(frozen=True, slots=True)
class PublishSummary:
    """The ids of the students whose files were laid out, and of those who got feedback.

    Those `waiting` may not see their feedback yet, and those `withheld` their sheet. `edited` files were left out.
    """

    students: list[str]
    with_feedback: list[str]
    waiting: list[str]
    withheld: list[str]
    edited: list[Path]


def publish(
    assignment: Assignment,
    places: PublishFolders,
    *,
    base_url: str = "",
    release: bool = False,
    progress: Progress[Student] = lambda students, count: students,
) -> PublishSummary:
    """Lay out what each student may see. With `release`, feedback goes out whatever the assignment's terms say."""
    _check_apart(assignment, places)
    secret, issued, now = assignment.course.secret(), open_issued(assignment), datetime.now(UTC)
    # Only what betahat wrote goes out: a file that anyone added or changed may hold what a student must not see.
    with reading(places.sheets) as sheets, reading(places.results) as marked:
        before = rules_with_activity(issued, list(issued.students), now)
        graded = current_basis(marked, issued, before)
        students = [student for id, student in issued.students.items() if id in issued.holders or id in graded]
        for id in issued.holders:
            _check_current(assignment, sheets, issued.sheets(id)[-1])
        rules = _let_out(issued, {student.id: before[student.id] for student in students}, graded, release=release)
        addresses = {
            id: derive(secret, "site", assignment.name, id)[:_HEX_DIGITS] for id in (*issued.record.sheets, *rules)
        }
        places.site.mkdir(parents=True, exist_ok=True)
        if not (places.site / _INDEX).exists():
            # Many hosts list the contents of a folder that has no index.
            files.write(places.site / _INDEX, _FRONT_PAGE)
        handed_out, with_feedback = _by_student(sheets), []
        for student in progress(students, len(students)):
            home, sees = folder_name(student.id), rules[student.id]
            names = handed_out[home] if sees.sees_sheet else ()
            own = {name: data for name in names if (data := sheets.read(f"students/{home}/{name}")) is not None}
            feedback = marked.read(feedback_name(student.id)) if student.id in graded and sees.sees_marks else None
            with_feedback += [student.id] * bool(feedback)
            _mirror(places.site / addresses[student.id], _contents(assignment, student, own, feedback))
    for id in addresses.keys() - rules.keys():
        if (places.site / addresses[id]).exists():
            shutil.rmtree(places.site / addresses[id])
    _write_links(places.links, students, addresses, base_url)
    waiting = [id for id in graded if id in rules and not rules[id].sees_marks]
    withheld = [id for id in rules if not rules[id].sees_sheet]
    return PublishSummary(list(rules), with_feedback, waiting, withheld, sheets.edited + marked.edited)


def _let_out(
    issued: IssuedAssignment, before: ClassRules, graded: Mapping[str, GradedBasis], *, release: bool
) -> ClassRules:
    """Each student's rules, once the journal has the marks and keys that are about to go out to them."""
    unseen = {id: rules for id, rules in before.items() if id in graded and not rules.sees_marks}
    shown = [id for id, rules in unseen.items() if release or rules.marks_wait_for_publishing]
    issued.decisions.journal.add(*(JournalEntry("marks-shown", student=id) for id in shown))
    rules = {**before, **{id: replace(before[id], decisions=issued.decisions.about(id)) for id in shown}}
    with_keys = [id for id in rules if id in graded and graded[id].has_keys and rules[id].sees_marks]
    issued.record_keys_shown("site", [(id, graded[id].sheet, graded[id].work) for id in with_keys])
    return rules


def _check_apart(assignment: Assignment, places: PublishFolders) -> None:
    """Refuse a site that would hold private files, or lie among them."""
    site = places.site.resolve()
    for private in assignment.course.folder, places.sheets, places.results, places.links:
        if private.resolve().is_relative_to(site):
            mend = "Name a folder of its own with --out, and keep the rest outside it."
            raise UserError(
                f"is to be uploaded, but would hold {private}, which is private. {mend}", Place(places.site)
            )
    if any((folder / LEDGER).exists() for folder in (site, *site.parents)):
        raise UserError("is among betahat's files for staff. Name a folder of its own with --out.", Place(places.site))


def _check_current(assignment: Assignment, sheets: OutputFolder, issued: IssuedSheet) -> None:
    forms = json.loads(sheets.read(f"students/{folder_name(issued.student)}/sheet.json") or "{}")
    if (forms.get("assignment"), forms.get("sheet")) != (assignment.name, issued.sheet):
        mend = f"Run `betahat generate {assignment.path}`, or name its folder with --sheets."
        raise UserError(f"does not hold {issued.student}'s present sheet. {mend}", Place(sheets.root))


def _by_student(sheets: OutputFolder) -> defaultdict[str, list[str]]:
    """The names of the files that `generate` wrote, by the student's folder."""
    found = defaultdict(list)
    for name in sorted(sheets.names()):
        if name.startswith("students/"):
            _, home, file = name.split("/", 2)
            found[home].append(file)
    return found


def _contents(
    assignment: Assignment, student: Student, own: Mapping[str, bytes], feedback: bytes | None
) -> Iterator[tuple[str, bytes]]:
    bundle = f"{folder_name(assignment.name)}.zip"
    yield from own.items()
    if own:
        yield bundle, zipped(own)
    if feedback:
        yield _FEEDBACK, feedback
    context = {"who": who(student), "names": list(own), "bundle": own and bundle, "feedback": feedback and _FEEDBACK}
    yield _INDEX, page("site-index.html", assignment=assignment, **context).encode(errors="replace")


def _mirror(folder: Path, contents: Iterable[tuple[str, bytes]]) -> None:
    """Make the folder hold just these files. One that has not changed is left alone, and need not be uploaded again."""
    folder.mkdir(exist_ok=True)
    stale = {path for path in folder.iterdir() if path.is_file()}
    for name, content in contents:
        if folder / name not in stale or (folder / name).read_bytes() != content:
            files.write(folder / name, content)
        stale.discard(folder / name)
    for path in stale:
        path.unlink()


def _write_links(path: Path, students: Sequence[Student], addresses: Mapping[str, str], base_url: str) -> None:
    base = f"{base_url.rstrip('/')}/" if base_url else ""
    rows = [
        (student.id, student.name, student.email, f"{base}{addresses[student.id]}/{_INDEX}") for student in students
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    files.write(path, files.spreadsheet_csv([("id", "name", "email", "link"), *rows]), mode=0o600)
