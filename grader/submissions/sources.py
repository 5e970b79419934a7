"""Where work comes from. Each kind of source is one class behind the protocol `WorkSource`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Protocol

from grader.course.attention import Attention
from grader.course.worksheet import Worksheet
from grader.issuing.issued_assignment import IssuedAssignment
from grader.submissions.merging import merge
from grader.submissions.records import Submission


@dataclass(frozen=True, slots=True)
class ReceivedWork:
    """What one source holds: each student's attempts, oldest first, and the items that reading them raised.

    `unclaimed` says that some of the work has no certain owner.
    """

    attempts: Mapping[str, Sequence[Submission]] = field(default_factory=dict)
    attention: Sequence[Attention] = ()
    worksheet: Worksheet | None = None
    unclaimed: bool = False


class WorkSource(Protocol):
    """Something that holds students' work, such as a set of files or the web app's database."""

    def read(self, issued: IssuedAssignment, now: datetime) -> ReceivedWork: ...


def combined(issued: IssuedAssignment, received: Sequence[ReceivedWork]) -> ReceivedWork:
    """The work of several sources as one. Where they overlap the later counts, with an item.

    While any work is unclaimed, a student with none is held, since it may be theirs.
    """
    attempts: dict[str, Sequence[Submission]] = {}
    attention = [item for each in received for item in each.attention]
    for each in received:
        for student, later in each.attempts.items():
            attempts[student], items = joined(issued, attempts.get(student, ()), later)
            attention += items
    # The scans cannot know that a student whom they lack has work in another source.
    attention = [item for item in attention if item.kind != "possible-slip" or item.student not in attempts]
    if any(each.unclaimed for each in received):
        enrolled = [student.id for student in issued.roster.students if student.id in issued.students]
        attempts |= {id: [Submission(id, unsettled=True)] for id in enrolled or issued.students if id not in attempts}
    return ReceivedWork(attempts, attention, next((each.worksheet for each in received if each.worksheet), None))


def joined(
    issued: IssuedAssignment, earlier: Sequence[Submission], later: Sequence[Submission]
) -> tuple[Sequence[Submission], list[Attention]]:
    """One student's attempts from two sources. Work on fresh numbers overlaps with none on the old, and comes last."""
    if not earlier or not later:
        return earlier or later, []
    student = later[0].student
    fresh = {sheet.sheet for sheet in issued.sheets(student) if sheet.after_keys}
    both = {work.sheet for work in earlier} & {work.sheet for work in later}
    apart = [work for work in (*earlier, *later) if work.sheet in fresh - both]
    earlier, later = ([work for work in each if work.sheet not in fresh - both] for each in (earlier, later))
    if not earlier or not later:
        return [*earlier, *later, *apart], []
    first, second = _origin(earlier), _origin(later)
    told = "Where they overlap, the second counts. To reverse that, name the first as the last source."
    item = Attention("two-sources", f"{student} submitted {first} and also {second}. {told}", student)
    return [*(merge(old, new) for old in earlier for new in later), *apart], [item]


def _origin(attempts: Sequence[Submission]) -> str:
    origin = next(iter(attempts[-1].origins), "")
    return "in the web app" if origin.startswith("receipt ") else f"in {origin}" if origin else "elsewhere"
