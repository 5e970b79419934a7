"""Compares the work that was found with what Moodle's grading worksheet says was handed in."""

from dataclasses import replace

from grader.course.times import time_in_cell
from grader.course.worksheet import Worksheet
from grader.submissions import findings
from grader.submissions.records import ExpectedWork, Intake


def with_worksheet(intake: Intake, worksheet: Worksheet, expected: ExpectedWork, gives_times: bool) -> Intake:
    """The intake, with items for work that Moodle has and we do not, and for a worksheet that cannot take totals.

    With `gives_times`, the work is not in Moodle's own folders, so its times and drafts are looked up by student.
    """
    submissions = dict(intake.submissions)
    items = [findings.no_maximum(worksheet.name, worksheet.obstacle)] if worksheet.obstacle else []
    for row in worksheet.participants.values():
        if not (row.student and row.time):
            continue
        work = submissions.get(row.student)
        if work is None and not row.is_draft:
            items.append(findings.not_downloaded(row.student, worksheet.name, row.time))
        elif work and gives_times and not work.submitted:
            submitted = time_in_cell(row.time, expected.zone, expected.day_first, row.place)
            submissions[row.student] = replace(work, submitted=submitted)
            if row.is_draft and work.origins:
                items.append(findings.draft(row.student, [findings.Subject(name, row.time) for name in work.origins]))
    return Intake(submissions, (*intake.attention, *(found.item for found in items)), worksheet)
