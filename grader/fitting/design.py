"""The design matrix of a model, with its categories coded and its columns named as R does it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from itertools import product
from math import prod
from operator import mul

from grader.errors import UserError
from grader.fitting.categories import Category, is_comparison
from grader.fitting.formula import Node
from grader.fitting.frame import Frame
from grader.fitting.terms import MAX_COEFFICIENTS, ModelTerms, Term
from grader.fitting.variables import Quantity, variable
from reference import Column

MAX_ENTRIES = 10_000_000

Variables = Mapping[Node, Quantity | Category]
Coding = dict[Node, list[str]]
"""For each variable of a term, the levels or powers that get a column."""


@dataclass(frozen=True, slots=True)
class Design:
    """A model's design matrix, by columns named as in R. The intercept is not among them.

    `patsy_names` are statsmodels' names for the same columns, and `widths` how many each term has.
    `rounded` names the variables that could not be worked out exactly.
    """

    columns: dict[str, Column]
    patsy_names: tuple[str, ...]
    widths: tuple[int, ...]
    rounded: tuple[str, ...]
    notes: tuple[str, ...]


def design(model: ModelTerms, frame: Frame) -> Design:
    """Build a model's design matrix from the rows of a frame."""
    variables = {node: variable(node, frame) for node in dict.fromkeys(node for term in model.terms for node in term)}
    codings = list(_codings(model, variables))
    widths = tuple(prod(map(len, coding.values())) for coding in codings)
    _limit(sum(widths), frame.size)
    columns = [column for coding in codings for column in _columns(coding, variables)]
    for name, count in Counter(name for name, _, _ in columns).items():
        if count > 1:
            raise UserError(f"Two coefficients would be called {name}. Rename one of their columns.")
    rounded = [str(node) for node, values in variables.items() if isinstance(values, Quantity) and values.rounded]
    notes = [note for values in variables.values() if isinstance(values, Category) for note in values.notes]
    if any("scale(" in str(node) for node in variables):
        notes.append("scale() divides by the sample SD, as in R. For statsmodels' divisor of n, write standardize().")
    named = {name: column for name, _, column in columns}
    return Design(named, tuple(name for _, name, _ in columns), widths, tuple(rounded), tuple(notes))


def _codings(model: ModelTerms, variables: Variables) -> Iterator[Coding]:
    """The columns that each term gets. A category loses its baseline where the rest of its term is in the model.

    With no intercept, the first category keeps all its levels.
    """
    may_have_baseline = model.intercept
    for position, term in enumerate(model.terms):
        coding = {}
        for node in term:
            match variables[node]:
                case Quantity(columns):
                    coding[node] = list(columns)
                case Category(_, levels):
                    has_baseline = may_have_baseline and _rest_is_spanned(node, term, model.terms[:position])
                    coding[node] = list(levels[1:] if has_baseline else levels)
                    may_have_baseline = True
        yield coding


def _rest_is_spanned(node: Node, term: Term, earlier: tuple[Term, ...]) -> bool:
    rest = set(term) - {node}
    return not rest or any(rest.issubset(other) for other in earlier)


def _columns(coding: Coding, variables: Variables) -> Iterator[tuple[str, str, Column]]:
    """Every product of one column from each variable, after its two names. The first variable changes fastest."""
    choices = [list(_choices(node, variables[node], suffixes)) for node, suffixes in coding.items()]
    for chosen in product(*reversed(choices)):
        names, patsy_names, columns = zip(*reversed(chosen), strict=True)
        yield ":".join(names), ":".join(patsy_names), reduce(mul, columns)


def _choices(node: Node, values: Quantity | Category, suffixes: list[str]) -> Iterator[tuple[str, str, Column]]:
    """Each of a variable's columns, after its names in R and in statsmodels."""
    for suffix in suffixes:
        name = f"{node}{suffix}"
        if isinstance(values, Quantity):
            yield name, name, values.columns[suffix]
        else:
            contrast = "T." if len(suffixes) < len(values.levels) else ""
            level = suffix.title() if is_comparison(node) else suffix
            yield name, f"{node}[{contrast}{level}]", values.dummy(suffix)


def _limit(width: int, height: int) -> None:
    if width > MAX_COEFFICIENTS or width * height > MAX_ENTRIES:
        raise UserError(
            f"The design would have {height:,} rows and {width:,} columns. The limits are {MAX_COEFFICIENTS} columns "
            f"and {MAX_ENTRIES:,} entries. Use fewer terms, or categories with fewer levels."
        )
