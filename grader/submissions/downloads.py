"""The names that Canvas, Moodle, Blackboard and Brightspace give to the files and folders of a download."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from grader.course.people import Ids, People
from grader.course.times import parse_time, time_in_cell
from grader.course.worksheet import Worksheet, is_anonymous
from grader.errors import UserError
from grader.submissions import names
from grader.submissions.records import ExpectedWork

_CANVAS = re.compile(
    r"(?P<name>.*?)(?P<late>[_-]late)?_(?P<user>\d+)_(?:(?P<upload>\d+)_(?P<file>.+)|(?P<typed>text|link)\.html)",
    re.IGNORECASE,
)
_MOODLE = re.compile(r"(?P<name>.+)_(?P<user>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
_BLACKBOARD = re.compile(
    r"(?P<start>.+?)_(?:attempt|versuch|tentative|intento|tentativo|tentativa|poging)"
    r"_(?P<day>\d{4}-\d\d-\d\d)-(?P<clock>\d\d-\d\d-\d\d)(?:_(?P<file>.+)|(?P<receipt>\.txt))?",
    re.IGNORECASE,
)
_BRIGHTSPACE = re.compile(
    r"(?P<user>\d+)-\d+ ?- (?P<name>.+?) ?- (?P<day>\w[\w.,\s-]{3,24}?\d)\s(?P<hour>\d\d?)[:_]?(?P<minute>\d\d)"
    r"(?P<half>\s?[ap]\.?m\.?)?(?: ?- (?P<file>.+))?",
    re.IGNORECASE,
)
# A name such as work_2027_02_01_final.zip has the shape of Canvas's, by chance.
_DATED = re.compile(r"_(20\d\d_\d\d?_\d\d?(?!\d)|\d\d?_\d\d?_20\d\d(?!\d)|20\d\d[01]\d[0-3]\d_\d{4,6}_)")
# So has a download that is named for its course, such as STAT_101_2027_hw1.zip. Canvas squashes a student's name.
_NOT_SQUASHED = re.compile(r"[A-Z_ ]|^gradebook$")
_RESUBMITTED = re.compile(r"(?P<stem>.*?)(?:-(?P<count>\d{1,3}))?(?P<extension>(?:\.\w+)?)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class CanvasUpload:
    """A file's place among the Canvas uploads of one name: its `-1`, `-2`, and its attachment id."""

    file: str
    count: int
    attachment: int

    def follows(self, other: "CanvasUpload") -> bool:
        return self.file == other.file and self.count > other.count and self.attachment > other.attachment


@dataclass(frozen=True, slots=True)
class Sender:
    """Who sent a file, as part `depth` of its path says, with whatever else an LMS put into that part.

    `ids` is empty for an LMS user who is not on the roster, and has several for a name that students share.
    `late` is None where the LMS does not say.
    """

    ids: Ids
    account: str
    depth: int = 1
    late: bool | None = None
    file: str | None = None
    upload: CanvasUpload | None = None
    submitted: datetime | None = None
    is_draft: bool = False


class Downloads:
    """Reads the names in any LMS's download. It keeps count of how Moodle's folders fit the worksheet.

    `listed` says that some were on it, `unlisted` that some were not, and `contradicted` that it has one of their
    senders under another number, as the worksheet of another assignment would.
    """

    def __init__(self, people: People, expected: ExpectedWork, worksheet: Worksheet | None) -> None:
        self._people, self._expected = people, expected
        self._participants = worksheet.participants if worksheet else {}
        self._on_worksheet = {row.student for row in self._participants.values()}
        self.listed = self.unlisted = self.contradicted = False

    def sender(self, name: str, depth: int) -> Sender | None:
        for pattern, read in (
            (_MOODLE, self._moodle),
            (_BLACKBOARD, self._blackboard),
            (_BRIGHTSPACE, self._brightspace),
            (_CANVAS, self._canvas),
        ):
            if match := pattern.fullmatch(name):
                sender = read(match)
                return sender and replace(sender, depth=depth)
        return None

    def _moodle(self, match: re.Match[str]) -> Sender:
        name, row = match["name"], self._participants.get(match["user"])
        sender = Sender(self._moodle_user(name), f"{name}_{match['user']}", file=match["file"] or None)
        if not row or not (row.goes_by(name) or row.student in sender.ids):
            self.unlisted = True
            self.contradicted |= len(sender.ids) == 1 and sender.ids[0] in self._on_worksheet
            return sender
        self.listed = True
        zone, day_first = self._expected.zone, self._expected.day_first
        submitted = time_in_cell(row.time, zone, day_first, row.place) if row.time else None
        # A row that fits nobody is not the namesake whom another row fits.
        others = tuple(id for id in sender.ids or self._people.named(row.name) if id not in self._on_worksheet)
        return replace(
            sender, ids=(row.student,) if row.student else others, submitted=submitted, is_draft=row.is_draft
        )

    def _moodle_user(self, name: str) -> Ids:
        """Whom a Moodle folder names. A group's name and a hyphen may come before the name, and an id after it."""
        if is_anonymous(name):
            return ()
        after_groups = (self._people.named(name[hyphen.end() :]) for hyphen in re.finditer("-", name))
        return (
            self._people.named(name)
            or self._people.find(name.rpartition("_")[2])
            or next(filter(None, after_groups), ())
        )

    def _blackboard(self, match: re.Match[str]) -> Sender:
        """The sender in a Blackboard file's name, where the title and the username may both hold underscores."""
        start = match["start"]
        logins = [start[underscore.end() :] for underscore in re.finditer("_", start)]
        ids = next(filter(None, map(self._people.with_login, logins)), ())
        file = names.RECEIPT if match["receipt"] else match["file"]
        return Sender(ids, start, file=file, submitted=self._time(f"{match['day']} {match['clock'].replace('-', ':')}"))

    def _brightspace(self, match: re.Match[str]) -> Sender:
        """The sender in a Brightspace folder's name. Some sites put a login before the name."""
        name = match["name"]
        ids = self._people.find(name) or self._people.with_login(name.split()[0])
        submitted = self._time(f"{match['day']} {match['hour']}:{match['minute']}{match['half'] or ''}")
        return Sender(ids, f"{name}_{match['user']}", file=match["file"], submitted=submitted)

    def _time(self, text: str) -> datetime | None:
        with suppress(UserError):
            return parse_time(text, self._expected.zone, self._expected.day_first)
        return None

    def _canvas(self, match: re.Match[str]) -> Sender | None:
        ids = self._people.on_canvas(match["name"], match["user"])
        if not ids and (_DATED.search(match[0]) or _NOT_SQUASHED.search(match["name"])):
            return None
        file = match["file"] or (names.ONLINE_TEXT if match["typed"] == "text" else "link.html")
        again = _RESUBMITTED.fullmatch(file.lower())
        assert again
        upload = CanvasUpload(again["stem"] + again["extension"], int(again["count"] or 0), int(match["upload"] or 0))
        return Sender(ids, f"{match['name']}_{match['user']}", late=bool(match["late"]), file=file, upload=upload)
