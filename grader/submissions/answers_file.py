"""A student's answers.txt, read line by line so that one bad line costs one answer."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from grader.text import printable

MAX_CHARACTERS = 200_000

_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x00\x1a]")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_HEADING = re.compile(r"(student|assignment|sheet)(?:[ _]?id)?\s*[:=：]\s*(.*)", re.IGNORECASE)
_NUMBER = r"(?:[-*•]\s+)?\**(?P<word>(?:q|question|ex|exercise|problem|part|answer)\.?\s?)?\(?0?(?P<number>\d{1,3})"
_LETTER = r"[.)_-]?\s?\(?(?P<letter>[a-z]{1,2})"
_MARK = r"\*{0,2}\s*(?P<mark>[.)]{0,2}\s?(?:[:=]=?>?|->|→)|\.?\)(?:\.(?!\d))?|\.(?!\d))(?:\*\*)?"
# With no mark, `2a -5` is an answer, but `2a - 5` could be 5, -5 or a line of algebra.
_GAP = r"(?P<mark>\s+(?![\s+*/^]|[-–—−]\s)|$)"
_LABELS = tuple(
    re.compile(_NUMBER + rest, re.IGNORECASE)
    for rest in (_LETTER + _MARK, _MARK, r"(?P<letter>[a-z])" + _GAP, r"(?(word)|(?!))" + _GAP)
)
# A spreadsheet's #N/A, #DIV/0! or #VALUE!, in any language, is what the student got and no comment.
_COMMENT = re.compile(r"(?<![^\s:])#(?!N/A|[A-Z/0]{3,9}[!?])")
_OPENS = re.compile(r"[(\[{]|\\begin")
_CLOSES = re.compile(r"[)\]}]|\\end")
_BETWEEN_ENTRIES = re.compile(r"(?:sqrt|[\s,;&|\\()\[\]{}⎡-⎦])+")
_ENTRY = re.compile(r"[-+−–$√.]*\d[-+−–\d./*^eE%]*")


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
    """`answers` leaves out what is blank or given in two ways; `lines` has every label that was found."""

    student: str | None = None
    assignment: str | None = None
    sheet: str | None = None
    answers: Mapping[str, str] = field(default_factory=dict)
    lines: Mapping[str, int] = field(default_factory=dict)
    problems: tuple[UnusedLine, ...] = ()


@dataclass(frozen=True, slots=True)
class Labelled:
    """A line that begins with a label: `mark` is what follows the label, and `rest` what follows that."""

    label: str
    mark: str
    rest: str


@dataclass(slots=True)
class _OpenAnswer:
    """An answer while its lines are being read."""

    start: Labelled
    line: int
    rows: list[str] = field(default_factory=list)
    depth: int = 0

    def add(self, row: str) -> None:
        if row:
            self.rows.append(row)
            self.depth += len(_OPENS.findall(row)) - len(_CLOSES.findall(row))

    def continues_with(self, row: str) -> bool:
        if not self.rows or self.depth > 0 or self.rows[-1].endswith("="):
            return True
        above, below = _count_entries(self.rows[-1]), _count_entries(row)
        if not above or not below or ("=" in row and "=" not in self.rows[-1]):
            return False
        # A lone number under a finished answer is a second thought, unless the two are laid out as a column.
        column = not self.start.rest or self.rows[-1].endswith((";", ",", "]", "\\"))
        return min(above, below) > 1 or (column and above == below)

    def claims(self, row: str, found: Labelled) -> bool:
        """Whether a row such as `1. 2.` or `3)` belongs to this answer, though it looks like a label."""
        if not (found.label.isdigit() and found.mark in (".", ")") and _count_entries(row)):
            return False
        if self.depth > 0:
            return found.mark != self.start.mark or not found.rest
        return found.mark != self.start.mark and row.endswith((".", ")")) and self.continues_with(row)


def parse_answers(text: str, labels: Collection[str] | None = None) -> AnswersFile:
    """Read the text against the labels on the student's sheet; with None, any label is taken."""
    if len(text) > MAX_CHARACTERS:
        return AnswersFile(problems=(UnusedLine("too-long", 1, f"the file has over {MAX_CHARACTERS:,} characters"),))
    given: dict[str, list[_OpenAnswer]] = defaultdict(list)
    problems = []
    for item in _read(text, labels):
        if isinstance(item, UnusedLine):
            problems.append(item)
        else:
            given[item.start.label].append(item)
    values, lines = {}, {}
    for label, attempts in given.items():
        filled = [attempt for attempt in attempts if attempt.rows]
        texts = list(dict.fromkeys("\n".join(attempt.rows) for attempt in filled))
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


def split_label(row: str, labels: Collection[str] | None) -> Labelled | None:
    """The label that begins the row. The sheet's labels decide whether `1. B)` is 1b, or 1 answered with B."""
    row = row if row.isascii() else row.translate(_FULL_WIDTH)
    unknown = None
    for pattern in _LABELS:
        if match := pattern.match(row):
            label = match["number"] + match.groupdict().get("letter", "").lower()
            found = Labelled(label, match["mark"].strip(), row[match.end() :].strip())
            if labels is None:
                if found.mark or match["word"] or label[-1] <= "h":  # `2x` begins a formula
                    return found
            elif label in labels:
                return found
            elif found.mark:
                unknown = unknown or found
    return unknown


def unknown_label(label: str, answer: str, line: int) -> UnusedLine:
    return UnusedLine("unknown", line, f"the sheet has no part {label}, so {quote(answer)} was not used", label)


def quote(text: str) -> str:
    """A student's text, short enough for a message."""
    flat = printable(" ".join(text.split()))
    return f"'{flat}'" if len(flat) <= 60 else f"'{flat[:59]}…'"


def _read(text: str, labels: Collection[str] | None) -> Iterator[_OpenAnswer | UnusedLine]:
    """Each answer and heading as it begins, and each line that belongs to none."""
    current = None
    for number, line in enumerate(_INVISIBLE.sub("", text).splitlines(), 1):
        row = line.strip()
        if _COMMENT.match(row):
            # What is typed under the next question's wording is no answer to this one.
            if current and (asked := split_label(row.lstrip("# "), labels)) and asked.label != current.start.label:
                current = None
            continue
        row = _COMMENT.split(row, maxsplit=1)[0].rstrip()
        if not row.strip("-=_`*~ ") and len(row) != 1:
            continue
        if heading := _HEADING.fullmatch(row):
            current = None
            value = heading[2].strip("'\"")
            yield _OpenAnswer(Labelled(heading[1].lower(), ":", value), number, [value] if value else [])
        elif (found := split_label(row, labels)) and not (current and current.claims(row, found)):
            current = _OpenAnswer(found, number)
            current.add(found.rest)
            yield current
        elif current and current.continues_with(row):
            current.add(row)
        else:
            current = None
            yield UnusedLine("stray", number, f"{quote(row)} has no label such as '2a:', so it was not used")


def _count_entries(row: str) -> int:
    """How many numbers make up the row, after any `name =`; 0 if it holds anything else."""
    entries = [entry for entry in _BETWEEN_ENTRIES.split(row.rpartition("=")[2]) if entry]
    return len(entries) if all(_ENTRY.fullmatch(entry) for entry in entries) else 0
