"""Joins what the sources hold, in their order, and drops the items that a later source settles."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from grader.course.people import People
from grader.submissions import findings
from grader.submissions.findings import ANSWERS, Finding, SourceBatch
from grader.submissions.merging import merge, modules_worked_on
from grader.submissions.records import Intake, Submission


def combine(batches: Iterable[SourceBatch], people: People) -> Intake:
    """Everyone's work in the roster's order. Whoever an open item holds, or may be about, is `unsettled`."""
    submissions: dict[str, Submission] = {}
    open_items: dict[str | None, list[Finding]] = defaultdict(list)
    suspects: set[str] = set()
    for batch in batches:
        for student, later in batch.submissions.items():
            supplied = modules_worked_on(later) | ({ANSWERS} if later.answers else set())
            open_items[student] = [item for item in open_items[student] if not item.pieces or item.pieces - supplied]
            if earlier := submissions.get(student):
                open_items[student] += findings.dropped(earlier, later)
            submissions[student] = merge(earlier, later) if earlier else later
        for finding in batch.findings:
            open_items[finding.item.student].append(finding)
            suspects.update(finding.suspects)
        suspects.difference_update(batch.submissions)
    attention = tuple(dict.fromkeys(finding.item for found in open_items.values() for finding in found))
    for student in suspects | {item.student for item in attention if item.holds and item.student}:
        submissions[student] = replace(submissions.get(student, Submission(student)), unsettled=True)
    in_order = {student: submissions[student] for student in people.students if student in submissions}
    return Intake(in_order, tuple(sorted(attention, key=lambda item: not item.holds)))
