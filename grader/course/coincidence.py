"""Finds students whose wrong answers are one classmate's keys more often than chance allows.

A classmate's numbers are drawn independently of anything an honest student writes, and each exercise independently
of the others. So the chance of some matches is a product over exercises of the share of draws that have all the
matched keys. Allowing for every pair of students, and every choice of answers, keeps the expected number of
innocent students who are flagged in a class within about `FALSE_ALARMS`.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import islice
from math import comb, exp, log
from operator import and_

from grader.course.comparable import PartId

FALSE_ALARMS = 0.02
FEWEST_MATCHES = 2
# A small class cannot show how rare a key is, so more variants are drawn, in these steps, while a flag is in doubt.
POOLS = (0, 50, 100, 250, 500, 1000, 2000)
BEYOND_DOUBT = 0.0002
_SEARCHES = 6

Values = Mapping[PartId, Hashable]
Draws = Callable[[str], Iterator[Values]]
"""The keys of further variants of an exercise."""


@dataclass(frozen=True, slots=True)
class Script:
    """One student's keys, and those of their answers that are not the key."""

    keys: Values
    wrong: Values


@dataclass(frozen=True, slots=True)
class Coincidence:
    """Students are given by their place in the list of scripts.

    On the `matched` parts the student gave the classmate's key, and on the `shared` ones the classmate's own wrong
    answer. `expected` is how often a class of this size would show as much by chance.
    """

    student: int
    classmate: int
    matched: tuple[PartId, ...]
    shared: tuple[PartId, ...]
    expected: float


def coincidences(scripts: Sequence[Script], draws: Draws) -> Iterator[Coincidence]:
    """At most one for each student."""
    suspects = [student for student, script in enumerate(scripts) if len(script.wrong) >= FEWEST_MATCHES]
    if not suspects or len(scripts) < 2:
        return
    judge = _Judge(scripts, draws, pairs=len(suspects) * (len(scripts) - 1))
    for student in suspects:
        found = [each for classmate in judge.nearest(student) if (each := judge.weigh(student, classmate))]
        if found:
            yield min(found, key=lambda each: each.expected)


class _Judge:
    """A set of students is an integer with a bit for each, so that no step goes through the class one by one."""

    def __init__(self, scripts: Sequence[Script], draws: Draws, pairs: int) -> None:
        self._scripts, self._draws, self._pairs = scripts, draws, pairs
        self._holders: defaultdict[tuple[PartId, Hashable], list[int]] = defaultdict(list)
        for student, script in enumerate(scripts):
            for key in script.keys.items():
                self._holders[key].append(student)
        self._sitting = Counter(
            exercise for script in scripts for exercise in {exercise for exercise, _ in script.keys}
        )
        self._further: dict[str, tuple[list[Values], Iterator[Values]]] = {}
        self._having = lru_cache(maxsize=4096)(self._bits)

    def _bits(self, key: tuple[PartId, Hashable]) -> int:
        bits = bytearray(len(self._scripts) // 8 + 1)
        for student in self._holders[key]:
            bits[student // 8] |= 1 << student % 8
        return int.from_bytes(bits, "little")

    def nearest(self, student: int) -> list[int]:
        """The few classmates worth weighing: from each of the rarest answers, narrow down by the other answers."""
        answers = [answer for answer in self._scripts[student].wrong.items() if answer in self._holders]
        sets = [self._having(answer) for answer in sorted(answers, key=lambda answer: len(self._holders[answer]))]
        found = set()
        for start in range(min(len(sets) - 1, _SEARCHES)):
            left, matches = sets[start], 1
            for holders in sets[start + 1 :] + sets[:start]:
                if both := left & holders:
                    left, matches = both, matches + 1
            if matches >= FEWEST_MATCHES:
                found.add(left.bit_length() - 1)
        return sorted(found)

    def weigh(self, student: int, classmate: int) -> Coincidence | None:
        other = self._scripts[classmate]
        wrong = {part: answer for part, answer in self._scripts[student].wrong.items() if part in other.keys}
        matched = tuple(part for part, answer in wrong.items() if answer == other.keys[part])
        shared = tuple(part for part, answer in wrong.items() if answer == other.wrong.get(part))
        by_exercise: defaultdict[str, dict[PartId, Hashable]] = defaultdict(dict)
        for part in matched:
            by_exercise[part[0]][part] = wrong[part]

        # The allowance is shared out among the numbers of misses as 1/2, 1/6, 1/12, …, which add up to 1.
        misses = len(wrong.keys() - matched - set(shared))
        tries = log(self._pairs * comb(len(matched) + misses, misses) * (misses + 1) * (misses + 2))
        for pool in POOLS:
            shares = [self._share(exercise, keys, pool) for exercise, keys in by_exercise.items()]
            least, expected = (tries + sum(map(log, column)) for column in zip(*shares, strict=True))
            if least > log(FALSE_ALARMS) or expected < log(BEYOND_DOUBT):
                break
        return Coincidence(student, classmate, matched, shared, exp(expected)) if expected < log(FALSE_ALARMS) else None

    def _share(self, exercise: str, keys: Values, pool: int) -> tuple[float, float]:
        """The share of draws with all these keys: the least that the largest pool could show, and what this shows."""
        sitting, holding = self._sitting[exercise], reduce(and_, map(self._having, keys.items())).bit_count()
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
