"""A static site with an unguessable folder for each student: their sheet, their files and their feedback."""

import json
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from grader import files
from grader.course.assignment import Assignment
from grader.course.course import derive
from grader.course.policy import StudentDecisions, load_policy
from grader.course.roster import Student, folder_name
from grader.course.terms import Terms
from grader.errors import Place, UserError
from grader.export import results
from grader.export.archive import zipped
from grader.issuing.drawing import enrolled
from grader.issuing.record import IssuedSheet, issued_record
from grader.output import LEDGER, OutputFolder
from grader.parallel.running import Progress
from grader.render.pages import page
from grader.render.sheets import who

_HEX_DIGITS = 32
_FEEDBACK, _INDEX = "feedback.html", "index.html"
_FRONT_PAGE = '<!doctype html><meta name="robots" content="noindex"><title>Private</title><p>Use your own link.\n'


@dataclass(frozen=True, slots=True)
class PublishFolders:
    """`sheets` and `results` are the folders that `generate` and `grade` wrote. Only `site` is uploaded."""

    sheets: Path
    results: Path
    site: Path
    links: Path


@dataclass(frozen=True, slots=True)
class PublishSummary:
    """By student id. `waiting` have feedback that they may not see yet, and `edited` files were left out."""

    students: list[str]
    with_feedback: list[str]
    waiting: list[str]
    edited: list[Path]


def publish(
    assignment: Assignment,
    places: PublishFolders,
    *,
    base_url: str = "",
    release: bool = False,
    progress: Progress[Student] = lambda students, count: students,
) -> PublishSummary:
    """Publishing again changes no link. With `release`, feedback goes out whatever the assignment's terms say."""
    _check_apart(assignment, places)
    secret, record, roster = assignment.course.secret(), issued_record(assignment), assignment.course.roster().students
    policy, now = load_policy(assignment, record.labels(), roster), datetime.now(UTC)
    students, graded = enrolled(record, roster), results.read_earlier(places.results / results.NAME, assignment.name)
    addresses = {id: derive(secret, "site", assignment.name, id)[:_HEX_DIGITS] for id in record.sheets}
    # Only what betahat wrote goes out: a file that anyone added or changed may hold what a student must not see.
    sheets, marked = OutputFolder(places.sheets), OutputFolder(places.results)
    handed_out = _by_student(sheets)
    for student in students:
        _check_current(assignment, sheets, record.sheets[student.id][-1])

    places.site.mkdir(parents=True, exist_ok=True)
    if not (places.site / _INDEX).exists():
        # Many hosts list the contents of a folder that has no index.
        files.write(places.site / _INDEX, _FRONT_PAGE)
    with_feedback, waiting = [], []
    for student in progress(students, len(students)):
        home = folder_name(student.id)
        own = {name: data for name in handed_out[home] if (data := sheets.read(f"students/{home}/{name}")) is not None}
        feedback = marked.read(f"feedback/{home}.html") if student.id in graded else None
        if feedback and not (release or _may_see(assignment.terms, policy.about(student.id), now)):
            waiting.append(student.id)
            feedback = None
        elif feedback:
            with_feedback.append(student.id)
        _mirror(places.site / addresses[student.id], _contents(assignment, student, own, feedback))
    for id in addresses.keys() - {student.id for student in students}:
        if (places.site / addresses[id]).exists():
            shutil.rmtree(places.site / addresses[id])
    _write_links(places.links, students, addresses, base_url)
    return PublishSummary([student.id for student in students], with_feedback, waiting, sheets.edited + marked.edited)


def _check_apart(assignment: Assignment, places: PublishFolders) -> None:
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
    found = defaultdict(list)
    for name in sorted(sheets.names()):
        if name.startswith("students/"):
            _, home, file = name.split("/", 2)
            found[home].append(file)
    return found


def _may_see(terms: Terms, rulings: StudentDecisions, now: datetime) -> bool:
    """With no closing date to wait for, publishing is itself staff's word that feedback is due."""
    window = terms.window(rulings.extension)
    is_over = window.closes is None or window.is_closed(now)
    return rulings.release or terms.feedback == "at-once" or (terms.feedback == "after-close" and is_over)


def _contents(
    assignment: Assignment, student: Student, own: Mapping[str, bytes], feedback: bytes | None
) -> Iterator[tuple[str, bytes]]:
    bundle = f"{folder_name(assignment.name)}.zip"
    yield from own.items()
    yield bundle, zipped(own)
    if feedback:
        yield _FEEDBACK, feedback
    context = {"who": who(student), "names": list(own), "bundle": bundle, "feedback": feedback and _FEEDBACK}
    yield _INDEX, page("site-index.html", assignment=assignment, **context).encode(errors="replace")


def _mirror(folder: Path, contents: Iterable[tuple[str, bytes]]) -> None:
    """A file that has not changed is left alone, so that it need not be uploaded again."""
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
    files.write(path, files.csv_text([("id", "name", "email", "link"), *rows]), mode=0o600)
