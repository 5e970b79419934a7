"""Examples for your own contract. Run them with `pytest`; `student` is your design.py."""

import pandas as pd
import pytest

from grader.solver.compare import assert_close


def houses():
    return pd.DataFrame(
        {"size": << size >>, "town": << town >>, "age": << age >>},
        index=["a", "b", "c", "d", "e"],
    )


def test_names(student):
    """Names the columns, puts them in order and keeps the index."""
    result = student.design_matrix(houses())
    assert list(result.columns) == << names >>
    assert list(result.index) == ["a", "b", "c", "d", "e"]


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
    frame = pd.DataFrame({"size": [1, 2, None, 6]})
    if << missing == 'raise' >>:
        with pytest.raises(ValueError):
            student.design_matrix(frame)
    else:
        mended = pd.DataFrame({"size": << mended >>})
        assert_close(student.design_matrix(frame)["size"], student.design_matrix(mended)["size"])
