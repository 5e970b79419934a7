"""Attention items for the files of a student that were not used. One that may be the missing work holds the total."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass

from grader.solver.filenames import CODE, split
from grader.submissions import findings, names
from grader.submissions.answers_file import parse_answers
from grader.submissions.findings import ANSWERS, FEW, Finding, Subject
from grader.submissions.received import ReceivedFile
from grader.submissions.records import AskedWork, ExpectedWork
from grader.submissions.starters import Starter
from grader.text import listing

# The handouts that people write on.
_WRITABLE = (".pdf", ".md")


@dataclass(frozen=True, slots=True)
class Leftovers:
    """Explains one student's unused files. `starters` is by module, and `missing` has the pieces not found."""

    student: str
    asked: AskedWork
    starters: Mapping[str, Starter]
    missing: Set[str]

    def explain(self, file: ReceivedFile) -> Finding:
        subject = Subject(file.name, file.stamp)
        if module := self._may_answer(file):
            return findings.misnamed(self.student, subject, f"{module}.py", module)
        if pieces := self._may_hold(file):
            return findings.unreadable(self.student, subject, file.fault or self._why_unread(file), pieces)
        return findings.unused(self.student, subject, file.fault or "is not the file that was asked for")

    def written_on(self, files: Sequence[ReceivedFile], expected: ExpectedWork, has_blanks: bool) -> Iterator[Finding]:
        """An item for each returned handout that may hold work which is nowhere else.

        It holds the total if no answers came, or if some are blank and the sheet is known to have been written on.
        """
        stamps = expected.handout_stamps
        reason = "is not as it was handed out, and may hold answers" if stamps else "may have answers written on it"
        for file in files if self.missing or has_blanks else ():
            is_handout = any(names.is_copy_of(file.file, name) for name in expected.handouts)
            is_changed = file.content_stamp not in stamps if stamps else names.extension(file.file) in _WRITABLE
            if not (is_handout and is_changed) or names.extension(file.file) == ".json":
                continue
            if file.is_code:
                yield from [self.explain(file)] if self._may_answer(file) else []
            elif ANSWERS in self.missing or (has_blanks and stamps and names.extension(file.file) in _WRITABLE):
                yield findings.unreadable(self.student, Subject(file.name, file.stamp), reason, [ANSWERS])
            elif has_blanks:
                yield findings.unused(self.student, Subject(file.name, file.stamp), "may have answers written on it")

    def _may_answer(self, file: ReceivedFile) -> str | None:
        """The first missing module that this code could be the student's work on."""
        missing = sorted(self.missing - {ANSWERS}) if file.is_code else []
        return next((module for module in missing if self.starters[module].may_be_answered_by(file.text)), None)

    def _may_hold(self, file: ReceivedFile) -> Set[str]:
        """The pieces of work that may be in a file that could not be read."""
        stem, extension = split(file.file)
        named = {m for m, starter in self.starters.items() if m.lower() in stem or starter.is_defined_in(file.text)}
        if file.fault:
            return self.missing | named | ({ANSWERS} if file.is_named_answers or extension == ".zip" else set())
        if file.is_code:
            return set()
        if file.is_text or extension in names.DOCUMENTS + names.TABLES + names.PICTURES:
            return self.missing & {ANSWERS, *named}
        return self.missing

    def _why_unread(self, file: ReceivedFile) -> str:
        if file.is_text:
            problems = parse_answers(file.text, self.asked.labels, self.asked.written).problems
            return f"has no answer that can be read ({listing(map(str, problems), FEW, '; ') or 'it is empty'})"
        extension = names.extension(file.file)
        if extension in names.TEXT + CODE + names.DOCUMENTS + names.PICTURES:
            return "is not plain text"
        return f"is a {file.file.strip()[-len(extension) :]} file, and only .txt, .py and .ipynb files are read"
