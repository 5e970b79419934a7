"""Students' queries about their marks, and staff's replies. Both are kept in the journal."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.course.journal import JournalEntry, Matter
from grader.web.live_assignment import LiveAssignment


@dataclass(frozen=True, slots=True)
class MarkQuery:
    """A student's query about one part, with staff's reply once there is one."""

    asked: JournalEntry
    reply: JournalEntry | None


def queries_of(served: LiveAssignment, student: str) -> list[MarkQuery]:
    """A student's queries, oldest first."""
    own = served.issued.decisions.journal.in_force(student)
    asked = (entry for entry in own.values() if entry.kind == "request")
    return [MarkQuery(entry, own.get(Matter("reply", entry.part, entry.basis))) for entry in asked]


def all_queries(served: LiveAssignment) -> Iterator[MarkQuery]:
    """The queries of everyone who is still in the class."""
    for student in served.issued.decisions.journal.students():
        yield from queries_of(served, student) if student in served.students else ()


def open_queries(served: LiveAssignment) -> list[MarkQuery]:
    """The queries that have no reply, oldest first."""
    return sorted((query for query in all_queries(served) if not query.reply), key=lambda query: query.asked.at)
