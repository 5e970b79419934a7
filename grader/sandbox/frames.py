"""pandas values as plain parts and back, with every dtype and index kept. pandas is imported only to rebuild one."""

import sys
from typing import Any

import numpy as np

MAX_ROWS = 10_000_000


def take_apart(value: Any) -> tuple[Any, ...] | None:
    """A kind and the parts to rebuild it from, or None if the value is not of pandas. Parts may be of pandas too."""
    pd = sys.modules.get("pandas")
    if pd is None:
        return None
    if isinstance(value, pd.DataFrame):
        return "frame", _columns(value), value.index, value.columns, _notes(value)
    if isinstance(value, pd.Series):
        return "series", _column(value), value.index, value.name, _notes(value)
    if isinstance(value, pd.RangeIndex):
        return "range", value.start, value.stop, value.step, value.name
    if isinstance(value, pd.MultiIndex):
        return "levels", list(value.levels), [np.asarray(codes) for codes in value.codes], list(value.names)
    if isinstance(value, pd.Index):
        dated = isinstance(value, pd.DatetimeIndex | pd.TimedeltaIndex)
        return "index", _column(value), value.name, value.freq if dated else None
    if isinstance(value, pd.api.extensions.ExtensionArray):
        return _array_parts(pd, value)
    return _single_parts(pd, value)


def _notes(table: Any) -> tuple[Any, bool]:
    return table.attrs, table.flags.allows_duplicate_labels


def _columns(frame: Any) -> Any:
    """A frame's columns: as one array if all hold one kind of number, which is many times quicker, or else listed."""
    dtypes = frame.dtypes.tolist()
    if dtypes and all(isinstance(each, np.dtype) and each.kind in "biuf" and each == dtypes[0] for each in dtypes):
        return frame.to_numpy().copy("F")
    return [_column(column) for _, column in frame.items()]


def _column(values: Any) -> Any:
    return values.to_numpy(copy=True) if isinstance(values.dtype, np.dtype) else values.array


def _array_parts(pd: Any, array: Any) -> tuple[Any, ...]:
    if isinstance(array, pd.Categorical):
        return "categorical", array.codes, array.dtype
    if isinstance(array.dtype, pd.DatetimeTZDtype):
        return "zoned", np.asarray(array.tz_convert(None)), array.tz
    if isinstance(array, pd.arrays.IntervalArray):
        return "intervals", array.left, array.right, array.closed
    if isinstance(array, pd.arrays.SparseArray):
        return "sparse", np.asarray(array, dtype=array.dtype.subtype), array.fill_value
    if isinstance(array, pd.arrays.IntegerArray | pd.arrays.FloatingArray | pd.arrays.BooleanArray):
        return "masked", array.to_numpy(array.dtype.numpy_dtype, na_value=0), array.isna()
    return "cells", list(array), array.dtype if isinstance(array.dtype, np.dtype) else array.dtype.name


def _single_parts(pd: Any, value: Any) -> tuple[Any, ...] | None:
    if value is pd.NA or value is pd.NaT:
        return "missing", value is pd.NaT
    if isinstance(value, pd.Timestamp):
        return "timestamp", value.asm8, value.tz
    if isinstance(value, pd.Timedelta):
        return "timedelta", value.asm8
    if isinstance(value, pd.Period):
        return "period", value.ordinal, value.freqstr
    if isinstance(value, pd.Interval):
        return "interval", value.left, value.right, value.closed
    if isinstance(value, pd.offsets.BaseOffset):
        settings = dict(value.kwds)
        if (calendar := settings.get("calendar")) is not None:
            settings["calendar"] = calendar.weekmask, calendar.holidays
        return "frequency", type(value).__name__, value.n, value.normalize, settings
    if isinstance(value, pd.CategoricalDtype):
        return "categories", value.categories, value.ordered
    if isinstance(value, pd.api.extensions.ExtensionDtype):
        return "dtype", value.name
    return None


def rebuild(parts: list[Any]) -> Any:
    """The value that `take_apart` gave these parts for. Forged parts give other data, or raise an `Exception`."""
    import pandas as pd

    def are_arrays(*values: Any) -> bool:
        return all(isinstance(each, np.ndarray | pd.api.extensions.ExtensionArray) for each in values)

    match parts:
        case ["frame", np.ndarray(ndim=2) as numbers, pd.Index() as index, pd.Index() as names, notes]:
            return _with_notes(pd.DataFrame(numbers, index, names, copy=False), *notes)
        case ["frame", list(columns), pd.Index() as index, pd.Index() as names, notes] if are_arrays(*columns):
            # Left to itself, pandas would look for text and dates in a column of objects.
            kept = [pd.Series(each, dtype=object) if each.dtype == object else each for each in columns]
            table = pd.DataFrame(dict(enumerate(kept)), index=pd.RangeIndex(len(index)))
            table.index, table.columns = index, names
            return _with_notes(table, *notes)
        case ["series", values, pd.Index() as index, name, notes] if are_arrays(values):
            return _with_notes(pd.Series(values, index=index, name=name, dtype=values.dtype), *notes)
        case ["range", int(start), int(stop), int(step), name] if len(range(start, stop, step)) <= MAX_ROWS:
            return pd.RangeIndex(start, stop, step, name=name)
        case ["levels", list(levels), list(codes), list(names)]:
            return pd.MultiIndex(levels, codes, names=names)
        case ["index", values, name, pd.offsets.BaseOffset() | None as frequency] if are_arrays(values):
            index = pd.Index(values, dtype=values.dtype, name=name, tupleize_cols=False)
            return _with_frequency(index, frequency) if frequency else index
        case ["categorical", np.ndarray() as codes, pd.CategoricalDtype() as dtype]:
            return pd.Categorical.from_codes(codes.copy(), dtype=dtype)
        case ["zoned", np.ndarray() as moments, zone] if not isinstance(zone, str):
            return pd.DatetimeIndex(moments).tz_localize("UTC").tz_convert(zone).array
        case ["intervals", pd.Index() as left, pd.Index() as right, str(closed)]:
            return pd.arrays.IntervalArray.from_arrays(left, right, closed)
        case ["sparse", np.ndarray() as values, fill]:
            return pd.arrays.SparseArray(values, fill_value=fill)
        case ["masked", np.ndarray() as values, np.ndarray() as mask]:
            kinds = {"b": pd.arrays.BooleanArray, "f": pd.arrays.FloatingArray}
            return kinds.get(values.dtype.kind, pd.arrays.IntegerArray)(values.copy(), mask.copy())
        case ["cells", list(cells), dtype]:
            return pd.array(cells, dtype=dtype if isinstance(dtype, np.dtype) else rebuild(["dtype", dtype]))
    return _rebuild_single(pd, parts)


def _rebuild_single(pd: Any, parts: list[Any]) -> Any:
    match parts:
        case ["missing", is_time]:
            return pd.NaT if is_time else pd.NA
        case ["timestamp", np.datetime64() as moment, zone] if not isinstance(zone, str):
            return pd.Timestamp(moment, tz="UTC").tz_convert(zone)
        case ["timedelta", np.timedelta64() as length]:
            return pd.Timedelta(length)
        case ["period", int(ordinal), str(frequency)]:
            return pd.Period(ordinal=ordinal, freq=frequency)
        case ["interval", left, right, str(closed)]:
            return pd.Interval(left, right, closed)
        case ["frequency", str(name), int(n), bool(normalize), dict(settings)]:
            if settings.get("calendar"):
                settings["calendar"] = np.busdaycalendar(*settings["calendar"])
            if issubclass(kind := getattr(pd.offsets, name), pd.offsets.BaseOffset):
                return kind(n, normalize, **settings)
        case ["categories", categories, ordered]:
            return pd.CategoricalDtype(categories, ordered)
        # A zone that starts with "dateutil/" is the path of a file to read.
        case ["dtype", str(name)] if "dateutil/" not in name:
            if isinstance(dtype := pd.api.types.pandas_dtype(name), pd.api.extensions.ExtensionDtype):
                return dtype
    raise ValueError("not a value of pandas")


def _with_notes(table: Any, attrs: dict[Any, Any], allows_duplicates: bool) -> Any:
    table.attrs, table.flags.allows_duplicate_labels = attrs, allows_duplicates
    return table


def _with_frequency(index: Any, frequency: Any) -> Any:
    """The index with this frequency, or with none if its dates do not fit it."""
    try:
        return type(index)(index, freq=frequency)
    except ValueError:
        return index
