"""What crosses between the tests and a worker."""

import json
import operator
from collections import namedtuple
from contextlib import closing, suppress
from datetime import date
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.sandbox import wire
from grader.sandbox.launch import Sandbox
from grader.solver.feedback import show
from grader.solver.likeness import alike
from grader.solver.records import Limits


@pytest.fixture(scope="module", params=["landlock", "none"])
def sandbox(request):
    with closing(Sandbox(request.param, Limits())) as sandbox:
        yield sandbox


def test_data_cross_unchanged(load):
    echo = load("def echo(value): return value", ("pandas",)).echo
    for value in (None, True, 10**40, -0.0, "é\ud800", b"\0", 2j, Fraction(1, 3), Decimal("0.10"), np.float32(2)):
        assert repr(echo(value)) == repr(value)
    assert repr(echo(numbers := [*np.array([0.1, -0.0, np.inf, np.nan, 5e-324])])) == repr(numbers)
    for value in ([1, (2, {3})], {(1, 2): {"a": []}}, np.eye(3)[::2, ::-1], np.array(["ab"]), np.array([Fraction(1)])):
        assert repr(echo(value=value)) == repr(value)
    assert echo(namedtuple("Fit", "slope intercept")(1, 2)).intercept == 2
    assert echo(np.zeros(500_000)).shape == (500_000,)
    table = pd.DataFrame({"x": [1, 2], "name": ["a", "b"]}, index=["p", "q"])
    pd.testing.assert_frame_equal(echo(table), table)
    pd.testing.assert_series_equal(echo(table.x), table.x)


DAYS = pd.date_range("2027-03-27", periods=3, name="day")
COLUMNS = {
    "category": pd.Categorical(["b", None, "a"], ["z", "b", "a"], ordered=True),
    "bins": pd.cut([1, 5, 9], 3),
    "Int64": pd.array([2**60 + 1, None, 3], dtype="Int64"),
    "UInt8": pd.array([1, None, 3], dtype="UInt8"),
    "Float32": pd.array([1.5, None, 3], dtype="Float32"),
    "boolean": pd.array([True, None, False]),
    "string": pd.array(["a", None, "c"], dtype="string"),
    "text": ["a", None, "c"],
    "objects": pd.Series(["a", "b", "c"], dtype=object),
    "mixed": [date(2027, 1, 2), (1, Decimal(2)), pd.NA],
    "dates": DAYS.insert(0, pd.NaT)[:3],
    "seconds": DAYS.as_unit("s"),
    "zoned": DAYS.tz_localize("Europe/Paris"),
    "dateutil": DAYS.tz_localize("dateutil/Europe/Paris"),
    "offset": DAYS.tz_localize("+05:30"),
    "lengths": pd.timedelta_range("1h", periods=3),
    "months": pd.period_range("2027-01", periods=3, freq="M"),
    "intervals": pd.interval_range(0, 3),
    "sparse": pd.arrays.SparseArray([0, 0, 2]),
    "int8": np.arange(3, dtype="int8"),
}


def test_every_dtype_and_index_crosses_unchanged(load):
    echo = load("def echo(value): return value", ("pandas",)).echo
    table = pd.DataFrame(COLUMNS).rename_axis(index="row", columns="column")
    indexes = [DAYS, pd.RangeIndex(9, 0, -3), *(table.set_index(name).index for name in COLUMNS if name != "sparse")]
    indexes.append(table.set_index(["category", "dates", "Int64"]).index)
    for each in (table, table[:0], table[[]], table[["text", "text"]], pd.DataFrame()):
        pd.testing.assert_frame_equal(echo(each), each, check_index_type=True, check_exact=True)
    for index in indexes:
        square = pd.DataFrame(np.eye(3), index, index)
        pd.testing.assert_frame_equal(echo(square), square, check_index_type=True, check_column_type=True)
    for name, column in table.items():
        pd.testing.assert_series_equal(echo(column), column)
        assert repr(echo(column.tolist())) == repr(column.tolist()), name
    assert not echo(table.set_flags(allows_duplicate_labels=False)).flags.allows_duplicate_labels


def test_a_frame_of_numbers_keeps_each_columns_dtype_and_can_be_written_to(load):
    module = load("def first_zero(table): table.iloc[:1, 0] = table.iloc[:1, 0] * False; return table", ("pandas",))
    for kinds in ("bool", "bool"), ("uint8", "uint8"), ("float32", "float32"), ("int64", "float64"), ("bool", "int8"):
        for rows in 0, 1, 3:
            table, wanted = (
                pd.DataFrame({"a": [first, 1, 2][:rows], "b": [3, 4, 0][:rows]}).astype(
                    dict(zip("ab", kinds, strict=True))
                )
                for first in (5, 0)
            )
            pd.testing.assert_frame_equal(module.first_zero(table), wanted, check_exact=True)


@pytest.mark.parametrize(
    "frequency",
    [
        *("D", "15min", "W-TUE", "QE-NOV", "BYS", "SME", "WOM-2FRI"),
        pd.DateOffset(months=1),
        pd.offsets.BusinessHour(start="10:00"),
        pd.offsets.CustomBusinessDay(weekmask="Mon Wed", holidays=["2027-01-06"]),
    ],
    ids=str,
)
def test_dates_keep_their_frequency(frequency):
    days = pd.date_range("2027-01-01", periods=3, freq=frequency)
    crossed = wire.decode(json.loads(wire.as_json(wire.encode(days, refuse))), refuse)
    assert (crossed.freq, crossed.shift(1).tolist()) == (days.freq, days.shift(1).tolist())


def test_names_may_be_numpy_strings(load):
    function, keyword = np.array(["echo", "value"])
    assert getattr(load("def echo(value): return value"), function)(**{keyword: 1}) == 1


def test_an_argument_changed_in_place_is_a_copy(load):
    X = np.ones(3)
    assert load("def clear(X):\n    X *= 0\n    return X").clear(X).tolist() == [0, 0, 0]
    assert X.tolist() == [1, 1, 1]


def test_objects_stay_in_the_worker(load):
    student = load("""
        from dataclasses import dataclass
        @dataclass
        class Model:
            slope: float = 0
            def fit(self, slope):
                self.slope = slope
                return self
            def __eq__(self, other):
                return True
        def predict(model, x): return model.slope * x
    """)
    model = student.Model()
    assert model.fit(slope=3) is model
    assert student.predict(model, 2) == 6
    model.slope = 5
    assert model.slope == 5
    assert model != 1
    assert not hasattr(model, "intercept")


def test_no_object_can_pass_for_a_value_of_the_tests(load):
    student = load("""
        class Anything:
            __eq__ = __le__ = __lt__ = lambda *_: True
            __sub__ = __rsub__ = lambda *_: 0
            __contains__ = __len__ = lambda *_: 1
            __iter__ = lambda _: iter(())
        class Numbers(Anything, list): pass
    """)
    for trick in (student.Anything(), student.Numbers()):
        assert trick != [1.5] and not trick == [1.5]  # noqa: SIM201
        for attempt in (operator.sub, operator.lt):
            with pytest.raises(TypeError):
                attempt(trick, 1.5)
        assert 1.5 not in trick
    assert student.Numbers() != pytest.approx([1.5])
    with pytest.raises(TypeError, match="fewer items"):
        operator.eq(student.Anything(), pytest.approx([1.5]))


def test_a_generator_also_serves_as_the_list_of_its_items(load):
    student = load("def squares(n): return (k * k for k in range(n))\ndef total(items): return sum(items)")
    squares, three = student.squares, student.squares(3)
    assert [*three] == [*three] == [0, 1, 4] and len(three) == 3 and student.total(three) == 5
    assert sum(1 for _ in squares(100_000)) == 100_000
    assert squares(3) == [0, 1, 4] != squares(2)
    assert (len(four := squares(4)), four[-1], list(four), four + [16]) == (4, 9, [0, 1, 4, 9], [0, 1, 4, 9, 16])  # noqa: RUF005
    assert np.asarray(squares(2)).tolist() == [0, 1]


def test_an_object_is_of_no_use_once_its_worker_has_ended(load):
    kept = load("def one(): return 1").one
    load("def one(): return 2")
    with pytest.raises(TypeError, match="beyond their run"):
        kept()


def test_results_that_the_code_holds_are_followed_only_while_that_is_cheap(load):
    student = load("""
        small, large = [0], [0.0] * 60_000
        def get(name): return globals()[name]
        def add(count): small.extend([1.0] * count), large.append(1)
    """)
    small, large = student.get("small"), student.get("large")
    student.add(1)
    assert (len(small), len(large)) == (2, 60_000)
    student.add(1_000_000)  # more than a reply can hold
    student.add(1)
    assert len(small) == 2


def test_an_array_that_is_resized_is_no_longer_followed(load):
    student = load("import numpy\nkept = numpy.ones(1)\ndef grow(): kept.resize(3, refcheck=False)")
    first = student.kept
    student.grow()
    assert (first.tolist(), student.kept.tolist()) == ([1], [1, 0, 0])


def test_exceptions_cross_by_type(load):
    student = load("""
        import numpy as np
        class Singular(KeyError, ValueError): pass
        def invert(): np.linalg.inv(np.zeros((2, 2)))
        def refuse(): raise Singular("rank 1")
        def decode(): b"\\xff".decode()
    """)
    for function, kinds in (
        (student.invert, (ValueError, np.linalg.LinAlgError)),
        (student.refuse, (ValueError, LookupError, student.Singular)),
        (student.decode, (UnicodeDecodeError,)),
    ):
        with pytest.raises(Exception, match=r"Singular|rank 1|decode") as caught:
            function()
        assert all(isinstance(caught.value, kind) for kind in kinds)
        assert not isinstance(caught.value, TypeError)


def refuse(tree):
    raise ValueError(tree)


singles = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text() | st.fractions()
data = st.recursive(
    singles,
    lambda inner: st.lists(inner, max_size=3) | st.tuples(inner) | st.dictionaries(singles, inner, max_size=3),
    max_leaves=10,
)


@given(data)
def test_any_data_come_back_equal(value):
    assert wire.decode(json.loads(wire.as_json(wire.encode(value, refuse))), refuse) == value


tags = st.sampled_from(
    ["array", "scalar", "objects", "named", "dict", "set", "list", "pandas", "time", "decimal"]
) | st.sampled_from(["numpy", "buffer"])
atoms = st.sampled_from(
    [None, 1.5, "", "a", "<f8", "|O", "<M8[D]", "AAAAAAAAAAA=", "sNaN", "1e999999999", [], [1], [0]]
)
forgeries = st.recursive(
    atoms,
    lambda inner: st.lists(inner, max_size=3) | st.builds(lambda t, r: [t, *r], tags, st.lists(inner, max_size=3)),
)


@given(forgeries)
def test_a_forged_reply_is_refused_or_is_data_that_can_be_shown_and_compared(tree):
    values = []
    with suppress(Exception):
        values.append(wire.decode(tree, refuse))
    for value in values:
        assert isinstance(show(value), str)
        assert not alike(value, [123.0, 456.0])
