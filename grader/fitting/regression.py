"""Fits a formula to a file."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.errors import Place, UserError
from grader.fitting.arithmetic import evaluate
from grader.fitting.design import Design, design
from grader.fitting.formula import ModelFormula, parse
from grader.fitting.frame import frame
from grader.fitting.terms import expand
from grader.tables import CellTable, DecimalMark, columns_named, read_table
from reference import Fit, RankDeficient

NOISE = 10**-13
"""A column that lies this near to the others, for its length, differs from them only by floating-point rounding."""


@dataclass(frozen=True, slots=True)
class Regression:
    """`notes` are what the user must be told: dropped rows, rounding, and how doubtful notation was read."""

    formula: ModelFormula
    fit: Fit
    dropped: int
    notes: tuple[str, ...]


def regress(path: Path, text: str, decimal: DecimalMark | None = None) -> Regression:
    formula = parse(text)
    names = formula.names()
    if not any(formula.response.names()):
        raise UserError("The left side of the formula must name the response's column, as in y ~ x.")
    sheet = read_table(path, is_header=lambda row: all(columns_named(row, name) for name in names))
    formula, others = _matched(formula, sheet)
    model = expand(formula.inputs, formula.response, others)
    used = [
        name for node in (formula.response, *(node for term in model.terms for node in term)) for name in node.names()
    ]
    data = frame(sheet, {name: sheet.index(name) for name in used}, decimal)
    response, inputs = evaluate(formula.response, data), design(model, data)
    try:
        fit = Fit(list(inputs.columns.values()), response.column, model.intercept, list(inputs.columns))
    except RankDeficient as error:
        surplus = len(error.null_space)
        mend = f"Take {surplus} {'column' if surplus == 1 else 'columns'} out of the model"
        mend += ", or add rows." if error.rank == len(data.sheet.rows) else "."
        raise UserError(" ".join([f"the design is singular. {error}", mend, *data.notes]), Place(path)) from error

    notes = [*data.notes, *model.notes, *inputs.notes, *_near_dependence(fit, inputs, path)]
    if rounded := [str(formula.response)] * response.rounded + list(inputs.rounded):
        notes.append(f"Rounded to 16 digits before the exact fit: {', '.join(rounded)}.")
    return Regression(formula, fit, data.dropped, tuple(notes))


def _matched(formula: ModelFormula, sheet: CellTable) -> tuple[ModelFormula, Sequence[str]]:
    """The formula with one spelling for each column, and the columns that a dot stands for."""
    indices = {name: sheet.index(name) for name in formula.names()}
    spellings = dict(enumerate(sheet.header)) | {index: name for name, index in reversed(indices.items())}
    renames = {name: spellings[index] for name, index in indices.items()}
    formula = ModelFormula(formula.response.renamed(renames), formula.inputs.renamed(renames))
    taken = {"", *formula.response.names()}
    return formula, [name for name in spellings.values() if name not in taken]


def _near_dependence(fit: Fit, inputs: Design, path: Path) -> list[str]:
    """Exact arithmetic would fit the rounding noise in, say, log(x) + log(x^2), with huge coefficients."""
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
        raise UserError(f"the design is singular: {fault}", Place(path))
    return [f"The coefficients mean little, as {fault}"]
