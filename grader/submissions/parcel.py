"""Choosing, among the files that one student sent, their answers and their code."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace

from grader.course.people import People
from grader.submissions import claims, findings, names, starters
from grader.submissions.answers_file import AnswersFile, parse_answers
from grader.submissions.findings import ANSWERS, Finding, Subject
from grader.submissions.merging import module_name
from grader.submissions.received import ReceivedFile
from grader.submissions.records import ExpectedWork, Submission


class Parcel:
    """One student's files from one source. Each step takes the files that it accounts for out of `_left`."""

    def __init__(self, student: str, files: Sequence[ReceivedFile], people: People, expected: ExpectedWork) -> None:
        self._student = student
        self._people = people
        self._expected = expected
        self._labels = expected.labels.get(student, ())
        self._wanted = {module_name(file): file for file in expected.code_files.get(student, ())}
        self._all = files
        self._left = list(files)
        self._missing = {*self._wanted, *([ANSWERS] if len(self._labels) > len(self._wanted) else [])}
        self._code: dict[str, ReceivedFile] = {}
        self._findings: list[Finding] = []

    def open(self) -> tuple[Submission, list[Finding]]:
        untouched = _grouped_by(self._copy_of, self._take([file for file in self._left if self._is_untouched(file)]))
        self._take_code(self._copy_of)
        returned = self._take([file for file in self._left if self._is_handout(file)])
        self._take_code(self._renamed_from)
        work = self._take_answers()
        self._take_helpers()
        self._take([file for file in self._left if self._is_scratch(file)])
        # An annotated sheet.pdf is the work of a student who sent nothing else.
        sent_more = work.answers or self._code or untouched or self._findings
        for file in self._left if sent_more else self._left or returned[:1]:
            self._findings.append(self._explain(file))
        unanswered = {self._wanted[module]: files[0] for module, files in untouched.items() if module in self._missing}
        code = self._code | unanswered
        work = replace(
            work,
            files={name: file.data or b"" for name, file in code.items()},
            late=any(file.sender.late for file in self._all if file.sender),
            on_time=all(file.sender and file.sender.late is False for file in self._all),
            origins=work.origins + tuple(file.name for file in code.values()),
            untouched=frozenset(unanswered),
        )
        return work, self._findings

    def _take(self, files: list[ReceivedFile]) -> list[ReceivedFile]:
        taken = set(map(id, files))
        self._left = [file for file in self._left if id(file) not in taken]
        return files

    def _is_handout(self, file: ReceivedFile) -> bool:
        if file.vouched or file.fault or _is_named_answers(file):
            return False
        return names.is_project_file(file.file) or any(names.is_copy_of(file.file, n) for n in self._expected.handouts)

    def _is_untouched(self, file: ReceivedFile) -> bool:
        module = self._copy_of(file)
        return module is not None and starters.is_untouched(file, self._expected.starters.get(module, ""))

    def _may_answer(self, file: ReceivedFile, modules: Iterable[str]) -> list[str]:
        """Those of the modules that this code could be the student's work on."""
        given = self._expected.starters
        return [m for m in sorted(modules) if _is_code(file) and starters.may_answer(file, given.get(m, ""))]

    def _is_scratch(self, file: ReceivedFile) -> bool:
        """Whether this is code that stands beside complete work, and is no other version of it."""
        return bool(self._wanted) and not self._missing and _is_code(file) and not self._may_answer(file, self._wanted)

    def _copy_of(self, file: ReceivedFile) -> str | None:
        modules = {module.lower(): module for module in self._wanted}
        stems = names.originals(names.split(file.file)[0]) if _is_code(file) else []
        return next((modules[stem] for stem in stems if stem in modules), None)

    def _renamed_from(self, file: ReceivedFile) -> str | None:
        """The missing module that this is, under a name such as ada_solver.py, or because staff say so."""
        missing = sorted(self._missing - {ANSWERS})
        if file.vouched and _is_code(file) and len(missing) == 1:
            return missing[0]
        stem, extension = names.split(file.file)
        for module in missing if file.data is not None and extension in (*names.CODE, ".txt") else ():
            before, found, after = names.originals(stem)[-1].partition(module.lower())
            added = f"{before} {after}".replace(self._expected.assignment.lower(), "")
            if found and self._people.could_be(self._student, added):
                return module
        return None

    def _take_code(self, module_of: Callable[[ReceivedFile], str | None]) -> None:
        for module, files in _grouped_by(module_of, self._left).items():
            self._missing.remove(module)
            scripts = [file for file in files if names.split(file.file)[1] != ".ipynb"]
            self._keep(self._wanted[module] if scripts else f"{module}.ipynb", scripts or files)
            self._take(
                [file for file in files if scripts and file not in scripts and starters.is_exported(file, scripts[0])]
            )

    def _take_helpers(self) -> None:
        """Other modules go with the code that may import them, unless they may be code that is missing."""
        if not self._code or not (helpers := _grouped_by(_helper_name, self._left)):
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
        texts = {file: parse_answers(file.text, self._labels) for file in self._left if _is_text(file)}
        meant = {f: p for f, p in texts.items() if _is_named_answers(f) or f.vouched or p.student or p.assignment}
        filled = _filled(meant) or _filled({f: p for f, p in texts.items() if not f.file.lower().endswith(".md")})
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

    def _explain(self, file: ReceivedFile) -> Finding:
        """The item for a file that was not used. It holds the total back if it may be the work that is missing."""
        subject = _subject(file)
        if missing := self._may_answer(file, self._missing - {ANSWERS}):
            return findings.misnamed(self._student, subject, self._wanted[missing[0]], missing[0])
        if not (pieces := self._may_hold(file)):
            return findings.unused(self._student, subject, file.fault or "is not the file that was asked for")
        reason = "is not plain text"
        if _is_text(file):
            problems = findings.listing(map(str, parse_answers(file.text, self._labels).problems), "; ")
            reason = f"has no answer that can be read ({problems or 'it is empty'})"
        return findings.unreadable(self._student, subject, file.fault or reason, pieces)

    def _may_hold(self, file: ReceivedFile) -> set[str]:
        """The pieces of work that may be in a file that could not be read."""
        stem, extension = names.split(file.file)
        named = {module for module in self._wanted if module.lower() in stem}
        if file.fault:
            return self._missing | named | ({ANSWERS} if _is_named_answers(file) or extension == ".zip" else set())
        if _is_code(file):
            return set()
        if _is_text(file) or extension in names.DOCUMENTS + names.TABLES + names.PICTURES:
            return self._missing & {ANSWERS, *named}
        return set(self._missing)


def _grouped_by(
    key: Callable[[ReceivedFile], str | None], files: Sequence[ReceivedFile]
) -> dict[str, list[ReceivedFile]]:
    groups = defaultdict(list)
    for file in files:
        if name := key(file):
            groups[name].append(file)
    return groups


def _helper_name(file: ReceivedFile) -> str | None:
    name = re.sub(r"(-\d+| ?\(\d+\)){1,3}(?=\.py$)", "", file.file)
    return name if _is_code(file) and name.endswith(".py") and module_name(name).isidentifier() else None


def _filled(texts: Mapping[ReceivedFile, AnswersFile]) -> dict[ReceivedFile, AnswersFile]:
    return {file: parsed for file, parsed in texts.items() if parsed.answers or claims.unclear(parsed)}


def _subject(file: ReceivedFile) -> Subject:
    return Subject(file.name, file.stamp)


def _is_code(file: ReceivedFile) -> bool:
    return file.data is not None and names.split(file.file)[1] in names.CODE


def _is_text(file: ReceivedFile) -> bool:
    return file.data is not None and not _is_code(file)


def _is_named_answers(file: ReceivedFile) -> bool:
    return "answer" in file.file.lower()


def _code_content(file: ReceivedFile) -> bytes:
    return (file.data or b"").replace(b"\r\n", b"\n").rstrip()


def _follows(later: ReceivedFile, earlier: ReceivedFile) -> bool:
    first, second = (file.sender and file.sender.upload for file in (earlier, later))
    return bool(first and second and second.follows(first))
