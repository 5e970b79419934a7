"""Examples for your own contract. Run them with `pytest`; `student` is your design.py."""

import pandas as pd
import pytest

from grader.solver.compare import assert_close

# From pandas 3 on, `frame[name].fillna(0, inplace=True)` leaves the frame as it was. This makes pandas 2 do the same.
if pd.__version__.startswith("2."):
    pd.options.mode.copy_on_write = True


def frame_of(**columns):
    """A frame like those that your code is marked on: its text has the dtype object under any version of pandas."""
    return pd.DataFrame(columns).set_axis(pd.Index(list(columns), dtype=object), axis="columns")


def houses():
    town = pd.Series(<< town >>, dtype=object)
    return frame_of(size=<< size >>, town=town, age=<< age >>).set_axis([14, 11, 15, 12, 13])


def test_names(student):
    """Names the columns, puts them in order and keeps the index."""
    result = student.design_matrix(houses())
    assert list(result.columns) == << names >>
    assert list(result.index) == [14, 11, 15, 12, 13]


def test_inputs(student):
    """Works out the numeric columns."""
    result = student.design_matrix(houses())
    assert_close(result["size"], << z[0] >>)
    assert_close(result["age"], << z[1] >>)


def test_dummies(student):
    """Codes the towns, with << base >> as the baseline."""
    result = student.design_matrix(houses())
    assert_close(result["<< coded[0][0] >>"], << coded[0][1] >>)
    assert_close(result["<< coded[2][0] >>"], << coded[2][1] >>)


def test_products(student):
    """Works out a product."""
    assert_close(student.design_matrix(houses())["<< products[0][0] >>"], << products[0][1] >>)


def test_missing_value(student):
    """Keeps to the contract when a value is missing."""
    frame = frame_of(size=[1, 2, None, 6])
    if << missing == 'raise' >>:
        with pytest.raises(ValueError):
            student.design_matrix(frame)
    else:
        mended = frame_of(size=<< mended >>)
        assert_close(student.design_matrix(frame)["size"], student.design_matrix(mended)["size"])
