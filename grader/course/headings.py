"""The headings that say who a table's row is about, in whatever spelling or language."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

from grader.course.moodle_words import PERSON_HEADINGS, WORKSHEET_HEADINGS

# Headings as `heading_keys` gives them, the most telling first.
ID_HEADINGS = (
    "id", "studentid", "studentidnumber", "studentnumber", "studentno", "idnumber", "sid", "matriculationnumber",
    "orgdefinedid", "userid", "netid", "username", "login", "loginid", "sisuserid", "sisloginid",
)  # fmt: skip
EMAIL_HEADINGS = ("email", "emailaddress", "studentemail", "mail")
NAME_HEADINGS = ("name", "fullname", "studentname", "student")
FIRST_NAME_HEADINGS = ("firstname", "givenname", "forename", "first")
LAST_NAME_HEADINGS = ("lastname", "surname", "familyname", "last")

FOOTER = re.compile(r"[`=*_-]{3,}|(grand )?totals?\b.*", re.IGNORECASE)


@lru_cache(maxsize=1024)
def heading_key(heading: str) -> str:
    """A heading without its case and punctuation: `studentid` for `Student ID`, `student_id` and `Student-Id:`."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFC", heading).casefold())


def _in_english(headings: Mapping[str, Sequence[str]]) -> dict[str, str]:
    return {heading_key(other): heading_key(english) for english, others in headings.items() for other in others}


_PERSON, _WORKSHEET = _in_english(PERSON_HEADINGS), _in_english(WORKSHEET_HEADINGS)


def heading_keys(header: Sequence[str]) -> list[str]:
    """The key of each heading, in English where it is one of Moodle's in another language."""
    keys = list(map(heading_key, header))
    # A German worksheet calls its participants' numbers `ID`, so these words count only in a worksheet.
    is_worksheet = any(_WORKSHEET.get(key) == "lastmodifiedgrade" for key in keys)
    # `Nom` is the family name in French, and the given name in Catalan.
    english = _PERSON | {"nom": "lastname" if "prénom" in keys else "firstname"} | (_WORKSHEET if is_worksheet else {})
    return [english[key] if key in english and english[key] not in keys else key for key in keys]


def plain_cell(cell: str) -> str:
    """An id or name on one line, without the `.0` that a data tool puts after whole numbers."""
    return re.sub(r"^(\d+)\.0$", r"\1", " ".join(cell.split()))


def first_filled(cells: Mapping[str, str], keys: Sequence[str]) -> str:
    return next((cells[key] for key in keys if cells.get(key)), "")


def full_name(cells: Mapping[str, str]) -> str:
    """The name in a row whose cells are under their heading keys."""
    first, last = first_filled(cells, FIRST_NAME_HEADINGS), first_filled(cells, LAST_NAME_HEADINGS)
    whole = first_filled(cells, NAME_HEADINGS)
    # The worksheet of an anonymous assignment shows `Participant 7 (Ada Sample)` to those who may see identities.
    if cells.get("identifier") and whole.startswith(start := f"{cells['identifier']} (") and whole.endswith(")"):
        whole = whole[len(start) : -1]
    if first and last:
        return f"{first} {last}"
    return whole if first in whole and last in whole else f"{first or whole} {last or whole}".strip()
