"""Data sets"""

from grader.maths import values
from grader.maths.datasets import Columns, columns_of, from_columns, is_data_set
from grader.maths.values import Value, describe, is_matrix
from grader.spec.members import item


def dataset(*columns: Value, _names: tuple[str, ...] = (), **named: Value) -> Value:
    """A data set whose columns are called after their variables, or as given: `dataset(price, size=area)`. A matrix
    `x` gives the columns x1, x2, and so on, and another data set gives all of its own. `houses.price` is a column,
    `houses[0]` a row and `houses[:150]` the first rows. [data.md](data.md) has more."""
    gathered: Columns = {}
    for name, column in (*zip(_names or [""] * len(columns), columns, strict=False), *named.items()):
        if is_data_set(column):
            gathered |= columns_of(column)
        elif not name:
            raise TypeError("a column that is not a variable needs a name, as in dataset(y, square=x**2)")
        elif is_matrix(column):
            gathered |= {f"{name}{number}": each for number, each in enumerate(values.transpose(column), 1)}
        elif len(values.shape(column)) == 1:
            gathered[name] = column
        else:
            raise TypeError(f"the column '{name}' should be a list, not {describe(column)}")
    return from_columns(gathered)


def select(data: Value, *names: str) -> Value:
    """A data set with these columns alone: `select(cars, 'speed', 'distance')`."""
    return from_columns({name: item(data, name) for name in names})


def subset(data: Value, keep: Value = None, /, **equal: Value) -> Value:
    """The rows of a data set, or items of a list, that meet a condition or have given values:
    `subset(houses, houses.age < 10)`, `subset(houses, district='North')`."""
    if type(data) is not tuple:
        raise TypeError(f"a data set or a list is needed, not {describe(data)}")
    if keep is not None and (values.shape(keep) != (len(data),) or not all(type(each) is bool for each in keep)):
        mend = "As == compares wholes, write subset(data, column=value) for equality"
        raise TypeError(f"the condition should be true or false for each row, not {describe(keep)}. {mend}")
    rows = data if keep is None else [row for row, kept in zip(data, keep, strict=True) if kept]
    return tuple([row for row in rows if all(values.equal(item(row, name), equal[name]) for name in equal)])


def lookup(groups: Value, levels: Value, effects: Value) -> Value:
    """For each entry of `groups`, the one of `effects` that stands where it does in `levels`:
    `lookup(district, ['North', 'South'], [-20, 5])`. An entry that is not in `levels` gives 0."""
    if values.shape(levels)[:1] != values.shape(effects)[:1] or type(levels) is not tuple:
        raise ValueError("the levels and the effects should be lists of one length")
    table = dict(zip(levels, effects, strict=True))
    return values.each(lambda group: table.get(group, 0), groups)
