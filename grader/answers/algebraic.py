"""Answers that are an expression in symbols.

Two expressions are compared by their exact values at scattered rational points. Different polynomials or
ratios of polynomials agree at almost no point, and unlike simplifying, this takes bounded time.
"""

import hashlib
from collections.abc import Collection, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Literal, Self

from pydantic import Field

from grader.answers import reading
from grader.answers.keyed import KeyedQuestion
from grader.answers.question import (
    FULL,
    NONE,
    Decimal,
    Form,
    Frozen,
    Irreconcilable,
    Medium,
    Obstacle,
    Reading,
    Remark,
)
from grader.answers.rule import NOISE_FIGURES
from grader.answers.slips import Departure, is_absurd
from grader.errors import UserError
from grader.lazy import cached_property
from grader.maths import multilinear, printing
from grader.maths.symbolic import ratio_at
from grader.maths.values import (
    Rational,
    Value,
    approximate,
    describe,
    indistinguishable,
    is_rational,
    is_symbolic,
    symbols_in,
)
from grader.spec.expression import EvaluationError, Expression
from grader.spec.parts import KeyedPart, Symbols
from grader.spec.scope import Naming, Scope

Point = Mapping[str, Fraction]

# The size of each point's coordinates, and which are negative: none, all, or every other one.
_POINTS = ((3, ""), (3, "-"), (3, "+-"), (3, "-+"), (1, ""), (30, ""), (3000, ""), (3000, "-"), (Fraction(1, 30), ""))
_ENOUGH = 2
_NOISE = Fraction(5, 10**NOISE_FIGURES)


@lru_cache(maxsize=256)
def _points(symbols: tuple[str, ...]) -> tuple[Point, ...]:
    def coordinate(row: int, column: int) -> Fraction:
        size, signs = _POINTS[row]
        bits = int.from_bytes(hashlib.sha256(f"{row} {symbols[column]}".encode()).digest()[:4], "big")
        sign = -1 if signs and signs[column % len(signs)] == "-" else 1
        return sign * size * Fraction(2**32 + 2 * bits + 1, 3 * 2**32 + 1)

    return tuple({name: coordinate(row, i) for i, name in enumerate(symbols)} for row in range(len(_POINTS)))


def _at(value: Value, point: Point) -> Rational | None:
    """The value of a key, or of a typed formula, at a point. None where it has none."""
    if is_rational(value):
        return Fraction(value)
    try:
        return _symbolic_at(value, point) if is_symbolic(value) else value.at(point)
    except (ArithmeticError, ValueError, reading.UnreadableAnswer):
        return None


def _symbolic_at(value: Value, point: Point) -> Rational:
    try:
        return Fraction(*ratio_at(value, point))
    except NotImplementedError:
        import sympy

        numbers = {symbol: sympy.Float(sympy.Rational(point[symbol.name]), 80) for symbol in value.free_symbols}
        return reading.Approximate(approximate(value.xreplace(numbers)))


@lru_cache(maxsize=1024, typed=True)
def _key_at(value: Value, symbols: tuple[str, ...], row: int) -> Rational | None:
    """A key's or a mistake's value at one of the points. Each is compared with many others."""
    return _at(value, _points(symbols)[row])


def _are_near(x: Rational, y: Rational, noise: Fraction, inexact: bool) -> bool:
    """Whether two values agree: exactly, within a share `noise` of the second, or to 30 digits if one is `inexact`."""
    if x == y or (noise and abs(Fraction(x - y)) <= noise * abs(Fraction(y))):
        return True
    return inexact and indistinguishable(x, y)


class ExpressionPart(KeyedPart):
    """A part that asks for an expression in symbols."""

    type: Literal["expression"]
    simplified: bool = Field(False, description="Refuse an answer that writes a symbol more often than the key does.")
    symbols: Symbols = Field((), description="The symbols that an answer may use; the exercise's by default.")

    @property
    def own_symbols(self) -> tuple[str, ...]:
        return self.symbols

    def check(self, name: str, known: Collection[str], symbols: Collection[str]) -> None:
        super().check(name, known, symbols)
        if not (self.symbols or symbols):
            raise UserError(f"part '{name}' needs `symbols`, such as [x1, x2].", self.place)


class ExpressionQuestion(KeyedQuestion[ExpressionPart]):
    """An expression part on one draw."""

    part_class = ExpressionPart

    def freeze(self) -> Frozen:
        return {"symbols": list(self.form.symbols)}

    @classmethod
    def thaw(cls, name: str, part: ExpressionPart, scope: Scope, issued: Frozen) -> Self:
        question = cls(part, scope)
        if gone := set(issued.get("symbols", ())) - set(question.form.symbols):
            raise Irreconcilable(f"the symbol {min(gone)} of part '{name}' is gone.", part.place)
        return question

    @staticmethod
    def read(form: Form, text: str, decimal: Decimal) -> Reading:
        formula = reading.read_expression(text, reading.Context(decimal, symbols=form.symbols))
        for point in _points(form.symbols):
            if formula.at(point) is not None:
                return Reading(formula, str(formula))
        raise reading.UnreadableAnswer("This has no value, whatever the symbols are. Look for a division by zero.")

    @cached_property
    def form(self) -> Form:
        return Form("expression", symbols=self.part.symbols or self.scope.spec.symbols)

    @property
    def key(self) -> str:
        return printing.typed(self.value)

    def directions(self, medium: Medium) -> str:
        verb = "Write" if medium == "paper" else "Type"
        simplify = " Simplify it." * self.part.simplified
        return f"{verb} an expression in {printing.plain(self.form.symbols)}.{simplify} Do not round."

    @cached_property
    def _symbolic(self) -> Scope:
        """The scope of the part's keys. Its own symbols hide variables, as the x of a line does the x of its data."""
        spec = self.scope.spec
        if not any(name in spec.variables or name in spec.data for name in self.part.symbols):
            return self.scope
        return Naming(self.scope, {name: multilinear.symbol(name) for name in self.part.symbols})

    def evaluate(self, key: Expression) -> Value:
        value = key(self._symbolic)
        if not (is_rational(value) or is_symbolic(value)):
            raise EvaluationError(f"`{key.source}` should be an expression, not {describe(value)}.", key.place)
        if is_symbolic(value) and (others := symbols_in(value).difference(self.form.symbols)):
            raise EvaluationError(f"`{key.source}` holds {min(others)}, which is not in `symbols`.", key.place)
        return value

    def _same(self, a: Value, b: Value, sign: int = 1) -> bool:
        """Whether two expressions are equal. If the first was typed with floats, their noise is allowed for."""
        if self._agree(a, b, sign, NONE):
            return True
        floats = a.as_floats(NOISE_FIGURES) if isinstance(a, reading.TypedFormula) else None
        return floats is not None and self._agree(floats, b, sign, _NOISE)

    def _agree(self, a: Value, b: Value, sign: int, noise: Fraction) -> bool:
        compared, symbols = 0, self.form.symbols
        for row, point in enumerate(_points(symbols)):
            x, y = _key_at(a, symbols, row) if is_symbolic(a) else _at(a, point), _key_at(b, symbols, row)
            if x is None or y is None:
                continue
            if not _are_near(x, y if sign > 0 else -y, noise, reading.Approximate in (type(x), type(y))):
                return False
            compared += 1
        return compared >= _ENOUGH

    def credit(self, answer: Value) -> Fraction:
        return FULL if self._same(answer, self.value) and not self._is_unsimplified(answer) else NONE

    def _is_unsimplified(self, answer: Value) -> bool:
        return self.part.simplified and not answer.mentions <= self.read(self.form, self.key, "point").value.mentions

    def is_mistake(self, answer: Value, wrong: Value) -> bool:
        return self._same(answer, wrong)

    def would_pass(self, wrong: Value) -> bool:
        if type(wrong) is type(self.value) is multilinear.Multilinear:
            return bool(wrong == self.value)
        return self._same(wrong, self.value)

    def diagnosis(self, answer: Value) -> Remark | None:
        if self._same(answer, self.value):
            return Remark(("This equals the answer, but is not worked out. Collect its terms.",), "Not simplified")
        if self._same(answer, self.value, sign=-1):
            return Remark(("This is the negative of the answer.",), "Wrong sign")
        return None

    def departure(self, answer: Value) -> Departure:
        first, second = _points(self.form.symbols)[:2]
        product = {name: first[name] * second[name] for name in first}
        points = (first, second, product, dict.fromkeys(first, FULL))
        pairs = [(a, k) for p in points if (a := _at(answer, p)) is not None and (k := _at(self.value, p)) is not None]
        if len(pairs) < len(points):
            return Departure.OTHER
        given, right = zip(*pairs, strict=True)
        if is_absurd(max(map(abs, given)), max(map(abs, right))):
            return Departure.JUNK
        # Only for a single term, c·x^i·y^j, is d(p)·d(q) always d(pq)·d(1).
        at_first, at_second, at_product, at_one = (a - k for a, k in pairs)
        if at_first * at_second == at_product * at_one:
            return Departure.SLIP
        return Departure.JUNK if len(set(given)) == 1 and len(set(right)) > 1 else Departure.OTHER

    def following(self, scope: Scope) -> Self | None:
        followed = type(self)(self.part, scope)
        return None if followed.value == self.value else followed

    def carried(self, answer: Value) -> tuple[str, Value] | None:
        name = self.variable
        if not name or name in self.part.symbols or self._same(answer, 0):
            return None
        if self._same(answer, self.value):
            return name, self.value
        try:
            return name, Expression(str(answer).replace("^", "**"), self.part.place).work_out(self._symbolic)
        except UserError:
            return None

    def faults(self) -> Iterator[Obstacle]:
        if not self._same(self.value, self.value):
            yield Obstacle(f"the key {self.key} has a real value almost nowhere", self.part.key.place)
