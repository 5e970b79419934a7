"""Choosing, among the files that one student sent, their answers and their code."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace

from grader.course.people import People
from grader.solver.filenames import CODE, answered_by, originals, split, stored_name
from grader.submissions import claims, findings, names
from grader.submissions.answers_file import AnswersFile, parse_answers
from grader.submissions.findings import ANSWERS, Finding, Subject
from grader.submissions.leftovers import Leftovers
from grader.submissions.merging import module_name
from grader.submissions.received import ReceivedFile, grouped_by
from grader.submissions.records import ExpectedWork, Submission
from grader.submissions.starters import is_exported, is_outline_of


class Parcel:
    """The files that one student sent at one time. Each step takes those that it accounts for out of `_left`.

    `_missing` holds the modules, and `ANSWERS`, for which no file has been found yet.
    """

    def __init__(self, student: str, files: Sequence[ReceivedFile], people: People, expected: ExpectedWork) -> None:
        self._student = student
        self._people = people
        self._expected = expected
        self._asked = asked = expected.of(student, _version_named(files, expected))
        self._wanted = {module_name(file): file for file in asked.code_files}
        self._starters = {module: asked.starter(file) for module, file in self._wanted.items()}
        self._all = files
        self._left = list(files)
        self._missing = {*self._wanted, *([ANSWERS] if len(asked.labels) > len(self._wanted) else [])}
        self._code: dict[str, ReceivedFile] = {}
        self._findings: list[Finding] = []

    def open(self) -> tuple[Submission, list[Finding]]:
        untouched = grouped_by(self._copy_of, self._take([file for file in self._left if self._is_untouched(file)]))
        self._take_code(self._copy_of)
        returned = self._take([file for file in self._left if self._is_handout(file)])
        self._take_code(self._renamed_from)
        work = self._take_answers()
        self._take_helpers()
        self._take([file for file in self._left if self._is_scratch(file)])

        leftovers = Leftovers(self._student, self._asked, self._starters, self._missing)
        self._findings += map(leftovers.explain, self._left)
        has_blanks = len(work.answered) + len(self._wanted) < len(self._asked.labels)
        self._findings += leftovers.written_on(returned, self._expected, has_blanks)
        if not (work.answers or self._code or untouched or self._findings):
            self._findings += map(leftovers.explain, returned[:1])

        unanswered = {self._wanted[module]: files[0] for module, files in untouched.items() if module in self._missing}
        code, senders = self._code | unanswered, [file.sender for file in self._all if file.sender]
        work = replace(
            work,
            files={name: file.data or b"" for name, file in code.items()},
            submitted=max((sender.submitted for sender in senders if sender.submitted), default=None),
            late=any(sender.late for sender in senders),
            on_time=bool(senders) and all(sender.late is False for sender in senders),
            origins=work.origins + tuple(file.name for file in code.values()),
            untouched=frozenset(unanswered),
        )
        return work, [*self._findings, *self._drafts()]

    def _drafts(self) -> list[Finding]:
        """An item that names the folders which Moodle has as a draft."""
        stamps: dict[str, str] = defaultdict(str)
        for file in self._all:
            if file.sender and file.sender.is_draft:
                stamps["/".join(file.parts[: file.sender.depth])] += file.stamp
        return [findings.draft(self._student, [Subject(*each) for each in stamps.items()])] if stamps else []

    def _take(self, files: list[ReceivedFile]) -> list[ReceivedFile]:
        taken = set(map(id, files))
        self._left = [file for file in self._left if id(file) not in taken]
        return files

    def _is_handout(self, file: ReceivedFile) -> bool:
        if file.vouched or file.fault or (file.is_named_answers and not file.file.endswith(".blank")):
            return False
        return names.is_project_file(file.file) or any(names.is_copy_of(file.file, n) for n in self._expected.handouts)

    def _is_untouched(self, file: ReceivedFile) -> bool:
        module = self._copy_of(file)
        return module is not None and self._starters[module].is_untouched(file.text)

    def _may_answer(self, file: ReceivedFile, modules: Iterable[str]) -> bool:
        return any(self._starters[module].may_be_answered_by(file.text) for module in modules)

    def _is_scratch(self, file: ReceivedFile) -> bool:
        """Whether this is code that stands beside complete work, and is no other version of it."""
        return bool(self._wanted) and not self._missing and file.is_code and not self._may_answer(file, self._wanted)

    def _copy_of(self, file: ReceivedFile) -> str | None:
        wanted = answered_by(file.file, self._wanted.values()) if file.is_code else None
        return wanted and module_name(wanted)

    def _renamed_from(self, file: ReceivedFile) -> str | None:
        """The missing module that this is, under a name such as ada_solver.py, or because staff say so."""
        missing = sorted(self._missing - {ANSWERS})
        if file.vouched and file.is_code and len(missing) == 1:
            return missing[0]
        stem, extension = split(file.file)
        for module in missing if file.data is not None and extension in (*CODE, ".txt") else ():
            before, found, after = originals(stem)[-1].partition(module.lower())
            added = f"{before} {after}".replace(self._expected.assignment.lower(), "")
            if found and self._people.could_be(self._student, added):
                return module
        return None

    def _take_code(self, module_of: Callable[[ReceivedFile], str | None]) -> None:
        for module, files in grouped_by(module_of, self._left).items():
            self._missing.remove(module)
            wanted = self._wanted[module]
            notebooks = [file for file in files if stored_name(wanted, file.file) != wanted]
            scripts = [file for file in files if file not in notebooks]
            for file in self._take([f for f in scripts if any(is_outline_of(f.text, n.text) for n in notebooks)]):
                scripts.remove(file)
                reason = "has functions that are still empty, and stands beside a notebook"
                self._findings.append(findings.unused(self._student, _subject(file), reason))
            self._keep(stored_name(wanted, (scripts or notebooks)[0].file), scripts or notebooks)
            self._take([file for file in notebooks if scripts and is_exported(file.text, scripts[0].text)])

    def _take_helpers(self) -> None:
        """Keep other modules with the code that may import them, unless they may be code that is missing."""
        if not self._code or not (helpers := grouped_by(_helper_name, self._left)):
            return
        missing, imports = self._missing - {ANSWERS}, self._imports()
        for name, files in helpers.items():
            if module_name(name) in imports or not self._may_answer(files[0], missing):
                self._keep(name, files)
        imports = self._imports()
        for name in helpers:
            if name in self._code and module_name(name) not in imports and not self._is_scratch(self._code[name]):
                reason = "is not imported by the code that was asked for"
                self._findings.append(findings.unused(self._student, _subject(self._code[name]), reason))

    def _imports(self) -> str:
        return " ".join(line for file in self._code.values() for line in file.text.split("\n") if "import" in line)

    def _keep(self, name: str, files: list[ReceivedFile]) -> None:
        if chosen := self._choose({file: _code_content(file) for file in self._take(files)}, module_name(name)):
            self._code[name] = chosen

    def _take_answers(self) -> Submission:
        asked = self._asked
        texts = {
            file: parse_answers(file.text, asked.labels, asked.written, asked.wording)
            for file in self._left
            if file.is_text
        }
        meant = {f: p for f, p in texts.items() if f.is_named_answers or f.vouched or p.student or p.assignment}
        meant = {file: claims.with_version(parsed, self._expected) for file, parsed in meant.items()}
        others = {f: claims.with_version(p, self._expected) for f, p in texts.items() if f not in meant}
        filled = _filled(meant) or _filled({f: p for f, p in others.items() if not f.file.lower().endswith(".md")})
        empty = self._take([file for file, parsed in meant.items() if file not in filled and not parsed.problems])
        if not filled:
            if empty and ANSWERS in self._missing:
                self._findings.append(findings.blank(self._student, _subject(empty[0])))
            return Submission(self._student, sheet=meant[empty[0]].sheet if empty else None)
        self._missing.discard(ANSWERS)
        self._take(list(filled))
        objections = [item for file, parsed in filled.items() if (item := self._objection(file, parsed))]
        self._findings += objections
        contents = {file: (frozenset(parsed.answers.items()), parsed.sheet) for file, parsed in filled.items()}
        if objections or not (chosen := self._choose(contents, ANSWERS)):
            return Submission(self._student)
        work, notes = claims.accept(self._student, _subject(chosen), filled[chosen])
        self._findings += notes
        return work

    def _objection(self, file: ReceivedFile, parsed: AnswersFile) -> Finding | None:
        if file.vouched:
            return None
        return claims.objection(self._student, _subject(file), parsed, self._people, self._expected.assignment)

    def _choose(self, contents: Mapping[ReceivedFile, Hashable], piece: str) -> ReceivedFile | None:
        """The file that counts: any if they agree, else the one that Canvas shows to be the last."""
        files = list(contents)
        if len(set(contents.values())) == 1:
            return files[0]
        last = max(files, key=lambda file: file.sender.upload.attachment if file.sender and file.sender.upload else 0)
        if all(contents[file] == contents[last] or _follows(last, file) for file in files):
            return last
        self._findings.append(findings.conflict(self._student, list(map(_subject, files)), piece))
        return None


def _version_named(files: Sequence[ReceivedFile], expected: ExpectedWork) -> str | None:
    """The code of the shared version that the answers say that they are for."""
    texts = (parse_answers(file.text) for file in files if expected.versions and file.is_text)
    return next(filter(None, (claims.with_version(parsed, expected).sheet for parsed in texts)), None)


def _helper_name(file: ReceivedFile) -> str | None:
    name = re.sub(r"(-\d+| ?\(\d+\)){1,3}(?=\.py$)", "", file.file)
    return name if file.is_code and name.endswith(".py") and module_name(name).isidentifier() else None


def _filled(texts: Mapping[ReceivedFile, AnswersFile]) -> dict[ReceivedFile, AnswersFile]:
    return {file: parsed for file, parsed in texts.items() if parsed.answers or claims.unclear(parsed)}


def _subject(file: ReceivedFile) -> Subject:
    return Subject(file.name, file.stamp)


def _code_content(file: ReceivedFile) -> bytes:
    return (file.data or b"").replace(b"\r\n", b"\n").rstrip()


def _follows(later: ReceivedFile, earlier: ReceivedFile) -> bool:
    first, second = (file.sender and file.sender.upload for file in (earlier, later))
    return bool(first and second and second.follows(first))
