"""Intake's attention items, in words: what was found, and how to settle it."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from grader.course.attention import Attention
from grader.course.moodle_words import PARTICIPANT
from grader.course.people import Ids, People
from grader.files import fingerprint
from grader.submissions.answers_file import UnusedLine, quote
from grader.submissions.names import TABLES
from grader.submissions.records import Submission
from grader.text import listing

# Stands for the typed answers among the pieces of a student's work. The other pieces are code modules.
ANSWERS = "(answers)"

FEW = 5
"""How many files, lines or labels an item lists."""
_TYPE_IN = "type the answers under `answers:`"


@dataclass(frozen=True, slots=True)
class Finding:
    """An attention item, which lapses if a later source has all the `pieces`.

    `suspects` may be the work's real senders. `advice` says the same to a student who has yet to hand the work in.
    """

    item: Attention
    pieces: frozenset[str] = frozenset()
    suspects: Ids = ()
    advice: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class SourceBatch:
    """The work and the findings from one source, or from one round of attempts in it."""

    submissions: Mapping[str, Submission]
    findings: Sequence[Finding]


@dataclass(frozen=True, slots=True)
class Subject:
    """The file, folder or table row that an item is about, with a stamp of its content."""

    name: str
    stamp: str
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.detail})" if self.detail else self.name

    @property
    def key(self) -> str:
        """The name as it is written in YAML."""
        return json.dumps(self.name, ensure_ascii=False)


def unmatched(subject: Subject, suspects: Ids, people: People) -> Finding:
    hint = f" It may be from {people.describe(suspects)}." if suspects else ""
    if subject.name.lower().endswith(TABLES):
        hint += " If it is a table of answers, name it as a source of its own."
    if re.search(rf"(?i)\b{PARTICIPANT}_\d+_assignsubmission", subject.name):
        hint += " To say who an anonymous participant is, name Moodle's grading worksheet as one more source."
    text = f"{subject} matches nobody on the roster, so it was not graded.{hint} {_assign_or_ignore(subject)}"
    return Finding(Attention("unmatched", text, None, subject.name, subject.stamp, holds=True), suspects=suspects)


def ambiguous(subject: Subject, suspects: Ids, people: People) -> Finding:
    text = f"{subject} could be from {people.describe(suspects)}, so it was not graded. {_assign_or_ignore(subject)}"
    return Finding(Attention("ambiguous", text, None, subject.name, subject.stamp, holds=True), suspects=suspects)


def wrong_student(student: str, subject: Subject, claim: str, suspects: Ids) -> Finding:
    text = f"{subject} came from {student} but says `student:` {quote(claim)}. {_assign_or_ignore(subject)}"
    advice = f"{subject} says `student: {claim}`, but this folder's is `student: {student}`."
    return Finding(_held("wrong-student", text, student, subject), frozenset([ANSWERS]), suspects, (advice,))


def wrong_assignment(student: str, subject: Subject, claim: str, assignment: str) -> Finding:
    text = f"{subject}, from {student}, says `assignment:` {quote(claim)}, not {assignment}. " + _assign_or_ignore(
        subject, student
    )
    advice = f"{subject} says `assignment: {claim}`, but this folder's is `assignment: {assignment}`."
    return Finding(_held("wrong-assignment", text, student, subject), frozenset([ANSWERS]), advice=(advice,))


def two_sheets(student: str, subject: Subject) -> Finding:
    text = f"{subject}, from {student}, has `sheet:` lines that differ. {_replace(subject)}"
    advice = f"{subject} has `sheet:` lines that differ. Keep the one that is on your sheet."
    return Finding(_held("two-sheets", text, student, subject), frozenset([ANSWERS]), advice=(advice,))


def conflict(student: str, subjects: Sequence[Subject], piece: str) -> Finding:
    text = (
        f"{student} sent {listing(map(str, subjects), FEW)}, which differ, and nothing says which came last. In the "
        f"policy file, list under `ignore:` all but the one that counts, as in `ignore: [{subjects[0].key}]`."
    )
    advice = f"{listing(map(str, subjects), FEW)} differ. Keep the one that you will hand in, and move the rest out."
    item = replace(_held("conflict", text, student, _as_one(subjects)), choices=tuple(each.name for each in subjects))
    return Finding(item, frozenset([piece]), advice=(advice,))


def unreadable(student: str, subject: Subject, reason: str, pieces: Iterable[str]) -> Finding:
    text = f"{subject}, from {student}, {reason}. {_replace(subject)}"
    return Finding(
        _held("unreadable-file", text, student, subject), frozenset(pieces), advice=(f"{subject} {reason}.",)
    )


def uncomputed(student: str, subject: Subject, labels: Sequence[str]) -> Finding:
    text = (
        f"{subject}, from {student}, answers {listing(labels, FEW)} with a formula whose value is not stored in the "
        "file. Open the file in a spreadsheet program, save it, and grade again."
    )
    return Finding(_held("uncomputed-formula", text, student, subject), frozenset([ANSWERS]))


def misnamed(student: str, subject: Subject, wanted: str, piece: str) -> Finding:
    text = f"{student} sent no {wanted}, but sent {subject}, which may be it. {_assign_or_ignore(subject, student)}"
    advice = f"{subject} will not be taken for {wanted}. If it is your work, rename it."
    return Finding(_held("misnamed", text, student, subject), frozenset([piece]), advice=(advice,))


def unused(student: str, subject: Subject, reason: str) -> Finding:
    text = (
        f"{subject}, from {student}, {reason}, so it was not used. If that is right, "
        f"put `ignore: [{subject.key}]` in the policy file."
    )
    advice = f"{subject} {reason}, so it will not be marked."
    return Finding(Attention("unused-file", text, student, subject.name, subject.stamp), advice=(advice,))


def blank(student: str, subject: Subject) -> Finding:
    text = f"{subject}, from {student}, has no answers in it. If that is right, dismiss this item."
    return Finding(Attention("blank", text, student, subject.name, subject.stamp), frozenset([ANSWERS]))


def bad_lines(student: str, subject: Subject, problems: Sequence[UnusedLine]) -> Finding:
    text = (
        f"{subject}, from {student}: {listing(map(str, problems), FEW, '; ')}. "
        f"If the meaning is plain, {_TYPE_IN} in the policy file; then dismiss this item."
    )
    item = Attention("unread-lines", text, student, subject.name, subject.stamp)
    return Finding(item, frozenset([ANSWERS]), advice=tuple(f"{subject}, {problem}" for problem in problems))


def dropped(earlier: Submission, later: Submission) -> list[Finding]:
    """An item if the later answers, which replace the earlier ones, leave some of those out."""
    labels = [label for label in earlier.answers if label not in later.answered]
    if not labels or not later.answered:
        return []
    lost = listing((f"{label}: {quote(earlier.answers[label])}" for label in labels), FEW)
    text = (
        f"The answers of {later.student} in {later.origins[0]} replace earlier ones and leave out {lost}. "
        f"To count those too, {_TYPE_IN} in the policy file; then dismiss this item."
    )
    return [Finding(Attention("dropped-answers", text, later.student, later.origins[0]))]


def draft(student: str, subjects: Sequence[Subject]) -> Finding:
    work = _as_one(subjects)
    text = (
        f"{student} left {listing(map(str, subjects), FEW)} as a draft in Moodle, and never submitted it. It was "
        "graded: dismiss this item, or list the work under `ignore:` in the policy file."
    )
    return Finding(Attention("draft", text, student, work.name, work.stamp))


def not_downloaded(student: str, worksheet: str, time: str) -> Finding:
    text = (
        f"{worksheet} says that {student} handed work in ({time}), but no source has any. "
        "Download the submissions again, or dismiss this item."
    )
    return Finding(Attention("not-downloaded", text, student, worksheet, time))


def no_maximum(worksheet: str, obstacle: str) -> Finding:
    text = (
        f"{worksheet} cannot be filled in, so there is no moodle-worksheet.csv: {obstacle}. "
        "Have Moodle grade the assignment in points and download the worksheet again, or dismiss this item."
    )
    return Finding(Attention("no-maximum", text, file=worksheet, evidence=obstacle))


def unread_columns(table: str, headings: Sequence[str]) -> Finding:
    text = (
        f"{table} has columns that were not read: {listing(map(quote, headings), FEW)}. "
        "If one holds answers, begin its heading with the label, as in '2a'; otherwise dismiss this item."
    )
    return Finding(Attention("unread-columns", text, None, table))


def unread_tab(table: str, title: str, students: Sequence[str]) -> Finding:
    text = (
        f"The tab {quote(title)} of {table} was not read, and mentions {listing(students, FEW)}. "
        "If it holds answers, give it a row of headings such as id, 1, 2a; otherwise dismiss this item."
    )
    return Finding(Attention("unread-columns", text, None, table))


def empty_source(name: str) -> Finding:
    text = f"{name} holds no work. If that is right, dismiss this item."
    return Finding(Attention("empty-source", text, None, name))


def _as_one(subjects: Sequence[Subject]) -> Subject:
    return Subject(subjects[0].name, fingerprint(*(subject.stamp.encode() for subject in subjects)))


def _held(kind: str, text: str, student: str, subject: Subject) -> Attention:
    return Attention(kind, text, student, subject.name, subject.stamp, holds=True)


def _assign_or_ignore(subject: Subject, student: str | None = None) -> str:
    who = json.dumps(student, ensure_ascii=False) if student else "ID"
    return f"In the policy file, put `assign: {{{subject.key}: {who}}}` to grade it, or list it under `ignore:`."


def _replace(subject: Subject) -> str:
    return (
        f"Name a mended copy as a later source, or put `ignore: [{subject.key}]` in the policy file "
        f"and {_TYPE_IN} if it has any."
    )
