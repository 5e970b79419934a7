"""All that one student's grade depends on."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from grader.course.decisions import StudentDecisions
from grader.course.roster import Student
from grader.course.rulebook import StudentRules
from grader.files import fingerprint
from grader.issuing.record import IssuedSheet
from grader.lazy import cached_property
from grader.submissions.merging import module_name
from grader.submissions.records import Submission


@dataclass(frozen=True)
class StudentCase:
    """A student's sheets and attempts, each oldest first, and the rules and decisions that apply to them.

    `replaced` holds, from the last results, the computed marks that their overrides stood on.
    """

    student: Student
    sheets: Sequence[IssuedSheet]
    attempts: Sequence[Submission]
    rules: StudentRules
    replaced: Mapping[str, Fraction | None] = field(default_factory=dict)

    @property
    def decisions(self) -> StudentDecisions:
        return self.rules.decisions

    @property
    def shares_a_version(self) -> bool:
        """Whether the student has no sheet of their own, so that their work must say which version it answers."""
        return self.sheets[-1].student != self.student.id

    @cached_property
    def stamp(self) -> str:
        """A short text that changes with the student's latest work. It is empty if there is none.

        Work on paper is its pages, whatever staff have typed in from them so far.
        """
        if not self.attempts:
            return ""
        work = self.attempts[-1]
        answers = json.dumps(work.pages or sorted(work.answers.items())).encode()
        return fingerprint(answers, *map(work.files.__getitem__, sorted(work.files)))


def kinds_of(work: Submission) -> tuple[str, ...]:
    """What a submission holds: `answers` if it has any, and then the name of each module."""
    has_answers = work.answers or work.unclear or work.awaiting
    return (*(["answers"] if has_answers else []), *sorted(map(module_name, work.files)))
