"""The class list, as Canvas, Moodle or a spreadsheet saves it."""

import hashlib
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["plain", "canvas", "moodle"]

_ORDINARY = re.compile(r"[A-Za-z0-9]([A-Za-z0-9._@+-]{0,78}[A-Za-z0-9_])?")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Student:
    """`columns` keeps the cells that an LMS needs to import grades, under the LMS's own headings."""

    id: str
    name: str = ""
    email: str = ""
    columns: Mapping[str, str] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, slots=True)
class Roster:
    students: tuple[Student, ...]
    header: tuple[str, ...] = ()
    kind: Kind = "plain"


def folder_name(id: str) -> str:
    """The id if it is an ordinary one; otherwise a name that is safe on every system and that no other id gets."""
    if _ORDINARY.fullmatch(id) and not _WINDOWS_DEVICE.fullmatch(id):
        return id
    letters = unicodedata.normalize("NFKD", id).encode("ascii", "ignore").decode()
    readable = "-".join(re.findall(r"[A-Za-z0-9]+", letters))[:40]
    # No ordinary id begins with an underscore.
    return f"_{readable}_{hashlib.sha256(id.encode(errors='replace')).hexdigest()[:10]}"
