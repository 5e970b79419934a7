"""Sorts the lines of an answers.txt into answers, headings, comments and lines that belong to nothing."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from grader.submissions.labels import Labelled, split_label
from grader.submissions.printouts import SERIES_FOOTER, continues_printout, count_entries, depth_of

_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x00\x1a]")
_HEADING = re.compile(r"(student|assignment|sheet)(?:[ _]?id)?\s*[:=：]\s*(.*)", re.IGNORECASE)
# A spreadsheet's #N/A, #DIV/0! or #VALUE!, in any language, is what the student got and no comment.
_COMMENT = re.compile(r"(?<![^\s:])#(?!N/A|[A-Z/0]{3,9}[!?])")
_WORDS = re.compile(r"[^\W\d]{2,}")


@dataclass(slots=True)
class AnswerLines:
    """The lines of one answer, or of a heading such as `student:`. `depth` counts its open brackets."""

    start: Labelled
    line: int
    rows: list[str] = field(default_factory=list)
    depth: int = 0

    @property
    def text(self) -> str:
        return "\n".join(self.rows).strip()

    def add(self, row: str) -> None:
        if row:
            self.rows.append(row)
            self.depth += depth_of(row)

    def continues_with(self, row: str, following: str = "") -> bool:
        if not self.rows or self.depth > 0 or self.rows[-1].endswith("="):
            return True
        if continues_printout(self.rows, row, following):
            return True
        above, below = count_entries(self.rows[-1]), count_entries(row)
        if not above or not below or ("=" in row and "=" not in self.rows[-1]):
            return False
        # A lone number under a finished answer is a second thought, unless the two are laid out as a column.
        column = not self.start.rest or self.rows[-1].endswith((";", ",", "]", "\\"))
        return min(above, below) > 1 or (column and above == below)

    def claims(self, row: str, found: Labelled) -> bool:
        """Whether a row such as `1. 2.` or `3)` belongs to this answer, though it looks like a label."""
        if not (found.label.isdigit() and found.mark in (".", ")") and count_entries(row)):
            return False
        if self.depth > 0:
            return found.mark != self.start.mark or not found.rest
        return found.mark != self.start.mark and row.endswith((".", ")")) and self.continues_with(row)


class SortedLines:
    """The `answers` in their order, the `strays` with their line numbers, and the `comments` above each label.

    `labels` are those on the student's sheet, or None for any, and `written` those that are answered in prose.
    """

    def __init__(self, text: str, labels: Collection[str] | None, written: Collection[str]) -> None:
        self.answers: list[AnswerLines] = []
        self.strays: list[tuple[int, str]] = []
        self.comments: dict[str, list[tuple[int, str]]] = {}
        self._labels, self._written = labels, written
        self._rows = [line.strip() for line in _INVISIBLE.sub("", text).splitlines()]
        self._current: AnswerLines | None = None
        self._asked: str | None = None
        self._footers = self._series_footers() if "dtype" in text else {}
        self._series_end = 0
        self._given: set[str] = set()
        self._last_lines = self._last_labelled_lines() if written else {}
        for number, row in enumerate(self._rows, 1):
            if self._current and self._current.start.label in written and self._is_prose(number, row):
                self._current.rows.append(row)
            elif row.startswith("## ") and self._takes_knitted(number):
                self._sort(number, row[3:].strip())
            elif _COMMENT.match(row):
                self._comment(number, row.lstrip("# "))
            elif row:
                self._sort(number, row)

    def _comment(self, number: int, text: str) -> None:
        if asked := split_label(text, self._labels):
            self._asked, text = asked.label, text[len(text) - len(asked.rest) :]
            # What is typed under the next question's wording is no answer to this one.
            if self._current and asked.label != self._current.start.label:
                self._current = None
        if self._asked:
            self.comments.setdefault(self._asked, []).append((number, text))

    def _sort(self, number: int, whole: str) -> None:
        row, current = _COMMENT.split(whole, maxsplit=1)[0].rstrip(), self._current
        if not row.strip("-=_`*~ ") and len(row) != 1:
            return
        if current and number <= self._series_end:
            current.add(row)
        elif heading := _HEADING.fullmatch(row):
            self._begin(Labelled(heading[1].lower(), ":", heading[2].strip("'\"")), number)
            self._current = None
        elif (found := split_label(row, self._labels)) and not (current and current.claims(row, found)):
            if found.label in self._written:
                found = Labelled(found.label, found.mark, whole[len(row) - len(found.rest) :].strip())
            self._begin(found, number)
        elif current and current.continues_with(row, "".join(self._rows[number : number + 1]).removeprefix("## ")):
            current.add(row)
        else:
            self._current = None
            self.strays.append((number, row))

    def _begin(self, start: Labelled, number: int) -> None:
        if self.answers and self.answers[-1].text:
            self._given.add(self.answers[-1].start.label)
        self._current, self._asked = AnswerLines(start, number), start.label
        self._current.add(start.rest)
        self.answers.append(self._current)
        self._series_end = self._footers.get(number, 0)

    def _series_footers(self) -> dict[int, int]:
        """For each line on which a pandas Series may begin, the line of its footer. Its index may hold anything."""
        footers, footer = {}, 0
        for number, row in reversed(list(enumerate(self._rows, 1))):
            if SERIES_FOOTER.fullmatch(row):
                footer = number
            elif footer:
                footers[number] = footer
                found = split_label(row, self._labels)
                if not row or row[0] == "#" or _HEADING.fullmatch(row) or (found and (found.mark or row[0].isdigit())):
                    footer = 0
        return footers

    def _takes_knitted(self, number: int) -> bool:
        """Whether a line that begins `## ` is output from R Markdown, pasted straight under an empty label."""
        current = self._current
        if not current or current.start.rest or current.start.label in self._written:
            return False
        if current.rows:
            return self._rows[number - 2].startswith("## ") and self._rows[current.line].startswith("## ")
        pair = self._rows[number - 1 : number + 1]
        return number == current.line + 1 and any(row[:3] == "## " and count_entries(row[3:]) for row in pair)

    def _last_labelled_lines(self) -> dict[tuple[str, str], int]:
        """The last line that begins with each label and mark."""
        starts = ((number, split_label(row, self._labels)) for number, row in enumerate(self._rows, 1))
        return {(start.label, start.mark): number for number, start in starts if start}

    def _is_prose(self, number: int, row: str) -> bool:
        """Whether the row belongs to the written answer that is being read, even if it begins like a label."""
        assert self._current
        if row.startswith("#"):
            return bool(row[1:2].strip("# "))
        if heading := _HEADING.fullmatch(row):
            return heading[1].lower() in self._given
        found, own = split_label(row, self._labels), self._current.start
        if not found or found.label not in (self._labels or ()):
            return True
        if found.mark == ":" and not found.label.isdigit():
            return False
        comes_later = any(self._last_lines.get((found.label, mark), 0) > number for mark in (own.mark, ":"))
        if comes_later or found.label == own.label or found.label in self._given:
            return True
        if found.mark and found.mark in (own.mark, ":"):
            return False
        return bool(_WORDS.search(found.rest)) and not (found.mark and found.label in self._written)
