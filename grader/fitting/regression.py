"""Fits a formula to a file, or to a spec's data set."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Generic, TypeVar

from grader.errors import UserError
from grader.fitting.arithmetic import evaluate
from grader.fitting.design import Design, design
from grader.fitting.formula import ModelFormula, parse
from grader.fitting.frame import FileFrame, Frame, ValueFrame
from grader.fitting.terms import ModelTerms, expand
from grader.maths.values import Value
from grader.tables import CellTable, DecimalMark, columns_named, read_table
from grader.text import counted
from reference import Column, Fit, RankDeficient
from reference.linear_fit import LinearFit

NOISE = 10**-13
"""A column that lies this near to the others, for its length, differs from them only by rounding."""

F = TypeVar("F", bound=LinearFit, covariant=True)
Fitter = Callable[[Sequence[Column], Column, bool, Sequence[str]], F]
"""Makes a fit from the inputs, the response, whether there is an intercept, and the inputs' names."""


@dataclass(frozen=True, slots=True)
class Regression(Generic[F]):
    """A formula fitted to data.

    `notes` are what the user must be told: dropped rows, rounding, and how doubtful notation was read.
    `rounded` says that some value was irrational, and was taken to 50 digits.
    """

    formula: ModelFormula
    model: ModelTerms
    frame: Frame
    design: Design
    fit: F
    rounded: bool
    notes: tuple[str, ...]

    @property
    def patsy_names(self) -> tuple[str, ...]:
        """The coefficients' names, as statsmodels spells them."""
        return ("Intercept",) * self.model.intercept + self.design.patsy_names

    def _inputs_at(self, rows: Frame) -> list[Column]:
        """The design's columns, without the intercept, for other rows of data. Their basis must be `frame`."""
        return list(design(self.model, rows).columns.values())

    def new_rows(self, columns: Mapping[str, Sequence[Value]]) -> Frame:
        """The rows of a spec's data set, to predict at."""
        rows = _value_frame(columns, self.model.names(), self.frame)
        if rows.size < len(next(iter(columns.values()), ())):
            raise UserError("a row at which to predict has a missing value.")
        return rows

    def test_rows(self, columns: Mapping[str, Sequence[Value]]) -> tuple[Column, Frame]:
        """The complete rows of a spec's data set, after their response."""
        rows = _value_frame(columns, [*self.formula.response.names(), *self.model.names()], self.frame)
        return evaluate(self.formula.response, rows).column, rows

    def predicted(self, rows: Frame) -> Column:
        """The fit's predictions at other rows of data."""
        return self.fit.predicted_column(self._inputs_at(rows), rows.size)

    def input_rows(self, rows: Frame) -> list[tuple[Value, ...]]:
        """The design's rows, without the intercept, for other rows of data."""
        return list(zip(*map(Column.rationals, self._inputs_at(rows)), strict=True)) or [()] * rows.size


def regress(path: Path, text: str, decimal: DecimalMark | None = None) -> Regression[Fit]:
    """Fit a formula to a file by least squares."""
    formula = parse(text)
    names = formula.names()
    sheet = read_table(path, is_header=lambda row: all(columns_named(row, name) for name in names))
    formula, model, used = _matched(formula, sheet)
    return _fitted(formula, model, FileFrame(sheet, used, decimal), Fit)


def regress_values(columns: Mapping[str, Sequence[Value]], text: str, fitter: Fitter[F]) -> Regression[F]:
    """Fit a formula to the columns of a spec's data set."""
    formula, model, used = _matched_to_header(text, tuple(columns))
    values = list(columns.values())
    return _fitted(formula, model, ValueFrame({name: values[i] for name, i in used.items()}, len(values[0])), fitter)


def _value_frame(columns: Mapping[str, Sequence[Value]], names: Sequence[str], basis: Frame) -> Frame:
    """Those columns of a spec's data set that go by these names in a formula."""
    header, values = CellTable("", tuple(columns), ()), list(columns.values())
    return ValueFrame({name: values[header.index(name)] for name in names}, len(values[0]) if values else 1, basis)


@lru_cache(maxsize=256)
def _matched_to_header(text: str, header: tuple[str, ...]) -> tuple[ModelFormula, ModelTerms, dict[str, int]]:
    """`_matched` for a spec's data set, whose header is the same in every draw."""
    return _matched(parse(text), CellTable("", header, ()))


def _matched(formula: ModelFormula, sheet: CellTable) -> tuple[ModelFormula, ModelTerms, dict[str, int]]:
    """The formula with one spelling for each column, its terms, and where the columns are that it uses."""
    indices = {name: sheet.index(name) for name in formula.names()}
    spellings = dict(enumerate(sheet.header)) | {index: name for name, index in reversed(indices.items())}
    renames = {name: spellings[index] for name, index in indices.items()}
    formula = ModelFormula(formula.response.renamed(renames), formula.inputs.renamed(renames))
    taken = {"", *formula.response.names()}
    model = expand(formula.inputs, formula.response, [name for name in spellings.values() if name not in taken])
    return formula, model, {name: sheet.index(name) for name in (*formula.response.names(), *model.names())}


def _fitted(formula: ModelFormula, model: ModelTerms, data: Frame, fitter: Fitter[F]) -> Regression[F]:
    response = evaluate(formula.response, data)
    inputs = design(model, data)
    try:
        fit = fitter(list(inputs.columns.values()), response.column, model.intercept, list(inputs.columns))
    except RankDeficient as error:
        mend = f"Take {counted(len(error.null_space), 'column')} out of the model"
        mend += ", or add rows." if error.rank == data.size else "."
        raise UserError(" ".join([f"the design is singular. {error}", mend, *data.notes]), data.source) from error

    notes = [*data.notes, *model.notes, *inputs.notes]
    if isinstance(fit, Fit) and (inputs.rounded or data.source):
        notes += _near_dependence(fit, inputs, data)
    if rounded := [str(formula.response)] * response.rounded + list(inputs.rounded):
        notes.append(f"Rounded to 50 digits before the exact fit: {', '.join(rounded)}.")
    return Regression(formula, model, data, inputs, fit, bool(rounded), tuple(notes))


def _near_dependence(fit: Fit, inputs: Design, data: Frame) -> list[str]:
    """A note on columns that are dependent but for rounding, or an error if that rounding was ours.

    Exact arithmetic would fit the noise in, say, log(x) + log(x^2), with huge coefficients.
    """
    columns = enumerate(inputs.columns.items(), start=int(fit.intercept))
    names = ", ".join(
        name
        for index, (name, column) in columns
        if fit.gram_inverse_diagonal[index] * column.sum_of_squares() > NOISE**-2
    )
    if not names:
        return []
    fault = f"these columns are linearly dependent but for rounding: {names}. Take one out of the model."
    if inputs.rounded:
        raise UserError(f"the design is singular: {fault}", data.source)
    return [f"The coefficients mean little, as {fault}"]
