"""Examples for dummy_coding.py. Run them with `pytest`; `student` is your file."""

import numpy as np
import pytest

from grader.solver.compare import assert_close

REGIONS = ["West", "East", "West", "South", "East"]


def test_names(student):
    """Names the levels other than the baseline, sorted."""
    assert list(student.dummy_names(REGIONS, "South")) == ["East", "West"]


def test_columns(student):
    """Codes three regions in two columns of numbers."""
    columns = student.dummy_columns(REGIONS, "South")
    assert_close(columns, [[0, 1], [1, 0], [0, 1], [0, 0], [1, 0]])
    assert np.asarray(columns).dtype != bool, "the entries should be 0 and 1, not False and True"


def test_coefficients(student):
    """Fits groups whose means are 500 (East), 550 (South) and 620 (West)."""
    y = np.array([600.0, 490.0, 640.0, 550.0, 510.0])
    assert_close(student.group_coefficients(REGIONS, y, "South"), [550, -50, 70])


def test_unknown_baseline(student):
    """Raises ValueError when the baseline is not among the values."""
    with pytest.raises(ValueError):
        student.dummy_columns(REGIONS, "North")
