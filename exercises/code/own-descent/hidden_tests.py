import math

import numpy as np
import pytest

from grader.solver.compare import assert_close, assert_unrounded
from grader.solver.remembering import remembered

RATE = 0.06
SIZES = {"length": lambda g: math.hypot(*g), "largest": lambda g: max(map(abs, g)), "total": lambda g: sum(map(abs, g))}


def expected(variant, gradient, start, rate, steps, penalty=0, tolerance=0, cap=math.inf, momentum=0, decay=0):
    """Entry by entry, in plain Python."""
    path, v = [start.tolist()], [0] * len(start)
    for k in range(steps):
        beta = path[-1]
        pulls = [(b > 0) - (b < 0) if variant.penalised == "absolute" else 2 * b for b in beta]
        pulls[0] *= variant.penalised == "all"
        g = [slope + penalty * pull for slope, pull in zip(gradient(np.array(beta)).tolist(), pulls, strict=True)]
        if SIZES[variant.stop](g) < tolerance:
            break
        g = [x / max(1, (math.hypot(*g) if variant.capped == "length" else abs(x)) / cap) for x in g]
        share = 1 - momentum if variant.inertia == "averaged" else 1
        v = [momentum * old + share * x for old, x in zip(v, g, strict=True)]
        u = [x + momentum * new for x, new in zip(g, v, strict=True)] if variant.inertia == "ahead" else v
        slower = {
            "linear": 1 + decay * k,
            "geometric": (1 + decay) ** k,
            "square": 1 + decay * k * k,
            "stairs": (1 + decay) ** (k // 2),
        }[variant.schedule]
        path.append([b - rate * x / slower for b, x in zip(beta, u, strict=True)])
    return {"last": path[-1], "mean": np.sum(path, axis=0) / len(path), "path": path}[variant.result]


def nudged(rng, values):
    """All that the secret does is to scale the data a little: enough to change the answers, and no sign or mark."""
    return np.array(values) * rng.uniform(1, 1.02)


@remembered
def curvature_of(size):
    A = np.insert(np.random.default_rng(size).uniform(-2, 2, (12, size - 1)), 0, 1, axis=1)
    return A.T @ A / 6 + np.eye(size)


def problem(rng, size=3):
    """The gradient of a quadratic loss, and a start. There, the entries of each have both signs."""
    curvature = curvature_of(size)
    start, first = nudged(rng, [[2.3, -1.4, 1.8, -2.7, 1.1][:size], [11.3, -6.7, 8.9, -7.4, 9.6][:size]])
    return lambda beta: curvature @ (np.asarray(beta, dtype=float) - start) + first, start.copy()


def check(student, variant, gradient, start, steps, rate=RATE, **options):
    wanted = expected(variant, gradient, start, rate, steps, **options)
    assert_unrounded(student.descend(gradient, start, rate, steps, **options), wanted)


@pytest.mark.parametrize(("size", "steps", "rate"), [(2, 1, RATE), (3, 4, 0.1), (5, 9, RATE)])
def test_plain_steps(student, variant, rng, size, steps, rate):
    """Takes exactly the given number of plain steps, and returns what the contract asks for."""
    check(student, variant, *problem(rng, size), steps, rate)


def test_no_steps(student, variant, rng):
    """Stays at the start when `steps` is 0."""
    check(student, variant, *problem(rng), 1)  # so handing back `start` earns nothing
    check(student, variant, *problem(rng), 0)


@pytest.mark.parametrize(("steps", "penalty"), [(1, 2), (5, 0.7)])
def test_penalty(student, variant, rng, steps, penalty):
    """Adds the penalty's part to the gradient."""
    gradient, start = problem(rng)
    start[-1] *= steps == 1  # a coefficient of 0 has no sign
    check(student, variant, gradient, start, steps, penalty=penalty)


@pytest.mark.parametrize("start", [[9, 6, -13, 1], [9, 2, 8, 4, -11, 8]], ids=len)
def test_tolerance(student, variant, rng, start):
    """Stops, without a further step, once the gradient is smaller than the tolerance."""
    # Each step takes a fifth off every entry, and the largest is negative. So each way to measure the gradient stops
    # at a step of its own, as does each that forgets the absolute values.
    check(student, variant, lambda beta: 2 * np.asarray(beta), nudged(rng, start), 30, 0.1, tolerance=3.3)


def test_tolerance_met_exactly(student, variant, rng):
    """Goes on when the gradient is exactly as large as the tolerance."""
    check(student, variant, lambda beta: np.array([4.0]), nudged(rng, [2.3]), 2, tolerance=4)


@pytest.mark.parametrize(("steps", "cap"), [(1, 2), (8, 4.5)])
def test_cap(student, variant, rng, steps, cap):
    """Caps a gradient that is too large."""
    check(student, variant, *problem(rng), steps, cap=cap)


@pytest.mark.parametrize(("steps", "momentum"), [(2, 0.4), (6, 0.8)])
def test_momentum(student, variant, rng, steps, momentum):
    """Carries the velocity from step to step."""
    check(student, variant, *problem(rng), steps, momentum=momentum)


@pytest.mark.parametrize(("steps", "decay"), [(3, 1), (7, 0.2)])
def test_decay(student, variant, rng, steps, decay):
    """Lowers the rate by the schedule."""
    check(student, variant, *problem(rng), steps, decay=decay)


def test_tolerance_with_a_penalty(student, variant, rng):
    """Compares the tolerance with the gradient after the penalty's part has been added."""
    start = nudged(rng, [4.1, 4.4, 4.2])
    check(student, variant, lambda beta: np.asarray(beta) / 10, start, 3, 0.01, penalty=3, tolerance=2)


def test_together(student, variant, rng):
    """Does the five stages in order when every option is used."""
    # By any measure the gradient is above the tolerance before the cap and below it after. Two entries need no cap.
    slope, start = nudged(rng, [[0.4, -20, 35, -0.7], [1.2, -1.7, 1.9, 1.4]])
    options = {"penalty": 0.3, "tolerance": 8, "cap": 1.6, "momentum": 0.3, "decay": 0.1}
    check(student, variant, lambda beta: slope.copy(), start, 5, **options)


def test_integers(student, variant, rng):
    """Accepts a start that holds integers."""
    gradient, start = problem(rng)
    check(student, variant, gradient, np.rint(start).astype(int), 3)


@pytest.mark.in_place
def test_start_is_left_alone(student, variant, rng):
    """Takes its steps without changing `start`."""
    gradient, start = problem(rng)
    before = start.copy()
    check(student, variant, gradient, start, 2)
    assert_close(start, before)
