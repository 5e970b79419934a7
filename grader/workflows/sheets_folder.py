"""The folder that `generate` writes: each student's files, and the keys and solutions for staff."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.course.assignment import Assignment
from grader.course.roster import Student
from grader.course.worksheet import Worksheet
from grader.export.moodle_assignment import SHEETS_ZIP, sheets_zip
from grader.issuing.record import IssuedRecord, IssuedSheet
from grader.output import OutputFolder
from grader.submissions.handed_out import handout_stamps, handouts_path
from grader.text import listing
from grader.workflows.handouts import Handout
from grader.workflows.sheet_json import FORMS

CLASS_PDF = "staff/class.pdf"

_MOODLE_ZIP = f"staff/{SHEETS_ZIP}"


@dataclass
class StagedHandouts:
    """What a run has staged: the sheets, and the stamps of their files.

    `redrawn` says whether any sheet is not the one that the folder held.
    """

    sheets: list[IssuedSheet] = field(default_factory=list)
    stamps: set[str] = field(default_factory=set)
    redrawn: bool = False


def stage_handouts(
    assignment: Assignment,
    students: Sequence[Student],
    handouts: Iterable[Handout],
    record: IssuedRecord,
    folder: OutputFolder,
    worksheet: Worksheet | None,
) -> StagedHandouts:
    """Stage everyone's files and, given Moodle's worksheet, a zip that hands them out there."""
    staged, keys, for_moodle = StagedHandouts(), {}, {}
    stale = _by_student(folder)
    if not handouts_path(assignment).exists():  # what 0.1.0 handed out may yet come back
        earlier = (name for name in folder.names() if name.startswith("students/"))
        staged.stamps = {stamp for name in earlier for stamp in handout_stamps({name: folder.read(name) or b""})}
    for handout in handouts:
        issued = handout.issued
        # Files in a format that this run does not make are kept, unless they show an earlier draw or wording.
        same = issued == record.current(issued.student) and _sheet_held(folder, handout) == issued.sheet
        _write(handout, folder, [] if same else stale.get(handout.folder, []))
        staged.sheets.append(issued)
        staged.stamps |= handout_stamps(handout.given)
        staged.redrawn |= not same
        keys[issued.student] = handout.keys
        if worksheet:
            for_moodle[issued.student] = {**handout.given, **handout.to_fill}
    folder.put("staff/keys.json", _one_a_line({student.id: keys[student.id] for student in students}))
    _write_model_solutions(assignment, folder)
    if worksheet:
        folder.put(_MOODLE_ZIP, sheets_zip(worksheet, for_moodle))
        folder.notes.append(f"To hand out in Moodle, as feedback files: {folder.root / _MOODLE_ZIP}")
        if lacking := sorted(for_moodle.keys() - {row.student for row in worksheet.participants.values()}):
            folder.notes.append(f"It has nothing for {listing(lacking)}, whom {worksheet.name} does not list.")
    elif staged.redrawn:
        folder.withdraw(_MOODLE_ZIP)
    return staged


def _sheet_held(folder: OutputFolder, handout: Handout) -> object:
    """The id of the sheet whose files the student's folder has now, if any."""
    return json.loads(folder.read(f"students/{handout.folder}/{FORMS}") or "{}").get("sheet")


def _by_student(folder: OutputFolder) -> dict[str, list[str]]:
    """The files of earlier runs, by the name of the student's folder."""
    found: dict[str, list[str]] = {}
    for name in folder.names():
        if name.startswith("students/"):
            found.setdefault(name.split("/")[1], []).append(name)
        elif name.startswith("staff/solutions/"):
            _, _, first, *inside = name.split("/")
            found.setdefault(first if inside else Path(first).stem, []).append(name)
    return found


def _write(handout: Handout, folder: OutputFolder, earlier: list[str]) -> None:
    """Stage a handout's files, and withdraw those of the `earlier` ones that it lacks."""
    home = f"students/{handout.folder}/"
    ours = {home + name: content for name, content in handout.given.items()}
    ours |= {f"staff/solutions/{handout.folder}{suffix}": content for suffix, content in handout.solutions.items()}
    theirs = {home + name: content for name, content in handout.to_fill.items()}
    for name, content in (ours | theirs).items():
        folder.put(name, content, theirs=name in theirs)
    for name in earlier:
        if name not in ours and name not in theirs:
            folder.withdraw(name)


def _write_model_solutions(assignment: Assignment, folder: OutputFolder) -> None:
    """Stage the model solutions that are the same for everyone. One that varies is among each student's solutions."""
    for exercise in assignment.exercises.values():
        written = [part.solution for part in exercise.spec.code_parts]
        for part in exercise.draw(0).code_parts.values() if written else ():
            name = f"staff/code/{exercise.id}/{part.file}"
            if part.solution and part.solution in written:
                folder.put(name, part.solution.text)
            else:
                folder.withdraw(name)


def _one_a_line(entries: dict[str, object]) -> str:
    return "{\n" + ",\n".join(f"{json.dumps(id)}: {json.dumps(entry)}" for id, entry in entries.items()) + "\n}\n"
