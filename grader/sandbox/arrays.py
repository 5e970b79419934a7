"""Arrays that are more than their bytes, as plain parts and back. scipy is imported only to rebuild a sparse one."""

import sys
from typing import Any

import numpy as np

SPARSE = {f"{layout}_{kind}" for layout in "bsr coo csc csr dia dok lil".split() for kind in ("array", "matrix")}  # noqa: SIM905
MAX_STORED = 200_000  # a sparse array with more entries stays where it is


def is_sparse(value: Any) -> bool:
    return type(value).__name__ in SPARSE and type(value).__module__.startswith("scipy.sparse")


def take_apart(value: Any) -> tuple[Any, ...] | None:
    """A kind and the parts to rebuild it from, or None if the value is no such array."""
    if isinstance(value, np.poly1d):
        return "polynomial", value.coeffs
    if is_sparse(value) and value.nnz <= MAX_STORED:
        listed = value.tocoo()
        return "sparse", type(value).__name__, listed.data, listed.row, listed.col, value.shape
    if not isinstance(value, np.ndarray | np.generic):
        return None
    array: Any = np.asarray(value)
    if (masked := sys.modules.get("numpy.ma")) and isinstance(value, masked.MaskedArray):
        return "masked", array, masked.getmaskarray(value), None if value is masked.masked else value.fill_value
    if array.dtype.names and all(not array.dtype[name].shape for name in array.dtype.names):
        columns = [array[name] for name in array.dtype.names]
        return "fields", array.dtype.names, columns, isinstance(value, np.recarray | np.record)
    if isinstance(value, np.matrix):
        return "matrix", array
    return ("text", array.astype(object)) if array.dtype.kind == "T" else None


def rebuild(parts: list[Any]) -> Any:
    """The value that `take_apart` gave these parts for. Forged parts give other data, or raise an `Exception`."""
    match parts:
        case ["polynomial", np.ndarray() as coefficients]:
            return np.poly1d(coefficients)
        case ["sparse", name, np.ndarray() as data, np.ndarray() as rows, np.ndarray() as columns, shape]:
            return _sparse(name, data, (rows, columns)[-len(shape) :], shape)
        case ["masked", np.ndarray() as data, np.ndarray() as mask, fill]:
            return np.ma.MaskedArray(data, mask, fill_value=None if data.dtype.names else fill)
        case ["fields", names, columns, has_attributes] if all(isinstance(each, np.ndarray) for each in columns):
            array = np.empty(columns[0].shape, [(name, each.dtype) for name, each in zip(names, columns, strict=True)])
            for name, column in zip(names, columns, strict=True):
                array[name] = column.reshape(array.shape)
            return array.view(np.recarray) if has_attributes else array
        case ["matrix", np.ndarray() as array]:
            return array.view(np.matrix)
        case ["text", np.ndarray() as array]:
            return array.astype("T")
    raise ValueError("not an array")


def _sparse(name: str, data: np.ndarray, places: tuple[np.ndarray, ...], shape: Any) -> Any:
    from scipy import sparse

    if name not in SPARSE:
        raise ValueError("not a sparse array")
    return getattr(sparse, name)(sparse.coo_array((data, places), shape))  # which checks that each place is inside it
