"""Who sent a file, going by the names of the file and of the folders round it."""

import re

from grader.course.people import People
from grader.course.worksheet import Worksheet
from grader.solver.filenames import split
from grader.submissions.downloads import Downloads, Sender
from grader.submissions.merging import module_name
from grader.submissions.records import ExpectedWork

_PLAIN_WORDS = ("answers?", "submissions?", "solutions?", "homework", "students", "src", "code")


class Senders:
    """Finds the student that a path names."""

    def __init__(self, people: People, expected: ExpectedWork, worksheet: Worksheet | None = None) -> None:
        self._people = people
        self.downloads = Downloads(people, expected, worksheet)
        modules = {module_name(file) for asked in expected.asked.values() for file in asked.code_files}
        word = "|".join([*map(re.escape, sorted({expected.assignment, *modules})), *_PLAIN_WORDS])
        self._padding = re.compile(rf"^(?:(?:{word})(?:[-_ .]+|$))+|(?:[-_ .]+(?:{word})|\s?\(\d+\))+$", re.IGNORECASE)

    def of(self, parts: tuple[str, ...], start: int) -> Sender | None:
        """The sender named by the first part, from `start` on, that names one."""
        for depth, part in enumerate(parts[start:], start + 1):
            if part == "..":
                break
            if sender := self._named_by(part[:255], depth):
                return sender
        return None

    def is_plain(self, folder: str) -> bool:
        """Whether the name, like `hw1` or `submissions.zip`, could be nobody's."""
        return not self._padding.sub("", folder[:255].removesuffix(".zip"))

    def _named_by(self, part: str, depth: int) -> Sender | None:
        if ids := self._people.find(part):
            return Sender(ids, part, depth)
        if sender := self.downloads.sender(part, depth):
            return sender
        stem = split(part)[0]
        core = self._padding.sub("", stem)
        is_copy_number = core.isdigit() and len(core) < 3  # answers-1.txt is not the work of student 1
        ids = self._people.find(stem) or (() if is_copy_number else self._people.find(core))
        return Sender(ids, part, depth) if ids else None
