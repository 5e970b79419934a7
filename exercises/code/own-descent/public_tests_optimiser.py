"""Examples for your own contract. Run them with `pytest`; `student` is your optimiser.py."""

import numpy as np

from grader.solver.compare import assert_close


def descend(student, steps, **options):
    """From (1, -1) at the rate 0.25, on a loss that is least at (4, 3). The first gradient is (-6, -8)."""

    def gradient(beta):
        return 2 * (beta - np.array(<< goal >>, dtype=float))

    return student.descend(gradient, np.array(<< start >>, dtype=float), 0.25, steps, **options)


def test_plain_steps(student):
    """Takes two plain steps."""
    assert_close(descend(student, 2), << examples[0] >>)


def test_penalty(student):
    """Takes one step with a penalty."""
    assert_close(descend(student, 1, penalty=1), << examples[1] >>)


def test_tolerance(student):
    """Stops when the gradient is small enough."""
    assert_close(descend(student, 9, tolerance=4.5), << examples[2] >>)


def test_cap(student):
    """Takes one step with a cap."""
    assert_close(descend(student, 1, cap=5), << examples[3] >>)


def test_momentum(student):
    """Takes two steps with momentum."""
    assert_close(descend(student, 2, momentum=0.5), << examples[4] >>)


def test_decay(student):
    """Takes three steps at a rate that decays."""
    assert_close(descend(student, 3, decay=1), << examples[5] >>)
