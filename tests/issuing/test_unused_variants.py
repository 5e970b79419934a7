import pytest

from grader.generate.exercise import Exercise
from grader.issuing.drawing import VariantsInUse

PART = "parts: {p: {type: number, ask: << a >> << b >>, key: a + b, mistakes: [{key: a * b, feedback: x}]}}"
# Each has so many usable variants.
VARIABLES = {
    "rejected draws": (11, "variables: {a: 'between(1, 4)', b: 'between(1, 4)'}\nrequire: a + b != 5"),
    "one range sets another": (9, "variables: {a: 'between(1, 4)', b: 'between(1, a)'}"),
    "unequal chances and a hidden draw": (4, "variables: {a: 'choice([1, 1, 1, 3])', b: 'choice([4, 5])', c: 'between(1, 9)'}"),
    "a draw that fails where it is ruled out": (6, "variables: {a: 'between(2, 5)', b: 'between(3, a)'}\nrequire: a > 2"),
}  # fmt: skip


@pytest.mark.parametrize(("count", "variables"), VARIABLES.values(), ids=VARIABLES)
def test_each_student_gets_the_first_draw_that_nobody_has(exercise, count, variables):
    drawn, taken, seen = exercise(f"{variables}\n{PART}"), VariantsInUse(), []
    for student in range(count + 3):
        first = drawn.draw(f"s{student}")
        later = (drawn.draw(f"s{student}+{again}") for again in range(1, 10_000))
        expected = first
        while len(seen) < count and expected.fingerprint in seen:
            expected = next(later)
        seen.append(expected.fingerprint)
        assert taken.unused(drawn, f"s{student}", first).drawn == expected.drawn
    assert len(set(seen)) == count


def test_looking_for_unused_variants_works_out_none_twice(exercise, monkeypatch):
    drawn, taken = exercise(f"variables: {{a: 'between(3, 7)', b: 'between(3, 7)'}}\n{PART}"), VariantsInUse()
    firsts = [drawn.draw(seed) for seed in range(40)]
    attempts, attempt = [], Exercise.attempt
    monkeypatch.setattr(Exercise, "attempt", lambda self, seed: attempts.append(seed) or attempt(self, seed))
    assert len({taken.unused(drawn, str(seed), first).fingerprint for seed, first in enumerate(firsts)}) == 25
    assert len(attempts) <= 25
