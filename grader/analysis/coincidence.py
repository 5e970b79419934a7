"""Finds students whose wrong answers are one classmate's keys more often than chance allows.

A classmate's numbers are drawn independently of anything an honest student writes, and each exercise independently
of the others. So the chance of some matches is a product over exercises of the share of draws that match as well.
Allowing for every pair of students, and every choice of answers, bounds how many honest students are flagged.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from itertools import islice
from math import comb, exp, log
from operator import and_
from typing import NamedTuple

from grader.analysis.comparable import PartId

# Bounds on the expected number of false flags; the larger applies. The true rates are far lower.
FALSE_ALARMS_A_CLASS, FALSE_ALARMS_A_STUDENT = 0.05, 0.0001
FEWEST_MATCHES = 2
# A small class cannot show how rare a key is, so more variants are drawn, in these steps, while a flag is in doubt.
POOLS = (0, 50, 100, 250, 500, 1000, 2000)
_BEYOND_DOUBT = log(100)
_SEARCHES = 6

Values = Mapping[PartId, Hashable]
Draws = Callable[[str], Iterator[Values]]
"""The keys of further variants of an exercise."""


@dataclass(frozen=True, slots=True)
class AnswerScript:
    """One student's keys, and their answers that are not the key. `odd` are those that no habit of theirs explains."""

    keys: Values
    wrong: Values
    odd: Values = field(default_factory=dict)


class Coincidence(NamedTuple):
    """A student whose wrong answers are like one classmate's. Both are given by their place in the list of scripts.

    On the `matched` parts the student gave the classmate's key, and on the `shared` ones the classmate's own wrong
    answer. `chance` bounds how often an honest student would be as close to anyone in the class.
    """

    student: int
    classmate: int
    matched: tuple[PartId, ...]
    shared: tuple[PartId, ...]
    chance: float


def coincidences(scripts: Sequence[AnswerScript], draws: Draws) -> Iterator[Coincidence]:
    """The coincidences that chance does not explain, at most one for each student."""
    suspects = [student for student, script in enumerate(scripts) if len(script.wrong) >= FEWEST_MATCHES]
    if not suspects or len(scripts) < 2:
        return
    judge = _Judge(scripts, draws, limit=max(FALSE_ALARMS_A_CLASS / len(suspects), FALSE_ALARMS_A_STUDENT))
    for student in suspects:
        found = [each for classmate in judge.nearest(student) if (each := judge.weigh(student, classmate))]
        if found:
            yield min(found, key=lambda each: each.chance)


class _Index:
    """An index of who has each value. A set of students is an integer's bits, so no step visits the whole class."""

    def __init__(self, values: Sequence[Values]) -> None:
        self._size = len(values)
        self._holders: defaultdict[tuple[PartId, Hashable], list[int]] = defaultdict(list)
        for student, own in enumerate(values):
            for item in own.items():
                self._holders[item].append(student)
        self.by_exercise = Counter(exercise for own in values for exercise in {exercise for exercise, _ in own})
        self.having = lru_cache(maxsize=4096)(self._bits)

    def count(self, item: tuple[PartId, Hashable]) -> int:
        return len(self._holders.get(item, ()))

    def _bits(self, item: tuple[PartId, Hashable]) -> int:
        bits = bytearray(self._size // 8 + 1)
        for student in self._holders.get(item, ()):
            bits[student // 8] |= 1 << student % 8
        return int.from_bytes(bits, "little")


class _Judge:
    """Works out how likely it is that a student matches a classmate by chance. Every chance is a logarithm."""

    def __init__(self, scripts: Sequence[AnswerScript], draws: Draws, limit: float) -> None:
        self._scripts, self._draws, self._limit = scripts, draws, log(limit)
        self._keys, self._wrong = _Index([s.keys for s in scripts]), _Index([s.wrong for s in scripts])
        self._further: dict[str, tuple[list[Values], Iterator[Values]]] = {}

    def nearest(self, student: int) -> list[int]:
        """The few classmates worth weighing: of those who have one of the rarest answers as a key, the most alike."""
        answers = sorted(self._scripts[student].wrong.items(), key=self._keys.count)
        seeds = [answer for answer in answers if self._keys.count(answer)]
        if len(seeds) < FEWEST_MATCHES:
            return []
        giving = list(map(self._giving, answers))
        found = set()
        for turn, seed in enumerate(seeds[:_SEARCHES]):
            left = self._keys.having(seed)
            for others in giving[turn:] + giving[:turn]:
                left = left & others or left
            found.add(left.bit_length() - 1)
        return sorted(found)

    def weigh(self, student: int, classmate: int) -> Coincidence | None:
        own, other = self._scripts[student], self._scripts[classmate]
        wrong = {part: answer for part, answer in own.wrong.items() if part in other.keys}
        matched = {part: answer for part, answer in wrong.items() if answer == other.keys[part]}
        if len(matched) < FEWEST_MATCHES:
            return None
        shared = tuple(part for part, answer in wrong.items() if answer == other.wrong.get(part))
        slips = {part: own.odd[part] for part in shared if part in own.odd}
        misses = len(wrong) - len(matched) - len(shared)
        chance = self._by_keys(matched, misses)
        if slips:
            chance = min(chance, self._by_answers(matched, slips, misses))
        return Coincidence(student, classmate, tuple(matched), shared, exp(chance)) if chance < self._limit else None

    def _tries(self, matches: int, misses: int) -> float:
        """How many ways there were to match. Numbers of misses get 1/2, 1/6, 1/12, … of the allowance: 1 in all."""
        return log((len(self._scripts) - 1) * comb(matches + misses, misses) * (misses + 1) * (misses + 2))

    def _by_keys(self, matched: Values, misses: int) -> float:
        tries, groups = self._tries(len(matched), misses), _by_exercise(matched)
        for pool in POOLS:
            shares = [self._share_of_draws(exercise, keys, pool) for exercise, keys in groups.items()]
            least, chance = (tries + sum(map(log, column)) for column in zip(*shares, strict=True))
            if least > self._limit or chance < self._limit - _BEYOND_DOUBT:
                break
        return chance

    def _by_answers(self, matched: Values, slips: Values, misses: int) -> float:
        """The chance of so many matches, where a classmate's wrong answers count as well as their keys."""
        chance, slipped = self._tries(len(matched) + len(slips), misses), _by_exercise(slips)
        for exercise, answers in _by_exercise({**matched, **slips}).items():
            # Weak students slip everywhere, so a slip is rare only among others who slipped. The student is no other.
            others = (self._wrong if exercise in slipped else self._keys).by_exercise[exercise] - 1
            alike = reduce(and_, map(self._giving, answers.items())).bit_count() - 1
            chance += log(min(alike / others, 1))
        return chance

    def _giving(self, answer: tuple[PartId, Hashable]) -> int:
        return self._keys.having(answer) | self._wrong.having(answer)

    def _share_of_draws(self, exercise: str, keys: Values, pool: int) -> tuple[float, float]:
        """The share with all these keys: the least that the largest pool could show, and what this pool shows."""
        sitting = self._keys.by_exercise[exercise]
        holding = reduce(and_, map(self._keys.having, keys.items())).bit_count()
        further = self._drawn(exercise, pool - sitting) if pool > sitting else []
        found = holding + sum(keys.items() <= variant.items() for variant in further)
        # The class alone has a say too, in case the spec's ranges have been widened since it was issued.
        in_class = (holding - 1) / sitting
        return max(found / max(sitting, POOLS[-1]), in_class), max(found / (sitting + len(further)), in_class)

    def _drawn(self, exercise: str, count: int) -> list[Values]:
        if exercise not in self._further:
            self._further[exercise] = [], self._draws(exercise)
        drawn, more = self._further[exercise]
        drawn += islice(more, max(0, count - len(drawn)))
        return drawn[:count]


def _by_exercise(values: Values) -> Mapping[str, Values]:
    groups: defaultdict[str, dict[PartId, Hashable]] = defaultdict(dict)
    for part, value in values.items():
        groups[part[0]][part] = value
    return groups
