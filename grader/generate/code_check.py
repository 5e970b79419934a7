"""Testing the tests of an exercise's code parts, on variants chosen to differ as much as they can."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations

from grader.answers.code import standalone_grader
from grader.errors import Place
from grader.generate.variant import Variant
from grader.solver.records import Suite, Trust, WrongSolver

DRAWS_A_VARIANT = 8
"""Code is run on one variant for every so many draws."""
FEWEST_VARIANTS = 8


def code_faults(variants: Mapping[int, Variant], trust: Trust) -> Iterator[tuple[Place, str, int | None]]:
    """Each faulty part's place and faults, with the seed that shows them if the part varies. `variants` is by seed.

    The checks that run a solver many times are made on the first variant, and when a wrong solver is first met.
    """
    parts = next((variant.code_parts for variant in variants.values()), {})
    if not parts:
        return
    most = max(FEWEST_VARIANTS, len(variants) // DRAWS_A_VARIANT)
    with standalone_grader(trust) as grader:
        for name, part in parts.items():
            seeds: dict[Suite, int] = {}
            for seed, variant in variants.items():
                seeds.setdefault(variant.code_parts[name].suite, seed)
            examined: set[object] = set()
            for suite in _varied({suite: variants[seed] for suite, seed in seeds.items()}, most):
                new = tuple(mistake for mistake in suite.mistakes if _identity(mistake) not in examined)
                faults = grader.faults(suite, thorough=not examined)
                if examined and new and not faults:
                    faults = grader.faults(replace(suite, mistakes=new), thorough=True)
                if faults:
                    yield part.place, "\n  ".join(faults), seeds[suite] if len(seeds) > 1 else None
                    break
                examined |= {suite.file, *map(_identity, new)}


def _identity(mistake: WrongSolver) -> tuple[str, str]:
    return mistake.source.name, mistake.feedback


def _varied(suites: Mapping[Suite, Variant], most: int) -> Iterator[Suite]:
    """Up to `most` suites, each the one with most drawn values not yet met, and then most pairs of them."""
    singles = {suite: {(name, repr(drawn)) for name, drawn in each.drawn.items()} for suite, each in suites.items()}
    pairs = {suite: set(combinations(sorted(values), 2)) for suite, values in singles.items()}
    while singles and most:
        best = max(singles, key=lambda suite: (len(singles[suite]), len(pairs[suite])))
        yield best
        met, met_pairs, most = singles.pop(best), pairs.pop(best), most - 1
        for suite in singles:
            singles[suite] -= met
            pairs[suite] -= met_pairs
