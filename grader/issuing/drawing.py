"""Drawing new sheets."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from itertools import chain
from typing import Any

from grader.course.assignment import Assignment
from grader.course.course import derive
from grader.course.roster import Student, id_key
from grader.errors import UserError
from grader.generate.batches import draw_each
from grader.generate.chance import Stream
from grader.generate.exercise import Exercise
from grader.generate.frozen import freeze
from grader.generate.repeats import NewDraws
from grader.generate.variant import Variant
from grader.issuing.record import IssuedRecord, IssuedSheet
from grader.issuing.sheet import Sheet, assemble, labels_for, points_of, slots_of
from grader.spec.functions.draws import sample


@dataclass(frozen=True, slots=True)
class SheetOrder:
    """A request for a new sheet. `round` counts the student's earlier ones."""

    student: Student
    round: int = 0
    anonymous: bool = False
    first_on_paper: bool = False

    def seed(self, assignment: Assignment, secret: bytes) -> str:
        return derive(secret, "sheet", assignment.name, self.student.id, self.round)


class VariantsInUse:
    """The variants in use, so that no two students get the same one while unused ones remain."""

    def __init__(self, sheets: Iterable[IssuedSheet] = ()) -> None:
        self._used: defaultdict[str, set[str]] = defaultdict(set)
        self._exhausted: set[str] = set()
        self._redraws: dict[str, NewDraws] = {}
        for issued in sheets:
            self._add(issued)

    def _add(self, issued: IssuedSheet) -> None:
        for posed in issued.posed:
            self._used[posed.exercise].add(posed.fingerprint)

    def has(self, variant: Variant) -> bool:
        return variant.fingerprint in self._used[variant.id]

    def admit(self, issued: IssuedSheet) -> bool:
        """Take a sheet that was drawn with no knowledge of the others, if it repeats none of their variants."""
        open_ones = [(posed.exercise, posed.fingerprint) for posed in issued.posed]
        if len(set(open_ones)) < len(open_ones):
            return False
        if any(mark in self._used[id] for id, mark in open_ones if id not in self._exhausted):
            return False
        self._add(issued)
        return True

    def unused(self, exercise: Exercise, seed: str, first: Variant) -> Variant:
        """Take a variant for one student: `first`, which is the seed's own, or else the next one that nobody has."""
        used, variant = self._used[exercise.id], first
        if first.fingerprint in used and exercise.id not in self._exhausted:
            variant = self._another(exercise, seed) or first
        elif exercise.id in self._redraws:
            self._redraws[exercise.id].note(first)
        used.add(variant.fingerprint)
        return variant

    def _another(self, exercise: Exercise, seed: str) -> Variant | None:
        used = self._used[exercise.id]
        draws = self._redraws.setdefault(exercise.id, NewDraws(exercise))
        # If one of n equally likely variants is left, 20n draws miss it once in 500 million times.
        for again in range(1, 201 + 20 * len(used)):
            if draws.has_met_all:
                break
            if (variant := draws.draw(f"{seed}+{again}")) and variant.fingerprint not in used:
                return variant
        self._exhausted.add(exercise.id)
        return None


def draw_sheets(
    assignment: Assignment, secret: bytes, orders: Sequence[SheetOrder], taken: VariantsInUse | None
) -> list[tuple[IssuedSheet, Sheet]]:
    """A new sheet for each order, as it is recorded and as it is shown. Without `taken`, variants may repeat."""
    seeds = [order.seed(assignment, secret) for order in orders]
    plans = [list(_planned(assignment, seed)) for seed in seeds]
    variants: dict[tuple[str, str], Variant] = {}
    for id, exercise in assignment.exercises.items():
        own = [seed for planned, seed in chain(*plans) if planned == id]
        for seed, first in zip(own, draw_each(exercise, own), strict=True):
            variants[id, seed] = taken.unused(exercise, seed, first) if taken else first
    drawn = [[variants[each] for each in plan] for plan in plans]
    return list(map(partial(_sheet, assignment), orders, seeds, drawn))


def _sheet(assignment: Assignment, order: SheetOrder, seed: str, variants: list[Variant]) -> tuple[IssuedSheet, Sheet]:
    problems = [
        problem_entry(assignment, variant, labels_for(number, list(variant.parts)))
        for number, variant in enumerate(variants, 1)
    ]
    issued = IssuedSheet.of(sheet_entry(order, seed, problems))
    return issued, assemble(assignment, order.student, issued, variants)


def problem_entry(assignment: Assignment, variant: Variant, labels: Mapping[str, str]) -> dict[str, Any]:
    """A variant as the record keeps it, with only the parts that have labels."""
    frozen = freeze(variant)
    frozen["parts"] = {name: part for name, part in frozen["parts"].items() if name in labels}
    return {
        "exercise": variant.id,
        "copy": assignment.copies.today[variant.id].name,
        "labels": labels,
        "variant": frozen,
    }


def sheet_entry(order: SheetOrder, seed: str, problems: list[dict[str, Any]]) -> dict[str, Any]:
    """A sheet as the record keeps it."""
    sheet = _sheet_id(seed, [problem["variant"]["fingerprint"] for problem in problems])
    facts = {"email": order.student.email, "anonymous": order.anonymous, "first_on_paper": order.first_on_paper}
    stated = {name: value for name, value in facts.items() if value}
    return {"student": order.student.id, **stated, "sheet": sheet, "problems": problems}


def _planned(assignment: Assignment, seed: str) -> Iterator[tuple[str, str]]:
    """The id and the seed of each exercise on a sheet."""
    seeds = Stream(seed)
    for number, slot in enumerate(assignment.slots):
        picked = slot.choices
        if slot.pick < len(picked):
            picked = sample(picked, slot.pick, _below=Stream(f"{seed}/pick {number}").below)
        yield from ((id, str(seeds.below(10**24))) for id in slot.choices if id in picked)


def _sheet_id(seed: str, fingerprints: list[str]) -> str:
    """Six hex digits, with letters placed so that no spreadsheet takes them for a number."""
    digits = sha256("/".join([seed, *fingerprints]).encode()).hexdigest()
    return f"{digits[0]}{'abcdf'[int(digits[8:12], 16) % 5]}{digits[1:5]}"


def check_unchanged(assignment: Assignment, issued: IssuedSheet) -> None:
    """Refuses an assignment that has grown since this sheet was issued, as later sheets would be worth more."""
    mend = "Take it out again, or give everyone new sheets with `generate --reissue`."
    points_of(assignment, issued)  # first refuses one that has shrunk
    used = list(slots_of(assignment, issued))
    for slot in assignment.slots:
        if sum(other is slot for other in used) < slot.pick:
            raise UserError(f"this exercise is not on the sheets that were issued. {mend}", slot.place)
    for posed in issued.posed:
        for name, part in assignment.exercises[posed.exercise].spec.parts.items():
            if name not in dict(posed.labels):
                raise UserError(f"part '{name}' is not on the sheets that were issued. {mend}", part.place)


def check_ids(record: IssuedRecord, roster: Sequence[Student]) -> None:
    """Refuses an id that has been respelt or replaced since it got a sheet, as its student would get new numbers."""
    listed = {student.id for student in roster}
    gone = {id_key(id).lstrip("0"): id for id in record.sheets.keys() - listed}
    for id in sorted(listed - record.sheets.keys()) if gone else ():
        if was := gone.get(id_key(id).lstrip("0")):
            mend = "Write it as it was, and keep the column as text in a spreadsheet."
            raise UserError(f"the roster has the id '{id}', but the sheet was issued to '{was}'. {mend}")
    # The roster can give a student only one id, though the course's records may know them by two.
    emails = {id_key(id): id for id in record.sheets.keys() - listed if "@" in id}
    for student in roster:
        if student.id not in record.sheets and (was := emails.get(id_key(student.email))):
            mend = f"Give them the id '{was}' in the roster while you work on this assignment."
            raise UserError(f"the roster has the id '{student.id}', but the sheet was issued to '{was}'. {mend}")


def anonymous_students(versions: int) -> list[Student]:
    """Stand-ins who hold the shared versions: v001, v002, …"""
    return [Student(f"v{number:03}") for number in range(1, versions + 1)]


def enrolled(record: IssuedRecord, roster: Iterable[Student]) -> list[Student]:
    """The students whose sheets count: those still on the roster, and the anonymous versions."""
    students = {student.id: student for student in roster if student.id in record.sheets}
    anonymous = (id for id, sheets in record.sheets.items() if sheets[-1].anonymous and id not in students)
    return [*students.values(), *map(Student, anonymous)]
