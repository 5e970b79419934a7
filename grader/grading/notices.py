"""The attention items that marking raises. Each says how to settle it in the policy file."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from fractions import Fraction

from grader.course.attention import Attention
from grader.course.journal import JournalEntry
from grader.grading.case import StudentCase
from grader.grading.grade import MarkedPart
from grader.text import counted, listing


def of_part(student: str, label: str, marked: MarkedPart) -> Iterator[Attention]:
    """The items about one part: an error of ours, an unreadable answer, or trouble with its code."""
    result = marked.result
    if result.verdict == "error":
        cause = result.staff_notes.strip()[:2000]
        yield Attention(
            "error",
            f"{student}'s {label} could not be marked, so there is no total. {cause}",
            student,
            holds=True,
            part=label,
        )
    elif result.verdict == "invalid" and result.typed.strip("?¿.-– \t\n"):
        typed = " ".join(result.typed.split())[:200]
        mend = f'If you can tell what was meant, add `answers: {{{student}: {{{label}: "…"}}}}`.'
        yield Attention(
            "unreadable-answer",
            f"{student}'s {label}, “{typed}”, cannot be read and earns nothing. {mend}",
            student,
            part=label,
        )
    for message in result.code.attention if result.code and result.verdict != "error" else ():
        yield Attention("code", f"{student}'s {label}: {message}", student, part=label)


def which_sheet(student: str, sheets: Sequence[str]) -> Attention:
    mend = f"If it answers an earlier one, add `sheets: {{{student}: {sheets[-2]}}}`."
    message = f"{student} has had {len(sheets)} sheets and their work names none, so it was marked against the latest."
    return Attention("which-sheet", f"{message} {mend}", student)


def code_fits_another_sheet(student: str, file: str, marked_on: str, other: str) -> Attention:
    message = f"{student}'s {file} may answer their sheet {other} and not {marked_on}, so there is no total."
    mend = f"Say which counts with `sheets: {{{student}: {other}}}` or `sheets: {{{student}: {marked_on}}}`."
    return Attention("which-sheet", f"{message} {mend}", student, holds=True)


def after_close(student: str, submitted: datetime) -> Attention:
    message = f"{student}'s work came at {submitted:%Y-%m-%d %H:%M %Z}, after the assignment closed. It was marked."
    return Attention("after-close", f"{message} Add an extension or an override, or dismiss this.", student)


def late_with_no_time(student: str, penalty: Fraction) -> Attention:
    taken = f"The penalty for one day, {float(penalty):.0%}, was taken." if penalty else "No penalty was taken."
    mend = "Give the time in a table named under `times`, or dismiss this."
    return Attention("late", f"The LMS marks {student}'s work as late, but not by how much. {taken} {mend}", student)


def not_issued(student: str) -> Attention:
    return Attention("not-issued", f"{student} is on the roster but has no sheet. Run `betahat generate`.", student)


def unknown_sheet(case: StudentCase, named: str, cause: str) -> Attention:
    student = case.student.id
    says = f"says `sheet: {named[:40]}`, which cannot be used: {cause.rstrip('.')}" if named else "names no sheet"
    if case.shares_a_version:
        versions = listing((f"{issued.sheet} is {issued.student}" for issued in case.sheets), 8)
        mend = f"Say which version they had ({versions}) with `sheets: {{{student}: CODE}}`."
    else:
        mend = f"To mark it against their present sheet, add `sheets: {{{student}: {case.sheets[-1].sheet}}}`."
    return Attention("unknown-sheet", f"{student}'s work {says}. {mend}", student, holds=True)


def no_time(student: str, stamp: str) -> Attention:
    mend = "Give the time in a table named under `times`, or dismiss this."
    message = f"Nothing says when {student}'s work came, so no late penalty was taken. {mend}"
    return Attention("no-time", message, student, evidence=stamp)


def date_alone(student: str, submitted: datetime, penalty: Fraction) -> Attention:
    message = (
        f"{student}'s work is dated {submitted:%Y-%m-%d} with no time, so it counts as sent at the end of that day"
    )
    mend = "If it came earlier it loses less: give the time in a table named under `times`, or dismiss this."
    return Attention("no-time", f"{message} and loses {float(penalty):.0%}. {mend}", student)


def after_keys(student: str, shown: JournalEntry, stamp: str) -> Attention:
    how = {"page": "shown to them in the web app", "site": "published"}.get(shown.part, "written into their feedback")
    message = f"{student}'s work came, or changed, after its keys were {how} on {shown.at:%Y-%m-%d %H:%M} UTC."
    mend = "It was marked as usual. Set an override, or dismiss this if it was sent before they saw them."
    return Attention("after-keys", f"{message} {mend}", student, evidence=stamp)


def stale_override(student: str, entry: JournalEntry, was: Fraction | None, now: Fraction) -> Attention:
    before = "there was no computed mark" if was is None else f"the computed mark was {float(was):.4g}"
    message = f"{student}'s {entry.part} is overridden to {float(entry.value['score']):g}. When that was set {before}"
    keep = "setting it again" if entry.by else f"adding `was: {round(float(now), 2):g}` to it"
    mend = f"Remove the override, or keep it by {keep}."
    return Attention("stale-override", f"{message}, and now it is {float(now):.4g}. {mend}", student, part=entry.part)


def too_high(student: str, entry: JournalEntry, points: Fraction) -> Attention:
    most = counted(f"{float(points):.4g}", "point")
    message = f"{student}'s {entry.part} is set to {float(entry.value['score']):g}, which is more than the {most}"
    mend = "Lower it, or make it a bonus with `bonus: true`." if entry.kind == "override" else "Lower it."
    text = f"{message} that can be had, so there is no total. {mend}"
    return Attention("bad-override", text, student, holds=True, part=entry.part)


def no_such_part(student: str, entry: JournalEntry) -> Attention:
    message = f"{student} has an override for {entry.part}, but their sheet has no such part, so there is no total."
    return Attention(
        "bad-override", f"{message} Remove it, or correct its label.", student, holds=True, part=entry.part
    )


def unused_mark(student: str, label: str) -> Attention:
    message = f"The table of marks has a score for {student}'s {label}, but there is no written answer there to mark."
    return Attention("unused-mark", f"{message} To give the points anyway, set an override.", student, part=label)
