"""Finding Moodle's grading worksheet among the sources, and holding the work up against it."""

from dataclasses import replace
from pathlib import Path

from grader.course.times import time_in_cell
from grader.course.worksheet import Worksheet, is_worksheet
from grader.submissions import findings, names
from grader.submissions.records import ExpectedWork, Intake


def worksheets_at(source: Path) -> list[Path]:
    """The source itself if it is a worksheet, or the worksheets directly inside a folder that is not a student's."""
    if source.is_dir():
        inside = sorted(path for path in source.glob("*.csv") if not path.is_symlink())
        return [path for path in inside if path.is_file() and is_worksheet(path)]
    return [source] if source.suffix.lower() in names.TABLES and source.is_file() and is_worksheet(source) else []


def with_worksheet(intake: Intake, worksheet: Worksheet, expected: ExpectedWork, gives_times: bool) -> Intake:
    """The intake, with an item for each student whose work Moodle has and we do not.

    With `gives_times`, the work is not in Moodle's own folders, so its times and drafts are looked up by student.
    """
    submissions, items = dict(intake.submissions), []
    for row in worksheet.participants.values():
        if not (row.student and row.time):
            continue
        work = submissions.get(row.student)
        if work is None:
            items.append(findings.not_downloaded(row.student, worksheet.name, row.time))
        elif gives_times and not work.submitted:
            submitted = time_in_cell(row.time, expected.zone, expected.day_first, row.place)
            submissions[row.student] = replace(work, submitted=submitted)
            if row.is_draft and work.origins:
                items.append(findings.draft(row.student, [findings.Subject(name, row.time) for name in work.origins]))
    return Intake(submissions, (*intake.attention, *(found.item for found in items)), worksheet)
