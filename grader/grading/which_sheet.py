"""Doubt about which of a student's sheets their work answers. Code never says, as an answers file can."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from grader.answers.code import CodeQuestion
from grader.course.assignment import Assignment
from grader.course.attention import Attention
from grader.course.policy import TOTAL
from grader.errors import UserError
from grader.grading import notices
from grader.grading.case import StudentCase
from grader.grading.grade import MarkedPart
from grader.issuing.issued_assignment import with_voids
from grader.issuing.record import IssuedSheet
from grader.issuing.sheet import Sheet, open_sheet
from grader.submissions.merging import module_name, modules_worked_on
from grader.submissions.records import Submission

if TYPE_CHECKING:
    from grader.solver.grading import CodeGrader


def sheet_doubts(
    assignment: Assignment,
    case: StudentCase,
    work: Submission,
    sheet: Sheet,
    parts: Mapping[str, MarkedPart],
    code: "CodeGrader",
) -> list[Attention]:
    """The item, if any, for work that got these marks on `sheet` and may answer another.

    It holds the total if the code does better on another sheet or, where the work names this one, is right there.
    """
    is_on_fresh_numbers = any(each.after_keys and each.sheet == sheet.id for each in case.sheets)
    if len(case.sheets) == 1 or case.decisions.value("sheet") or work.is_from_web_app or is_on_fresh_numbers:
        return []
    here = {task.part.file: (label, task.part.suite) for label, task in _attempted(sheet, work)}
    overridden, may_differ = case.decisions.overrides, bool(work.answered)
    for other in reversed(case.sheets) if work.files and not case.shares_a_version else ():
        if other.sheet == sheet.id or (other.after_keys and _came_before_keys(case, work)):
            continue
        if not (opened := _opened(assignment, case, other)):
            may_differ |= bool(modules_worked_on(work))
            continue
        for _, task in _attempted(opened, work):
            label, suite = here.get(task.part.file, ("", None))
            if task.part.suite == suite:
                continue
            may_differ |= not other.after_keys
            credit = parts[label].result.credit if label else 0
            if credit < 1 and overridden.keys().isdisjoint({TOTAL, label}):
                there = task.mark(work.files, code)
                if not there.has_mark or there.credit == 1 or (there.credit > credit and not work.sheet):
                    return [notices.code_fits_another_sheet(case.student.id, task.part.file, sheet.id, other.sheet)]
    handed_out = [each.sheet for each in case.sheets if not each.after_keys]
    is_unsaid = may_differ and len(handed_out) > 1 and not work.sheet
    return [notices.which_sheet(case.student.id, handed_out)] if is_unsaid else []


def _came_before_keys(case: StudentCase, work: Submission) -> bool:
    """Whether the student had handed in this work when they were first shown keys, and so before any fresh numbers."""
    first = min(case.rules.keys_shown("page", "site"), key=lambda entry: entry.at, default=None)
    if first and work.submitted:
        return work.submitted <= first.at
    return bool(first and first.value == replace(case, attempts=[work]).stamp)


def _attempted(sheet: Sheet, work: Submission) -> Iterator[tuple[str, CodeQuestion]]:
    """The sheet's code parts for which the work has code, with their labels."""
    modules = modules_worked_on(work)
    for item in sheet.items:
        if item.task and not item.void and module_name(item.task.part.file) in modules:
            yield item.label, item.task


def _opened(assignment: Assignment, case: StudentCase, issued: IssuedSheet) -> Sheet | None:
    """The sheet, or None if an edit has left it unfit to mark against."""
    try:
        return with_voids(open_sheet(assignment, case.student, issued), case.decisions)
    except UserError:
        return None
