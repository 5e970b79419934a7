"""The folder that `generate` writes: each student's files, and the keys and solutions for staff."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from grader.course.assignment import Assignment
from grader.course.roster import Student
from grader.issuing.record import IssuedRecord, IssuedSheet
from grader.output import OutputFolder
from grader.workflows.handouts import Handout
from grader.workflows.precheck import FORMS


def stage_handouts(
    assignment: Assignment,
    students: Sequence[Student],
    handouts: Iterable[Handout],
    record: IssuedRecord,
    folder: OutputFolder,
) -> tuple[list[IssuedSheet], bool]:
    """Stage everyone's files. Returns their sheets, and whether any is not the one that the folder held."""
    sheets, keys, redrawn = [], {}, False
    stale = _by_student(folder)
    for handout in handouts:
        issued = handout.issued
        # Files in a format that this run does not make are kept, unless they show an earlier draw or wording.
        held = json.loads(folder.read(f"students/{handout.folder}/{FORMS}") or "{}")
        same = held.get("sheet") == issued.sheet and issued == record.current(issued.student)
        _write(handout, folder, [] if same else stale.get(handout.folder, []))
        redrawn |= not same
        keys[issued.student] = handout.keys
        sheets.append(issued)
    folder.put("staff/keys.json", _one_a_line({student.id: keys[student.id] for student in students}))
    _write_model_solutions(assignment, folder)
    return sheets, redrawn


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
