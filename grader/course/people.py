"""Finding students by whatever identifies them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence

from grader.course.roster import Student, folder_name, id_key

Ids = tuple[str, ...]

_LOGINS = ("SIS User ID", "SIS Login ID", "ID number", "Username", "Student ID", "OrgDefinedId")


class People:
    """The roster, indexed. Each look-up gives every student who fits, so that the caller need not guess."""

    def __init__(self, students: Sequence[Student]) -> None:
        self.students = {student.id: student for student in students}
        self._by_id = _index((id_key(text), s.id) for s in students for text in (s.id, folder_name(s.id)))
        self._by_login = _index((id_key(text), s.id) for s in students for text in _logins(s))
        self._by_name = _index((spelling, s.id) for s in students for spelling in _spellings(s.name))
        self._by_canvas_id = _index((s.columns.get("ID", ""), s.id) for s in students)
        self._by_number = _index((s.id.lstrip("0"), s.id) for s in students if s.id.isdigit())

    def find(self, text: str) -> Ids:
        """The students who have this id; failing that, this email or login; failing that, this full name."""
        return self.with_login(text) or self.named(text)

    def with_login(self, text: str) -> Ids:
        """The students who have this id, email or login. A name does not count."""
        key = id_key(text)
        return self._by_id.get(key) or self._by_login.get(key, ())

    def named(self, name: str) -> Ids:
        return self._by_name.get(squash(name), ())

    def in_cell(self, text: str) -> Ids:
        """The students whom a spreadsheet's cell names, though it may have lost its leading zeros."""
        return self.find(text) or self._by_number.get(text.strip().lstrip("0"), ())

    def on_canvas(self, name: str, user_id: str) -> Ids:
        """The students whom a Canvas file's name fits: by Canvas's id if the roster has those, or else by name."""
        if self._by_canvas_id:
            return self._by_canvas_id.get(user_id, ())
        named, numbered = self.named(name), self._by_id.get(user_id, ())
        # The roster's ids may be Canvas's, or other numbers that coincide with one: the name must not disagree.
        fitting = tuple(id for id in numbered if id in named or not self.students[id].name)
        return fitting or named

    def could_be(self, id: str, text: str) -> bool:
        """Whether a `student:` line fits this student, as `Ada` and `ada (Ada Lovelace)` both do."""
        if found := self.find(text):
            return id in found
        student = self.students[id]
        own = _words(f"{id} {id.lstrip('0')} {student.name} {student.email}")
        return set(_words(text)) <= set(own)

    def describe(self, ids: Ids) -> str:
        return " or ".join(f"{id} ({name})" if (name := self.students[id].name) else id for id in ids)


def _logins(student: Student) -> Iterable[str]:
    """The student's logins. Brightspace writes `#` before one in its tables, and nowhere else."""
    texts = [
        student.email,
        student.listed_as,
        *(student.columns[column] for column in _LOGINS if column in student.columns),
    ]
    return (*texts, *(text[1:] for text in texts if text.startswith("#")))


def squash(text: str) -> str:
    """Only the letters and digits, in lower case and without accents, as Canvas puts a name in a file's name."""
    return "".join(_words(text))


def _words(text: str) -> list[str]:
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", text.casefold())


def _spellings(name: str) -> Iterable[str]:
    """The name begun at each of its words, since nothing says where the family name starts."""
    words = _words(name)[:8]
    return ("".join(words[start:] + words[:start]) for start in range(len(words)))


def _index(pairs: Iterable[tuple[str, str]]) -> dict[str, Ids]:
    index: dict[str, dict[str, None]] = defaultdict(dict)
    for key, id in pairs:
        if key:
            index[key][id] = None
    return {key: tuple(ids) for key, ids in index.items()}
