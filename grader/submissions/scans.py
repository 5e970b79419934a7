"""Scans of a paper exam, as a source of work. All the files are read together, so a later one can complete a copy."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from string import ascii_uppercase
from typing import ClassVar

from grader.answers.written import WrittenPart
from grader.course.attention import Attention
from grader.course.journal import Matter
from grader.course.people import People
from grader.errors import Place, UserError
from grader.issuing.issued_assignment import IssuedAssignment
from grader.scanning.copies import ExamCopy, ScannedPage, sort_pages
from grader.scanning.identity import IdDigits, NearIds
from grader.scanning.layout import Printing, printings_path, read_printings
from grader.scanning.privacy import keep_out_of_git
from grader.scanning.readings import written_answer
from grader.scanning.store import ScanStore
from grader.submissions import scan_items
from grader.submissions.placements import Placements
from grader.submissions.records import FileDecisions, Submission
from grader.submissions.sources import ReceivedWork

_MOST_SHOWN = 10
"""How many copies whose id is two slips from an absent student's are shown. With short ids, nearly all are."""


@dataclass(frozen=True, slots=True)
class ScanSource:
    """PDFs and images, each with the name that items give it."""

    files: Mapping[Path, str]
    heeds: ClassVar = ("assign", "ignore", "typed-in", "excuse")

    def read(self, issued: IssuedAssignment, now: datetime) -> ReceivedWork:
        return ScannedExam(issued, self.files).received()


class ScannedExam:
    """An exam's scans, sorted into copies with staff's decisions applied."""

    def __init__(self, issued: IssuedAssignment, files: Mapping[Path, str]) -> None:
        self._issued, decided = issued, issued.decisions.for_class
        people = People(list(issued.students.values()))
        self._decided = Placements(FileDecisions(decided("assign"), decided("ignore")), people)
        self._digits = IdDigits(issued.roster.students)
        if not (path := printings_path(issued.assignment)).exists():
            mend = "Restore it from git. Only pages that `generate` printed with `on_paper: true` can be read."
            raise UserError(f"the record of the printed pages is missing. {mend}", Place(path))
        self._printings = read_printings(path)
        copies, self._loose = sort_pages(list(self._pages(files)), self._printings)
        self._all_copies, self._read_by_staff = copies, issued.decisions.policy.file.answers
        copies = [copy for copy in copies if not self._ignores(copy.name)]
        self._blank = [copy for copy in copies if copy.is_blank]
        self.copies = [copy for copy in copies if not self._is_spare(copy)]

    def _pages(self, files: Mapping[Path, str]) -> Iterator[ScannedPage]:
        """The pages that staff have not left out. A file that is given twice, under any name, is read once."""
        store, seen = ScanStore(self._issued.assignment), set()
        keep_out_of_git(self._issued.assignment, files)
        for path, name in files.items():
            if self._ignores(name) or (readings := store.readings(path, self._printings)) in seen:
                continue
            seen.add(readings)
            pages = (ScannedPage(f"{name}/{each.member}" if each.member else name, each) for each in readings)
            yield from (page for page in pages if not self._ignores(page.name, page.place, page.file))

    def _ignores(self, *names: str) -> bool:
        return any(self._decided.ignores((name,)) for name in names)

    def _assigned(self, *names: str) -> str | None:
        return next(filter(None, (self._decided.owner((name,)) for name in names)), None)

    def _is_spare(self, copy: ExamCopy) -> bool:
        """Whether it is a shared version that nobody wrote on."""
        return copy.printing.anonymous and copy.is_blank and not self._assigned(copy.name)

    def student_of(self, copy: ExamCopy) -> str | None:
        """The student whom staff gave a copy to, or else the one whom it names."""
        return self._assigned(copy.name) or self._named_on(copy)

    def _named_on(self, copy: ExamCopy) -> str | None:
        """The student whom a copy was printed for, or whose id is on its grid."""
        printing = copy.printing
        if not printing.anonymous or (not self._issued.roster.students and len(printing.serials) == 1):
            return printing.owner if printing.owner in self._issued.students else None
        named = {digits and self._digits.student(digits) for digits in copy.id_digits()}
        return named.pop() if len(named) == 1 else None

    def received(self) -> ReceivedWork:
        """Each student's exam, and the items about them. While any work has no owner, those with none are held."""
        by_student: defaultdict[str | None, list[ExamCopy]] = defaultdict(list)
        for copy in self.copies:
            by_student[self.student_of(copy)].append(copy)
        items = [*self._place_unread(by_student), *map(scan_items.unmatched_copy, by_student[None])]
        for student, copies in by_student.items():
            items += (item for copy in copies for item in self._page_items(copy, student))
            items += [scan_items.several_copies(copies, student)] if student and len(copies) > 1 else []
        held = {item.student for item in items}
        attempts = {id: [Submission(id, unsettled=True)] for id in held if id}
        for student, copies in by_student.items():
            if student and copies:
                attempts[student] = [self._submission(student, copies, student in held)]
        in_doubt = None in held or any(item.kind in ("several-copies", "repeated-page") for item in items)
        items += [scan_items.blank_copies(self._blank)] if self._blank else []
        items += [*self._misplaced_answers(), *(() if in_doubt else self._possible_slips(attempts.keys()))]
        return ReceivedWork(attempts, items, unclaimed=in_doubt)

    def _possible_slips(self, present: Collection[str]) -> Iterator[Attention]:
        """Items that name every student with no exam, while any copy is matched by its grid alone.

        Whoever fills in an absent classmate's id is left with no exam, however many digits are wrong.
        """
        by_grid = {
            student: copy
            for copy in self.copies
            if copy.printing.anonymous and not self._assigned(copy.name) and (student := self._named_on(copy))
        }
        ids = (each.id for each in self._issued.roster.students if by_grid and each.id not in present)
        if not (absent := [id for id in ids if not self._issued.decisions.about(id).excused]):
            return
        one_slip, two_slips, far = NearIds(by_grid, 1), NearIds(by_grid, 2), []
        for id in absent:
            if near := [*one_slip.of(id), *two_slips.of(id)[:_MOST_SHOWN]]:
                yield scan_items.possible_slip(id, {student: by_grid[student] for student in near})
            else:
                far.append(id)
        yield from [scan_items.no_exam(far)] if far else []

    def _misplaced_answers(self) -> Iterator[Attention]:
        """Items about the policy's `answers`: under a copy that is not there, or a student whose copy was moved."""
        names = {copy.name for copy in self._all_copies}
        unknown = (name for name in self._read_by_staff if name not in names and name not in self._issued.students)
        yield from map(scan_items.answers_with_no_copy, unknown)
        for copy in self._all_copies if self._read_by_staff else ():
            student = self._named_on(copy)
            is_moved = self._ignores(copy.name) or self.student_of(copy) != student
            if student and student in self._read_by_staff and is_moved:
                yield scan_items.answers_from_another_copy(copy, student)

    def _place_unread(self, by_student: Mapping[str | None, list[ExamCopy]]) -> Iterator[Attention]:
        """Give each page that could not be read to the copy that staff chose, or else raise an item about it."""
        unread = [(page, copy) for copy in self.copies for number in copy.lacking for page in copy.scans[number]]
        for page, copy in (*unread, *((page, None) for page in self._loose)):
            student = self._assigned(page.name, page.place)
            if not student:
                yield scan_items.unreadable_page(page, copy, self.student_of(copy) if copy else None)
            elif own := by_student.get(student):
                own[0].given.append(page)
            else:
                yield scan_items.page_with_no_copy(page, student)

    def _page_items(self, copy: ExamCopy, student: str | None) -> Iterator[Attention]:
        yield from (scan_items.repeated_page(copy, number, student) for number in copy.repeated)
        unseen = [number for number in copy.lacking if not copy.scans[number]]
        missing = [number for number in unseen if not self._ignores(scan_items.missing_name(copy, number))]
        if len(missing) > sum(page in self._loose for page in copy.given):
            yield from (scan_items.missing_page(copy, number, student) for number in missing)

    def _written(self, printing: Printing) -> Iterator[str]:
        """The labels on a printing's sheet that staff mark by a rubric."""
        exercises = self._issued.assignment.exercises
        for issued in self._issued.record.sheets.get(printing.owner, ()):
            for posed in issued.posed if issued.sheet == printing.sheet else ():
                parts = exercises[posed.exercise].spec.parts if posed.exercise in exercises else {}
                yield from (label for name, label in posed.labels if isinstance(parts.get(name), WrittenPart))

    def _submission(self, student: str, copies: Sequence[ExamCopy], is_held: bool) -> Submission:
        """A student's answers. Where it is in doubt which pages are their own, none of them is used."""
        copy, *others = copies
        origins = tuple(f"the scans, as {each.name}" for each in copies)
        if others or copy.repeated:
            return Submission(student, sheet=copy.printing.sheet, origins=origins, unsettled=True)
        typed_in = self._issued.decisions.journal.in_force()
        in_policy = self._read_by_staff.get(copy.name, {})
        written = set(self._written(copy.printing))
        answers, awaiting = {}, {}
        for box, stamp, reading in copy.answer_boxes():
            if entry := typed_in.get(Matter("typed-in", box.label, stamp)):
                answers[box.label] = entry.value
            elif box.label in in_policy:
                answers[box.label] = in_policy[box.label]
            elif reading.doubt and box.label in written:
                answers[box.label] = written_answer(stamp)
            elif reading.doubt:
                awaiting[box.label] = stamp
            else:
                answers[box.label] = ", ".join(ascii_uppercase[index] for index in reading.chosen)
        return Submission(
            student,
            {label: text for label, text in answers.items() if text},
            copy.printing.sheet,
            origins=origins,
            unsettled=is_held,
            awaiting=awaiting,
            pages=copy.stamps,
        )
