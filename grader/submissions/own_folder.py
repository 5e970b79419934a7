"""Reads a student's own folder as grading would, before they hand it in."""

from dataclasses import replace
from pathlib import Path

from grader.course.people import People
from grader.course.roster import Student
from grader.submissions.entries import list_folder
from grader.submissions.findings import Finding
from grader.submissions.parcel import Parcel
from grader.submissions.placements import Placements
from grader.submissions.received import SourceReader
from grader.submissions.records import ExpectedWork, FileDecisions, Submission
from grader.submissions.senders import Senders

_OBJECTIONS = ("wrong-student", "wrong-assignment", "two-sheets")


def read_own_folder(folder: Path, student: Student, expected: ExpectedWork) -> tuple[Submission, list[Finding]]:
    """The work and what is wrong with it. Answers under a wrong `student:` line, which staff would hold, are read."""
    people = People([student])
    reader = SourceReader(Senders(people, expected), Placements(FileDecisions(), people), start=0)
    files = list(reader.read(list_folder(str(folder), ())))
    # Only the course knows what was handed out, so here every handout counts as untouched.
    expected = replace(expected, handout_stamps={file.content_stamp for file in files})
    work, found = Parcel(student.id, files, people, expected).open()
    if objections := [finding for finding in found if finding.item.kind in _OBJECTIONS]:
        doubted = {finding.item.file for finding in objections}
        files = [replace(file, vouched=file.name in doubted) for file in files]
        work, found = Parcel(student.id, files, people, expected).open()
    return work, objections + found
