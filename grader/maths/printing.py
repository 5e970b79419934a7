"""Values as a textbook prints them: in LaTeX, as plain text, and as they would be typed."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from grader.maths.multilinear import Multilinear
from grader.maths.rounding import fixed, magnitude, places, places_for_figures, rounded
from grader.maths.values import Rational, Value, Verbatim, approximate, describe, is_symbolic, shape, tidy

LONGEST_DECIMAL = 15
LONGEST_FRACTION = 10**40
FIGURES_OF_INEXACT = 6
_LONGEST_COEFFICIENT = 6
"""In decimal places. A longer one is printed as a fraction, which sympy lays out."""
_SIMPLE_NAME = re.compile(r"[A-Za-z][0-9]*")

_LATEX_ESCAPES = str.maketrans(
    {"\\": "⧵", "~": "∼", "^": "ˆ"} | {character: f"\\{character}" for character in "{}$%&#_"}
)


@dataclass(frozen=True, slots=True)
class Written:
    """Something that is already written out, such as a number with its trailing zeros or a sum term by term."""

    latex: str
    plain: str
    is_sum: bool = False


def escape_latex(text: str) -> str:
    return text.translate(_LATEX_ESCAPES)


def significant(value: Rational, figures: int) -> str:
    """A number to so many figures, with no trailing zeros, and in e notation if very large or small."""
    if value and not -7 <= (power := magnitude(value)) <= 20:
        return f"{significant(value / Fraction(10) ** power, figures)}e{power}"
    near = rounded(value, places_for_figures(value, figures))
    return fixed(near, places(near))


@lru_cache(maxsize=4096)
def _ratio(top: int, bottom: int, fraction: str) -> str:
    value = Fraction(top, bottom)
    if abs(top) > LONGEST_FRACTION or bottom > LONGEST_FRACTION:
        return significant(value, 15)
    if (digits := places(value)) <= LONGEST_DECIMAL:
        return fixed(value, digits)
    return ("-" if top < 0 else "") + fraction % (abs(top), bottom)


def join_terms(terms: Iterable[str]) -> str:
    """Terms added up, with no `+ -`."""
    first, *rest = list(terms) or ["0"]
    return first + "".join(f" - {term[1:]}" if term.startswith("-") else f" + {term}" for term in rest)


def _is_simple(value: Value) -> bool:
    """Whether this is a formula of short decimals and names such as x1, which can be printed without sympy."""
    if type(value) is not Multilinear or not all(map(_SIMPLE_NAME.fullmatch, value.names)):
        return False
    return all(places(factor) <= _LONGEST_COEFFICIENT for term, factor in value.terms.items() if term)


def _simple(value: Multilinear, in_latex: bool) -> str:
    """A simple formula, laid out as `_symbolic` lays out the others."""
    number, times, between, minus = (latex, r"\,", " ", "- ") if in_latex else (typed, "*", "*", "-")
    terms = []
    for term in sorted(sorted(value.terms), key=len):
        factor = value.terms[term]
        names = between.join([f"{name[0]}_{{{name[1:]}}}" if in_latex and name[1:] else name for name in term])
        front = number(factor) if not term else "" if factor == 1 else minus if factor == -1 else number(factor) + times
        terms.append(front + names)
    return join_terms(terms)


@lru_cache(maxsize=1024)
def _symbolic(value: Value, number: Callable[[Value], str], body: Callable[[Value], str], times: str) -> str:
    """An expression with its constant first and its terms by degree, as a regression model is written."""
    import sympy

    value = value.sympy if type(value) is Multilinear else value
    if value.has(sympy.Float) and not value.free_symbols:
        return significant(approximate(value), FIGURES_OF_INEXACT)

    def write(term: Value) -> str:
        coefficient, rest = term.as_coeff_Mul()
        coefficient = tidy(coefficient)
        if rest == 1:
            return number(coefficient)
        is_long = places(coefficient) > _LONGEST_COEFFICIENT
        if not term.free_symbols or coefficient in (1, -1) or sympy.denom(rest) != 1 or is_long:
            return body(term)
        return number(coefficient) + times + (f"({body(rest)})" if rest.is_Add else body(rest))

    return join_terms(
        write(term) for term in sorted(sympy.Add.make_args(value), key=lambda term: _rank(term.as_coeff_Mul()[1]))
    )


@lru_cache(maxsize=1024)
def _rank(term: Value) -> tuple[int, list[str]]:
    return term.count_ops() if term.free_symbols else -1, sorted(map(str, term.free_symbols))


@lru_cache(maxsize=1024)
def _sympy_typed(value: Value) -> str:
    return str(value).replace("**", "^")


@lru_cache(maxsize=1024)
def _sympy_latex(value: Value) -> str:
    import sympy

    words = {symbol: rf"\text{{{symbol}}}" for symbol in value.free_symbols if _is_word(sympy.latex(symbol))}
    return str(sympy.latex(value, symbol_names=words))


def _is_word(name: str) -> bool:
    return len(name) > 1 and name.isalpha()


def latex(value: Value) -> str:
    """A value as LaTeX. A string is taken to be LaTeX already."""
    if type(value) is int and -LONGEST_FRACTION < value < LONGEST_FRACTION:
        return str(value)
    if type(value) is int or type(value) is Fraction:
        return _ratio(*value.as_integer_ratio(), r"\frac{%d}{%d}")
    if type(value) is tuple:
        if len(shape(value)) == 2:
            rows = r" \\ ".join([" & ".join(_entries_latex(row)) for row in value])
            return rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}"
        inside = ", ".join(_entries_latex(value))
        return rf"\left({inside}\right)" if "\\frac" in inside else f"({inside})"
    if type(value) is Written:
        return value.latex
    if type(value) is str:
        return value
    if is_symbolic(value):
        return _simple(value, in_latex=True) if _is_simple(value) else _symbolic(value, latex, _sympy_latex, r"\,")
    return rf"\text{{{escape_latex(plain(value))}}}"


def _entries_latex(items: Value) -> list[str]:
    """Each entry of a list. A word among them is set upright."""
    return [latex(Verbatim(item) if type(item) is str and _is_word(item) else item) for item in items]


def plain(value: Value) -> str:
    """A value as it reads in running text, where a list of words is joined by commas and 'and'."""
    if type(value) is tuple and len(shape(value)) == 1:
        if value and all(isinstance(entry, str) for entry in value):
            return " and ".join([", ".join(value[:-1]), value[-1]]) if len(value) > 1 else str(value[0])
        return f"({', '.join([plain(entry) for entry in value])})"
    return typed(value)


def typed(value: Value) -> str:
    """A value as it would be typed in an answer."""
    if type(value) is int and -LONGEST_FRACTION < value < LONGEST_FRACTION:
        return str(value)
    if type(value) is int or type(value) is Fraction:
        return _ratio(*value.as_integer_ratio(), "%d/%d")
    if isinstance(value, str):
        return str(value)
    if type(value) is tuple:
        return f"[{', '.join([str(x) if type(x) is int and abs(x) < LONGEST_FRACTION else typed(x) for x in value])}]"
    if type(value) is Written:
        return value.plain
    if type(value) is bool:
        return "yes" if value else "no"
    if is_symbolic(value):
        return _simple(value, in_latex=False) if _is_simple(value) else _symbolic(value, typed, _sympy_typed, "*")
    raise TypeError(f"{describe(value)} cannot be printed here")


def code(value: Value) -> str:
    """A value as Python source."""
    if type(value) is tuple:
        return f"[{', '.join([repr(str(entry)) if isinstance(entry, str) else code(entry) for entry in value])}]"
    return str(value) if type(value) is bool or is_symbolic(value) else typed(value)
