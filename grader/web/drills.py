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
_ONE_SOLUTION = frozenset({"code", "text"})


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
        """Every issued record by name, with those of assignments that cannot be served but may yet be mended."""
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

    def _in_use(self, over: set[str]) -> set[str]:
        return {id for name, ids in self._issued_exercises.items() if name not in over for id in ids}

    def offered(self) -> dict[str, Exercise]:
        """The exercises that may be practised, by id.

        One with code or a written answer is withheld as a whole while it is homework: the solution of any variant
        is, but for details, everyone's.
        """
        exercises, over = dict(self._exercises), self._over()
        for name, served in self.snapshot.assignments.items() if self.snapshot else ():
            exercises |= served.assignment.exercises if name in over else {}
        in_use = self._in_use(over)
        return {id: each for id, each in exercises.items() if id not in in_use or _ONE_SOLUTION.isdisjoint(each.types)}

    def may_solve(self, exercise: Exercise) -> bool:
        """Whether its solution may be shown. One for code may not while any code is homework, as they share methods."""
        if "code" not in exercise.types:
            return True
        known = dict(self._exercises)
        for served in self.snapshot.assignments.values() if self.snapshot else ():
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
            self._issued_variants[name, exercise.id] = frozenset(_fingerprints(self._records[name], exercise))
        return self._issued_variants[name, exercise.id]


@cache
def _bundled() -> list[Exercise]:
    """The bundled exercises, without any of the current folder's."""
    return load_all(bank.BUNDLED)


def _fingerprints(record: IssuedRecord, exercise: Exercise) -> Iterator[str]:
    """The fingerprint of each issued variant, as recorded and as today's wording would have it."""
    for sheets in record.sheets.values():
        for issued in sheets:
            for index, posed in enumerate(issued.posed):
                if posed.exercise == exercise.id:
                    yield posed.fingerprint
                    with suppress(UserError):
                        yield fit(exercise, issued.variants()[index]).fingerprint
