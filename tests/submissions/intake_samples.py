"""A made-up class, and ways to write what it sends."""

import io
import zipfile
from zoneinfo import ZoneInfo

from grader.course.roster import Student
from grader.submissions.collecting import collect
from grader.submissions.records import AskedWork, ExpectedWork, FileDecisions
from grader.submissions.starters import Starter

CLASS = (
    Student("ada", "Ada Lovelace", "ada@example.edu"),
    Student("007", "José Núñez", "jose@example.edu"),
    Student("sam1", "Sam Lee", "sam1@example.edu"),
    Student("sam2", "Sam Lee", "sam2@example.edu"),
)
WORD = b"PK\x03\x04 a Word file"


def take(*sources, roster=CLASS, code=(), starters=None, stamps=(), roster_path=None, **settled):
    asked = AskedWork(("1", "2a", "2b"), code, starter=lambda file: Starter.of((starters or {}).get(file[:-3], "")))
    handouts = ("sheet.html", "sheet.pdf", "test_solver.py", "sales.csv")
    everyone = {student.id: asked for student in roster}
    expected = ExpectedWork("hw1", everyone, ZoneInfo("UTC"), handouts, stamps, roster=roster_path)
    return collect(sources, roster, expected, FileDecisions(**settled))


def folder(path, files):
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def archive(path, files):
    path.write_bytes(zipped(files))
    return path


def answers(intake):
    """Each student's answers, or 'held' where staff must act first."""
    return {id: "held" if work.unsettled else work.answers for id, work in intake.submissions.items()}


def items(intake):
    return [(item.kind, item.student, item.file) for item in intake.attention]
