"""A student's answers.txt, read line by line so that one bad line costs one answer."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from grader.submissions.answer_lines import AnswerLines, SortedLines
from grader.submissions.comments import added_to, seeming_answer
from grader.submissions.labels import Labelled
from grader.text import printable

MAX_CHARACTERS = 200_000

Wording = Callable[[str], Sequence[str] | None]
"""Gives the comments that were handed out above a label; None if that part takes no typed answer."""


def unknown_wording(label: str) -> Sequence[str]:
    return ()


@dataclass(frozen=True, slots=True)
class UnusedLine:
    """A line that was not used. For `repeated`, `label` may also be student, assignment or sheet."""

    kind: Literal["stray", "unknown", "repeated", "too-long"]
    line: int
    message: str
    label: str | None = None

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}"


@dataclass(frozen=True, slots=True)
class AnswersFile:
    """What a file says. `answers` leaves out what is blank or given in two ways; `lines` has every label found."""

    student: str | None = None
    assignment: str | None = None
    sheet: str | None = None
    answers: Mapping[str, str] = field(default_factory=dict)
    lines: Mapping[str, int] = field(default_factory=dict)
    problems: tuple[UnusedLine, ...] = ()


def parse_answers(
    text: str, labels: Collection[str] | None = None, written: Collection[str] = (), wording: Wording = unknown_wording
) -> AnswersFile:
    """Read the text against the labels on the student's sheet; with None, any label is taken.

    The answer to a label in `written` is prose, which runs to the next label.
    """
    if len(text) > MAX_CHARACTERS:
        return AnswersFile(problems=(UnusedLine("too-long", 1, f"the file has over {MAX_CHARACTERS:,} characters"),))
    found = SortedLines(text, labels, written)
    problems = [
        UnusedLine("stray", line, f"{quote(row)} has no label such as '2a:', so it was not used")
        for line, row in found.strays
    ]
    given: dict[str, list[AnswerLines]] = defaultdict(list)
    for item in (*found.answers, *_in_comments(found, labels or (), written, wording)):
        if isinstance(item, UnusedLine):
            problems.append(item)
        else:
            given[item.start.label].append(item)
    values, lines = {}, {}
    for label, attempts in given.items():
        filled = [attempt for attempt in attempts if attempt.text]
        texts = list(dict.fromkeys(attempt.text for attempt in filled))
        line = (filled or attempts)[0].line
        if label[0].isdigit() and labels is not None and label not in labels:
            if texts:
                problems.append(unknown_label(label, texts[0], line))
            continue
        lines[label] = line
        if len({" ".join(text.split()) for text in texts}) > 1:
            message = f"{label} is given as {quote(texts[0])} and as {quote(texts[-1])}, so neither was used"
            problems.append(UnusedLine("repeated", filled[-1].line, message, label))
        elif texts:
            values[label] = texts[0]
    student, assignment, sheet = (values.pop(name, None) for name in ("student", "assignment", "sheet"))
    lines = {label: line for label, line in lines.items() if label[0].isdigit()}
    return AnswersFile(student, assignment, sheet, values, lines, tuple(sorted(problems, key=lambda p: p.line)))


def _in_comments(
    found: SortedLines, labels: Collection[str], written: Collection[str], wording: Wording
) -> Iterator[AnswerLines | UnusedLine]:
    """For each label that was left blank, what was typed at the end of its question."""
    filled = {answer.start.label for answer in found.answers if answer.text}
    blank = {label: lines for label, lines in found.comments.items() if label in labels and label not in filled}
    for label, comments in blank.items():
        if (ours := wording(label)) is None:
            continue
        for line, comment in comments:
            added = added_to(comment, ours, label in written)
            if added:
                yield AnswerLines(Labelled(label, ":", added), line, [added])
            elif added is None and (seeming := seeming_answer(comment)):
                message = f"{quote(seeming)} is in a comment, so it was not used as the answer to {label}"
                yield UnusedLine("stray", line, message)


def unknown_label(label: str, answer: str, line: int) -> UnusedLine:
    return UnusedLine("unknown", line, f"the sheet has no part {label}, so {quote(answer)} was not used", label)


def quote(text: str) -> str:
    """A student's text, short enough for a message."""
    flat = printable(" ".join(text.split()))
    return f"'{flat}'" if len(flat) <= 60 else f"'{flat[:59]}…'"
