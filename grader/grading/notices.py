"""The attention items that marking raises. Each says how to settle it in the policy file."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from fractions import Fraction

from grader.course.attention import Attention
from grader.course.policy import Override
from grader.grading.grade import MarkedPart


def of_part(student: str, label: str, marked: MarkedPart) -> Iterator[Attention]:
    result = marked.result
    if result.verdict == "error":
        cause = result.staff_notes.strip()[:2000]
        yield Attention(
            "error", f"{student}'s {label} could not be marked, so there is no total. {cause}", student, holds=True
        )
    elif result.verdict == "invalid" and result.typed:
        typed = " ".join(result.typed.split())[:200]
        mend = f'If you can tell what was meant, add `answers: {{{student}: {{{label}: "…"}}}}`.'
        yield Attention(
            "unreadable-answer", f"{student}'s {label}, “{typed}”, cannot be read and earns nothing. {mend}", student
        )
    for message in result.code.attention if result.code and result.verdict != "error" else ():
        yield Attention("code", f"{student}'s {label}: {message}", student)


def unknown_sheet(student: str, named: str, cause: str, current: str) -> Attention:
    mend = f"To mark it against their present sheet, add `sheets: {{{student}: {current}}}`."
    message = f"{student}'s work says `sheet: {named[:40]}`, which cannot be used: {cause.rstrip('.')}. {mend}"
    return Attention("unknown-sheet", message, student, holds=True)


def which_sheet(student: str, sheets: Sequence[str]) -> Attention:
    mend = f"If it answers an earlier one, add `sheets: {{{student}: {sheets[-2]}}}`."
    message = f"{student} has had {len(sheets)} sheets and their work names none, so it was marked against the latest."
    return Attention("which-sheet", f"{message} {mend}", student)


def after_close(student: str, submitted: datetime) -> Attention:
    message = f"{student}'s work came at {submitted:%Y-%m-%d %H:%M %Z}, after the assignment closed. It was marked."
    return Attention("after-close", f"{message} Add an extension or an override, or dismiss this.", student)


def late_with_no_time(student: str, penalty: Fraction) -> Attention:
    taken = f"The penalty for one day, {float(penalty):.0%}, was taken." if penalty else "No penalty was taken."
    mend = "Give the time in a table named under `times`, or dismiss this."
    return Attention("late", f"The LMS marks {student}'s work as late, but not by how much. {taken} {mend}", student)


def not_issued(student: str) -> Attention:
    return Attention("not-issued", f"{student} is on the roster but has no sheet. Run `betahat generate`.", student)


def of_overrides(
    student: str,
    overrides: Mapping[str, Override],
    first: Mapping[str, Fraction | None],
    computed: Mapping[str, Fraction | None],
) -> Iterator[Attention]:
    for label, now in computed.items():
        override = overrides[label]
        was = first[label] if override.was is None else override.was
        if now is not None and (was is None or abs(now - was) > Fraction(1, 200)):
            before = "there was no computed mark" if was is None else f"the computed mark was {float(was):.4g}"
            message = f"{student}'s {label} is overridden to {float(override.score):g}. When that was set {before}"
            mend = f"Remove the override, or keep it by adding `was: {round(float(now), 2):g}` to it."
            yield Attention("stale-override", f"{message}, and now it is {float(now):.4g}. {mend}", student)
