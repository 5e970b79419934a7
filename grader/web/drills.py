"""What can be practised without giving away anyone's open homework."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache, cached_property
from itertools import chain
from pathlib import Path

from grader.answers.question import Frozen
from grader.errors import UserError
from grader.generate.exercise import Exercise, load_all
from grader.generate.variant import Variant
from grader.issuing.migration import fit
from grader.issuing.record import IssuedRecord
from grader.spec import bank
from grader.web.live_course import CourseSnapshot

_TRIES = 40
_ONE_SOLUTION = frozenset({"code", "text"})


class PracticeExercises:
    """The exercises of a folder, which is a course if it has a `snapshot`.

    A course's own exercise may be next week's quiz, so it is offered only once an assignment with it is over.
    What the `last` one worked out about an unchanged exercise is kept.
    """

    def __init__(self, folder: Path, snapshot: CourseSnapshot | None, last: "PracticeExercises | None" = None) -> None:
        self._folder, self.snapshot = folder, snapshot
        self._served = snapshot.assignments if snapshot else {}
        self._refitted: dict[str, tuple[Exercise, dict[object, str]]] = last._refitted if last else {}
        self._issued_variants: dict[tuple[str, str], frozenset[str]] = {}

    @cached_property
    def _exercises(self) -> dict[str, Exercise]:
        exercises = _bundled() if self.snapshot else load_all(self._folder)
        return {exercise.id: exercise for exercise in exercises}

    @cached_property
    def _records(self) -> dict[str, IssuedRecord]:
        """Every issued record by name, with those of assignments that cannot be served but may yet be mended."""
        served, paths = self._served, (self._folder / "issued").glob("*.jsonl")
        return {path.stem: served[path.stem].record if path.stem in served else IssuedRecord(path) for path in paths}

    @cached_property
    def _issued_exercises(self) -> dict[str, set[str]]:
        return {
            name: {posed.exercise for sheets in record.sheets.values() for issued in sheets for posed in issued.posed}
            for name, record in self._records.items()
        }

    def _over(self) -> set[str]:
        now = datetime.now(UTC)
        return {name for name, served in self._served.items() if not served.fault and served.issued.is_over(now)}

    def _in_use(self, over: set[str]) -> set[str]:
        return {id for name, ids in self._issued_exercises.items() if name not in over for id in ids}

    def offered(self) -> dict[str, Exercise]:
        """The exercises that may be practised, by id.

        One with code or a written answer is withheld as a whole while it is homework: the solution of any variant
        is, but for details, everyone's.
        """
        exercises, over = dict(self._exercises), self._over()
        for name, served in self._served.items():
            exercises |= served.assignment.exercises if name in over else {}
        in_use = self._in_use(over)
        return {id: each for id, each in exercises.items() if id not in in_use or _ONE_SOLUTION.isdisjoint(each.types)}

    def may_solve(self, exercise: Exercise) -> bool:
        """Whether its solution may be shown. One for code may not while any code is homework, as they share methods."""
        if "code" not in exercise.types:
            return True
        known = dict(self._exercises)
        for served in self._served.values():
            known |= served.assignment.exercises
        return all(id in known and "code" not in known[id].types for id in self._in_use(self._over()))

    def draw(self, exercise: Exercise, seed: int) -> Variant | None:
        """The seed's variant, or a stand-in if that one is homework. None if they all seem to be."""
        taken = [self._taken(name, exercise) for name in self._records.keys() - self._over()]
        for each in (str(seed), *(f"{seed}+{again}" for again in range(1, _TRIES))):
            variant = exercise.draw(each)
            if not any(variant.fingerprint in fingerprints for fingerprints in taken):
                return variant
        return None

    def _taken(self, name: str, exercise: Exercise) -> frozenset[str]:
        if (name, exercise.id) not in self._issued_variants:
            self._issued_variants[name, exercise.id] = frozenset(self._fingerprints(name, exercise))
        return self._issued_variants[name, exercise.id]

    def _fingerprints(self, name: str, exercise: Exercise) -> Iterator[str]:
        """The fingerprint of each issued variant, as recorded and as today's wording would have it."""
        fitted_to, todays = self._refitted.get(exercise.id, (None, {}))
        if fitted_to is not exercise:
            self._refitted[exercise.id] = exercise, (todays := {})
        for issued in chain.from_iterable(self._records[name].sheets.values()):
            for index, posed in enumerate(issued.posed):
                if posed.exercise == exercise.id:
                    if (place := (name, issued.student, issued.sheet, index)) not in todays:
                        todays[place] = _refitted(exercise, issued.variants()[index])
                    yield from (posed.fingerprint, todays[place])


def _refitted(exercise: Exercise, frozen: Frozen) -> str:
    """An issued variant's fingerprint under today's exercise; empty if it no longer fits."""
    try:
        return fit(exercise, frozen).fingerprint
    except UserError:
        return ""


@cache
def _bundled() -> list[Exercise]:
    """The bundled exercises, without any of the current folder's."""
    return load_all(bank.BUNDLED)
