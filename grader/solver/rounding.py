"""Finds cases in which rounding decides the mark, as where the expected value is a 0 that came out as 3e-16.

The model solution passes such a case because it rounds as the test does. So it is run again with the processor set to
round up, and then down. That stands for any right solver that works in another order.
"""

import platform
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from grader.sandbox.remote import Call
from grader.solver.compare import TIGHTEST, Mismatch
from grader.solver.likeness import TABLES
from grader.solver.modules import read_module
from grader.solver.own_runs import OwnSolvers
from grader.solver.records import SourceFile
from grader.solver.running import Observation

# FE_UPWARD and FE_DOWNWARD from C's fenv.h, on Linux and macOS.
MODES = {"x86_64": (0x800, 0x400), "aarch64": (0x400000, 0x800000), "arm64": (0x400000, 0x800000)}
NEGLIGIBLE = 1e-10  # of the largest number that a case passes or gets back, or of 1


def decided_by_rounding(own: OwnSolvers, solution: SourceFile, salts: Iterable[int]) -> list[str]:
    """The hidden cases that the solution fails, under any of these salts, when nothing changes but its rounding."""
    code = read_module(solution).as_script()
    rounded = [
        SourceFile("rounded.py", f"{code}\n__import__('ctypes').CDLL(None).fesetround({mode})")
        for mode in MODES.get(platform.machine(), ())
    ]
    found: list[str] = []
    for salt in salts:
        cases = [case for source in rounded for case in own.run(source, salt=salt, alone=True).seen.items()]
        if failed := [(name, seen) for name, seen in cases if seen.failure and name not in found]:
            usual = own.run(solution, salt=salt).seen
            found += [name for name, seen in failed if name in usual and _is_noise(usual[name], seen)]
    return list(dict.fromkeys(found))


def _is_noise(passed: Observation, failed: Observation) -> bool:
    """Whether a pass became a failure through changes that are nothing beside the case's numbers.

    The mode also moves `np.round` by whole steps, and a 1/3 that is compared with `==` by a bit. Neither counts.
    """
    calls = passed.calls[: len(failed.calls)]
    before, after = _results(calls), _results(failed.calls)
    if not passed.passed or before.shape != after.shape:
        return False
    change = abs(after - before)
    allows_last_bits = failed.failure is not None and failed.failure.kind is Mismatch
    if not (change > (0 if allows_last_bits else TIGHTEST * abs(before))).any():
        return False
    scale = max(map(abs, _floats([1, before, [(call.args, call.keywords) for call in calls]])))
    return bool(change.max() <= NEGLIGIBLE * scale)


def _results(calls: Sequence[Call]) -> np.ndarray:
    return np.array([*_floats([call.result for call in calls])])


def _floats(value: Any) -> Iterator[float]:
    """The finite numbers in a value, in order."""
    if isinstance(value, np.ndarray | np.generic) or type(value).__name__ in TABLES:
        value = np.asarray(value).tolist()
    if type(value) in (int, float) and abs(value) < 1e308:
        yield float(value)
    elif isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _floats(item)
