"""An exercise's spec: its fields, and the check that every name in it is defined."""

import keyword
from collections.abc import Collection, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import Field, PlainValidator

from grader.errors import UserError, suggestion
from grader.spec import yamlfile
from grader.spec.compiler import CONSTANTS
from grader.spec.data import DataFile, data_file
from grader.spec.expression import Expression
from grader.spec.fields import Condition, FileName, Formula, OneOrMore, Prose, Share, written_as
from grader.spec.functions import FUNCTIONS
from grader.spec.parts import Part, Symbols
from grader.spec.template import Template
from grader.spec.yamlfile import Fields, Scalar, YamlModel

Rows = Annotated[DataFile, PlainValidator(data_file), written_as("string")]
PartName = Annotated[str, Field(pattern=r"^\w[\w-]*$")]
Conditions = Annotated[tuple[Condition, ...], OneOrMore]


class Spec(YamlModel):
    """An exercise's fields. `grader.answers.registry` fills in the types of part that there are."""

    title: Prose
    topics: Annotated[tuple[str, ...], OneOrMore] = ()
    symbols: Symbols = Field((), description="Names that stay symbols, for answers that are expressions.")
    data: dict[str, Rows] = Field({}, description="Tables of your own, by name, each a data set.")
    variables: dict[str, Formula] = Field({}, description="Values in order, in Python's expression syntax.")
    require: Conditions = Field((), description="The variables are drawn again until these hold.")
    verify: Conditions = Field((), description="These must hold on every draw, or the spec is wrong.")
    prompt: Prose = Field(description="Markdown and $LaTeX$; << >> prints a value.")
    files: dict[FileName, Formula] = Field({}, description="Tables that each student gets as CSV files, by name.")
    parts: Mapping[PartName, Part] = Field(min_length=1)
    follow_through: Share = Field(Fraction(1, 2), description="The share earned by following on from a wrong answer.")
    solution: Prose | None = Field(None, description="The worked solution.")

    @cached_property
    def all_symbols(self) -> frozenset[str]:
        """The symbols of the spec and its parts. A part's own that has a variable's name is a symbol only there."""
        own = (part.own_symbols for part in self.parts.values())
        return frozenset(self.symbols).union(*own) - self.variables.keys()

    @cached_property
    def printed_above(self) -> tuple[Expression, ...]:
        """The expressions whose values a student is given before the parts."""
        return (*self.title.expressions, *self.prompt.expressions, *self.files.values())

    @cached_property
    def givens(self) -> frozenset[str]:
        """The variables that a student's earlier answers cannot change: those drawn at random, and those printed."""
        drawn = (name for name, variable in self.variables.items() if variable.is_random)
        asks = [expression for part in self.parts.values() for expression in part.printed]
        return frozenset(drawn).union(*(expression.names for expression in (*self.printed_above, *asks)))

    @cached_property
    def used_columns(self) -> dict[str, list[str]]:
        """The columns of each data file that the spec names. A row with no value in one of them is left out."""
        return {name: table.used_by(self.expressions()) for name, table in self.data.items()}

    def expressions(self) -> Iterator[Expression]:
        yield from (*self.variables.values(), *self.require, *self.verify, *self.files.values())
        for text in filter(None, (self.title, self.prompt, self.solution)):
            yield from text.expressions
        for part in self.parts.values():
            yield from part.expressions()

    def texts(self) -> Iterator[Template]:
        yield from filter(None, (self.title, self.prompt, self.solution))
        for part in self.parts.values():
            yield from part.texts()

    def reach(self, names: Iterable[str], stop: Collection[str] = ()) -> set[str]:
        """These names and all that they are worked out from, looking no further than those in `stop`."""
        found, waiting = set(), list(names)
        while waiting:
            name = waiting.pop()
            if name not in found:
                found.add(name)
                if name in self.variables and name not in stop:
                    waiting += self.variables[name].names
        return found


S = TypeVar("S", bound=Spec)


def read_spec(model: type[S], path: Path, keyed: Collection[str]) -> S:
    """The checked spec at this path. `keyed` names the types of part that have a `key`."""
    root = yamlfile.read(path)
    _expand_shorthands(root, keyed)
    spec = yamlfile.validate(model, root)
    _check_names(spec)
    for name, table in spec.data.items():
        table.rows(spec.used_columns[name])
    return spec


def _expand_shorthands(root: Any, keyed: Collection[str]) -> None:
    """Write out the shorthands: a missing key is the variable of the part's name, and `labels: v` is `<< v >>`."""
    parts = root.get("parts")
    for name, part in parts.items() if isinstance(parts, Fields) else ():
        if not isinstance(part, Fields):
            continue
        if isinstance(kind := part.get(Scalar("type")), Scalar):
            part[Scalar("type")] = _rewritten(kind, kind.lower())
        if str(part.get(Scalar("type"))) in keyed and name.isidentifier():
            part.setdefault(Scalar("key"), name)
        labels = part.get(Scalar("labels"))
        if isinstance(labels, Scalar) and labels and labels in root.get("variables", ()):
            part[Scalar("labels")] = _rewritten(labels, f"<< {labels} >>")


def _rewritten(scalar: Scalar, text: str) -> Scalar:
    rewritten = Scalar(text)
    rewritten.place = scalar.place
    return rewritten


def _check_names(spec: Spec) -> None:
    known = {"pi", *spec.all_symbols, *spec.data}
    for name, variable in spec.variables.items():
        if not name.isidentifier() or (keyword.iskeyword(name) and name != "lambda") or name in CONSTANTS:
            raise UserError(f"'{name}' cannot be a variable's name. Choose another.", variable.place)
        if name in spec.symbols or name in spec.data:
            raise UserError(f"'{name}' is already the name of a symbol or a table. Choose another.", variable.place)
        _check_defined(variable, known, spec)
        known.add(name)

    others = [*spec.require, *spec.verify, *spec.files.values()]
    others += [expression for text in spec.texts() for expression in text.expressions]
    own: list[tuple[Expression, set[str]]] = [(expression, set()) for expression in others]
    for name, part in spec.parts.items():
        part.check(name, known, spec.symbols)
        own += [(expression, part.extra_names(expression)) for expression in part.expressions()]
    for expression, extra in own:
        _check_defined(expression, known | extra, spec)
        expression.refuse_random()


def _check_defined(expression: Expression, known: set[str], spec: Spec) -> None:
    for name in sorted(expression.names - known):
        if name in spec.variables:
            raise UserError(f"'{name}' is used before it is defined. Move it above this line.", expression.place)
        mend = suggestion(name, known) or f""" Define it under `variables`; if it is text, write "'{name}'"."""
        mend = f" The function is called as {name}(...)." if name in FUNCTIONS else mend
        raise UserError(f"there is no variable '{name}'.{mend}", expression.place)
