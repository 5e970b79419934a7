"""Which student on the roster an LMS account is. Where there is any doubt, staff decide."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from grader.course.people import People
from grader.course.roster import Student, id_key
from grader.lti.store import LmsAccount

NUMBER_COLUMNS = ("ID number", "SIS User ID", "Student ID", "OrgDefinedId")


class AccountMatch(NamedTuple):
    """The student whom an account is, or else the `doubt`. With neither, nobody on the roster resembles it."""

    student: str = ""
    doubt: str = ""


def match_accounts(
    accounts: Sequence[LmsAccount], students: Iterable[Student], stored: Mapping[str, str], staff: Iterable[str] = ()
) -> dict[str, AccountMatch]:
    """Each account's match, by user. The site's `stored` matches stand; the others go by number, and then by email.

    `staff` are the emails of staff, as Moodle lists its non-editing teachers as learners.
    """
    index = _RosterIndex(students)
    taken = {user: student for user, student in stored.items() if student in index.students}
    found = {account.user: index.match(account) for account in accounts if account.user not in taken}
    claims = Counter([*taken.values(), *(match.student for match in found.values())])
    spare = People([student for id, student in index.students.items() if id not in claims])
    staff_emails = {id_key(email) for email in staff if email}
    for account in (each for each in accounts if each.user in found):
        match = found[account.user]
        if match.student and claims[match.student] > 1:
            found[account.user] = AccountMatch(doubt=f"Another account also fits {match.student}.")
        elif not any(match) and id_key(account.email) in staff_emails:
            found[account.user] = AccountMatch(doubt="It has the email of a member of staff.")
        elif not any(match) and (alike := spare.named(account.name) or spare.in_cell(account.number)):
            found[account.user] = AccountMatch(doubt=f"It may be {spare.describe(alike)}.")
    return found | {account.user: AccountMatch(taken[account.user]) for account in accounts if account.user in taken}


class _RosterIndex:
    """The students by number and by email. A name is never enough for a match."""

    def __init__(self, students: Iterable[Student]) -> None:
        self.students = {student.id: student for student in students}
        self._by_number: defaultdict[str, set[str]] = defaultdict(set)
        self._by_email: defaultdict[str, set[str]] = defaultdict(set)
        for student in self.students.values():
            ids = {id_key(id) for id in (student.id, student.listed_as) if id}
            # In a Canvas roster the id is Canvas's own, which can equal a classmate's student number by chance.
            for number in _stated_numbers(student) or (set() if "ID" in student.columns else ids):
                self._by_number[number].add(student.id)
            for email in {id_key(student.email), *(id for id in ids if "@" in id)} - {""}:
                self._by_email[email].add(student.id)

    def match(self, account: LmsAccount) -> AccountMatch:
        if account.is_barred:
            return AccountMatch(doubt="Staff undid its match.")
        number = id_key(account.number)
        numbered, mailed = self._by_number.get(number, set()), self._by_email.get(id_key(account.email), set())
        fitting = numbered & mailed if numbered and mailed else numbered or mailed
        if len(fitting) != 1:
            either = " and ".join(sorted(numbered | mailed)[:3])
            return AccountMatch(doubt=f"Its number and email fit {either}." if either else "")
        (id,) = fitting
        stated = {each.lstrip("0") for each in _stated_numbers(self.students[id])}
        if number and stated and number.lstrip("0") not in stated:
            return AccountMatch(doubt=f"It has the email of {id}, but another number.")
        return AccountMatch(id)


def _stated_numbers(student: Student) -> set[str]:
    return {id_key(student.columns.get(column, "").removeprefix("#")) for column in NUMBER_COLUMNS} - {""}
