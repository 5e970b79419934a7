"""Marking one attempt against the sheet that it answers, before any override."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from grader.answers.code import CodePart, CodeQuestion
from grader.answers.question import Decimal
from grader.answers.results import PartResult, Result
from grader.course.assignment import Assignment
from grader.course.attention import Attention
from grader.course.journal import Matter
from grader.grading.case import StudentCase
from grader.grading.grade import MarkedPart
from grader.grading.staff_marks import StaffMarks, answer_stamp
from grader.grading.timing import after_keys, late_penalty
from grader.grading.which_sheet import sheet_doubts
from grader.issuing.issued_assignment import locked_problems
from grader.issuing.record import IssuedSheet
from grader.issuing.sheet import WITHDRAWN, Problem, Sheet, SheetPart
from grader.maths.values import total
from grader.solver.code_sources import CodeSources, code_sources
from grader.solver.handin import untouched
from grader.submissions.merging import module_name, modules_worked_on
from grader.submissions.records import Submission

if TYPE_CHECKING:
    from grader.solver.grading import CodeGrader

ZERO = Fraction(0)


class MarkedAttempt(NamedTuple):
    """An attempt's marks by label. `penalties` has each label's share lost, where that is not the whole's `penalty`."""

    sheet: Sheet
    parts: Mapping[str, MarkedPart]
    submitted: datetime | None
    penalty: Fraction
    penalties: Mapping[str, Fraction]
    attention: tuple[Attention, ...]

    def after_penalties(self, results: Result) -> Fraction | None:
        """What these results for its labels earn once lateness is paid for. None if any has no mark."""
        if (earned := results.earned) is None or not (self.penalty or self.penalties):
            return earned
        lost = [result.earned * self.penalties.get(label, self.penalty) for label, result in results.parts.items()]
        return earned - total(lost)


def mark_attempt(
    assignment: Assignment,
    case: StudentCase,
    work: Submission,
    on: tuple[IssuedSheet, Sheet],
    earlier: MarkedAttempt | None,
    code: "CodeGrader",
    staff: StaffMarks,
) -> MarkedAttempt:
    """Mark the work on its sheet. On fresh numbers, a problem keeps its `earlier` mark until it is answered again."""
    issued, sheet = on
    submitted = case.decisions.submitted or work.submitted
    penalty, attention = late_penalty(case, work, submitted)
    locked = locked_problems(case.sheets, issued, case.decisions)
    problems, answered, penalties = [], [], {}
    parts: dict[str, MarkedPart] = {}
    is_latest = not case.attempts or work is case.attempts[-1]
    for problem in sheet.problems:
        is_answered = problem.number not in locked and _is_answered(problem, work)
        if earlier and not is_answered:
            problems.append(earlier.sheet.problems[problem.number - 1])
            for item in problem.items:
                parts[item.label] = earlier.parts[item.label]
                penalties[item.label] = earlier.penalties.get(item.label, earlier.penalty)
            continue
        given = Submission(work.student) if problem.number in locked else work
        problems.append(problem)
        for item, result in _results(assignment, case, problem, given, issued, code):
            result, mark = staff.written(item, result, sheet.id, is_latest=is_latest)
            sources = _sources(item.task, given) if item.task else None
            text = _text_of(given, item.label)
            marked = MarkedPart(problem.variant.id, item.name, result, item.key, False, sources, sheet.id, text, mark)
            parts[item.label] = withdrawn(marked) if item.void else marked
        answered += [issued.posed[problem.number - 1]] * is_answered
    attention += after_keys(case, work, submitted, answered)
    attention += sheet_doubts(assignment, case, work, sheet, parts, code)
    if earlier and penalties:
        attention += earlier.attention
    whole = replace(sheet, problems=tuple(problems))
    return MarkedAttempt(whole, parts, submitted, penalty, penalties, tuple(dict.fromkeys(attention)))


def withdrawn(marked: MarkedPart) -> MarkedPart:
    """The part as it stands once it is void, worth nothing."""
    result = PartResult("blank", ZERO, ZERO, (WITHDRAWN,), marked.result.typed)
    return marked._replace(result=result, key=None, void=True, mark=None)


def _sources(task: CodeQuestion, work: Submission) -> CodeSources | None:
    if task.part.file in work.untouched:
        return None
    others = [source for part in task.other_versions for source in (part.starter, part.public_tests) if source]
    return code_sources(task.part.suite, work.files, also_given=others)


def _is_answered(problem: Problem, work: Submission) -> bool:
    def is_given(item: SheetPart) -> bool:
        if isinstance(item.part, CodePart):
            return module_name(item.part.file) in modules_worked_on(work)
        return item.label in work.answers or item.label in work.unclear or item.label in work.awaiting

    return any(is_given(item) for item in problem.items if not item.void)


def _results(
    assignment: Assignment,
    case: StudentCase,
    problem: Problem,
    work: Submission,
    issued: IssuedSheet,
    code: "CodeGrader",
) -> Iterator[tuple[SheetPart, PartResult]]:
    """Each part of a problem with its result, from the work as staff have corrected it."""
    decimal = assignment.course.settings.decimal
    corrected = _corrections(case, problem, work, issued, decimal) if case.decisions.own else {}
    answers = {**work.answers, **corrected} if corrected else work.answers
    typed = {item.name: answers[item.label] for item in problem.items if item.question and item.label in answers}
    results = problem.variant.mark(typed, files=work.files, decimal=decimal, code=code)
    for item in problem.items:
        result = results.parts[item.name]
        if item.task and item.task.part.file in work.untouched:  # the tests know only today's starter
            result = item.task.result(untouched(item.task.part.suite))
        if result.points != item.points:
            result = replace(result, points=item.points)
        if item.label in corrected:
            result = replace(result, notes=(*result.notes, "Staff corrected the text of this answer."))
        elif item.label in work.unclear:
            result = PartResult("invalid", ZERO, item.points, (work.unclear[item.label],))
        elif item.label in work.awaiting:
            result = PartResult("unmarked", ZERO, item.points, ("Staff have yet to read this answer.",))
        yield item, result


def _corrections(
    case: StudentCase, problem: Problem, work: Submission, issued: IssuedSheet, decimal: Decimal
) -> dict[str, str]:
    """Staff's text for each label. One made by button holds for the text that it replaced.

    One in the policy file may have been meant for the old numbers, so on fresh ones it mends only what is unreadable.
    """
    own, found = case.decisions.own, {}
    for item in problem.items:
        text = work.answers.get(item.label, "")
        if entry := own.get(Matter("answer", item.label, answer_stamp(issued.sheet, _text_of(work, item.label)))):
            found[item.label] = entry.value
        elif (entry := own.get(Matter("answer", item.label))) and item.question:
            as_typed = issued.after_keys and problem.variant.mark({item.name: text}, decimal=decimal).parts[item.name]
            if not as_typed or as_typed.verdict == "invalid":
                found[item.label] = entry.value
    return found


def _text_of(work: Submission, label: str) -> str:
    """What a correction replaces: the answer's text, or the stamp of handwriting that has yet to be typed in."""
    return work.answers.get(label) or work.awaiting.get(label, "")
