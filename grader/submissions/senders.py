"""Who sent a file, going by the names of the file and of the folders round it."""

import re
from dataclasses import dataclass

from grader.course.people import Ids, People
from grader.submissions import names
from grader.submissions.merging import module_name
from grader.submissions.records import ExpectedWork

_CANVAS = re.compile(
    r"(?P<name>.*?)(?P<late>[_-]late)?_(?P<user>\d+)_(?:(?P<upload>\d+)_(?P<file>.+)|(?P<typed>text|link)\.html)",
    re.IGNORECASE,
)
_MOODLE = re.compile(r"(?P<name>.+)_(?P<user>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
# A name such as work_2027_02_01_final.zip has the shape of Canvas's, by chance.
_DATED = re.compile(r"_(20\d\d_\d\d?_\d\d?(?!\d)|\d\d?_\d\d?_20\d\d(?!\d)|20\d\d[01]\d[0-3]\d_\d{4,6}_)")
_RESUBMITTED = re.compile(r"(?P<stem>.*?)(?:-(?P<count>\d{1,3}))?(?P<extension>(?:\.\w+)?)", re.DOTALL)
_PLAIN_WORDS = ("answers?", "submissions?", "solutions?", "homework", "students", "src", "code")


@dataclass(frozen=True, slots=True)
class Upload:
    """A file's place among the Canvas uploads of one name: its `-1`, `-2`, and its attachment id."""

    file: str
    count: int
    attachment: int

    def follows(self, other: "Upload") -> bool:
        return self.file == other.file and self.count > other.count and self.attachment > other.attachment


@dataclass(frozen=True, slots=True)
class Sender:
    """`ids` is empty for an LMS user who is not on the roster, and has several for a name that students share."""

    ids: Ids
    account: str
    depth: int
    late: bool | None = None
    file: str | None = None
    upload: Upload | None = None


class Senders:
    def __init__(self, people: People, expected: ExpectedWork) -> None:
        self._people = people
        modules = {module_name(file) for files in expected.code_files.values() for file in files}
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
        if moodle := _MOODLE.fullmatch(part):
            # Where the site shows ids beside names, they come after the name.
            ids = self._people.named(moodle["name"]) or self._people.find(moodle["name"].rpartition("_")[2])
            return Sender(ids, f"{moodle['name']}_{moodle['user']}", depth, file=moodle["file"] or None)
        if canvas := _CANVAS.fullmatch(part):
            sender = self._from_canvas(canvas, depth)
            if sender.ids or not _DATED.search(part):
                return sender
        stem = names.split(part)[0]
        core = self._padding.sub("", stem)
        is_copy_number = core.isdigit() and len(core) < 3  # answers-1.txt is not the work of student 1
        ids = self._people.find(stem) or (() if is_copy_number else self._people.find(core))
        return Sender(ids, part, depth) if ids else None

    def _from_canvas(self, match: re.Match[str], depth: int) -> Sender:
        file = match["file"] or (names.ONLINE_TEXT if match["typed"] == "text" else "link.html")
        again = _RESUBMITTED.fullmatch(file.lower())
        assert again
        upload = Upload(again["stem"] + again["extension"], int(again["count"] or 0), int(match["upload"] or 0))
        ids = self._people.on_canvas(match["name"], match["user"])
        return Sender(ids, f"{match['name']}_{match['user']}", depth, bool(match["late"]), file, upload)
