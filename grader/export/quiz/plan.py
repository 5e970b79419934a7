"""Which variants and parts go into a quiz, and what the instructor must be told about the rest."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from grader.answers.numeric import NumericPart
from grader.course.assignment import Assignment
from grader.course.assignment_file import Slot
from grader.course.course import derive
from grader.errors import Place, UserError
from grader.export.quiz.fields import Field, NumberBoxes, Unfaithful, field_of
from grader.generate.exercise import Exercise
from grader.generate.variant import Variant
from grader.issuing.record import IssuedRecord
from grader.issuing.sheet import SheetPart, labels_for, problem
from grader.render.wording import points
from grader.spec.parts import KeyedPart, Part

OPT_IN = "--lms-partial-credit"


@dataclass(frozen=True, slots=True)
class QuizVariant:
    """One variant of an exercise in a quiz. `fields` holds, by name, those of its parts that the LMS marks."""

    variant: Variant
    items: tuple[SheetPart, ...]
    fields: Mapping[str, Field]

    @property
    def marked(self) -> list[tuple[SheetPart, Field]]:
        return [(item, self.fields[item.name]) for item in self.items if item.name in self.fields]

    @property
    def points(self) -> Fraction:
        return sum((item.points for item, _ in self.marked), Fraction(0))

    def worth(self, total: Fraction) -> "QuizVariant":
        factor = total / self.points
        return replace(self, items=tuple(item._replace(points=item.points * factor) for item in self.items))


@dataclass(frozen=True, slots=True)
class QuizPool:
    """A problem of the quiz: each student gets one of its versions, which are worth the same."""

    number: int
    versions: tuple[QuizVariant, ...]

    @property
    def points(self) -> Fraction:
        return self.versions[0].points

    @property
    def name(self) -> str:
        return f"{self.number} {' or '.join(dict.fromkeys(version.variant.id for version in self.versions))}"


class Lms:
    """An LMS's rules for which parts it can mark, and with what credit."""

    name: str
    credits_mistakes: bool

    def check(self, fields: Sequence[Field]) -> None:
        """Given a part on every variant, raise `Unfaithful` if the system could call a right answer wrong."""

    def own_credit(self, field: Field) -> str | None:
        """How the system would give other part marks than betahat, for reasons of its own."""
        return None

    def can_share(self, first: QuizVariant, second: QuizVariant) -> bool:
        """Whether a student can be given either of two exercises at random."""
        return True


@dataclass(frozen=True, slots=True)
class QuizSettings:
    """The options of an export. `lms_partial_credit` lets in parts that the LMS would give other part marks."""

    variants: int
    lms_partial_credit: bool = False


@dataclass(frozen=True, slots=True)
class LmsQuiz:
    """A planned quiz, with the notes for its instructor."""

    pools: tuple[QuizPool, ...]
    notes: tuple[str, ...]


def plan(assignment: Assignment, lms: Lms, settings: QuizSettings) -> LmsQuiz:
    """Draw the quiz's variants, and choose the parts of them that this LMS can mark."""
    sheets = (issued for sheets in IssuedRecord(assignment.record_path).sheets.values() for issued in sheets)
    issued = {(posed.exercise, posed.fingerprint) for sheet in sheets for posed in sheet.posed}
    planner = _Planner(assignment, lms, settings, issued)
    for slot in assignment.slots:
        planner.add(slot)
    notes = list(dict.fromkeys(planner.notes))
    if not planner.pools:
        raise UserError("\n".join([f"{lms.name} can mark no part of it.", *notes]), Place(assignment.path))
    marked, whole = sum((pool.points for pool in planner.pools), Fraction(0)), _points(assignment)
    if any(len(version.items) > 1 for pool in planner.pools for version in pool.versions):
        notes.append(f"{lms.name} has no follow-through: it marks every part against the true key alone.")
    return LmsQuiz(
        tuple(planner.pools), (*notes, f"The quiz has {points(marked)} of the sheet's {points(whole)} points.")
    )


def _points(assignment: Assignment) -> Fraction:
    totals = (slot.pick * _slot_points(slot, assignment.exercises[slot.choices[0]]) for slot in assignment.slots)
    return sum(totals, Fraction(0))


def _slot_points(slot: Slot, exercise: Exercise) -> Fraction:
    return exercise.points if slot.points is None else slot.points


@dataclass(slots=True)
class _Planner:
    """Builds a quiz slot by slot. `used` holds the variants that are on a sheet or already in the quiz."""

    assignment: Assignment
    lms: Lms
    settings: QuizSettings
    used: set[tuple[str, str]]
    pools: list[QuizPool] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, slot: Slot) -> None:
        """Add the pools for one slot of the assignment.

        An LMS may pick one exercise twice, so a pick of several becomes as many pools with nothing in common.
        """
        exercises = [versions for id in slot.choices if (versions := self._versions(slot, id))]
        if 1 < slot.pick < len(exercises):
            self.notes.append(f"Changed {slot.place}: the pick is split into {slot.pick} pools, with one from each.")
        for start in range(min(slot.pick, len(exercises))):
            self.pools.append(QuizPool(len(self.pools) + 1, tuple(self._alike(exercises[start :: slot.pick]))))

    def _alike(self, exercises: list[list[QuizVariant]]) -> Iterator[QuizVariant]:
        best = max((versions[0] for versions in exercises), key=lambda version: version.points)
        for versions in exercises:
            first, id = versions[0], versions[0].variant.id
            if not self.lms.can_share(best, first.worth(best.points)):
                why = f"{self.lms.name} can pick it in place of {best.variant.id} only if their parts match in points"
                self.notes.append(f"Left out {id}: {why}.")
                continue
            if first.points != best.points:
                scale = f"from {points(first.points)} to {points(best.points)} points"
                self.notes.append(f"Changed {id}: what is left of it is scaled {scale}, to equal {best.variant.id}.")
            yield from (version.worth(best.points) for version in versions)

    def _versions(self, slot: Slot, id: str) -> list[QuizVariant]:
        exercise = self.assignment.exercises[id]
        parts, variants, told = exercise.spec.parts, *self._draw(exercise)
        scale = _slot_points(slot, exercise) / exercise.points if exercise.points else Fraction(0)
        fields: dict[str, list[Field]] = {}
        for name, part in parts.items():
            try:
                if not part.points * scale:
                    raise Unfaithful("it carries no points")
                fields[name] = self._fields(f"{id}, part {name}", part, [field_of(each, name) for each in variants])
            except Unfaithful as reason:
                self.notes.append(f"Left out {id}, part {name}: {reason}.")
        if not fields:
            return []
        self.notes += told
        labels = {name: label[1:] for name, label in labels_for(1, list(parts)).items()}
        worth = {labels[name]: part.points * scale for name, part in parts.items()}
        return [
            QuizVariant(variant, problem(1, variant, labels, worth).items, {name: fields[name][i] for name in fields})
            for i, variant in enumerate(variants)
        ]

    def _fields(self, where: str, part: Part, fields: list[Field]) -> list[Field]:
        lms, several = self.lms, any(isinstance(each, NumberBoxes) and len(each.boxes) > 1 for each in fields)
        lms.check(fields)
        differs, mend = next(filter(None, map(lms.own_credit, fields)), None), "pass"
        if several and isinstance(part, NumericPart) and not part.partial:
            differs, mend = f"{lms.name} gives credit entry by entry", "add `partial: entries` or pass"
        if differs and not self.settings.lms_partial_credit:
            raise Unfaithful(f"{differs}. To allow that, {mend} {OPT_IN}")
        if differs:
            self.notes.append(f"Changed {where}: {differs}.")
        credited = isinstance(part, KeyedPart) and any(mistake.credit for mistake in part.mistakes)
        if credited and not (lms.credits_mistakes and part.type == "number"):
            self.notes.append(f"Changed {where}: its listed mistakes earn no credit of their own in {lms.name}.")
        return fields

    def _draw(self, exercise: Exercise) -> tuple[list[Variant], list[str]]:
        """Different variants that nobody has met, as far as there are any, and what to say if there are not."""
        wanted, secret = self.settings.variants, self.assignment.course.secret()
        fresh: dict[str, Variant] = {}
        met: dict[str, Variant] = {}
        for attempt in range(200 + 20 * wanted):
            variant = exercise.draw(derive(secret, "quiz", self.assignment.name, exercise.id, attempt))
            kind = met if (exercise.id, variant.fingerprint) in self.used else fresh
            kind.setdefault(variant.fingerprint, variant)
            if len(fresh) == wanted:
                break
        self.used.update((exercise.id, fingerprint) for fingerprint in fresh)
        if not fresh:
            note = (
                f"Warning: every variant of {exercise.id} that was found is already in use, so the quiz repeats them."
            )
            return list(met.values())[:wanted], [note]
        note = f"Only {len(fresh)} of {wanted} variants of {exercise.id}: no more were found that are not in use."
        return list(fresh.values()), [note] * (len(fresh) < wanted)
