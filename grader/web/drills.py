"""What can be practised without giving away anyone's open homework."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache, cached_property
from pathlib import Path

from grader.errors import UserError
from grader.generate.exercise import Exercise, load_all
from grader.generate.variant import Variant
from grader.issuing.migration import fit
from grader.issuing.record import IssuedRecord
from grader.spec import bank
from grader.web.live_course import CourseSnapshot

_TRIES = 40


class Drills:
    """The exercises of a folder, which is a course if it has a `snapshot`.

    A course's own exercise may be next week's quiz, so it is offered only once an assignment with it is over.
    """

    def __init__(self, folder: Path, snapshot: CourseSnapshot | None) -> None:
        self._folder, self.snapshot = folder, snapshot
        self._issued_variants: dict[tuple[str, str], frozenset[str]] = {}

    @cached_property
    def _exercises(self) -> dict[str, Exercise]:
        exercises = _bundled() if self.snapshot else load_all(self._folder)
        return {exercise.id: exercise for exercise in exercises}

    @cached_property
    def _records(self) -> dict[str, IssuedRecord]:
        """Also those of assignments that cannot be served, which may yet be mended."""
        served = self.snapshot.assignments if self.snapshot else {}
        paths = (self._folder / "issued").glob("*.jsonl")
        return {path.stem: served[path.stem].record if path.stem in served else IssuedRecord(path) for path in paths}

    @cached_property
    def _issued_exercises(self) -> dict[str, set[str]]:
        return {
            name: {posed.exercise for sheets in record.sheets.values() for issued in sheets for posed in issued.posed}
            for name, record in self._records.items()
        }

    def _over(self) -> set[str]:
        served, now = self.snapshot.assignments if self.snapshot else {}, datetime.now(UTC)
        return {name for name in served if not served[name].fault and served[name].issued.is_over(now)}

    def offered(self) -> dict[str, Exercise]:
        """By id. Code has one solution whatever the numbers, so an exercise with code is withheld as a whole."""
        exercises, over = dict(self._exercises), self._over()
        for name, served in self.snapshot.assignments.items() if self.snapshot else ():
            exercises |= served.assignment.exercises if name in over else {}
        in_use = {id for name, ids in self._issued_exercises.items() if name not in over for id in ids}
        return {id: each for id, each in exercises.items() if not (id in in_use and "code" in each.types)}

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
            self._issued_variants[name, exercise.id] = frozenset(_fingerprints(self._records[name], exercise))
        return self._issued_variants[name, exercise.id]


@cache
def _bundled() -> list[Exercise]:
    """The bank's own folder stands for a course that has no exercises."""
    return load_all(bank.BUNDLED)


def _fingerprints(record: IssuedRecord, exercise: Exercise) -> Iterator[str]:
    """Of each issued variant, as recorded and as today's wording of the exercise would have it."""
    for sheets in record.sheets.values():
        for issued in sheets:
            for index, posed in enumerate(issued.posed):
                if posed.exercise == exercise.id:
                    yield posed.fingerprint
                    with suppress(UserError):
                        yield fit(exercise, issued.variants()[index]).fingerprint
