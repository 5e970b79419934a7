"""A course's connection to its LMS: which of its courses are ours, and who their members are."""

import time
from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader import files
from grader.course.course import Course, load_course
from grader.course.roster import id_key
from grader.course.staff_list import INSTRUCTOR, MARKER, StaffMember, read_staff
from grader.errors import UserError
from grader.lti.client import PlatformClient, SigningKey
from grader.lti.matching import AccountMatch, match_accounts
from grader.lti.messages import LEARNER, LmsLaunch, LmsPerson
from grader.lti.platforms import LmsPlatform
from grader.lti.roster_file import is_from_lms, write_roster
from grader.lti.store import LmsAccount, LmsCourse, LmsStore
from grader.text import counted


@dataclass(frozen=True, slots=True)
class RosterChange:
    """What taking the roster did. `absent` are students whom the LMS does not list; `kept` is the earlier file."""

    added: int
    absent: int
    unmatched: int
    kept: Path | None

    def __str__(self) -> str:
        sentences = (
            f"Added {counted(self.added, 'student')} to the roster.",
            self.absent and f"Kept {self.absent:,} whom the LMS does not list; their `In LMS` is `no`.",
            self.unmatched and f"Left {counted(self.unmatched, 'account')} for you to match.",
            self.kept and f"The earlier roster is kept as {self.kept.parent.name}/{self.kept.name}.",
        )
        return " ".join(str(sentence) for sentence in sentences if sentence)


class LmsConnection:
    """The registered platforms of the course in a folder, with all that it remembers about them."""

    def __init__(self, course: Course, platforms: Sequence[LmsPlatform]) -> None:
        self._folder, self.private = course.folder, course.private
        self.key = SigningKey(course.private)
        self.clients = {platform.key: PlatformClient(platform, self.key) for platform in platforms}
        self.store = LmsStore(course.private)

    def close(self) -> None:
        for client in self.clients.values():
            client.close()
        self.store.close()

    def courses(self) -> dict[str, LmsCourse]:
        """The connected courses, and those whose staff have asked to be, by code."""
        return {code: course for code, course in self.store.courses().items() if course.platform in self.clients}

    def connected(self) -> list[LmsCourse]:
        return [course for course in self.courses().values() if course.is_connected]

    def course_of(self, platform: LmsPlatform, launch: LmsLaunch, person: LmsPerson) -> LmsCourse:
        """The course that a launch comes from. It is remembered if it is connected, or if an instructor is asking."""
        code = files.fingerprint(ascii((platform.key, launch.deployment, launch.context)).encode())
        known = self.store.courses().get(code)
        is_connected = bool(known and known.is_connected)
        scope = next((each for each in launch.scopes if each.endswith(("/lineitem", "/lineitem.readonly"))), "")
        asked_by = "" if is_connected else f"{person.full_name} {person.email}".strip()
        course = LmsCourse(
            *(code, platform.key, platform.issuer, launch.context, launch.title, asked_by),
            *(launch.members_url, launch.columns_url, scope, is_connected),
        )
        if is_connected or person.role == INSTRUCTOR:
            self.store.save_course(course)
        if is_connected and launch.column_url and not launch.is_choice:
            self.store.note_column(course, launch.column_url, launch.assignment)
        return course

    def staff_member(self, course: LmsCourse, person: LmsPerson) -> StaffMember:
        """The member of staff who has launched, with their role in the LMS or a lesser one.

        Whoever staff.csv makes a marker stays one. Unless it says otherwise, so is a non-editing teacher, whom Moodle
        launches as an instructor but lists as a learner.
        """
        id = person.email or f"LMS user {person.user}"
        if id not in self.store.guests(course.code):
            self.store.note_guest(course, id)
            with suppress(UserError):
                self.read_members(course)
        roles = {id_key(each.email): each.role for each in read_staff(self._folder).members.values() if each.email}
        most = roles.get(id_key(person.email), MARKER if self.store.is_listed(course, person.user) else INSTRUCTOR)
        return StaffMember(id, person.full_name, person.email, person.role if most == INSTRUCTOR else MARKER)

    def student_of(self, course: LmsCourse, person: LmsPerson, known: Container[str]) -> str:
        """The id of the student who has launched, or nothing if they must wait for staff. `known` are the roster's ids.

        If the roster is the LMS's, it is taken again for a newcomer. The launch alone would not do: Moodle's guests,
        and its teachers who try the student's view, launch as learners too.
        """
        with self.store.transaction():
            self.store.enrol(course, [person], launched=time.time())
        if (stored := self.store.matches(course.issuer).get(person.user, "")) in known:
            return stored
        match = self._match(course).get(person.user, AccountMatch())
        if not any(match) and is_from_lms(load_course(self._folder).roster()):
            self.take_roster(if_taken_before=True)
            match = self._match(course).get(person.user, AccountMatch())
        return match.student

    def accounts(self) -> list[tuple[LmsAccount, AccountMatch]]:
        """Every learner in the connected courses, once each."""
        found: dict[object, tuple[LmsAccount, AccountMatch]] = {}
        for course in self.connected():
            matches = self._match(course)
            accounts = (each for each in self.store.accounts(course) if each.user in matches)
            found |= {account[:2]: (account, matches[account.user]) for account in accounts}
        return list(found.values())

    def _match(self, course: LmsCourse) -> dict[str, AccountMatch]:
        """Match the course's learners with the roster as it stands, and store the matches that are new."""
        students = load_course(self._folder).roster().students
        staff = [member.email for member in read_staff(self._folder).members.values()] + self.store.guests(course.code)
        with self.store.transaction():
            stored = self.store.matches(course.issuer)
            matches = match_accounts(self.store.accounts(course), students, stored, staff)
            for user, match in matches.items():
                if match.student and match.student != stored.get(user):
                    self.store.match(course.issuer, user, match.student)
        return matches

    def match_by_hand(self, issuer: str, user: str, student: str) -> set[str]:
        """Match an account with a student, or with nobody. Returns the students who have lost an account by it."""
        with self.store.transaction():
            stored = self.store.matches(issuer)
            undone = {other: id for other, id in stored.items() if (other == user) != (id == student)}
            for other in undone:
                self.store.match(issuer, other, "")
            self.store.match(issuer, user, student)
        return set(undone.values())

    def read_members(self, course: LmsCourse) -> None:
        """Fetch the course's learners, and match them."""
        if not course.members_url:
            raise UserError(
                f"the LMS has not said where the members of {course.title} are. Save a link to the tool there, even "
                "with no content selected, and open it. If that does not help, let the tool retrieve members."
            )
        members = self.clients[course.platform].members(course.members_url)
        self.store.replace_enrolments(course, [member for member in members if member.role == LEARNER])
        self._match(course)

    def read_columns(self, course: LmsCourse) -> set[str] | None:
        """Fetch the course's gradebook columns, so that totals reach even one whose link nobody has opened.

        Returns their addresses, or None if the LMS does not list them.
        """
        if not (course.columns_url and course.columns_scope):
            return None
        listed = self.clients[course.platform].columns(course.columns_url, course.columns_scope)
        self.store.note_listed_columns(course, listed)
        return {column.url for column in listed}

    def take_roster(self, *, if_taken_before: bool = False) -> RosterChange:
        """Add to the roster every learner whom nobody on it resembles."""
        if not (courses := self.connected()):
            raise UserError("no LMS course is connected. Open the tool there as a teacher, and it will say how.")
        for course in courses:
            self.read_members(course)
        with files.lock(self.private / "lti-roster.lock"):
            accounts, own = self.accounts(), load_course(self._folder)
            if if_taken_before and not is_from_lms(own.roster()):
                return RosterChange(0, 0, 0, None)
            matched = {match.student: account for account, match in accounts if match.student}
            new = [account for account, match in accounts if not any(match)]
            absent = sum(student.id not in matched for student in own.roster().students)
            ids, kept = write_roster(own, matched, new)
            with self.store.transaction():
                for account, id in zip(new, ids, strict=True):
                    self.store.match(account.issuer, account.user, id)
        return RosterChange(len(new), absent, sum(bool(match.doubt) for _, match in accounts), kept)
