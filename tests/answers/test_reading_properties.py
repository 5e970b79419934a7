"""Any value, printed in any supported style, reads back as itself; and no text raises anything but Unreadable."""

import random
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.answers.reading import Context, UnreadableAnswer, read_expression, read_matrix, read_number, read_vector

POINT = Context()
decimals = st.builds(lambda n, places: Decimal(n).scaleb(-places), st.integers(-(10**9), 10**9), st.integers(0, 6))
fractions = st.fractions(-1000, 1000, max_denominator=500)
eighths = st.integers(-8000, 8000).map(lambda n: n / 8)


def matrices(entries):
    return st.integers(2, 4).flatmap(
        lambda width: st.lists(st.lists(entries, min_size=width, max_size=width), min_size=2, max_size=4)
    )


def exact(matrix):
    return tuple(tuple(map(Fraction, row)) for row in matrix)


@given(decimals, st.sampled_from(["{}", "b1 = {}", "β̂₁ ≈ {}.", "${}$", "np.float64({})", "[1] {}", "({})"]))
def test_decimal_reads_back(value, frame):
    grouped = f"{value:,f}"
    mantissa, exponent = f"{value:e}".split("e")
    raised = exponent.translate(str.maketrans("+-0123456789", "⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    styles = [f"{value:f}", f"{value:E}", grouped, grouped.replace(",", " "), f"{value * 100:f}%"]
    for text in [*styles, f"{mantissa}×10{raised}", rf"{mantissa} \times 10^{{{exponent}}}"]:
        assert read_number(frame.format(text), POINT) == value
        assert read_number(text.replace("-", "−"), POINT) == value
    continental = grouped.replace(",", " ").replace(".", ",")
    assert read_number(frame.format(continental), Context(decimal="comma")) == value


@given(fractions)
def test_fraction_reads_back(value):
    whole, rest = divmod(abs(value), 1)
    mixed = f"{'-' * (value < 0)}{whole} {rest}" if 0 < rest.numerator < 100 else str(value)
    for text in [str(value), repr(value), sympy.latex(sympy.Rational(value)), mixed]:
        assert read_number(text, POINT) == value


@given(st.lists(eighths, min_size=2, max_size=30))
@settings(max_examples=50)
def test_vector_reads_back(values):
    array = np.array(values)
    named = [f"b{index} = {value}" for index, value in enumerate(values)]
    printed = [values, tuple(array), array, repr(array), array[:, None], pd.Series(values), ", ".join(named[::-1])]
    joined = [separator.join(map(str, values)) for separator in (" ", ",", ", ", ";", "\n", "\t")]
    continental = [separator.join(map(str, values)).replace(".", ",") for separator in (" ", "; ", "\n", "\t")]
    for text in map(str, [*printed, *joined]):
        assert read_vector(text, POINT) == tuple(map(Fraction, values)), text
    for text in continental:
        assert read_vector(text, Context(decimal="comma")) == tuple(map(Fraction, values)), text


@given(matrices(eighths) | matrices(st.integers(-2000, 2000)))
@settings(max_examples=50)
def test_matrix_reads_back(matrix):
    array = np.array(matrix)
    printed = [matrix, array, repr(array), f"{array.T!r}.T", pd.DataFrame(matrix), str(matrix).replace(" ", "")]
    joined = [
        between_rows.join(between.join(map(str, row)) for row in matrix)
        for between in (" ", ", ", ",", "\t")
        for between_rows in ("; ", "\n")
    ]
    for text in map(str, [*printed, *joined]):
        assert read_matrix(text, POINT) == exact(matrix), text


@given(matrices(fractions))
@settings(max_examples=25)
def test_sympy_matrix_reads_back(matrix):
    value = sympy.Matrix(matrix)
    for text in [str(value), repr(value), sympy.latex(value), sympy.octave_code(value), sympy.mathematica_code(value)]:
        assert read_matrix(text, POINT) == exact(matrix), text


X1, TV = sympy.symbols("x1 TV")
expressions = st.recursive(
    st.sampled_from([X1, TV, X1, TV, sympy.pi, sympy.E]) | st.fractions(-9, 9, max_denominator=9).map(sympy.Rational),
    lambda inner: st.one_of(
        st.builds(sympy.Add, inner, inner),
        st.builds(sympy.Mul, inner, inner),
        st.builds(lambda base, power: (base + X1) ** power, inner, st.integers(-2, 3)),
        st.builds(lambda f, x: f(x**2 + 1), st.sampled_from([sympy.sqrt, sympy.log]), inner),
        st.builds(lambda x: sympy.exp(-TV) * x + sympy.Abs(X1 - 3), inner),
    ),
    max_leaves=6,
)


@given(expressions)
@settings(max_examples=60)
def test_sympy_expression_reads_back(expression):
    context = Context(symbols=("x1", "TV"))
    point = {"x1": Fraction(137, 101), "TV": Fraction(211, 103)}
    expected = expression.subs(point).evalf(70)
    if not expected.is_finite:
        return
    rendering = str(read_expression(str(expression), context))
    for text in [str(expression), sympy.latex(expression), rendering]:
        value = read_expression(text, context).at(point)
        assert abs(sympy.Rational(value) - expected) <= 1e-55 * (1 + abs(expected)), text


# fmt: off
FRAGMENTS = [
    *"0129.,,;:=≈+--*/^%()()[][]{}|&$£'\"\\_ \n\t²₁½√×·xeT\u0302", "  ", "10", "000", "1.4", "0,9", "1e9", "9^9", "b0",
    "b1 = ",
    "West", "units", "x1", "sqrt", "log", "exp", "pi", "and", "array(", "c(", "[1] ", "[1 2]", "(1, 2)",
    "\ndtype: int64", r"\frac", r"\frac{1}{2}", r"\hat", r"\text{", r"\begin{bmatrix}", r"\end{bmatrix}", "\\\\",
    "matrix(c(1,2),", "■(",
]
# fmt: on
ANSWERS = [
    "b0 = 9/10 = 0.9, b1 = 1.4",
    "(1/20)[[14, -6], [-6, 4]]^T",
    "y = 2x1^2 - ln(x)",
    "a b\n0 1 2\n1 3 4",
    "CI: 1 to 2",
]


def any_characters(rng):
    return "".join(chr(rng.randrange(rng.choice([0x80, 0x400, 0x3000, 0xD800]))) for _ in range(rng.randint(0, 30)))


def fragments(rng):
    return "".join(rng.choices(FRAGMENTS, k=rng.randint(0, 12)))


def near_miss(rng):
    text = rng.choice(ANSWERS)
    at = rng.randint(0, len(text))
    return text[:at] + rng.choice(["", *FRAGMENTS]) + text[at + rng.randint(0, 3) :]


def any_context(rng):
    return Context(
        rng.choice(["point", "comma"]),
        rng.choice(["", "", "£", "%", "units per £1000", "(a"]),
        rng.choice([(), ("b0", "West"), ("lower", "upper")]),
        rng.choice([(), ("x", "x1", "b0")]),
    )


def read_every_way(text, context):
    for read in (read_number, read_vector, read_matrix, read_expression):
        try:
            value = read(text, context)
            if read is read_expression:
                value.at(dict.fromkeys(context.symbols, Fraction(10**40 + 1, 7)))
            assert str(value)
        except UnreadableAnswer as error:
            assert error.text == text
            assert error.message.endswith(".")
            assert error.position is None or 0 <= error.position < len(text), text


@pytest.mark.parametrize("any_text", [any_characters, fragments, near_miss])
def test_any_text_is_read_or_refused(any_text):
    rng = random.Random(1)
    for _ in range(500):
        read_every_way(any_text(rng), any_context(rng))


@pytest.mark.parametrize("fragment", sorted(set(FRAGMENTS)))
def test_long_repeats_are_read_or_refused(fragment):
    read_every_way(("1" + fragment * 4999)[:5000], Context(unit="£", symbols=("x", "x1")))
