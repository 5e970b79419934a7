import math
from collections import Counter
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from grader.solver.compare import Mismatch, assert_close, assert_unrounded
from grader.solver.remembering import remembered

WORDS = {
    "town": ["Bath", "Derby", "Ely", "Hull", "Leeds", "Ripon", "York"],
    "roof": ["Felt", "Lead", "Slate", "Thatch", "Tile"],
}
SHUFFLED = np.array([7, 2, 10, 0, 5, 11, 3, 8, 1, 9, 4, 6], dtype="int64")


def expected(variant, frame):
    """The index, and the inputs, dummies and products by name. No pandas goes into working them out."""
    table = {name: frame[name].tolist() for name in frame}
    numeric = [name for name in table if name not in WORDS]
    complete = [row for row in range(len(frame)) if not any(math.isnan(table[name][row]) for name in numeric)]
    rows = complete if variant.missing == "drop" else range(len(frame))
    inputs, dummies = {}, {}
    for name, values in table.items():
        kept = [values[row] for row in rows]
        if name in numeric:
            inputs[name] = scaled(variant, np.array(kept, dtype=float))
        else:
            dummies |= {f"{name}={level}": dummy for level, dummy in coded(variant, kept).items()}
    products = {
        "squares": {f"{name}^2": x * x for name, x in inputs.items()},
        "pairs": {f"{a}:{b}": inputs[a] * inputs[b] for a, b in combinations(inputs, 2)},
        "slopes": {f"{a}:{b}": inputs[a] * dummies[b] for a in inputs for b in dummies},
    }[variant.terms]
    return {"index": [frame.index[row] for row in rows], "inputs": inputs, "dummies": dummies, "products": products}


def scaled(variant, x):
    known = x[~np.isnan(x)]
    x = np.where(np.isnan(x), np.median(known) if variant.missing == "median" else known.mean(), x)
    shift = {"none": 0, "centre": x.mean(), "standard": x.mean(), "range": x.min()}[variant.scaling]
    # A filled-in mean centres to 0. Left as rounding noise, it could be the largest entry of a product's column.
    shifted = np.where(abs(x - shift) < 1e-9, 0, x - shift)
    return shifted / {"standard": x.std(ddof=1), "range": np.ptp(x)}.get(variant.scaling, 1)


def coded(variant, words):
    counts = Counter(sorted(words))
    rules = {"first": min(words), "last": max(words), "commonest": counts.most_common(1)[0][0], "earliest": words[0]}
    baseline = rules[variant.baseline]
    other = {baseline: -1} if variant.coding == "minus one" else {}
    return {
        level: np.array([1 if word == level else other.get(word, 0) for word in words])
        for level in counts
        if level != baseline
    }


def factor(fixed, name, tie):
    """Twelve words of four levels. Each rule picks another baseline, and the levels do not appear in order."""
    first, common, top, last = sorted(fixed.choice(WORDS[name], 4, replace=False).tolist())
    rest = [first] * 2 + [top] * (3 if tie else 2) + [common] * 4 + [last] * (1 if tie else 2)
    return pd.Series([top, last, *fixed.permutation(rest).tolist()], dtype=object)


@remembered
def houses(rng, *names, tie=False):
    """Text has the dtype object under any pandas. The secret only nudges the numbers, and changes no mark."""
    fixed = np.random.default_rng(list(map(len, names)))
    columns = {
        name: factor(fixed, name, tie) if name in WORDS else fixed.gamma(2, 9, 12) + rng.uniform(1, 1.1, 12)
        for name in names
    }
    return pd.DataFrame(columns).set_axis(pd.Index(names, dtype=object), axis="columns")


@remembered
def with_gaps(rng, *names):
    """Leaving out the rows with a gap changes each mean and range, and any towns' levels, top row and commonest."""
    frame, gaps, whole, rows = houses(rng, *names), "age", "size", [7, 3]
    if "town" in frame:
        town = frame["town"]
        gaps, whole, rows = "size", "age", [0, *town.index[town == min(town)], *town.index[town == town.mode()[0]][:3]]
    frame.loc[rows, gaps], frame.loc[rows[0], whole] = np.nan, frame[whole].max() + 5
    return frame


def built(student, frame):
    result = student.design_matrix(frame)
    if not isinstance(result, pd.DataFrame):
        raise Mismatch("did not return a data frame", repr(result))
    return result


def dummy_names(result):
    return {name for name in result if "=" in name and ":" not in name}


def check(student, variant, frame, *kinds):
    wanted = expected(variant, frame)
    result = built(student, frame)
    for name, values in (column for kind in kinds for column in wanted[kind].items()):
        if name not in result:
            raise Mismatch("returned a frame that lacks a column", f"no {name} among {list(result)}")
        assert_unrounded(result[name], values)
    return result, wanted


@pytest.mark.parametrize("names", [["size"], ["size", "age", "rooms"], ["town", "size"]], ids=len)
def test_inputs(student, variant, rng, names):
    """Works out each numeric column, whether of integers or floats, and the intercept."""
    frame = houses(rng, *names)
    if "rooms" in frame:
        frame["rooms"] = SHUFFLED // 2 + 1
    result, _ = check(student, variant, frame, "inputs")
    assert_close(result["intercept"], np.ones(12))


@pytest.mark.parametrize(("names", "tie"), [(["town"], False), (["size", "town", "roof"], False), (["roof"], True)])
def test_dummies(student, variant, rng, names, tie):
    """Picks each factor's baseline, and codes its other levels."""
    result, wanted = check(student, variant, houses(rng, *names, tie=tie), "dummies")
    assert dummy_names(result) == set(wanted["dummies"])


@pytest.mark.parametrize("names", [["size", "town", "age"], ["roof", "size", "rooms", "age", "town"]], ids=len)
def test_products(student, variant, rng, names):
    """Works out the products."""
    check(student, variant, houses(rng, *names), "products")


@pytest.mark.parametrize("names", [["size", "age", "town"], ["town", "size", "roof", "rooms", "age"]], ids=len)
def test_order(student, variant, rng, names):
    """Has exactly the columns that the contract lists, in its order."""
    result, wanted = check(student, variant, houses(rng, *names))
    inner = [*wanted["inputs"], *wanted["dummies"], *wanted["products"]]
    assert list(result) == (["intercept", *inner] if variant.intercept_first else [*inner, "intercept"])


def test_index(student, variant, rng):
    """Keeps each row's label in the index."""
    frame = houses(rng, "size", "town").set_axis(pd.Index(SHUFFLED + 5, name="lot"))
    result, wanted = check(student, variant, frame)
    assert list(result.index) == wanted["index"]
    assert not result.isna().to_numpy().any()


@pytest.mark.parametrize("names", [["size", "age"], ["size", "town", "age"]], ids=len)
def test_missing_values(student, variant, rng, names):
    """Keeps to the contract when values are missing."""
    if variant.missing != "raise":
        later = ("dummies", "products") if "town" in names else ()
        result, wanted = check(student, variant, with_gaps(rng, *names), "inputs", *later)
        assert not later or dummy_names(result) == set(wanted["dummies"])
        return
    built(student, houses(rng, *names))  # this much is complete, so refusing everything earns nothing
    with pytest.raises(ValueError):
        student.design_matrix(with_gaps(rng, *names))


@pytest.mark.in_place
def test_frame_is_left_alone(student, variant, rng):
    """Does not change the frame that it is given."""
    frame = (houses if variant.missing == "raise" else with_gaps)(rng, "size", "town", "age")
    before = frame.copy()
    built(student, frame)
    assert frame.equals(before)
