"""Keeping a student's id when the roster is replaced by one that knows them by another."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from grader.course.people import People
from grader.course.roster import Roster, id_key

_TEXT = rb'("(?:[^"\\\n]|\\.)*")'
_HOLDER = re.compile(rb'"student": ?' + _TEXT + rb'(?:, ?"email": ?' + _TEXT + rb")?")
_HEAD = 2000


def with_issued_ids(roster: Roster, issued: Path) -> Roster:
    """The roster, with each student whose id has changed under the id that their sheets were issued to.

    `issued` is the folder of the course's records. A student is known again by their email, or by having the old id as
    their email or login. Where that fits several students or several old ids, nothing is guessed.
    """
    holders = dict(sorted(set(_holders(issued))))
    listed = {student.id for student in roster.students}
    gone = {id: email for id, email in holders.items() if id not in listed}
    if not gone or listed <= holders.keys():
        return roster
    people = People([replace(student, name="") for student in roster.students])
    now = {}
    for id, email in gone.items():
        # An id that differs only in case is no evidence, and is refused where sheets are issued.
        found = people.find(email) or [other for other in people.find(id) if "@" in id or id_key(other) != id_key(id)]
        if len(found) == 1 and found[0] not in holders:
            now[id] = found[0]
    claims = Counter(now.values())
    was = {new: old for old, new in now.items() if claims[new] == 1}
    students = (replace(s, id=was[s.id], listed_as=s.id) if s.id in was else s for s in roster.students)
    return replace(roster, students=tuple(students))


def _holders(issued: Path) -> Iterator[tuple[str, str]]:
    """The id and any email on each sheet. They stand at the start of its line, so the rest is not parsed."""
    for record in issued.glob("*.jsonl"):
        with suppress(OSError), record.open("rb") as lines:
            for line in lines:
                if found := _HOLDER.search(line, 0, _HEAD):
                    with suppress(ValueError):
                        yield json.loads(found[1]), json.loads(found[2] or '""')
