"""Finding an exercise's faults by drawing many variants of it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from grader.answers.keyed import equals_the_key
from grader.answers.question import Obstacle
from grader.answers.results import PartResult
from grader.answers.typed_parts import mark_all
from grader.errors import Place, UserError
from grader.generate.code_check import code_faults
from grader.generate.exercise import Exercise, Rejection
from grader.generate.frozen import freeze
from grader.generate.rounded import rounded_givens
from grader.generate.variant import Variant
from grader.maths.figures import Maths, Table
from grader.maths.mathml import mathml
from grader.maths.text import Piece, Text
from grader.solver.records import Trust
from grader.spec.expression import Expression

DEFAULT_DRAWS = 200
MOST_TRIES_A_DRAW = 100
"""An exercise that needs more than this on average has a condition that almost never holds."""
_ENOUGH_DRAWS = 20
"""So many draws show what always happens, or never does."""
_ENOUGH_FAILURES = 5
_COPIED_DRAWS = 60


@dataclass(frozen=True, slots=True)
class Fault:
    """Something wrong with a spec, with a seed that shows it."""

    place: Place
    message: str
    seed: int | None = None

    def __str__(self) -> str:
        return f"{self.place}: {self.message.rstrip('.')}." + ("" if self.seed is None else f" (seed {self.seed})")


@dataclass
class Findings:
    """What `check` found. `removed` counts the tries that each obstacle threw away, and `answers` the keys."""

    draws: int = 0
    tries: int = 0
    faults: dict[Place, Fault] = field(default_factory=dict)
    fingerprints: Counter[str] = field(default_factory=Counter)
    removed: Counter[Obstacle] = field(default_factory=Counter)
    answers: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    copied: list[PartResult] = field(default_factory=list)
    """The marks that the keys of one draw got on the next."""

    @property
    def copying(self) -> tuple[float, float] | None:
        """The share of the points that a classmate's keys earn, and the share that they earn by follow-through."""
        if not (points := sum(part.points for part in self.copied)):
            return None
        followed = sum(part.earned for part in self.copied if part.followed)
        return float(sum(part.earned for part in self.copied) / points), float(followed / points)

    @property
    def estimated_variants(self) -> int | None:
        """How many variants there are in all, judged from how often draws repeat; None if too few did."""
        repeats = sum(count * (count - 1) for count in self.fingerprints.values())
        if repeats < 6:
            return None
        return max(len(self.fingerprints), round(self.draws * (self.draws - 1) / repeats))


def check(exercise: Exercise, draws: int = DEFAULT_DRAWS, trust: Trust = "own") -> Findings:
    checker = _Checker(exercise)
    for seed in range(1, draws + 1):
        checker.draw(seed)
        all_fail = seed == _ENOUGH_FAILURES and not checker.found.draws
        if all_fail or checker.found.tries > MOST_TRIES_A_DRAW * max(seed, _ENOUGH_DRAWS):
            break
    checker.conclude()
    for place, message, shown_by in code_faults(checker.with_code, trust):
        checker.fault(place, message, shown_by)
    return checker.found


class _Checker:
    """Examines draws one at a time, and gathers the findings."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.found = Findings()
        self.with_code: dict[int, Variant] = {}
        self.last_keys: dict[str, str] = {}
        self.first_removed: dict[Obstacle, int] = {}
        parts = exercise.spec.parts.values()
        # Conditional options not yet seen to be right, each with what threw away a draw on which it was.
        self.never_right: dict[Expression, tuple[Obstacle, int] | None] = {
            condition: None for part in parts for condition in part.right_conditions()
        }
        # Mistakes not yet met on a usable draw, each as the obstacle that it would be.
        self.never_wrong = {wrong: equals_the_key(wrong) for part in parts for wrong in part.wrong_keys()}

    def fault(self, place: Place | None, message: str, seed: int | None = None) -> None:
        place = place or Place(self.exercise.path)
        self.found.faults.setdefault(place, Fault(place, message, seed))

    def draw(self, seed: int) -> None:
        try:
            for outcome in self.exercise.attempts(seed):
                self.found.tries += 1
                if isinstance(outcome, Variant):
                    self.found.draws += 1
                    self.examine(outcome, seed)
                    return
                self.note(outcome, seed)
        except UserError as error:
            self.fault(error.place, error.message, seed)

    def note(self, rejection: Rejection, seed: int) -> None:
        self.found.removed[rejection.obstacle] += 1
        self.first_removed.setdefault(rejection.obstacle, seed)
        for condition, cause in self.never_right.items():
            with suppress(UserError):
                if not cause and condition.holds(rejection.scope):
                    self.never_right[condition] = rejection.obstacle, seed

    def examine(self, variant: Variant, seed: int) -> None:
        self.found.fingerprints[freeze(variant)["fingerprint"]] += 1
        if variant.code_parts:
            self.with_code[seed] = variant
        keys = variant.keys
        results = mark_all(variant.questions, keys, "point")
        if self.last_keys and self.found.draws <= _COPIED_DRAWS:
            copied = mark_all(variant.questions, self.last_keys, "point").values()
            self.found.copied += [part for part in copied if part.has_mark]
        self.last_keys = keys
        for name, question in variant.questions.items():
            for obstacle in question.faults():
                self.fault(obstacle.place, obstacle.what, seed)
            for case in question.cases_met():
                self.never_right.pop(case, None)
                self.never_wrong.pop(case, None)
            if question.marked_by_staff:
                continue
            self.found.answers[name][question.key_in_words] += 1
            if results[name].verdict != "correct":
                why = results[name].staff_notes or results[name].feedback
                self.fault(question.part.place, f"the key {keys[name]} is not marked correct: {why}", seed)
        for obstacle in rounded_givens(variant):
            self.fault(obstacle.place, obstacle.what, seed)
        variant.files  # noqa: B018  # making them is the check
        for text in _texts(variant):
            self.typeset(text, seed)

    def typeset(self, piece: Piece, seed: int) -> None:
        if isinstance(piece, Maths):
            try:
                mathml(piece)
            except UserError as error:
                self.fault(error.place, error.message, seed)
        elif isinstance(piece, Text | Table):
            for inner in piece.pieces if isinstance(piece, Text) else sum(piece.laid_out(), ()):
                self.typeset(inner, seed)

    def look_further(self) -> None:
        """Draw more while a case seems never to occur, so that a short check does not blame one that is only rare."""
        for seed in range(self.found.draws + 1, DEFAULT_DRAWS + 1):
            removed = (self.found.removed[obstacle] for obstacle in self.never_wrong.values())
            if not (any(self.never_right.values()) or any(removed)):
                return
            with suppress(UserError):
                for question in self.exercise.draw(seed).questions.values():
                    for case in question.cases_met():
                        self.never_right.pop(case, None)
                        self.never_wrong.pop(case, None)

    def conclude(self) -> None:
        found = self.found
        if found.removed and found.removed.total() >= (1 - 1 / MOST_TRIES_A_DRAW) * found.tries:
            worst, count = found.removed.most_common(1)[0]
            message = f"almost no draw is usable: {worst.what} on {count:,} of {found.tries:,} tries"
            self.fault(worst.place, message, self.first_removed[worst])
        elif found.draws >= _ENOUGH_DRAWS:
            self.look_further()
            for obstacle in self.never_wrong.values():
                if found.removed[obstacle] >= 3:
                    message = f"{obstacle.what} whenever its `when` holds, so all those draws are thrown away"
                    self.fault(obstacle.place, message, self.first_removed[obstacle])
            for condition, cause in self.never_right.items():
                if cause:
                    obstacle, seed = cause
                    why = f"the draws on which it would be are thrown away, as when {obstacle.what} ({obstacle.place})"
                    self.fault(condition.place, f"this option is never right: {why}", seed)
        for template in self.exercise.spec.texts():
            if fault := template.stray_latex():
                self.fault(*fault, seed=1)
        for table in self.exercise.spec.data.values():
            for error in table.misspellings(list(self.exercise.spec.expressions())):
                self.fault(error.place, error.message)


def _texts(variant: Variant) -> Iterator[Text]:
    """All that a student might read on this draw."""
    yield from (variant.title, variant.prompt, variant.solution, *variant.asks.values())
    for part in variant.drawn_parts.values():
        yield from (*part.texts, *part.feedback_texts())
