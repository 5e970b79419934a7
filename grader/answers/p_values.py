"""P-values, which may be answered as software prints them: `0.023`, `1.2e-34`, `0.000` or `< 2.2e-16`."""

import ast
import re
from fractions import Fraction
from functools import lru_cache

from grader.answers import reading
from grader.answers.rule import THREE_FIGURES, Rule
from grader.maths import printing, rounding
from grader.maths.values import Rational, Value, tidy
from grader.spec.expression import Expression
from grader.spec.model import Spec

SMALL = Fraction(1, 1000)
"""Software prints a bound or a row of zeros only for a p-value below this."""
_PLACES = 3
_LEAST_FLOAT = Fraction(1, 10**300)
_LESS_THAN = re.compile(
    r"(?i)(?:[^<≤\d]|F-statistic){0,40}?(?:<=?|≤|\\leq?\b|\\lt\b|less than|below|under)(.+)", re.DOTALL
)
_STARS = re.compile(r"\s\*{1,3}\Z")
_ZEROS = re.compile(r"(?<![\d.,])0?[.,](0{4,})\Z")


class Below(Fraction):
    """An answer that says only that the p-value is less than this."""

    __slots__ = ()


def is_p_value(key: Expression, spec: Spec) -> bool:
    """Whether a key, or the variable that it names, is called `p_value` or is a fit's member of such a name."""
    is_so_named, variable = _naming(key)
    return is_so_named or (variable in spec.variables and is_p_value(spec.variables[variable], spec))


@lru_cache(maxsize=1024)
def _naming(key: Expression) -> tuple[bool, str]:
    """Whether the key has a p-value's name, and the variable that it picks from, if any."""
    node = key.tree
    while isinstance(node, ast.Subscript | ast.Call):
        node = node.value if isinstance(node, ast.Subscript) else node.func
    variable = node.id if isinstance(node, ast.Name) else ""
    return bool(re.search(r"(?:^|_)p_?values?$", getattr(node, "attr", variable))), variable


def read(text: str, context: reading.Context) -> Fraction:
    """A p-value, or a bound on it. R's stars of significance are left out."""
    text = _STARS.sub("", text)
    if len(text) <= reading.limits.CHARACTERS and (bound := _LESS_THAN.fullmatch(text)):
        limit = reading.read_number(bound[1], context)
        if not 0 < limit <= SMALL:
            raise reading.UnreadableAnswer("Give the p-value itself. A bound will do only if it is 0.001 or less.")
        return Below(limit)
    value = reading.read_number(text, context)
    zeros = _ZEROS.search(text)
    return Below(1, 2 * 10 ** len(zeros[1])) if zeros and not value and len(zeros[1]) <= 8 else value


def written(value: Rational) -> str:
    """A p-value or a bound as it was read."""
    text = printing.significant(value, 17) if 0 < value < 1 else printing.typed(tidy(value))
    return f"less than {text}" if isinstance(value, Below) else text


class PValueRule(Rule):
    """A rounding rule that also takes a small p-value as software prints it. With no field set, it takes any so."""

    __slots__ = ()

    @property
    def is_exact(self) -> bool:
        return False

    @property
    def stated(self) -> Rule | None:
        """The plain rule that the spec gives, if it gives one."""
        return None if Rule(*self).is_exact else Rule(*self)

    def accepts(self, answer: Rational, key: Rational) -> bool:
        if isinstance(answer, Below):
            return key <= answer
        if (self.stated or THREE_FIGURES).accepts(answer, key):
            return True
        as_typed = Rule(places=max(_PLACES, min(rounding.places(answer), 1000)))
        return (key < SMALL or not self.stated) and answer >= 0 and as_typed.accepts(answer, key)

    def digits(self, key: Rational) -> int | None:
        return (self.stated or THREE_FIGURES).digits(key)

    def written(self, key: Rational) -> str:
        if self.stated and self.figures is None:
            return self.stated.written(key)
        if 0 <= key < _LEAST_FLOAT:
            return "0.000"
        return printing.significant(key, self.figures or 3) if key < SMALL else super().written(key)

    def for_mistake(self, wrong: Value) -> Rule:
        return self

    @property
    def instruction(self) -> str:
        if self.stated:
            return self.stated.instruction
        return "Give at least 3 decimal places, or the p-value as your software prints it."
