"""What `value.name` and `value[index]` mean in a spec. Python's own attributes are out of reach."""

from grader.errors import suggestion
from grader.maths.values import Value, describe, shape, transpose
from grader.spec.fits import METHODS, Outcome


def attribute(owner: Value, name: str) -> Value:
    """`owner.name`: a record's field, a data set's column, a fit's member, or a matrix's `T` or `shape`."""
    if isinstance(owner, Outcome):
        return owner.member(name)
    if type(owner) is dict or (type(owner) is tuple and owner and type(owner[0]) is dict):
        return item(owner, name)
    if name == "T":
        return transpose(owner)
    if name == "shape":
        return shape(owner)
    raise AttributeError(f"{describe(owner)} has no '{name}'")


def method(owner: Value, name: str) -> Value:
    """A fit's method, such as `predict`."""
    if not (isinstance(owner, Outcome) and name in METHODS and hasattr(owner, name)):
        raise AttributeError(f"{describe(owner)} has no '{name}'")
    return getattr(owner, name)


def item(owner: Value, index: Value) -> Value:
    """`owner[index]`, where the index is a position, a slice, a pair of those, or the name of a field."""
    if type(owner) is dict:
        if index not in owner:
            raise LookupError(f"the record has no '{index}'.{suggestion(str(index), owner)}")
        return owner[index]
    if type(owner) is not tuple:
        raise TypeError(f"{describe(owner)} has no entries to pick from")
    if isinstance(index, str):
        if owner and type(owner[0]) not in (dict, tuple):
            raise TypeError(f"the entries of {describe(owner)} have no names here, so '{index}' picks none")
        return tuple([item(record, index) for record in owner])
    if type(index) is tuple and len(index) == 2:
        rows = item(owner, index[0])
        return tuple([item(row, index[1]) for row in rows]) if type(index[0]) is slice else item(rows, index[1])
    if type(index) is int and not -len(owner) <= index < len(owner):
        raise IndexError(f"{describe(owner)} has no entry {index}: counting starts at 0")
    return owner[index]
